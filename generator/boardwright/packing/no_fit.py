"""Convex pieces and their Minkowski sums, which turn "where can this go?" into a polygon."""

import functools

import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.geometry.shapes import corners, polygons

Points = NDArray[np.float64]


def convex_pieces(geometry: shapely.Geometry) -> list[Points]:
    """The corners of a few convex polygons whose union is `geometry`."""
    pieces: list[shapely.Polygon] = []
    for polygon in polygons(geometry):
        if _convex(polygon):
            pieces.append(polygon)
            continue
        waiting = polygons(shapely.constrained_delaunay_triangles(polygon))
        while waiting:
            piece = waiting.pop()
            while (other := next((each for each in waiting if _convex(piece | each)), None)) is not None:
                waiting.remove(other)
                piece = (piece | other).convex_hull
            pieces.append(piece)
    return [corners(piece) for piece in pieces if piece.area > 1e-9]


def _convex(geometry: shapely.Geometry) -> bool:
    return bool(geometry.convex_hull.area - geometry.area < 1e-6)


def no_fit_polygon(fixed: list[Points], moving: list[Points]) -> shapely.Geometry:
    """Every shift of `moving` that makes it overlap `fixed`."""
    return _no_fit_polygon(*(tuple(piece.tobytes() for piece in pieces) for pieces in (fixed, moving)))


@functools.lru_cache(maxsize=1024)
def _no_fit_polygon(*both: tuple[bytes, ...]) -> shapely.Geometry:
    """The no-fit polygon of pieces given as bytes, which can be a cache's key. A plan tries most pairs again."""
    fixed, moving = ([np.frombuffer(piece).reshape(-1, 2) for piece in pieces] for pieces in both)
    sums = [shapely.linestrings((a[:, None] - b[None]).reshape(-1, 2)) for a in fixed for b in moving]
    # Without a grid, a union can lose a whole polygon whose edge all but lies on another's.
    return shapely.union_all(shapely.convex_hull(sums), grid_size=1e-6)


def inner_fit_polygon(container: Points, moving: Points) -> shapely.Geometry:
    """Every shift of `moving` that keeps it inside the convex, anticlockwise `container`."""
    along = np.roll(container, -1, axis=0) - container
    outward = along[:, ::-1] * (1, -1)
    # Only a point that is furthest out towards some edge can be the first to cross it.
    # np.unique would import numpy.ma, which `plan` has no other use for.
    extremes = moving[sorted(set((moving @ outward.T).argmax(axis=0).tolist()))]
    return shapely.intersection_all(shapely.polygons(container[None] - extremes[:, None]))
