"""Where a slicer measures a bed from, unless its profile says otherwise."""

import shapely

from boardwright.geometry.shapes import Point, centre_of

ROUND = 0.9
"""A bed that fills less of its bounding box than this share is taken for a round one."""


def is_round(bed: shapely.Polygon) -> bool:
    return bool(bed.area < ROUND * bed.envelope.area)


def usual_origin(bed: shapely.Polygon) -> Point:
    return centre_of(bed) if is_round(bed) else (0, 0)
