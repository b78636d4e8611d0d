"""Where each piece stands in each of the 3D views."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

import boardwright as bw

SPREAD = 0.35
"""How much further from the middle each piece moves, as a share of its distance."""
LIFT = 0.14
"""How far pieces rise off what they stand on, as a share of the table's width."""
BOX_GAP = 15.0


class Instance(NamedTuple):
    part: str
    transform: np.ndarray


def instances_of(placements: Iterable[bw.Placement]) -> list[Instance]:
    return [Instance(each.part, np.array(each.transform, float)) for each in placements]


def assembled(plan: bw.Plan) -> list[Instance]:
    """The game set up for play, or a model with its seams closed, which its table has drawn apart."""
    if not plan.design.model:
        return instances_of(plan.table)
    return [
        Instance(part, frame @ transform)
        for assembly, frame in _frames(plan)
        for part, transform in instances_of(assembly.pieces)
    ]


def joint_places(plan: bw.Plan) -> list[tuple[str, np.ndarray, float]]:
    """The kind and the place of each joint of an `assembled` model, and how far its pieces rise above it."""
    places = []
    for assembly, frame in _frames(plan):
        for joint in assembly.joints:
            top = max(plan.part(assembly.pieces[number].part).height for number in joint.pieces)
            places.append((joint.kind, (frame @ (*joint.position, 1))[:3], top - joint.position[2]))
    return places


def _frames(plan: bw.Plan) -> list[tuple[bw.Assembly, np.ndarray]]:
    """Each body of a model, with the motion that puts it where the file has it beside the first."""
    laid = [(each, np.array(each.source.transform)) for each in plan.design.assemblies if each.source]
    return [(assembly, laid[0][1] @ np.linalg.inv(transform)) for assembly, transform in laid]


def boxes(plan: bw.Plan, *, shut: bool) -> list[Instance]:
    """The boxes side by side. An open one shows every piece in its place, and its lid lies by it."""
    pieces, x = [], 0.0
    for storage in plan.design.storage:
        length, width, _ = plan.part(storage.box.part).size
        tray, lid, *contents = instances_of((storage.box, storage.lid, *storage.contents))
        if not shut:
            aside = (0.0, width + 2 * BOX_GAP) if plan.design.storage[1:] else (length + BOX_GAP, 0.0)
            lid = _shifted(lid, *aside, -lid.transform[2, 3])
        pieces += [_shifted(piece, x + length / 2, 0, 0) for piece in (tray, lid, *(() if shut else contents))]
        x += length + BOX_GAP
    return pieces


def exploded(plan: bw.Plan) -> list[Instance]:
    """The table drawn apart. Where boards have joints, they are shown with their bolts and with nothing on them."""
    pieces = assembled(plan)
    joined = {piece.part for assembly in plan.design.assemblies for piece in assembly.pieces}
    if any(assembly.joints for assembly in plan.design.assemblies):
        pieces = [piece for piece in (*pieces, *_hidden(plan, pieces)) if piece.part in joined]
    if not pieces:
        return []
    middles = np.array([piece.transform @ _middle(plan, piece.part) for piece in pieces])[:, :2]
    outwards = (middles - (middles.min(axis=0) + middles.max(axis=0)) / 2) * SPREAD
    lift = LIFT * np.ptp(middles, axis=0).max()
    moved = []
    for piece, (x, y) in zip(pieces, outwards, strict=True):
        standing = piece.part not in joined and piece.transform[2, 3] > 1e-6
        moved.append(_shifted(piece, x, y, lift if standing else 0))
    return moved


def _shifted(piece: Instance, x: float, y: float, z: float) -> Instance:
    transform = piece.transform.copy()
    transform[:3, 3] += (x, y, z)
    return Instance(piece.part, transform)


def _hidden(plan: bw.Plan, table: list[Instance]) -> list[Instance]:
    """The pieces of each assembly that the table leaves out, put where that assembly is on the table."""
    shown = {piece.part: piece.transform for piece in reversed(table)}
    hidden = []
    for assembly in plan.design.assemblies:
        pieces = instances_of(assembly.pieces)
        if anchor := next((piece for piece in pieces if piece.part in shown), None):
            onto_table = shown[anchor.part] @ np.linalg.inv(anchor.transform)
            hidden += [Instance(part, onto_table @ transform) for part, transform in pieces if part not in shown]
    return hidden


def _middle(plan: bw.Plan, name: str) -> np.ndarray:
    part = plan.part(name)
    left, front, right, back = part.footprint.bounds
    return np.array([(left + right) / 2, (front + back) / 2, part.height / 2, 1])
