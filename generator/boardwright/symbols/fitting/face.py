"""One outline on one round face: sized, mended for the nozzle, and judged. Lengths are millimetres."""

from dataclasses import dataclass

import numpy as np
from shapely import MultiPolygon
from shapely.geometry.base import BaseGeometry

from boardwright.cache import Cache
from boardwright.geometry.shapes import polygons
from boardwright.symbols.cached import cached_outline
from boardwright.symbols.fitting import printability
from boardwright.symbols.fitting.verdict import survival, verdict_on
from boardwright.symbols.geometry import CLEARANCE, SPECK, TOLERANCE, kernel_safe, reach, scaled, valid
from boardwright.symbols.model import UnusableError, Verdict

WELD_ROOM = 4 * CLEARANCE  # kept free at the rim, since making an outline safe can grow it


@dataclass(frozen=True)
class Fit:
    outline: BaseGeometry
    survival: float = 1.0
    has_fine_detail: bool = False
    is_word: bool = False

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.survival, self.is_word)


def fit_face(
    outline: BaseGeometry, diameter: float, nozzle: float, mend: bool, cache: Cache, is_word: bool = False
) -> Fit:
    """An outline from the unit circle on a face of that diameter."""
    key = ("fit", outline, float(diameter), float(nozzle), mend)
    fitted, fields = cached_outline(cache, key, lambda: _fit(outline, diameter, nozzle, mend))
    return Fit(fitted, **fields | {"is_word": is_word})


def as_drawn(outline: BaseGeometry, diameter: float) -> BaseGeometry:
    """A symbol's outline at a face's size, before any mending."""
    return MultiPolygon(polygons(valid(scaled(outline, diameter / 2 - WELD_ROOM).simplify(TOLERANCE))))


@np.errstate(divide="ignore", invalid="ignore")  # GEOS raises these flags on slivers, and copes with them
def _fit(outline: BaseGeometry, diameter: float, nozzle: float, mend: bool) -> Fit:
    if outline.is_empty:
        return Fit(outline)
    drawn = as_drawn(outline, diameter)
    if not printability.thin_places(drawn, nozzle):
        return Fit(_within(drawn, diameter))
    if not mend:
        return Fit(_within(drawn, diameter), survival(drawn, printability.unmended(drawn, nozzle), nozzle), True)
    result = printability.mended(drawn, nozzle)
    if (excess := reach(result) + WELD_ROOM - diameter / 2) > 0:
        # Shrinking the result would make its lines thin again, so start smaller.
        drawn = as_drawn(outline, max(diameter - 2 * excess, diameter / 2))
        result = printability.mended(drawn, nozzle)
    return Fit(_within(result, diameter), survival(drawn, result, nozzle), True)


def _within(outline: BaseGeometry, diameter: float) -> BaseGeometry:
    safe = kernel_safe(outline)
    while reach(safe) > diameter / 2:
        safe = kernel_safe(scaled(safe, (diameter / 2 - WELD_ROOM) / reach(safe)), CLEARANCE)
    if safe.is_empty:
        raise UnusableError(f"has nothing larger than {SPECK:g} mm² left.", "Use a bolder picture or a larger piece.")
    return safe
