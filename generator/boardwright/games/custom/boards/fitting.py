"""The largest that one shape can be within another, without turning."""

import numpy as np
import shapely

from boardwright.geometry.shapes import Point, centre_of

GRID, REFINEMENTS = 21, 4
EDGE_POINTS = 500
WORTH_MOVING = 1.02
"""A shape stays in the middle unless it can be this much larger elsewhere."""
SIDES = np.radians(np.arange(0, 360, 7.5))


def largest_fit(shape: shapely.Geometry, room: shapely.Geometry) -> tuple[float, Point]:
    """The scale about the origin, and then the shift, that put the shape's convex hull within the room."""
    middle = np.array(centre_of(shape))
    normals = np.c_[np.cos(SIDES), np.sin(SIDES)]
    hull = shapely.get_coordinates(shape.convex_hull) - middle
    # The bounding box's middle can lie on the hull's edge, as a right triangle's does.
    inner = np.array(shapely.Polygon(hull).centroid.coords[0])
    gauges = normals / ((hull - inner) @ normals.T).max(axis=0)[:, None]
    edge = shapely.get_coordinates(room.boundary.segmentize(room.length / EDGE_POINTS)) @ gauges.T

    def scales(places: np.ndarray) -> np.ndarray:
        """How far the hull can grow about each place before it meets the room's edge."""
        inside = shapely.contains_xy(room, *places.T)
        found = np.zeros(len(places))
        found[inside] = [(edge - place).max(axis=1).min() for place in places[inside] @ gauges.T]
        return found

    best = centre = np.array(centre_of(room))
    half = np.subtract(room.bounds[2:], centre)
    steps = np.stack(np.meshgrid(*[np.linspace(-1, 1, GRID)] * 2), axis=-1).reshape(-1, 2)
    for _ in range(REFINEMENTS):
        places = best + steps * half
        # Of places that are as good, the nearest to the middle.
        best = places[(scales(places) * (1 - 1e-3 * np.hypot(*(places - centre).T) / room.length)).argmax()]
        half = half * 4 / GRID
    scale = float(scales(best[None])[0])
    centred = centre + scale * inner
    if (there := float(scales(centred[None])[0])) * WORTH_MOVING >= scale:
        scale = min(there, float(scales((centre + there * inner)[None])[0]))
        best = centre + scale * inner
    x, y = (best - scale * (inner + middle)).tolist()
    return scale, (x, y)
