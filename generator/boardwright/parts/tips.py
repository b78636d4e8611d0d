"""Tips: sharp corners, as where a seam slants into a board's edge. A chamfer would undercut one, and need supports."""

import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.geometry.shapes import CHAMFER
from boardwright.parts.slab import ON_EDGE

SHARPEST = 58.0
"""The least angle, in degrees, of a corner that is chamfered to its point. A dovetail's is wider."""
WIDTH = 2 * CHAMFER + 0.6
"""A tip has no chamfer until it is this wide."""
SHORTEST_EDGE = 0.3


def with_tips(outline: shapely.Polygon) -> tuple[shapely.Polygon, NDArray[np.intp], NDArray[np.bool_]]:
    """The outline, divided where each tip ends. For each edge, the one that it was part of, and if it is a tip's."""
    rings, sources, at_tips, first = [], [], [], 0
    for number, ring in enumerate(shapely.get_rings(outline)):
        points = shapely.get_coordinates(ring) @ np.array([1, 1j])
        edges = np.diff(points)
        along = np.append(0, abs(edges).cumsum())
        long = np.flatnonzero(abs(edges) > ON_EDGE)  # a repeated point has no direction
        turns = np.angle(edges[long] * edges[np.roll(long, 1)].conj()) * (1 if ring.is_ccw != bool(number) else -1)
        is_tip = turns > np.radians(180 - SHARPEST)
        tips, reaches = along[long[is_tip]], np.minimum(WIDTH / 2 * np.tan(turns[is_tip] / 2), along[-1] / 8)
        marks = along
        for end in np.append(tips - reaches, tips + reaches) % along[-1]:
            marks = np.sort(np.append(marks, end)) if abs(marks - end).min() > SHORTEST_EDGE else marks
        middles = (marks[:-1] + marks[1:]) / 2
        apart = abs(middles[:, None] - tips)
        at_tips.append((np.minimum(apart, along[-1] - apart) < reaches).any(axis=1))
        sources.append(first + np.searchsorted(along, middles).clip(1) - 1)
        rings.append(np.c_[np.interp(marks, along, points.real), np.interp(marks, along, points.imag)])
        first += len(edges)
    is_on_tip = np.concatenate(at_tips)
    return shapely.Polygon(rings[0], rings[1:]) if is_on_tip.any() else outline, np.concatenate(sources), is_on_tip
