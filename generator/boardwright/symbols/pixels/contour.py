"""The edge of the ink in a grid of pixels, as polygons."""

import cmath
import itertools
import math
from typing import Any

import contourpy
import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from boardwright.geometry.shapes import polygons
from boardwright.symbols.geometry import valid
from boardwright.symbols.model import UnusableError

MAX_RINGS = 2_000
MAX_VERTICES = 20_000
ROUGH = 10  # before simplifying, this many times the limits is sure to be too much

# Pixels.
DUST = 2  # the area of an island or hole that is only noise
WOBBLE = 0.2  # how far a traced edge strays from a straight one
SIDE = 4  # an edge this long is the picture's own; shorter ones may be a corner that the pixels rounded
ROUNDING = 6  # the length of the longest such rounding
SHARP = math.radians(25)


def outline_of(cover: np.ndarray) -> BaseGeometry:
    """The edge where pixels are half ink, in pixels, with y up."""
    inked = cover > 0.5
    # Each place where a row enters or leaves the ink is a vertex, so this refuses noise before any is made.
    _check_detail(0, int(np.count_nonzero(inked[:, 1:] != inked[:, :-1])) // ROUGH)
    generator: Any = contourpy.contour_generator(z=np.pad(cover[::-1], 1), fill_type="OuterOffset")
    # A level that no pixel has keeps the edge off the pixels' centres, where two rings could meet.
    islands, offsets = generator.filled(0.5001, 2)
    _check_detail(sum(len(starts) - 1 for starts in offsets) // ROUGH, 0)
    parts = []
    for points, starts in zip(islands, offsets, strict=True):
        outer, *holes = map(_ring, np.split(points, starts[1:-1]))
        if outer:
            parts.append(Polygon(outer, list(filter(None, holes))))
    outline = MultiPolygon(parts)
    _check_detail(len(shapely.get_rings(parts)), shapely.get_num_coordinates(outline))
    return MultiPolygon(polygons(valid(outline)))


def _check_detail(rings: int, vertices: int) -> None:
    if rings > MAX_RINGS or vertices > MAX_VERTICES:
        raise UnusableError(
            f"has too much detail for a symbol: over {MAX_RINGS:,} islands and holes, or {MAX_VERTICES:,} corners.",
            "Use a bold picture in flat colours.",
        )


def _ring(points: np.ndarray) -> list[tuple[float, float]]:
    """A closed contour with few vertices, or none if it is dust."""
    # Averaging takes out the grid's jitter, which simplifying would keep as needless corners.
    padded = np.concatenate([points[-2:-1], points, points[1:2]])
    steady = shapely.polygons((padded[:-2] + 2 * padded[1:-1] + padded[2:]) / 4)
    if steady.area < DUST:
        return []
    vertices = [complex(x, y) for x, y in shapely.get_coordinates(steady.simplify(WOBBLE))[:-1].tolist()]
    return [(vertex.real, vertex.imag) for vertex in _sharpened(vertices)]


def _sharpened(ring: list[complex]) -> list[complex]:
    """The ring with each corner that the pixels rounded put back where its two sides meet."""
    twice = [*ring, *ring, ring[0]]
    sides = [index for index in range(len(ring)) if abs(twice[index + 1] - twice[index]) >= SIDE]
    if len(sides) < 3:
        return ring
    sharp = []
    for side, following in itertools.pairwise([*sides, sides[0] + len(ring)]):
        between = twice[side + 1 : following + 1]
        sharp += _corner(between[0] - twice[side], between, twice[following + 1] - between[-1])
    return sharp


def _corner(arriving: complex, between: list[complex], leaving: complex) -> list[complex]:
    length = sum(abs(end - start) for start, end in itertools.pairwise(between))
    if not 0 < length <= ROUNDING or not SHARP < abs(cmath.phase(leaving / arriving)) < math.pi - SHARP / 2:
        return between
    along = ((between[-1] - between[0]) / leaving).imag / (arriving / leaving).imag
    meeting = between[0] + along * arriving
    is_ahead = along >= 0 and ((between[-1] - meeting) / leaving).real >= 0
    return [meeting] if is_ahead and min(abs(meeting - vertex) for vertex in between) <= ROUNDING else between
