"""A mesh as upright columns of material, sampled on a square grid."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardwright.geometry.mesh import Mesh

FINEST, USUAL = 0.25, 0.5
"""The sides of a cell. A small model gets the finest, and only one of more than `MOST_CELLS` gets a coarser."""
FEW_CELLS, MOST_CELLS = 300_000, 3_000_000
BORDER = 3
"""Empty cells all round."""
BATCH = 1_000_000
"""How many samples are worked out at once."""
ON_BED = 0.05
"""An underside that is no higher than this lies on the bed."""

Heights = NDArray[np.float32]
Points = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class HeightMap:
    """Arrays by row (y) and column (x). Where there is no material, every height is 0."""

    origin: Points
    cell: float
    top: Heights
    bottom: Heights
    base: Heights
    """The top of the lowest layer of material, which is `top` unless something overhangs."""

    @classmethod
    def of(cls, mesh: Mesh) -> "HeightMap":
        low, high = mesh.vertices.min(axis=0)[:2].astype(float), mesh.vertices.max(axis=0)[:2].astype(float)
        area = float(np.prod(high - low))
        cell = max(min(USUAL, math.sqrt(area / FEW_CELLS)), FINEST, math.sqrt(area / MOST_CELLS))
        # The odd fractions keep samples off the edges of a model that was drawn in round numbers.
        origin = low - cell * (BORDER + np.array([0.4871, 0.5137]))
        columns, rows = np.ceil((high - origin) / cell).astype(int) + BORDER
        points = (mesh.vertices - np.append(origin, 0)) / (cell, cell, 1)
        top, bottom, base = (np.full(rows * columns, start, np.float32) for start in (0, np.inf, np.inf))
        for index, heights, upward in _samples(points[mesh.faces], columns):
            np.maximum.at(top, index, heights)
            np.minimum.at(bottom, index, heights)
            np.minimum.at(base, index[upward], heights[upward])
        top, bottom, base = (np.minimum(each, top).reshape(rows, columns) for each in (top, bottom, base))
        return cls(origin, cell, top, bottom, base)

    def index(self, points: Points) -> NDArray[np.intp]:
        """The nearest cell to each point, as an index into a flattened array."""
        return self.index_xy(points[..., 0], points[..., 1])

    def index_xy(self, x: Points, y: Points) -> NDArray[np.intp]:
        """As `index`, for separate coordinates, which numpy works through much faster than pairs."""
        rows, columns = self.top.shape
        column, row = (
            np.minimum(np.maximum((at - start) / self.cell + 0.5, 0), count - 1).astype(np.intp)
            for at, start, count in ((x, self.origin[0], columns), (y, self.origin[1], rows))
        )
        return np.asarray(row * columns + column)


def _samples(triangles: Points, columns: int) -> Iterator[tuple[NDArray[np.intp], Heights, NDArray[np.bool_]]]:
    """Scan conversion, in batches: each cell that a triangle covers, its height there, and whether it faces up."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    seen = np.abs(normals[:, 2]) > 1e-9
    triangles, normals = triangles[seen], normals[seen]
    triangles = np.take_along_axis(triangles, triangles[:, :, 1].argsort(axis=1)[:, :, None], axis=1)
    slopes = -normals[:, :2] / normals[:, 2:]
    for face, y in _whole_numbers(triangles[:, 0, 1], triangles[:, 2, 1]):
        first, middle, last = triangles[face].swapaxes(0, 1)
        below = (y < middle[:, 1])[:, None]
        ends = _x_at(y, first, last), _x_at(y, np.where(below, first, middle), np.where(below, middle, last))
        slope, upward = slopes[face], normals[face, 2] > 0
        at_zero = first[:, 2] + slope[:, 1] * (y - first[:, 1]) - slope[:, 0] * first[:, 0]
        for span, x in _whole_numbers(np.minimum(*ends), np.maximum(*ends)):
            yield y[span] * columns + x, (at_zero[span] + slope[span, 0] * x).astype(np.float32), upward[span]


def _x_at(y: NDArray[np.intp], start: Points, end: Points) -> Points:
    return start[:, 0] + (y - start[:, 1]) * (end[:, 0] - start[:, 0]) / (end[:, 1] - start[:, 1])


def _whole_numbers(starts: Points, ends: Points) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Every whole number in each half-open range, with the range's index, in batches."""
    firsts = np.ceil(starts).astype(np.intp)
    counts = np.ceil(ends).astype(np.intp) - firsts
    breaks = np.searchsorted(counts.cumsum(), np.arange(BATCH, counts.sum(), BATCH))
    for batch in np.split(np.arange(len(counts)), breaks):
        own = counts[batch]
        yield np.repeat(batch, own), np.arange(own.sum()) + np.repeat(firsts[batch] - own.cumsum() + own, own)
