"""The few image operations that the maps need. To import scipy.ndimage would take longer than all of them do."""

import numpy as np
from numpy.typing import NDArray

from boardwright.geometry import graphs

Mask = NDArray[np.bool_]
Values = NDArray[np.float32]


def convolved(values: Values, weights: tuple[float, ...], axis: int) -> Values:
    """The weighted sum of each cell's neighbours along an axis, with the edge cells repeated."""
    rows = np.pad(values.swapaxes(0, axis), [(len(weights) // 2,) * 2, (0, 0)], "edge")
    count = values.shape[axis]
    return np.asarray(sum(weight * rows[at : at + count] for at, weight in enumerate(weights))).swapaxes(0, axis)


def closing(values: Values, reach: int) -> Values:
    """The heights with every hollow filled that a square of 2 × `reach` + 1 cells cannot enter."""
    for pick in (np.maximum, np.minimum):
        values, size = np.pad(values, reach, "edge"), 1
        while step := min(size, 2 * reach + 1 - size):
            values = pick(values[step:], values[:-step])
            values, size = pick(values[:, step:], values[:, :-step]), size + step
    return values


def distances(mask: Mask, most: int) -> Values:
    """Each cell's Euclidean distance to the nearest that is set, in cells, up to `most`, which is under 128."""
    rows = np.arange(len(mask), dtype=np.int32)[:, None]
    below = rows - np.maximum.accumulate(np.where(mask, rows, -most))
    above = np.minimum.accumulate(np.where(mask, rows, len(mask) + most)[::-1])[::-1] - rows
    in_column = np.minimum(np.minimum(below, above), most).astype(np.int16) ** 2
    squares = in_column.copy()
    for step in range(1, min(most, mask.shape[1])):
        further = in_column + step**2
        np.minimum(squares[:, step:], further[:, :-step], out=squares[:, step:])
        np.minimum(squares[:, :-step], further[:, step:], out=squares[:, :-step])
    return np.sqrt(squares, dtype=np.float32)


def components(mask: Mask) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """The 4-connected areas numbered from 1, and by number the longer side of each one's bounding box."""
    width = mask.shape[1] + 1
    edges = np.flatnonzero(np.diff(np.pad(mask, [(0, 0), (0, 1)]).ravel(), prepend=False))
    starts, ends = edges[::2], edges[1::2]
    # Each run of cells meets a range of the runs in the row before.
    first = np.searchsorted(ends, starts - width, "right")
    counts = np.searchsorted(starts, ends - width) - first
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) + np.repeat(first - counts.cumsum() + counts, counts)
    found, numbers = np.unique(graphs.components(len(starts), upper, lower), return_inverse=True)
    low, high = np.full((2, len(found)), mask.size), np.zeros((2, len(found)), np.intp)
    for axis, (start, last) in enumerate(zip(np.divmod(starts, width), np.divmod(ends - 1, width), strict=True)):
        np.minimum.at(low[axis], numbers, start)
        np.maximum.at(high[axis], numbers, last + 1)
    labels = np.zeros(mask.shape, np.int32)
    labels[mask] = np.repeat(numbers + 1, ends - starts)
    return labels, np.append(0, (high - low).max(axis=0))


def interpolated(values: Values, x: NDArray[np.float64], y: NDArray[np.float64]) -> Values:
    """Bilinear samples, by column and row. Beyond the edge they are the edge's."""
    rows, columns = values.shape
    (right, column), (up, row) = (np.modf(at.clip(0, count - 1.001)) for at, count in ((x, columns), (y, rows)))
    corner = (row * columns + column).astype(np.intp)
    near, far = (values.take(at) * (1 - right) + values.take(at + 1) * right for at in (corner, corner + columns))
    return np.asarray(near * (1 - up) + far * up, np.float32)
