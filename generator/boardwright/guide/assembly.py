"""Pictures and captions for joining a board: a map of its places, and an exploded view of each stage."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from boardwright.guide.pictures import Photographer, Picture
from boardwright.guide.stages import Group, Run, stages
from boardwright.kit import Assembly, Joint, Part, Placement
from boardwright.motion import IDENTITY, Matrix, chain, move, roll
from boardwright.render import View

RESTING, MOVING, FASTENER = "#a9adb3", "#6fa3d8", "#f2780c"
STAGE_VIEW = View(22, 48)
MAP_VIEW = View(0, 80)
WIDTH = 640
SLIDE, LIFT = 34.0, 22.0
"""Millimetres between groups in an exploded view."""
SPREAD = 1.1
"""How much further apart a map lays the pieces than they will be."""
Pixel = tuple[float, float]


@dataclass(frozen=True)
class Tag:
    """On a piece: its place, or with no place its part's number."""

    piece: Placement
    at: Pixel
    size: float


@dataclass(frozen=True)
class Figure:
    picture: Picture
    tags: tuple[Tag, ...]
    arrows: tuple[tuple[Pixel, Pixel], ...] = ()
    dots: tuple[Pixel, ...] = ()


@dataclass(frozen=True)
class Stage:
    figure: Figure
    runs: tuple[tuple[str, int, int], ...]
    """What is joined, by how many joints, and how many times."""


@dataclass(frozen=True)
class Board:
    name: str
    joint: str
    stages: tuple[Stage, ...]
    map: Figure | None
    places: dict[str, list[str]]
    """By part name. Empty unless the board is a grid."""


def board(assembly: Assembly, photographer: Photographer) -> Board:
    marked = [piece for piece in assembly.pieces if piece.label]
    places: dict[str, list[str]] = {}
    for piece in marked:
        places.setdefault(piece.part, []).append(piece.label)
    shown = []
    for runs in stages(assembly):
        wordings = Counter((" + ".join(_name(assembly, each) for each in run.groups), len(run.joints)) for run in runs)
        lines = tuple((words, joints, times) for (words, joints), times in wordings.items())
        shown.append(Stage(_exploded(assembly, runs[0], photographer), lines))
    plan = _map(marked, assembly.joints, photographer) if marked else None
    return Board(assembly.name, assembly.joints[0].kind, tuple(shown), plan, places)


def _name(assembly: Assembly, group: Group) -> str:
    first, last = assembly.pieces[group[0]], assembly.pieces[group[-1]]
    if len(group) == 1:
        return first.label or first.part
    return f"{first.label}–{last.label}" if first.label else f"{len(group)} joined pieces"


def _map(pieces: list[Placement], joints: Sequence[Joint], photographer: Photographer) -> Figure:
    apart = []
    for piece in pieces:
        x, y, _ = (SPREAD - 1) * _middle(piece, photographer.parts[piece.part])
        apart.append(_then(piece, move(x, y)))
    picture = photographer.shoot(photographer.copies(apart, RESTING), MAP_VIEW, WIDTH, (240, 760))
    hidden = [joint for joint in joints if joint.kind != "dovetail"]
    dots = tuple(_pixel(picture, SPREAD * np.array(joint.position)) for joint in hidden)
    return Figure(picture, _tags(apart, picture, photographer), dots=dots)


def _exploded(assembly: Assembly, run: Run, photographer: Photographer) -> Figure:
    thickness = photographer.parts[assembly.pieces[run.first[0]].part].height
    screwed = run.joints[0].kind == "screw"
    # Screws go in from below. Turned over sideways, the marks underneath read upright.
    pose = chain(roll(180), move(z=thickness, turn=180)) if screwed else IDENTITY
    apart = -np.array(run.direction) * (LIFT if run.direction[2] else SLIDE)

    def posed(pieces: Sequence[int], steps: float) -> list[Placement]:
        return [_then(assembly.pieces[piece], move(*steps * apart), pose) for piece in pieces]

    groups = [posed(group, index) for index, group in enumerate(run.groups)]
    moving = [piece for group in groups[1:] for piece in group]
    copies = photographer.copies(groups[0], RESTING) + photographer.copies(moving, MOVING)
    seams = []
    for index, link in enumerate(run.links):
        bolts = [joint.bolt for joint in link.joints if joint.bolt is not None]
        copies += photographer.copies(posed(bolts, index + 0.5), FASTENER)
        seams.append([_moved(joint.position + (index + 0.5) * apart, pose) for joint in link.joints])
    picture = photographer.shoot(copies, _view(run), WIDTH, (240, 480))

    back = _moved(apart, pose) - _moved(np.zeros(3), pose)
    arrows = []
    for group, joints in zip(groups[1:], seams, strict=True):
        centre = np.mean([_middle(piece, photographer.parts[piece.part]) for piece in group], axis=0)
        # Between the group's tag and the seam, or for a dovetail straight down onto the seam.
        tip = np.mean(joints, axis=0) + (0 if run.direction[2] else 0.5) * back
        tip[2] = centre[2] - (LIFT / 2 if run.direction[2] else 0)
        arrows.append((_pixel(picture, tip + 0.7 * back), _pixel(picture, tip - 0.1 * back)))
    dots = tuple(_pixel(picture, joint) for joints in seams for joint in joints) if screwed else ()
    return Figure(picture, _tags([*groups[0], *moving], picture, photographer), tuple(arrows), dots)


def _view(run: Run) -> View:
    """A lifted group would hide its seam, unless it is seen from the side that rests."""
    if not run.direction[2]:
        return STAGE_VIEW
    joint = run.joints[0]
    x, y, _ = np.array(joint.axis) * (1 if joint.pieces[0] in run.first else -1)
    azimuth = 180 + STAGE_VIEW.azimuth if y < -0.5 else STAGE_VIEW.azimuth * (-1 if x > 0.5 else 1)
    return replace(STAGE_VIEW, azimuth=azimuth)


def _tags(pieces: list[Placement], picture: Picture, photographer: Photographer) -> tuple[Tag, ...]:
    parts = [photographer.parts[piece.part] for piece in pieces]
    size = round(min(24, 0.36 * picture.camera.scale * min(min(part.size[:2]) for part in parts)), 1)
    return tuple(
        Tag(piece, _pixel(picture, _middle(piece, part)), size) for piece, part in zip(pieces, parts, strict=True)
    )


def _middle(piece: Placement, part: Part) -> np.ndarray:
    """The centre of whichever face is up."""
    upright = piece.transform[2][2] > 0
    return _moved(np.array([*part.footprint.centroid.coords[0], part.height * upright]), piece.transform)


def _then(piece: Placement, *motions: Matrix) -> Placement:
    return replace(piece, transform=chain(piece.transform, *motions))


def _moved(point: np.ndarray, motion: Matrix) -> np.ndarray:
    return (np.array(motion) @ (*point, 1))[:3]


def _pixel(picture: Picture, point: np.ndarray) -> Pixel:
    x, y, _ = picture.camera.project(point).ravel().round(1).tolist()
    return x, y
