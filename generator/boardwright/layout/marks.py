"""The places of a grid's piece, lettered on its underside."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from boardwright import symbols
from boardwright.layout.shapes import CHAMFER, EMPTY, centre_of, moved
from boardwright.layout.slab import Slab

HEIGHTS = (5.0, 4.0, 3.2)
"""The strokes of larger letters are wide enough for a slicer to put supports under them."""
LEADING = 1.5
MOST_PLACES = 9
SEARCH_STEPS = 41


def mark(slab: Slab, places: Sequence[str]) -> shapely.Geometry:
    """Lettering that reads from below, clear of the edges and the joints. It is empty if the piece has no room."""
    taken = [fitting.placed(shape) for fitting in slab.fittings for shape in (fitting.half.zone, fitting.half.trench)]
    free = slab.outline.buffer(-3 * CHAMFER) - shapely.union_all(taken)
    shapely.prepare(free)
    left, front, right, back = slab.outline.bounds
    xs, ys = np.meshgrid(np.linspace(left, right, SEARCH_STEPS), np.linspace(front, back, SEARCH_STEPS))
    inside = shapely.contains_xy(free, xs, ys)
    xs, ys = xs[inside], ys[inside]
    for lettering in _letterings(places):
        x0, y0, x1, y1 = lettering.bounds
        fitting = np.flatnonzero(shapely.covers(free, shapely.box(xs + x0, ys + y0, xs + x1, ys + y1)))
        if len(fitting):
            x, y = centre_of(slab.outline)
            best = fitting[np.hypot(xs[fitting] - x, ys[fitting] - y).round(6).argmin()]
            return moved(lettering, xs[best], ys[best])
    return EMPTY


def _letterings(places: Sequence[str]) -> Iterator[shapely.Geometry]:
    """All the places that the piece serves; failing that, the first and a plus."""
    wordings = [[places[0] + "+"]] if len(places) > 1 else []
    if len(places) <= MOST_PLACES:
        abreast = math.ceil(len(places) / 3)
        wordings.insert(0, [" ".join(places[start : start + abreast]) for start in range(0, len(places), abreast)])
    for lines in wordings:
        for height in HEIGHTS:
            rows = [
                moved(symbols.text_outline(line, height), y=-row * LEADING * height) for row, line in enumerate(lines)
            ]
            mirrored = shapely.transform(shapely.union_all(rows), lambda points: points * (-1, 1))
            x, y = centre_of(mirrored)
            yield (upright := moved(mirrored, -x, -y))
            yield moved(upright, turn=90)
