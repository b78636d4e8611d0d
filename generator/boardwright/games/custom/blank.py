"""A table's token before it has a symbol: its section, its outline, and the room that it has for one."""

from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.errors import InputError, quote
from boardwright.games.custom.limits import key, section_of, too_small
from boardwright.games.custom.settings import Custom
from boardwright.games.custom.token_settings import TokenTable
from boardwright.geometry.shapes import CHAMFER, disc, hexagon, quarter_segments, rectangle
from boardwright.parts import tokens
from boardwright.symbols import Symbol

CORNER_SHARE = 0.08
"""The radius of a square's or a hexagon's corners, as a share of its width."""
BARE_MARGIN = CHAMFER + 0.1
"""How far a symbol is grown to be a token by itself, so that its thinnest line outlasts the chamfer."""


@dataclass(frozen=True)
class Blank:
    name: str
    table: TokenTable
    section: tokens.Section
    margin: float
    """The distance from a symbol to an outline that follows it."""
    room: float
    """The diameter of the circle that holds a symbol, or on its own outline, the symbol's longer side."""

    @classmethod
    def of(cls, settings: Custom, name: str) -> "Blank":
        table, printing = settings.tokens[name], settings.print
        if fault := too_small(name, settings):  # a preview tries a nozzle that the settings were not validated for
            raise fault
        section = section_of(table, settings)
        assert section
        if settings.style_of(table) == "plain" and table.top == "flat":
            margin = max(BARE_MARGIN, printing.nozzle)
        else:
            margin = max(section.margin, section.foot + printing.nozzle)
        room = table.size - 2 * margin if table.shape == "symbol" else section.room(table.size, printing)
        return cls(name, table, section, margin, room)

    def diameter_for(self, symbol: Symbol) -> float:
        if self.table.shape != "symbol":
            return self.room
        if symbol.outline.is_empty:
            reason = (key(self.name, self.table, "shape"), f" has no outline in {quote(symbol.name)}, a colour alone.")
            raise InputError(reason, hint="Use a set of pictures, or another shape.")
        return round(2 * self.room / float(np.ptp(np.reshape(symbol.outline.bounds, (2, 2)), axis=0).max()), 6)

    def outline_round(self, drawn: shapely.Geometry) -> shapely.Polygon:
        size, corner = self.table.size, CORNER_SHARE * self.table.size
        match self.table.shape:
            case "symbol":
                return tokens.outline_round(drawn, self.margin, holes=self.table.top == "flat")
            case "square":
                return rectangle(size, size, corner)
            case "hexagon":
                core = hexagon(size - 2 * corner)
                return shapely.orient_polygons(core.buffer(corner, quad_segs=max(6, quarter_segments(corner))))
        return disc(size)
