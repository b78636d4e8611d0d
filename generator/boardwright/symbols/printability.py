"""Ink and gaps too thin for a nozzle: where they are, and how to mend them. Lengths are millimetres."""

from dataclasses import dataclass

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from boardwright.symbols.geometry import TOLERANCE, merged, polygons, without_specks

# In nozzle widths.
BLUNTED = 3  # every corner tapers to nothing; a thin stretch shorter than this only prints a little rounder
NECK = 1.5  # a thin join shorter than this is covered by the lines at its two ends
MENDED = 1.15  # above 1, so that simplifying does not make a mended line thin again
SPECK = 0.5  # an island or hole smaller than a square this wide is dropped, not enlarged
STURDY = 1.8  # ink this wide can give up some of its width to a gap beside it
PASSES = 3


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
    return _unreached(outline, nozzle)


def thin_gaps(outline: BaseGeometry, nozzle: float) -> list[Polygon]:
    if outline.is_empty:
        return []
    around = shapely.box(*outline.bounds).buffer(3 * nozzle, join_style="mitre")
    return _unreached(around.difference(outline), nozzle)


def _unreached(area: BaseGeometry, nozzle: float) -> list[Polygon]:
    reached = _opened(area, nozzle)
    return [piece for piece in polygons(area.difference(reached)) if _matters(piece, reached, nozzle)]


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
    """The outline with specks dropped, gaps widened where there is ink to spare, and thin ink thickened.

    A gap that is still too thin after that is filled, as the printer would fill it.
    """
    ink: BaseGeometry = without_specks(outline, (SPECK * nozzle) ** 2)
    if ink.is_empty:  # all dots, so they are the picture
        ink = outline
    for _ in range(PASSES - 1):
        if not (gaps := thin_gaps(ink, nozzle)):
            break
        spare = _opened(ink, STURDY * nozzle)
        ink = merged([ink.difference(_widened(gaps, nozzle).intersection(spare))])
    for _ in range(PASSES):
        if lines := thin_ink(ink, nozzle):
            ink = merged([ink, _widened(lines, nozzle)]).simplify(TOLERANCE / 2)
        if gaps := thin_gaps(ink, nozzle):
            ink = merged([ink, *shapely.buffer(gaps, TOLERANCE, quad_segs=1)]).simplify(TOLERANCE / 2)
        if not (lines or gaps):
            break
    return ink


def _widened(pieces: list[Polygon], nozzle: float) -> BaseGeometry:
    """Each piece, grown by as much as it lacks."""
    growth = [max(MENDED * nozzle - _width(piece), 2 * TOLERANCE) / 2 for piece in pieces]
    return merged(shapely.buffer(shapely.simplify(pieces, TOLERANCE / 2), growth, quad_segs=3))


def _width(piece: Polygon) -> float:
    """That of the rectangle with the same area and perimeter, which suits a dot as well as a long line."""
    quarter = piece.length / 4
    return float(quarter - max(quarter**2 - piece.area, 0) ** 0.5)
