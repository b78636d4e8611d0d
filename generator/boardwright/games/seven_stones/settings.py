"""The settings of Seven Stones."""

import math
from typing import Literal, Self

from pydantic import model_validator

from boardwright.errors import InputError
from boardwright.settings.declare import Table, choice, colour, count, flag, length, symbol_set
from boardwright.settings.tables import Settings, Split

THINNEST_RIB = 0.8
SMALLEST_FACE = 3.0
CRENEL_DEPTH = 1.0


class BoardTable(Table):
    """The gameboard. Its colour, frame, floor and play serve the counterboard too."""

    size: int = count(7, 3, 25, "Cells along a side. There are as many symbols, and as many towers of each.")
    pitch: float = length(26, 10, 80, "From one socket's centre to the next.")
    border: float = length(4, 1.6, 20, "Width of the frame round the cells.")
    socket_depth: float = length(2, 0.8, 6, "How deep a tower stands in the board.")
    socket_play: float = length(0.25, 0, 1.5, "Room on each side of a tower or marker, on top of print.clearance.")
    floor: float = length(1, 0.4, 12, "Thickness under the sockets. A split board gets more where its joints need it.")
    frame_height: float = length(0.8, 0.4, 3, "How far the frame stands above the playing face.")
    colour: str = colour("#55585e", "Filament for the boards and bolts.")


class TowerTable(Table):
    diameter: float = length(18, 8, 60, "Width of the base and the crown.")
    height: float = length(16, 6, 80, "To the top of the crown, rounded to a whole layer.")
    colour: str = colour("#e8e0cc", "Filament for the towers and markers.")


class CounterboardTable(Table):
    pitch: float = length(13.6, 7, 50, "From one socket's centre to the next.")
    border: float = length(4, 1.6, 20, "Width of the frame round the cells.")
    socket_depth: float = length(1.6, 0.8, 6, "How deep a marker stands in the board.")


class MarkerTable(Table):
    diameter: float = length(10.5, 6, 40, "Width of the foot and the head.")
    height: float = length(10, 6, 50, "To the top of the head, rounded to a whole layer.")


class SymbolsTable(Table):
    set: str = symbol_set("space", 'A built-in set, or a folder of pictures. "numbers" serves any board size.')
    style: Literal["raised", "engraved", "inlay"] = choice(
        "raised", "raised: a filament change can colour it. engraved: sunk. inlay: level, from a second extruder."
    )
    depth: float = length(0.8, 0.2, 2, "How far a symbol stands out or is sunk, rounded to whole layers.")
    colour: str | None = colour(
        None, "Filament for all symbols. Auto: dark where raised, each symbol's own in an inlay."
    )
    mend: bool = flag(True, "Thicken or drop what is too fine for the nozzle.")


class SevenStones(Settings):
    board: BoardTable = BoardTable()
    tower: TowerTable = TowerTable()
    counterboard: CounterboardTable = CounterboardTable()
    marker: MarkerTable = MarkerTable()
    symbols: SymbolsTable = SymbolsTable()
    split: Split = Split()

    @property
    def inlaid(self) -> bool:
        return self.symbols.style == "inlay"

    @property
    def play(self) -> float:
        """Between a piece and its socket, on each side."""
        return self.print.clearance + self.board.socket_play

    @property
    def faces(self) -> dict[str, float]:
        """The diameter of the circle that holds a symbol, by role."""
        rim = max(THINNEST_RIB, self.print.wall)
        return {
            "tower": round(self.tower.diameter - 2 * (CRENEL_DEPTH + rim), 6),
            "marker": round(self.marker.diameter - 2 * rim, 6),
        }

    @model_validator(mode="after")
    def _pieces_suit_their_boards(self) -> Self:
        if not self.symbols.set:
            raise InputError('symbols.set is empty. Name a set such as "space", or a folder.', ["symbols.set"])
        self._check_pair("tower", self.tower, "board", self.board)
        self._check_pair("marker", self.marker, "counterboard", self.counterboard)
        return self

    def _check_pair(
        self, role: str, piece: TowerTable | MarkerTable, table: str, board: BoardTable | CounterboardTable
    ) -> None:
        needed = 2 * self.play + max(THINNEST_RIB, self.print.wall)
        if board.pitch - piece.diameter < needed - 1e-9:
            raise InputError(
                f"{role}.diameter = {piece.diameter:g} leaves no wall between sockets at "
                f"{table}.pitch = {board.pitch:g}. Use a pitch of at least {_up(piece.diameter + needed):g}, "
                f"or a diameter of at most {-_up(needed - board.pitch):g}.",
                [f"{role}.diameter", f"{table}.pitch"],
            )
        if board.socket_depth > piece.height / 2:
            raise InputError(
                f"{table}.socket_depth = {board.socket_depth:g} hides over half of {role}.height = {piece.height:g}. "
                f"Use a depth of at most {piece.height / 2:g}, or a taller {role}.",
                [f"{table}.socket_depth", f"{role}.height"],
            )
        if (lacking := SMALLEST_FACE - self.faces[role]) > 0:
            raise InputError(
                f"{role}.diameter = {piece.diameter:g} leaves no room for a symbol with print.nozzle = "
                f"{self.print.nozzle:g}. Use a diameter of at least {_up(piece.diameter + lacking):g}.",
                [f"{role}.diameter", "print.nozzle"],
            )


def _up(millimetres: float) -> float:
    return math.ceil(round(millimetres * 10, 6)) / 10
