"""Outlines centred and scaled, and made safe for the CAD kernel."""

from collections.abc import Iterable

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from boardwright.geometry.shapes import centre_of, moved, polygons
from boardwright.symbols.model import UnusableError

TOLERANCE = 0.01  # mm that simplifying may move an edge
SPECK = 0.01  # mm²
CLEARANCE = 0.003  # mm from any vertex to any other, or to an edge
MAX_WELDS = 200
EMPTY = MultiPolygon()


def merged(shapes: Iterable[BaseGeometry]) -> MultiPolygon:
    return MultiPolygon(polygons(shapely.union_all(list(shapes))))


def scaled(shape: BaseGeometry, factor: float) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points * factor)


def reach(shape: BaseGeometry) -> float:
    """How far the shape gets from the origin."""
    return float(np.hypot(*shapely.get_coordinates(shape).T).max(initial=0))


def in_unit_circle(shape: BaseGeometry) -> BaseGeometry:
    """The shape, moved and scaled so that its smallest enclosing circle is the unit circle."""
    centre = shapely.minimum_bounding_circle(shape).centroid
    centred = affinity.translate(shape, -centre.x, -centre.y)
    return valid(scaled(centred, 1 / reach(centred)))


def centred(outline: BaseGeometry) -> BaseGeometry:
    """The outline with the middle of its bounding box on the origin."""
    x, y = centre_of(outline)
    return moved(outline, -x, -y)


def scale_within(outline: BaseGeometry, width: float, height: float) -> float:
    """The largest scale at which the outline is no wider and no higher than that."""
    left, bottom, right, top = outline.bounds
    return float(min(width / (right - left), height / (top - bottom)))


def without_specks(shape: BaseGeometry, area: float) -> MultiPolygon:
    """The shape less its islands and holes that are smaller than `area`."""
    parts = polygons(shape)
    if not parts or shapely.area(shapely.polygons(shapely.get_rings(parts))).min() >= area:
        return shape if isinstance(shape, MultiPolygon) else MultiPolygon(parts)
    kept = [
        Polygon(part.exterior, [ring for ring in part.interiors if Polygon(ring).area >= area])
        for part in parts
        if Polygon(part.exterior).area >= area
    ]
    return MultiPolygon(kept)


def is_kernel_safe(shape: BaseGeometry) -> bool:
    """Whether no two rings touch or nearly do. Validity alone lets rings meet at a point, which opens a solid."""
    if shape.is_empty:
        return True
    return bool(shape.is_valid and shape.boundary.is_simple and shapely.minimum_clearance(shape) >= CLEARANCE)


def kernel_safe(shape: BaseGeometry, tolerance: float = TOLERANCE, speck: float = SPECK) -> MultiPolygon:
    """An outline in millimetres with few vertices and no specks, welded wherever it touched itself."""
    outline = _tidied(shape, tolerance, speck)
    if not is_kernel_safe(outline):
        # One small growth welds every point of contact at once; what it leaves is welded place by place.
        outline = _tidied(outline.buffer(CLEARANCE, join_style="mitre", mitre_limit=2), CLEARANCE, speck)
    for attempt in range(MAX_WELDS):
        if is_kernel_safe(outline):
            return shapely.orient_polygons(outline.normalize())
        # The size varies so that a weld which makes a new near miss is not repeated.
        weld = _tight_places(outline).buffer(CLEARANCE * (3 + attempt % 7), quad_segs=1)
        outline = _tidied(outline.union(weld), CLEARANCE, speck)
    raise UnusableError("is too intricate to make a solid of.", "Use a simpler picture.")


def _tidied(shape: BaseGeometry, tolerance: float, speck: float) -> MultiPolygon:
    outline = without_specks(valid(shape), speck).simplify(tolerance)
    return without_specks(valid(outline), speck)


def valid(shape: BaseGeometry) -> BaseGeometry:
    """Rounding in a move or a scaling can make rings cross that only touched."""
    if shape.is_valid:
        return shape
    try:
        return shapely.make_valid(shape, method="structure", keep_collapsed=False)
    except shapely.errors.GEOSException:  # it can fail on a sliver of no width, which a buffer removes
        return shape.buffer(0)


def _tight_places(outline: MultiPolygon) -> BaseGeometry:
    """The vertices that are too near an edge other than their own two."""
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons(outline))]
    edges = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    vertices = shapely.points(edges[:, 0])
    near, _ = shapely.STRtree(shapely.linestrings(edges)).query(vertices, "dwithin", distance=CLEARANCE)
    return shapely.multipoints(vertices[np.bincount(near, minlength=len(vertices)) > 2])
