"""The solid of a meeple that is a person."""

import cadquery as cq

from boardwright.cad.hulls import hull
from boardwright.cad.solids import Profile, cut, fuse, polyhedron, revolve, workplane
from boardwright.games.vale.figures import BRIM, HAT, KNEE, STRIDE, Figure, mirrored
from boardwright.games.vale.pieces import OVERHANG
from boardwright.geometry.shapes import CHAMFER

# The right half of the standard head, in millimetres across, from front to back, and above the shoulders.
NOSE = ((0, -4.1, 5.5), (0.95, -4.1, 3.8), (0, -4.1, 2.8), (0.35, -HAT, 3.9))
EYE = tuple(
    (x, y, z) for x, z in ((1.3, 4.5), (1.9, 4.2), (2.5, 4.5), (2.5, 5.2), (1.9, 5.95), (1.3, 5.2)) for y in (-2.9, -6)
)
SMILE = ((0, -3.75, 1.7), (0, -5, 1.7), (0, -5, 3.5), (1.9, -3.6, 2.5), (1.9, -5, 2.5), (1.9, -5, 4.5))
NOTCH = tuple((x, y, z) for x, z in ((0.15, 8.9), (2.5, BRIM + 0.6)) for y in (1, 2 * HAT))
"""The gap between two points of the Duke's crown."""
CROWN_POINTS, CROWN_FLOOR, CROWN_WALL = 5, 8.6, 1.3
THINNEST_POINT, NARROWEST_HOLLOW = 1.5, 0.5
"""The least thickness of the crown's points, and the least width of the hollow between them, in walls."""


def figure(piece: Figure) -> cq.Workplane:
    """A person with a pack for two bags, and a hollow for the head of another."""
    body = fuse(_head(piece), [hull(block) for block in piece.blocks])
    return workplane(cut(body, [_socket(piece), _between_the_legs(piece), _well(piece)]))


def _head(piece: Figure) -> cq.Shape:
    hollow, notches = (_crown_hollow(piece), _crown_notches(piece)) if piece.side == "duke" else ([], [])
    skull = revolve([*piece.head, *hollow]).translate((0, piece.axis, 0))
    face = [hull(piece.on_head(half) * (sign, 1, 1)) for half in (EYE, SMILE) for sign in (1, -1)]
    return cut(fuse(skull, [hull(piece.on_head(mirrored(NOSE)))]), [*face, *notches])


def _crown_hollow(piece: Figure) -> Profile:
    """The inside of the Duke's crown, from its rim down. Thick walls can leave no room for one."""
    inside = HAT * piece.head_scale - max(CROWN_WALL * piece.head_scale, THINNEST_POINT * piece.wall)
    floor = piece.ledge + piece.crown * CROWN_FLOOR / BRIM
    return [(inside, piece.head[-1][1]), (inside, floor)] if 2 * inside >= NARROWEST_HOLLOW * piece.wall else []


def _crown_notches(piece: Figure) -> list[cq.Shape]:
    """The gaps that leave the crown its points, with one point above the nose."""
    notch, axis = hull(piece.on_head(mirrored(NOTCH))), ((0, piece.axis, 0), (0, piece.axis, 1))
    return [notch.rotate(*axis, index * 360 / CROWN_POINTS) for index in range(CROWN_POINTS)]


def _socket(piece: Figure) -> cq.Shape:
    radius, eaves = piece.socket, BRIM * piece.head_scale + piece.play
    roof = [(radius, eaves), (0, eaves + OVERHANG * radius)]
    return revolve([(radius + CHAMFER, 0), (radius, CHAMFER), *roof]).translate((0, piece.axis, 0))


def _between_the_legs(piece: Figure) -> cq.Solid:
    half, knee = STRIDE * piece.head_scale, KNEE * piece.head_scale
    arch = [(half + CHAMFER, 0), (half, CHAMFER), (half, knee)]
    section = [*arch, (0, knee + OVERHANG * half), *((-x, z) for x, z in reversed(arch))]
    return polyhedron([[(x, y, z) for x, z in section] for y in (piece.axis, -piece.width)])


def _well(piece: Figure) -> cq.Solid:
    corner = (-piece.well_width / 2, piece.back, piece.floor)
    return cq.Solid.makeBox(piece.well_width, piece.well_depth, piece.height, corner)
