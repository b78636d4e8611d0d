"""What goes in a box: the loose pieces, each with its cap on, in families of one size."""

import functools
import itertools
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from boardwright.geometry.transforms import IDENTITY, Vector, compose, transform
from boardwright.kit import Design, Part, Placement

Piece = tuple[Placement, ...]
"""A part and any cap in it, with the middle of their bounding box at the origin."""


@dataclass(frozen=True, eq=False)
class Family:
    """Pieces of one role and size, with their caps and without, which can take each other's places."""

    part: Part
    """The first of them."""
    size: Vector
    pieces: tuple[Piece, ...]

    @functools.cached_property
    def volume(self) -> float:
        """The room that one piece takes, with its hollows filled."""
        return float(self.part.footprint.convex_hull.area * self.size[2])

    def by_kind(self) -> Iterator["Family"]:
        for _, pieces in itertools.groupby(self.pieces, kind_of):
            yield Family(self.part, self.size, tuple(pieces))


def kind_of(piece: Piece) -> str:
    """The name of the part by which a player knows the piece."""
    return piece[-1].part


def loose_parts(design: Design) -> list[Part]:
    """All but the boards, their pieces and their fasteners."""
    assembled = {piece.part for assembly in design.assemblies for piece in assembly.pieces}
    return [part for part in design.parts if part.name not in assembled and not part.fastener]


def families(design: Design) -> list[Family]:
    found: dict[tuple[str, Vector, float], tuple[Part, list[Piece]]] = {}
    centred: dict[Piece, tuple[Vector, Piece]] = {}
    parts = {part.name: part for part in loose_parts(design)}
    for piece in _capped(list(parts.values())):
        if piece not in centred:
            centred[piece] = _centred(piece, parts)
        (size, placed), host = centred[piece], parts[piece[0].part]
        found.setdefault((host.role, size, host.height), (host, []))[1].append(placed)
    return [Family(part, size, tuple(pieces)) for (_, size, _), (part, pieces) in found.items()]


def _capped(parts: list[Part]) -> Iterator[Piece]:
    """Every copy, with one cap on each that takes one. Caps that are left over are pieces of their own."""
    caps: dict[str, deque[Placement]] = {part.name: deque() for part in parts if not part.fits}
    for part in parts:
        if part.fits and part.fits.part in caps:
            caps[part.fits.part] += [Placement(part.name, part.fits.transform)] * part.quantity
    for name, waiting in caps.items():
        for _ in range(next(part.quantity for part in parts if part.name == name)):
            yield (Placement(name, IDENTITY), *([waiting.popleft()] if waiting else []))
    yield from ((Placement(cap.part, IDENTITY),) for waiting in caps.values() for cap in waiting)


def _centred(piece: Piece, parts: dict[str, Part]) -> tuple[Vector, Piece]:
    points = []
    for each in piece:
        part = parts[each.part]
        left, front, right, back = part.footprint.bounds
        corners = itertools.product((left, right), (front, back), (0, part.height), [1])
        points += [(np.array(each.transform) @ corner)[:3] for corner in corners]
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    width, depth, height = (high - low).round(3).tolist()
    shift = transform(*(-(low + high) / 2))
    return (width, depth, height), tuple(Placement(each.part, compose(each.transform, shift)) for each in piece)
