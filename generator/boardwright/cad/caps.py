"""The solid of a press-in cap."""

import functools

import cadquery as cq
import shapely

from boardwright.cad.solids import OVERSHOOT, cut, emboss, extrude, revolve, workplane
from boardwright.geometry.shapes import CHAMFER, disc, moved
from boardwright.parts.caps import Cap

RIBS, RIB_WIDTH = 8, 0.8


def cap(description: Cap) -> cq.Workplane:
    """A ribbed disc with its symbol raised on top. The chamfer underneath leads it into its well."""
    body = _ribbed_disc(description.diameter, description.thickness, description.rib).copy()
    if description.symbol.is_empty or not description.relief:
        return workplane(body)
    face = disc(description.diameter)
    return workplane(emboss(body, description.symbol, description.thickness, description.relief, face))


@functools.lru_cache(maxsize=4)
def _ribbed_disc(diameter: float, thickness: float, rib: float) -> cq.Shape:
    radius, tip = diameter / 2, diameter / 2 + rib
    body = revolve([(radius - CHAMFER, 0), (tip, CHAMFER + rib), (tip, thickness)])
    if not rib:
        return body
    land = shapely.box(0, -RIB_WIDTH / 2, tip + 2 * OVERSHOOT, RIB_WIDTH / 2)
    lands = shapely.union_all([moved(land, angle=index * 360 / RIBS) for index in range(RIBS)])
    low, high = -OVERSHOOT, thickness + OVERSHOOT
    ring = revolve([(tip + OVERSHOOT, low), (tip + OVERSHOOT, high)])
    gaps = cut(ring, [revolve([(radius, low), (radius, high)]), *extrude(lands, low, high)])
    return cut(body, gaps.Solids())
