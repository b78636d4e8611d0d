"""Grouping with numpy alone, where scipy would take longer to load than the work does."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]


def row_numbers(rows: NDArray[np.generic]) -> tuple[Indices, Indices]:
    """A number for each row, which equal rows share, and the first row that has each number."""
    order = np.lexsort(rows.T[::-1])
    ranked = rows[order]
    fresh = np.append(True, (ranked[1:] != ranked[:-1]).any(axis=1))[: len(rows)]
    numbers = np.empty(len(rows), np.int64)
    numbers[order] = np.cumsum(fresh) - 1
    return numbers, order[fresh]


def components(count: int, first: Indices, second: Indices) -> Indices:
    """For each of `count` nodes, the lowest that these links join it to."""
    roots = np.arange(count)
    while len(first):
        low, high = np.minimum(first, second), np.maximum(first, second)
        np.minimum.at(roots, high, low)
        while not np.array_equal(above := roots[roots], roots):
            roots = above
        apart = roots[low] != roots[high]
        first, second = roots[low[apart]], roots[high[apart]]
    return roots
