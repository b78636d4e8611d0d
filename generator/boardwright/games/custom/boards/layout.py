"""A board as it is drawn, and where tokens go on it, in the coordinates of its assembly."""

from dataclasses import dataclass

import shapely

from boardwright.cache import NO_CACHE, Cache
from boardwright.games.custom.boards.board import Board
from boardwright.games.custom.boards.drawing import Drawing, patterned
from boardwright.games.custom.boards.patterns import Place
from boardwright.games.custom.boards.plain import plain
from boardwright.games.custom.boards.settings import BoardTable
from boardwright.kit import Assembly
from boardwright.settings.tables import Print


@dataclass(frozen=True)
class Layout:
    board: Board
    drawing: Drawing

    @property
    def places(self) -> dict[str, Place]:
        """By name, row by row from "a1" at the near left. A plain board has none."""
        return self.drawing.pattern.places if self.drawing.pattern else {}

    @property
    def socket(self) -> shapely.Polygon | None:
        """One socket, about the origin."""
        return self.drawing.pattern.socket if self.drawing.pattern else None

    def rest(self, place: str, assembly: Assembly) -> float:
        """The height of a token's underside in that place."""
        assert assembly.board  # its joints may have made it thicker than it was drawn
        top = max([assembly.board.thickness, *(height for _, height in assembly.board.bosses)])
        return round(top - self.places[place].drop, 6)


def layout_of(name: str, table: BoardTable, printing: Print, cache: Cache = NO_CACHE) -> Layout:
    board = Board(name, table, printing)
    return Layout(board, plain(board, cache) if table.pattern == "plain" else patterned(board, cache))
