"""Small 2D helpers that plans and models share."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.geometry.transforms import Matrix

ROUNDNESS = 0.025
"""The furthest that a polygon which stands for a curve lies from it."""
SAGITTA = 0.01
"""The furthest that the chords drawn here lie from their arc."""
BULGE = 0.014
"""The furthest that a part's true arc may stand outside its polygon: half of what the gap on a plate can spare."""
FEWEST_CHORDS = 3
"""It takes this many equal chords to tell an arc from a corner."""
COINCIDENT = 2e-5
"""Points this close are one point. Outlines are rounded by less, and a mesh could not keep them apart."""
CRUMB = 1e-6
"""An area that is only rounding, as where a line passes through a corner."""
CHAMFER = 0.4
"""The chamfer on every bottom edge, because the first layer spreads."""

Point = tuple[float, float]
EMPTY = shapely.Polygon()


def polygons(geometry: shapely.Geometry, larger_than: float | None = None) -> list[shapely.Polygon]:
    """The areas in a geometry, without the stray lines and points that an overlay can leave."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    areas = [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]
    return areas if larger_than is None else [part for part in areas if part.area > larger_than]


def quarter_segments(radius: float, sagitta: float = SAGITTA) -> int:
    """How many chords keep a quarter circle within `sagitta`."""
    return max(2, math.ceil(math.pi / 4 / math.acos(max(0, 1 - sagitta / radius))))


def arc(centre: Point | NDArray[np.float64], radius: float, start: float, end: float) -> NDArray[np.float64]:
    """The ends of equal chords along a circle, from one bearing in degrees to another."""
    chords = max(FEWEST_CHORDS, math.ceil(quarter_segments(radius) * abs(end - start) / 90))
    angles = np.radians(np.linspace(start, end, chords + 1))
    return np.asarray(centre + radius * np.stack([np.cos(angles), np.sin(angles)], axis=1))


def disc(diameter: float, centre: Point = (0, 0)) -> shapely.Polygon:
    return shapely.Point(centre).buffer(diameter / 2, quad_segs=quarter_segments(diameter / 2))


def round_footprint(diameter: float) -> shapely.Polygon:
    """A polygon that holds the whole circle and has the same bounding box."""
    sides = 4 * quarter_segments(diameter / 2, ROUNDNESS)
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


def hexagon(across_flats: float) -> shapely.Polygon:
    """A hexagon with a corner at the front."""
    angles = np.radians(np.arange(30, 390, 60))
    return shapely.Polygon((np.c_[np.cos(angles), np.sin(angles)] * across_flats / math.sqrt(3)).round(9))


def rotation(angle: float) -> NDArray[np.float64]:
    """`points @ rotation(angle)` turns them anticlockwise by `angle` degrees, exactly for a right angle."""
    cos, sin = (round(f(math.radians(angle)), 15) for f in (math.cos, math.sin))
    return np.array([[cos, sin], [-sin, cos]])


def moved(geometry: shapely.Geometry, x: float = 0, y: float = 0, angle: float = 0) -> shapely.Geometry:
    """Turned about the origin, then shifted."""
    return shapely.transform(
        geometry, lambda points: (points @ rotation(angle) if angle else points) + np.array([x, y])
    )


def transformed(geometry: shapely.Geometry, matrix: Matrix) -> shapely.Geometry:
    """Moved by a placement's transform, as seen from above."""
    motion = np.array(matrix)
    return shapely.transform(geometry, lambda points: points @ motion[:2, :2].T + motion[:2, 3])


def centre_of(geometry: shapely.Geometry) -> Point:
    """The middle of the bounding box."""
    left, front, right, back = geometry.bounds
    return (left + right) / 2, (front + back) / 2


def least_width(geometry: shapely.Geometry) -> float:
    """The shorter side of the smallest rectangle round it, at any angle."""
    ring = shapely.get_coordinates(shapely.oriented_envelope(geometry))
    return float(np.hypot(*np.diff(ring, axis=0).T).min())


def corners(outline: shapely.Polygon) -> NDArray[np.float64]:
    return np.asarray(shapely.get_coordinates(outline.exterior)[:-1], float)
