"""Ink and gaps too thin for a nozzle: where they are, and how to mend them. Lengths are millimetres."""

import itertools
from dataclasses import dataclass

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from boardwright.geometry.shapes import polygons
from boardwright.symbols.geometry import TOLERANCE, merged, without_specks

# In nozzle widths.
BLUNTED = 3  # every corner tapers to nothing; a thin stretch shorter than this only prints a little rounder
NECK = 1.5  # a thin join shorter than this is covered by the lines at its two ends
MENDED = 1.08  # above 1, so that simplifying does not make a mended line thin again
SPECK = 0.5  # an island or hole smaller than a square this wide is dropped, not enlarged
STURDY = 1.8  # ink this wide can give up some of its width to a gap beside it

# Each repair can call for another.
WIDENINGS, FILLINGS = 2, 3
PEELS = 6  # steps in which a thin piece is worn down to its middle


@dataclass(frozen=True)
class ThinPlaces:
    ink: MultiPolygon
    gaps: MultiPolygon

    def __bool__(self) -> bool:
        return not (self.ink.is_empty and self.gaps.is_empty)


def thin_places(outline: BaseGeometry, nozzle: float) -> ThinPlaces:
    return ThinPlaces(MultiPolygon(thin_ink(outline, nozzle)), MultiPolygon(thin_gaps(outline, nozzle)))


def thin_ink(outline: BaseGeometry, nozzle: float) -> list[Polygon]:
    """The ink that a disc as wide as the nozzle cannot reach without leaving the ink."""
    reached = _opened(outline, nozzle)
    return [piece for piece in polygons(outline.difference(reached)) if _matters(piece, reached, nozzle)]


def thin_gaps(outline: BaseGeometry, nozzle: float) -> list[Polygon]:
    return [] if outline.is_empty else thin_ink(_around(outline, nozzle), nozzle)


def _around(outline: BaseGeometry, nozzle: float) -> BaseGeometry:
    return shapely.box(*outline.bounds).buffer(3 * nozzle, join_style="mitre").difference(outline)


def _matters(piece: Polygon, reached: BaseGeometry, nozzle: float) -> bool:
    """Whether a thin piece is long, or stands alone, or joins two thick parts: anything but the tip of a corner."""
    length = piece.length / 2
    if length > BLUNTED * nozzle:
        return True
    if piece.area < TOLERANCE**2:
        return False
    if not shapely.dwithin(piece, reached, TOLERANCE):
        return True
    return length > NECK * nozzle and len(polygons(piece.buffer(TOLERANCE, quad_segs=1).intersection(reached))) > 1


def _opened(area: BaseGeometry, width: float) -> BaseGeometry:
    # Growing back a little further covers the facets of the arcs, which would otherwise be left as slivers.
    return area.buffer(-width / 2, quad_segs=4).buffer(width / 2 * 1.05 + TOLERANCE, quad_segs=4)


def mended(outline: BaseGeometry, nozzle: float) -> BaseGeometry:
    """The outline with specks dropped, thin ink thickened, and gaps widened where there is ink to spare.

    A gap that is still too thin after that is filled, as the printer would fill it.
    """
    ink: BaseGeometry = without_specks(outline, (SPECK * nozzle) ** 2)
    if ink.is_empty:  # all dots, so they are the picture
        ink = outline
    ink = _spread(ink, nozzle)
    for turn in range(WIDENINGS + FILLINGS):
        if lines := thin_ink(ink, nozzle):
            ink = merged([ink, _widened(ink, lines, nozzle)]).simplify(TOLERANCE / 2)
        if not (gaps := thin_gaps(ink, nozzle)):
            if not lines:
                break
        elif turn < WIDENINGS:
            room = _widened(_around(ink, nozzle), gaps, nozzle).intersection(_opened(ink, STURDY * nozzle))
            ink = merged([ink.difference(merged([room]))])
        else:
            ink = merged([ink, *shapely.buffer(gaps, TOLERANCE, quad_segs=1)]).simplify(TOLERANCE / 2)
    return ink


def _spread(outline: BaseGeometry, nozzle: float) -> BaseGeometry:
    """The outline with its thin gaps and its thin ink widened together, each about the middle where it was drawn.

    Ink that was thickened first would close the gaps beside it, and leave none to widen.
    """
    if not (gaps := thin_gaps(outline, nozzle)):
        return outline
    parted = merged([outline.difference(_widened(_around(outline, nozzle), gaps, nozzle))])
    lines = [_widened(outline, thin, nozzle)] if (thin := thin_ink(outline, nozzle)) else []
    return merged([parted, *lines]).simplify(TOLERANCE / 2)


def unmended(outline: BaseGeometry, nozzle: float) -> BaseGeometry:
    """What is sure to print of the outline as it is: thin gaps may close, and thin ink may be left out."""
    closed = merged([outline, *shapely.buffer(thin_gaps(outline, nozzle), TOLERANCE, quad_segs=1)])
    return merged([closed.difference(merged(shapely.buffer(thin_ink(closed, nozzle), TOLERANCE, quad_segs=1)))])


def _widened(area: BaseGeometry, pieces: list[Polygon], nozzle: float) -> BaseGeometry:
    """A line a little wider than the nozzle, down the middle of each thin piece of the area.

    Growing the pieces themselves would put a knob at the thick end of every taper.
    """
    thin = MultiPolygon(pieces)
    step = nozzle / PEELS / 2
    near = merged([area.intersection(thin.buffer(nozzle, quad_segs=2))])
    cores = [near, *(near.buffer(-step * peel, quad_segs=3) for peel in range(1, PEELS + 2))]
    # What one more peel takes away and growing back does not restore is the middle. Growing back further than
    # was peeled restores corners too, which would otherwise be spurs.
    middles = [core.difference(inner.buffer(2 * step, quad_segs=2)) for core, inner in itertools.pairwise(cores)]
    middle = merged(middles).intersection(thin).simplify(TOLERANCE / 2)
    return middle.buffer(MENDED * nozzle / 2, quad_segs=4)
