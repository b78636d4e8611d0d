"""The settings of Seven Stones."""

import math
from typing import Literal, Self

from pydantic import ValidationInfo, field_validator, model_validator

from boardwright.errors import InputError, Key
from boardwright.games.seven_stones.limits import LIMITS
from boardwright.games.seven_stones.piece_settings import MarkerTable, SymbolsTable, TowerTable, symbol_faces
from boardwright.settings.declare import Table, choice, colour, count, following, length, picture, second_colour, text
from boardwright.settings.limits import enforce
from boardwright.settings.tables import Settings
from boardwright.splitting.settings import Split

THINNEST_RIB = 0.8
LEAST_AUTO_PITCH, MOST_AUTO_PITCH = 13.0, 13.6
_EMBLEM = "a picture's file, an icon's name, words, or \"none\"."


class BoardTable(Table):
    """The gameboard. Its colour, frame, floor and socket play serve the counterboard too."""

    size: int = count(7, 3, 25, "Cells along a side. There are as many symbols, and as many towers of each.")
    pitch: float = length(26, 10, 80, "Distance from one socket's centre to the next.")
    border: float = length(4, 1.6, 20, "Width of the frame round the cells. It grows inwards for a wide nozzle.")
    socket_depth: float = length(2, 0.8, 6, "How deep a tower stands in the board.")
    socket_play: float = length(0.25, 0, 1.5, "Room on each side of a tower or marker, on top of print.clearance.")
    floor: float = length(1, 0.4, 12, "Thickness under the sockets. Joints may need more, under both boards.")
    frame_height: float = length(0.8, 0.4, 3, "How far the frame stands above the playing face.")
    colour: str = colour("#1f2f52", "Filament for the boards and bolts.")
    accent_colour: str = second_colour("#d4af37", 'Filament for all above the playing face. "none": one colour.')
    text: str = text("", "Words on the front of the gameboard's frame. The quarters that they cross differ.")


class CounterboardTable(Table):
    light_emblem: str = picture("sun", f"At the light end: {_EMBLEM}")
    dark_emblem: str = picture("moon", f"At the dark end: {_EMBLEM}")
    pitch: float = following(
        length(
            LEAST_AUTO_PITCH,
            7,
            50,
            f"Distance from one socket's centre to the next. Auto: {LEAST_AUTO_PITCH:g}, "
            f"or up to {MOST_AUTO_PITCH:g} for a wide marker or nozzle.",
        )
    )
    border: float = following(
        length(
            9.5,
            1.6,
            20,
            "Width of the frame round the cells, which has the numbers and emblems. "
            "Auto: 9.5, or down to 2 where that saves a seam, and enough for a dovetail.",
        )
    )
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
    marker: MarkerTable = MarkerTable()
    counterboard: CounterboardTable = CounterboardTable()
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

    @field_validator("counterboard")
    @classmethod
    def _pitch_follows_the_marker(cls, table: CounterboardTable, info: ValidationInfo) -> CounterboardTable:
        if not {"print", "board", "marker"} <= info.data.keys():
            return table
        return cls.model_construct(**info.data, counterboard=table).with_auto_pitch().counterboard

    def with_auto_pitch(self) -> Self:
        """The settings with an unstated counterboard.pitch worked out, to leave a wall on each side of a seam."""
        table = self.counterboard
        if "pitch" in table.model_fields_set:
            return self
        needed = self.marker.diameter + 2 * (self.socket_clearance + self.wall)
        pitch = min(max(math.ceil(needed * 10 - 1e-6) / 10, LEAST_AUTO_PITCH), MOST_AUTO_PITCH)
        table = CounterboardTable.model_construct(table.model_fields_set, **{**dict(table), "pitch": pitch})
        return self.model_copy(update={"counterboard": table})

    @model_validator(mode="after")
    def _pieces_suit_their_boards(self) -> Self:
        if not self.symbols.set:
            raise InputError((Key("symbols.set"), " is empty."), hint='Name a set such as "space", or a folder.')
        enforce(self, LIMITS)
        return self
