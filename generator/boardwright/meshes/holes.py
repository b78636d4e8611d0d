"""Filling the holes in a surface, where there is little doubt of what was there."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from boardwright.errors import Refusal, counted
from boardwright.geometry.graphs import Indices
from boardwright.meshes.polygons import flat_triangles, least_triangles, ring_normal
from boardwright.meshes.surface import Points, Surface, place
from boardwright.meshes.topology import Edges

REPAIR = "Export it again from the program that made it, or repair it in a slicer or a mesh editor."
MOST_OPEN_EDGES = 30_000
MOST_BENT_SIDES = 100
"""The most sides that a hole may have unless it is flat."""
LARGEST_HOLE, ALL_HOLES = 0.02, 0.05
"""Shares of the surface's area. The gap left by a single triangle is filled whatever its size."""
CRACK = 0.05
"""The mean width in millimetres under which a hole is only a crack."""


@dataclass(frozen=True, eq=False)
class Hole:
    corners: Indices
    ring: Points
    """The corners' points, in the order that the filling's triangles pass them."""
    millimetre: float
    """The length of one millimetre in the file's coordinates."""

    @functools.cached_property
    def normal(self) -> Points:
        return ring_normal(self.ring)

    @functools.cached_property
    def is_flat(self) -> bool:
        area = np.linalg.norm(self.normal)
        return bool(np.ptp(self.ring @ self.normal) < 0.2 * CRACK * self.millimetre * area)

    @functools.cached_property
    def triangles(self) -> Indices:
        if len(self.ring) == 3:
            return np.array([(0, 1, 2)])
        is_slit = np.linalg.norm(self.normal) < self._crack_area
        if len(self.ring) > MOST_BENT_SIDES or (self.is_flat and not is_slit):
            return flat_triangles(self.ring)
        return least_triangles(self.ring)

    @functools.cached_property
    def area(self) -> float:
        return float(Surface(self.ring, self.triangles).areas.sum())

    @property
    def is_crack(self) -> bool:
        return self.area < self._crack_area

    @property
    def middle(self) -> Points:
        return (self.ring.min(axis=0) + self.ring.max(axis=0)) / 2

    @functools.cached_property
    def _crack_area(self) -> float:
        length = np.linalg.norm(self.ring - np.roll(self.ring, 1, axis=0), axis=1).sum() / 2
        return float(CRACK * self.millimetre * length)


def filled(surface: Surface, millimetre: float) -> tuple[Surface, list[Hole]]:
    """The surface with its holes filled, and those holes. A loose flat sheet is closed too, with nothing inside."""
    edges = Edges(surface.faces)
    excess = edges.excess[edges.numbers]
    surplus = np.flatnonzero((np.abs(excess) == 1) & ((excess > 0) == edges.rising))
    rims = surplus[np.unique(edges.numbers[surplus], return_index=True)[1]]
    if len(rims) > MOST_OPEN_EDGES:
        where = place(surface.vertices[edges.starts[rims[0]]])
        raise Refusal(f"is not closed: it has {len(rims):,} open edges, the first at {where}.", REPAIR)
    rings = _rings(edges.ends[rims].tolist(), edges.starts[rims].tolist())
    holes = [Hole(np.array(ring), surface.vertices[ring], millimetre) for ring in rings]
    _refuse_doubtful([hole for hole in holes if not hole.is_crack], surface)
    return surface.with_faces(np.concatenate([surface.faces, *(h.corners[h.triangles] for h in holes)])), holes


def _rings(starts: list[int], ends: list[int]) -> Iterator[list[int]]:
    """The edges as rings that pass no vertex twice. Edges that close no ring are passed over."""
    onward: dict[int, list[int]] = {}
    for start, end in zip(starts, ends, strict=True):
        onward.setdefault(start, []).append(end)
    for start in starts:
        path, places = [start], {start: 0}
        while onward.get(path[-1]):
            if (vertex := onward[path[-1]].pop()) in places:
                yield path[places[vertex] :]
                while path[-1] != vertex:
                    del places[path.pop()]
            else:
                places[vertex] = len(path)
                path.append(vertex)


def _refuse_doubtful(holes: list[Hole], surface: Surface) -> None:
    whole = surface.areas.sum()
    wide = [hole for hole in holes if len(hole.ring) > 3]
    doubtful = [
        hole
        for hole in wide
        if hole.area > LARGEST_HOLE * whole or (len(hole.ring) > MOST_BENT_SIDES and not hole.is_flat)
    ]
    if len(holes) > 2 and sum(hole.area for hole in wide) > ALL_HOLES * whole:
        doubtful = holes
    if len(holes) > max(2, ALL_HOLES * len(surface.faces)):
        doubtful = holes
    if doubtful := doubtful or _round_others([hole for hole in holes if hole.is_flat]):
        worst = max(doubtful, key=lambda hole: hole.area)
        size = " × ".join(f"{side:.4g}" for side in np.ptp(worst.ring, axis=0).round(4))
        raise Refusal(
            f"is not closed, and too much is missing to mend: it has {counted(len(holes), 'hole')}. The worst measures "
            f"{size} round {place(worst.middle)}, with a corner at {place(worst.ring[0])}, in the file's coordinates.",
            REPAIR,
        )


def _round_others(flat: list[Hole]) -> list[Hole]:
    """The outer rim of a missing face that had an opening in it. Filling it would cover that opening."""
    if len(flat) < 2:
        return []
    normals = np.array([hole.normal / np.linalg.norm(hole.normal) for hole in flat])
    middles = np.array([hole.ring.mean(axis=0) for hole in flat])
    for hole, normal in zip(flat, normals, strict=True):
        slack = CRACK * hole.millimetre
        level = (normals @ normal < -0.999) & (np.abs((middles - hole.ring[0]) @ normal) < slack)
        inner = middles[level]
        if ((inner > hole.ring.min(axis=0) - slack) & (inner < hole.ring.max(axis=0) + slack)).all(axis=1).any():
            return [hole]
    return []
