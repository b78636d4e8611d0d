"""The solids of a token and its inlay."""

import dataclasses
import functools

import cadquery as cq

from boardwright.cad.solids import OVERSHOOT, cut, emboss, engrave, extrude, loft, workplane
from boardwright.geometry.shapes import EMPTY
from boardwright.parts.tokens import Token


def token(description: Token) -> cq.Workplane:
    # Without the symbol in its description, one body serves all the symbols of a set.
    body = _body(dataclasses.replace(description, symbol=EMPTY, relief=0)).copy()
    if description.symbol.is_empty or not description.relief:
        return workplane(body)
    carve = emboss if description.relief > 0 else engrave
    # The symbol was sized to lie on the face, clear of any rim.
    return workplane(carve(body, description.symbol, description.face, abs(description.relief), description.outline))


def inlay(description: Token) -> cq.Workplane:
    return workplane(extrude(description.symbol, description.face + description.relief, description.face))


@functools.lru_cache(maxsize=4)
def _body(description: Token) -> cq.Shape:
    body, top = loft(description.outline, description.side), description.top
    floors = [(each.area, top - each.depth if each.depth < top else -OVERSHOOT) for each in description.recesses]
    return cut(body, [tool for area, floor in floors for tool in extrude(area, floor, top + OVERSHOOT)])
