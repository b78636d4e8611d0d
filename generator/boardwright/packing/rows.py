"""Parts of about one size, in even rows round the middle of the bed."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import corners, moved, rotation
from boardwright.packing.bed import Bed
from boardwright.packing.nesting import NORMALS, Position
from boardwright.packing.no_fit import Points

ALIKE = 10.0
"""The most that parts may differ in width or depth and still get equal places."""
WORTH_STAGGERING = 0.95
"""Rows are staggered only if that brings them to this share of their distance."""
UNTIDY = 1.15
"""How much wider a group of plain rows may be, and still be chosen over staggered ones."""


def alike(outlines: Sequence[shapely.Polygon]) -> bool:
    bounds = shapely.bounds(outlines)
    return bool(np.ptp(bounds[:, 2:] - bounds[:, :2], axis=0).max() <= ALIKE)


@dataclass(frozen=True)
class _Lattice:
    angle: float
    staggered: bool
    sites: Points
    """The middle of each place, from the middle of the bed, the nearest first."""
    reach: Points
    """Half the width of the square, or on a round bed the circle, that holds the places up to each one."""
    free: shapely.Geometry
    """Everywhere that the middle of a place may be."""


class Rows:
    """Equal places on a bed, each of which holds any of the `used` outlines."""

    def __init__(self, outlines: Sequence[shapely.Polygon], used: Sequence[int], bed: Bed, gap: float) -> None:
        self._bed = bed
        bounds = shapely.bounds(outlines)
        self._middles, self._halves = (bounds[:, 2:] + bounds[:, :2]) / 2, (bounds[:, 2:] - bounds[:, :2]) / 2
        points = [corners(outlines[index]) - self._middles[index] for index in set(used)]
        self._lattices = list(self._all_lattices(shapely.linestrings(np.concatenate(points)).convex_hull, gap, used))
        self.capacity = max((len(lattice.sites) for lattice in self._lattices), default=0)

    def lay_out(self, indices: Sequence[int]) -> list[Position] | None:
        """The most compact centred group of those outlines, in their order from the back left; None if none fits."""
        count, options = len(indices), []
        for lattice in (lattice for lattice in self._lattices if len(lattice.sites) >= count):
            reach = lattice.reach[count - 1]
            within = int(np.searchsorted(lattice.reach, reach, side="right"))
            untidy = 1 if self._bed.is_round else within / count * (UNTIDY if lattice.staggered else 1)
            options.append((reach * untidy, lattice, count if self._bed.is_round else within))
        for _, lattice, within in sorted(options, key=lambda option: option[0]):
            sites = lattice.sites[:within]
            sites = sites[np.lexsort((sites[:, 0], -sites[:, 1]))][:count]
            matrix = rotation(lattice.angle)
            halves = np.abs(self._halves[list(indices)] @ matrix)
            sites = sites - ((sites - halves).min(axis=0) + (sites + halves).max(axis=0)) / 2 + self._bed.centre
            if shapely.intersects_xy(lattice.free, sites).all():
                shifts = (sites - self._middles[list(indices)] @ matrix).tolist()
                return [Position(index, x, y, lattice.angle) for index, (x, y) in zip(indices, shifts, strict=True)]
        return None

    def _all_lattices(self, cell: shapely.Polygon, gap: float, used: Sequence[int]) -> Iterator[_Lattice]:
        half = np.array(cell.bounds[2:])
        across, apart = 2 * half + gap
        closer = _staggered_distance(cell, across, apart, gap)
        patterns = [(0.0, apart), *([(0.5, closer)] if closer < WORTH_STAGGERING * apart else [])]
        for angle in (0.0, 90.0):
            free, matrix = self._bed.places(moved(cell, angle=angle)), rotation(angle)
            shapely.prepare(free)
            room = np.abs(np.array(self._bed.outline.bounds[2:]) @ matrix) / 2
            for stagger, distance in patterns:
                columns, rows = np.minimum(room // (across, distance), len(used)) + 1
                column, row = np.mgrid[-columns : columns + 1, -rows : rows + 1].reshape(2, -1)
                points = np.stack([column + row % 2 * stagger, row], axis=1)
                # The middle of the bed falls on a row or between two, and likewise along the rows.
                for phase in itertools.product((0, 0.5, 0.25) if stagger else (0, 0.5), (0, 0.5)):
                    sites = ((points + phase) * (across, distance)) @ matrix
                    sites = _balanced(sites[shapely.intersects_xy(free, sites + self._bed.centre)])
                    reach = np.hypot(*sites.T) if self._bed.is_round else (abs(sites) + abs(half @ matrix)).max(axis=1)
                    order = np.argsort(reach := reach.round(3), kind="stable")
                    yield _Lattice(angle, bool(stagger), sites[order], reach[order], free)


def _staggered_distance(cell: shapely.Polygon, across: float, apart: float, gap: float) -> float:
    """The least distance between two rows that are shifted by half a place."""
    normals = NORMALS[NORMALS[:, 1] > 1e-9]
    widths = np.ptp(corners(cell) @ normals.T, axis=0) + gap
    either_side = (widths - np.outer((across / 2, -across / 2), normals[:, 0])) / normals[:, 1]
    return float(max(either_side.min(axis=1).max(), apart / 2))


def _balanced(sites: Points) -> Points:
    """The sites without any row or column that has none opposite it, since a slicer would centre that away."""
    while len(sites):
        reach = np.minimum(sites.max(axis=0), -sites.min(axis=0))
        if (kept := (abs(sites) <= reach + 1e-6).all(axis=1)).all():
            break
        sites = sites[kept]
    return sites
