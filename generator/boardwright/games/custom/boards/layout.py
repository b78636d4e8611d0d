"""Where tokens go on a board, in the coordinates of its assembly."""

from dataclasses import dataclass

import shapely

from boardwright.cache import NO_CACHE, Cache
from boardwright.games.custom.boards.board import Board
from boardwright.games.custom.boards.drawing import Drawing, patterned
from boardwright.games.custom.boards.patterns import Place
from boardwright.games.custom.boards.plain import plain
from boardwright.games.custom.boards.settings import BoardTable
from boardwright.geometry.shapes import EMPTY
from boardwright.kit import Assembly
from boardwright.settings.tables import Print


@dataclass(frozen=True)
class Layout:
    outline: shapely.Polygon
    places: dict[str, Place]
    """By name, row by row from "a1" at the near left. A plain board has none."""
    pitch: float | None
    socket: shapely.Polygon | None
    """One socket, about the origin."""
    artwork: shapely.Geometry
    """A plain board's artwork, on which tokens rest at the board's top."""

    def rest(self, place: str, assembly: Assembly) -> float:
        """The height of a token's underside in that place."""
        return round(top_of(assembly) - self.places[place].drop, 6)


def top_of(assembly: Assembly) -> float:
    """The height of a board's pattern and frame, which its joints may have raised."""
    assert assembly.board
    return max([assembly.board.thickness, *(height for _, height in assembly.board.bosses)])


def drawing_of(board: Board, cache: Cache) -> Drawing:
    return plain(board, cache) if board.table.pattern == "plain" else patterned(board, cache)


def layout_of(name: str, table: BoardTable, printing: Print, cache: Cache = NO_CACHE) -> Layout:
    drawing = drawing_of(Board(name, table, printing), cache)
    if pattern := drawing.pattern:
        return Layout(drawing.outline, pattern.places, table.resolved("pitch"), pattern.socket, EMPTY)
    return Layout(drawing.outline, {}, None, None, drawing.raised)
