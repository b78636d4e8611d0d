"""Pictures and captions for joining a board: a map of its places, and an exploded view of each stage."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from boardwright.export.guide.stages import Group, Run, stages
from boardwright.export.pictures import Picture, Pixel, Renderer
from boardwright.export.render import View
from boardwright.geometry.transforms import IDENTITY, Matrix, compose, roll, transform
from boardwright.joints.kind import JointKind
from boardwright.joints.registry import KINDS
from boardwright.kit import Assembly, Joint, Part, Placement

RESTING, MOVING, FASTENER = "#a9adb3", "#6fa3d8", "#f2780c"
STAGE_VIEW = View(22, 48)
MAP_VIEW = View(0, 80)
WIDTH, MAP_HEIGHTS, STAGE_HEIGHTS = 640, (240, 760), (240, 480)
SLIDE, LIFT = 34.0, 22.0
"""Millimetres between groups in an exploded view."""
SPREAD = 1.1
"""How much further apart a map lays the pieces than they will be."""


@dataclass(frozen=True)
class Tag:
    """The label on a piece: its place, or with no place its part's number."""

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
    joint: type[JointKind]
    figure: Figure
    runs: tuple[tuple[str, int, int], ...]
    """What is joined, by how many joints, and how many times."""


@dataclass(frozen=True)
class Board:
    name: str
    stages: tuple[Stage, ...]
    map: Figure | None
    places: dict[str, list[str]]
    """The places of each part, by its name. Empty unless the board is a grid."""


def board(assembly: Assembly, renderer: Renderer) -> Board:
    marked = [piece for piece in assembly.pieces if piece.label]
    places: dict[str, list[str]] = {}
    for piece in marked:
        places.setdefault(piece.part, []).append(piece.label)
    shown = []
    for runs in stages(assembly):
        wordings = Counter((" + ".join(_name(assembly, each) for each in run.groups), len(run.joints)) for run in runs)
        lines = tuple((words, joints, times) for (words, joints), times in wordings.items())
        shown.append(Stage(KINDS[runs[0].joints[0].kind], exploded(assembly, runs[0], renderer), lines))
    overview = place_map(marked, assembly.joints, renderer) if marked else None
    return Board(assembly.called or assembly.name, tuple(shown), overview, places)


def _name(assembly: Assembly, group: Group) -> str:
    first, last = assembly.pieces[group[0]], assembly.pieces[group[-1]]
    if len(group) == 1:
        return first.label or first.part
    return f"{first.label}–{last.label}" if first.label else f"{len(group)} joined pieces"


def place_map(pieces: list[Placement], joints: Sequence[Joint], renderer: Renderer) -> Figure:
    apart = []
    for piece in pieces:
        x, y, _ = (SPREAD - 1) * top_centre(piece, renderer.parts[piece.part])
        apart.append(_then(piece, transform(x, y)))
    picture = renderer.draw(renderer.copies(apart), MAP_VIEW, WIDTH, MAP_HEIGHTS)
    hidden = [joint for joint in joints if not KINDS[joint.kind].pressed_down]
    dots = tuple(picture.pixel(SPREAD * np.array(joint.position)) for joint in hidden)
    return Figure(picture, _tags(apart, picture, renderer), dots=dots)


def exploded(assembly: Assembly, run: Run, renderer: Renderer) -> Figure:
    thickness = renderer.parts[assembly.pieces[run.first[0]].part].height
    face_down = KINDS[run.joints[0].kind].face_down
    # Turned over sideways, the marks underneath read upright.
    pose = compose(roll(180), transform(z=thickness, angle=180)) if face_down else IDENTITY
    lift = max(LIFT, 1.1 * thickness)
    apart = -np.array(run.direction) * (lift if run.direction[2] else SLIDE)

    def posed(pieces: Sequence[int], steps: float) -> list[Placement]:
        return [_then(assembly.pieces[piece], transform(*steps * apart), pose) for piece in pieces]

    groups = [posed(group, index) for index, group in enumerate(run.groups)]
    moving = [piece for group in groups[1:] for piece in group]
    copies = renderer.copies(groups[0], RESTING) + renderer.copies(moving, MOVING)
    seams = []
    for index, link in enumerate(run.links):
        fasteners = [joint.bolt for joint in link.joints if joint.bolt is not None]
        copies += renderer.copies(posed(fasteners, index + 0.5), FASTENER)
        seams.append([_moved(joint.position + (index + 0.5) * apart, pose) for joint in link.joints])
    picture = renderer.draw(copies, _view(run), WIDTH, STAGE_HEIGHTS)

    back = _moved(apart, pose) - _moved(np.zeros(3), pose)
    arrows = []
    for group, joints in zip(groups[1:], seams, strict=True):
        centre = np.mean([top_centre(piece, renderer.parts[piece.part]) for piece in group], axis=0)
        # Between the group's tag and the seam, or for a joint that is pressed down, straight down onto the seam.
        tip = np.mean(joints, axis=0) + (0 if run.direction[2] else 0.5) * back
        tip[2] = centre[2] - (lift / 2 if run.direction[2] else 0)
        arrows.append((picture.pixel(tip + 0.7 * back), picture.pixel(tip - 0.1 * back)))
    dots = tuple(picture.pixel(joint) for joints in seams for joint in joints) if face_down else ()
    return Figure(picture, _tags([*groups[0], *moving], picture, renderer), tuple(arrows), dots)


def _view(run: Run) -> View:
    """A lifted group would hide its seam, unless it is seen from the side that rests."""
    if not run.direction[2]:
        return STAGE_VIEW
    joint = run.joints[0]
    x, y, _ = np.array(joint.axis) * (1 if joint.pieces[0] in run.first else -1)
    azimuth = 180 + STAGE_VIEW.azimuth if y < -0.5 else STAGE_VIEW.azimuth * (-1 if x > 0.5 else 1)
    return replace(STAGE_VIEW, azimuth=azimuth)


def _tags(pieces: list[Placement], picture: Picture, renderer: Renderer) -> tuple[Tag, ...]:
    parts = [renderer.parts[piece.part] for piece in pieces]
    size = round(min(24, 0.36 * picture.camera.scale * min(min(part.size[:2]) for part in parts)), 1)
    spots = (_on_top(piece, part, tag_spot(part.footprint)) for piece, part in zip(pieces, parts, strict=True))
    return tuple(Tag(piece, picture.pixel(spot), size) for piece, spot in zip(pieces, spots, strict=True))


def top_centre(piece: Placement, part: Part) -> np.ndarray:
    """The centre of whichever face is up."""
    return _on_top(piece, part, part.footprint.centroid.coords[0])


def _on_top(piece: Placement, part: Part, spot: Sequence[float]) -> np.ndarray:
    upright = piece.transform[2][2] > 0
    return _moved(np.array([*spot, part.height * upright]), piece.transform)


def tag_spot(outline: shapely.Polygon) -> Sequence[float]:
    """The centroid, or where that is off the outline or near its edge, the roomiest point."""
    centre, room = outline.centroid, shapely.maximum_inscribed_circle(outline, 0.2)
    return (centre if outline.contains(centre.buffer(room.length / 2)) else room).coords[0]


def _then(piece: Placement, *motions: Matrix) -> Placement:
    return replace(piece, transform=compose(piece.transform, *motions))


def _moved(point: np.ndarray, motion: Matrix) -> np.ndarray:
    return (np.array(motion) @ (*point, 1))[:3]
