"""Pictures and captions for joining a user's model. No two of its pieces are alike, so each step has its own."""

from dataclasses import dataclass, replace

import numpy as np

from boardwright.export.guide import assembly as figures
from boardwright.export.guide.assembly import FASTENER, MAP_HEIGHTS, MAP_VIEW, RESTING, WIDTH, Figure, Tag
from boardwright.export.guide.stages import Group, Run, runs
from boardwright.export.instructions.model import joints_in_words
from boardwright.export.pictures import Renderer
from boardwright.joints.glue import GlueJoint
from boardwright.joints.kind import JointKind
from boardwright.joints.registry import KINDS
from boardwright.kit import Assembly, Joint, Plan

MOST_NAMED = 4
"""A larger group goes by its first piece."""
TAG = 13


@dataclass(frozen=True)
class Stage:
    figure: Figure
    kinds: tuple[type[JointKind], ...]
    """Those whose words say how to close the seams."""
    lines: tuple[tuple[str, str], ...]
    """What is joined, and by what."""
    glued: tuple[str, ...]
    """The seams with no joint, by their pieces."""


@dataclass(frozen=True)
class Model:
    name: str
    stages: tuple[Stage, ...]
    map: Figure
    places: dict[str, str]
    """The place of each part, by its name."""


def model(assembly: Assembly, renderer: Renderer) -> Model:
    stages = tuple(_stage(assembly, run, renderer) for run in runs(assembly))
    places = {piece.part: piece.label for piece in assembly.bodies}
    return Model(assembly.name, stages, figures.place_map(list(assembly.bodies), (), renderer), places)


def other_bodies(plan: Plan, renderer: Renderer) -> Figure | None:
    """The whole model, with a number on each body but the largest."""
    if len(plan.design.assemblies) < 2 or plan.only or not plan.design.model:
        return None
    largest = {piece.part for piece in plan.design.assemblies[0].pieces}
    first, others = ([piece for piece in plan.table if (piece.part in largest) == want] for want in (True, False))
    copies = renderer.copies(first, RESTING) + renderer.copies(others, FASTENER)
    picture = renderer.draw(copies, MAP_VIEW, WIDTH, MAP_HEIGHTS)
    tags = []
    for piece in others:
        part = renderer.parts[piece.part]
        x, y = picture.pixel(figures.top_centre(piece, part))
        # A number would hide a small body, so it stands beside one.
        width = max(part.size[:2]) * picture.camera.scale
        tags.append(Tag(piece, (round(x + (width / 2 + TAG * 0.7) * (width < 4 * TAG), 1), y), TAG))
    return Figure(picture, tuple(tags))


def _stage(assembly: Assembly, run: Run, renderer: Renderer) -> Stage:
    lines, base = [], run.first
    for link in run.links:
        lines.append((f"{_name(assembly, link.group)} to {_name(assembly, base)}", joints_in_words(link.joints)))
        base = tuple(sorted((*base, *link.group)))
    real = [joint for joint in run.joints if joint.kind != GlueJoint.name]
    plain = (joint for joint in run.joints if joint.kind == GlueJoint.name)
    glued = tuple(" and ".join(assembly.pieces[number].label for number in joint.pieces) for joint in plain)
    kinds = tuple(KINDS[name] for name in dict.fromkeys(joint.kind for joint in real)) or (GlueJoint,)
    # The figure goes by each link's first joint, and pieces that barely meet have none.
    shown = [
        replace(
            link,
            joints=tuple(sorted(link.joints, key=lambda joint: joint not in real))
            or (_between(assembly, run.first[0], link.group[0]),),
        )
        for link in run.links
    ]
    return Stage(figures.exploded(assembly, replace(run, links=tuple(shown)), renderer), kinds, tuple(lines), glued)


def _between(assembly: Assembly, first: int, second: int) -> Joint:
    start, end = (np.array(assembly.pieces[number].transform)[:3, 3] for number in (first, second))
    (x, y, z), (east, north, _) = (start + end) / 2, (end - start) / (np.linalg.norm(end - start) or 1)
    return Joint(GlueJoint.name, (first, second), (x, y, z), (east, north, 0))


def _name(assembly: Assembly, group: Group) -> str:
    labels = [assembly.pieces[number].label for number in group]
    return "+".join(labels) if len(labels) <= MOST_NAMED else f"the {len(labels)} pieces with {labels[0]}"
