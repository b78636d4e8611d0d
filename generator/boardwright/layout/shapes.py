"""Small 2D helpers that plans and models share."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

ROUNDNESS = 0.025
"""The furthest that a polygon which stands for a curve lies from it."""
CHAMFER = 0.4
"""On every bottom edge, because the first layer spreads."""

Point = tuple[float, float]
EMPTY = shapely.Polygon()


def polygons(geometry: shapely.Geometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(geometry) if isinstance(part, shapely.Polygon) and not part.is_empty]


def quarter_segments(radius: float) -> int:
    """How many segments keep a quarter circle within `ROUNDNESS`."""
    return max(2, math.ceil(math.pi / 4 / math.acos(max(0, 1 - ROUNDNESS / radius))))


def disc(diameter: float, centre: Point = (0, 0)) -> shapely.Polygon:
    return shapely.Point(centre).buffer(diameter / 2, quad_segs=quarter_segments(diameter / 2))


def round_footprint(diameter: float) -> shapely.Polygon:
    """A polygon that holds the whole circle and has the same bounding box."""
    sides = 4 * quarter_segments(diameter / 2)
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    return shapely.Polygon(
        np.stack([np.cos(angles), np.sin(angles)], axis=1) * diameter / 2 / math.cos(math.pi / sides)
    )


def rectangle(width: float, depth: float, corner_radius: float = 0) -> shapely.Polygon:
    """Centred on the origin, anticlockwise."""
    if not corner_radius:
        return shapely.box(-width / 2, -depth / 2, width / 2, depth / 2)
    core = rectangle(width - 2 * corner_radius, depth - 2 * corner_radius)
    return shapely.orient_polygons(core.buffer(corner_radius, quad_segs=quarter_segments(corner_radius)))


def rotation(turn: float) -> NDArray[np.float64]:
    """`points @ rotation(turn)` turns them anticlockwise by `turn` degrees, exactly for a right angle."""
    cos, sin = (round(f(math.radians(turn)), 15) for f in (math.cos, math.sin))
    return np.array([[cos, sin], [-sin, cos]])


def moved(geometry: shapely.Geometry, x: float = 0, y: float = 0, turn: float = 0) -> shapely.Geometry:
    """Turned about the origin, then shifted."""
    return shapely.transform(geometry, lambda points: (points @ rotation(turn) if turn else points) + np.array([x, y]))


def centre_of(geometry: shapely.Geometry) -> Point:
    """The middle of the bounding box."""
    left, front, right, back = geometry.bounds
    return (left + right) / 2, (front + back) / 2


def corners(outline: shapely.Polygon) -> NDArray[np.float64]:
    return np.asarray(shapely.get_coordinates(outline.exterior)[:-1], float)


def inset_corners(outline: shapely.Polygon, inset: float | Sequence[float]) -> NDArray[np.float64]:
    """The corners once each edge has moved inwards. Edge i runs from corner i to the next."""
    points = corners(outline)
    along = np.roll(points, -1, axis=0) - points
    inward = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None] * (1 if outline.exterior.is_ccw else -1)
    distances = np.broadcast_to(np.asarray(inset, float), len(points))
    normals = np.stack([np.roll(inward, 1, axis=0), inward], axis=1)
    wanted = np.stack([np.roll(distances, 1), distances], axis=1)[..., None]
    # The pseudo-inverse also serves a corner whose two edges are in line.
    return np.asarray(points + (np.linalg.pinv(normals, rcond=1e-6) @ wanted)[..., 0], float)
