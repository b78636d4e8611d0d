"""The settings of Seven Stones."""

from typing import Literal, Self

from pydantic import model_validator

from boardwright.errors import InputError, Key
from boardwright.games.seven_stones.limits import LIMITS
from boardwright.games.seven_stones.piece_settings import MarkerTable, SymbolsTable, TowerTable, symbol_faces
from boardwright.settings.declare import Table, choice, colour, count, length
from boardwright.settings.limits import enforce
from boardwright.settings.tables import Settings
from boardwright.splitting.settings import Split

THINNEST_RIB = 0.8


class BoardTable(Table):
    """The gameboard. Its colour, frame, floor and socket play serve the counterboard too."""

    size: int = count(7, 3, 25, "Cells along a side. There are as many symbols, and as many towers of each.")
    pitch: float = length(26, 10, 80, "Distance from one socket's centre to the next.")
    border: float = length(4, 1.6, 20, "Width of the frame round the cells. It grows inwards for a wide nozzle.")
    socket_depth: float = length(2, 0.8, 6, "How deep a tower stands in the board.")
    socket_play: float = length(0.25, 0, 1.5, "Room on each side of a tower or marker, on top of print.clearance.")
    floor: float = length(1, 0.4, 12, "Thickness under the sockets. A split board gets more where its joints need it.")
    frame_height: float = length(0.8, 0.4, 3, "How far the frame stands above the playing face.")
    colour: str = colour("#55585e", "Filament for the boards and bolts.")


class CounterboardTable(Table):
    pitch: float = length(13.6, 7, 50, "Distance from one socket's centre to the next.")
    border: float = length(4, 1.6, 20, "Width of the frame round the cells. It grows inwards for a wide nozzle.")
    socket_depth: float = length(1.6, 0.8, 6, "How deep a marker stands in the board.")


class SplitTable(Split):
    """How a board that is larger than the bed is cut and joined."""

    mode: Literal["auto", "never", "quarters", "grid"] = choice(  # type: ignore[assignment]
        "auto",
        "auto: whole where that fits, else the classic split, else a grid. never: always whole. "
        "quarters: always the classic split. grid: the fewest pieces that fit.",
    )

    @property
    def always_preferred(self) -> bool:
        return self.mode == "quarters"


class SevenStones(Settings):
    board: BoardTable = BoardTable()
    tower: TowerTable = TowerTable()
    counterboard: CounterboardTable = CounterboardTable()
    marker: MarkerTable = MarkerTable()
    symbols: SymbolsTable = SymbolsTable()
    split: SplitTable = SplitTable()

    @property
    def inlaid(self) -> bool:
        return self.symbols.style == "inlay"

    @property
    def socket_clearance(self) -> float:
        """The room between a piece and its socket, on each side."""
        return self.print.clearance + self.board.socket_play

    play = socket_clearance  # its name in 0.1.0

    @property
    def wall(self) -> float:
        """The thinnest wall between sockets, or round a symbol."""
        return max(THINNEST_RIB, self.print.wall)

    @property
    def faces(self) -> dict[str, float]:
        """The diameter of the circle that holds a symbol, by role."""
        return symbol_faces(self)

    @model_validator(mode="after")
    def _pieces_suit_their_boards(self) -> Self:
        if not self.symbols.set:
            raise InputError((Key("symbols.set"), " is empty."), hint='Name a set such as "space", or a folder.')
        enforce(self, LIMITS)
        return self
