"""Dividing a surface at a height, as a change of filament divides its colours."""

import numpy as np

FLUSH = 1e-3
"""A corner this close to a level lies on it."""


def split_at_level(corners: np.ndarray, level: float) -> tuple[np.ndarray, np.ndarray]:
    """Triangles of which none crosses the level, and whether each is above it.

    Corners are indexed by face, corner and axis. Values after x, y and z, such as a normal's, are interpolated too.
    A face that lies on the level belongs to the plastic behind it: a floor is below, and a ceiling is above.
    """
    rises = corners[:, :, 2] - level
    crosses = (rises.max(axis=1) > FLUSH) & (rises.min(axis=1) < -FLUSH)
    whole = np.concatenate([corners[~crosses], *_thirds(corners[crosses], level)])
    low, high = whole[:, :, 2].min(axis=1) - level, whole[:, :, 2].max(axis=1) - level
    return whole, (high > FLUSH) | ((low > -FLUSH) & (projected_areas(whole) < 0))


def projected_areas(corners: np.ndarray) -> np.ndarray:
    """Each triangle's area as seen from above, which is negative if it faces down."""
    (x1, y1), (x2, y2) = (corners[:, 1:, :2] - corners[:, :1, :2]).transpose(1, 2, 0)
    return np.asarray(x1 * y2 - x2 * y1) / 2


def _thirds(corners: np.ndarray, level: float) -> list[np.ndarray]:
    """Each triangle as its tip, on one side of the level, and two more on the other, all wound as it was."""
    above = corners[:, :, 2] > level
    alone = (above == (above.sum(axis=1, keepdims=True) == 1)).argmax(axis=1)
    tip, left, right = (corners[np.arange(len(corners)), (alone + turn) % 3] for turn in range(3))
    on_left, on_right = _crossing(tip, left, level), _crossing(tip, right, level)
    thirds = ((tip, on_left, on_right), (on_left, left, right), (on_left, right, on_right))
    return [np.stack(third, axis=1) for third in thirds]


def _crossing(one: np.ndarray, other: np.ndarray, level: float) -> np.ndarray:
    # The same whichever end is first, so that the two faces of an edge leave no crack between them.
    rise, other_rise = one[:, 2:3].astype(float) - level, other[:, 2:3].astype(float) - level
    return ((one * other_rise - other * rise) / (other_rise - rise)).astype(one.dtype)
