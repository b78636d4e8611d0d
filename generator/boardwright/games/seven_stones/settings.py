"""The settings of Seven Stones."""

import math
from typing import Literal, Self

from pydantic import ValidationInfo, field_validator, model_validator

from boardwright.errors import InputError, Key
from boardwright.games.seven_stones.limits import LIMITS, STANDS_ON
from boardwright.games.seven_stones.tops import face_diameter
from boardwright.settings.declare import (
    Table,
    choice,
    colour,
    count,
    flag,
    following,
    length,
    picture,
    second_colour,
    symbol_set,
    text,
)
from boardwright.settings.limits import enforce
from boardwright.settings.tables import Settings
from boardwright.splitting.settings import Split

THINNEST_WALL = 0.8
LEAST_AUTO_PITCH, MOST_AUTO_PITCH = 13.0, 13.6
LOWEST_TOWER, TALLEST_TOWER, TOWER_SHORTFALL = 14, 16, 2
LOWEST_STONE, STONE_ASPECT = 7, 0.4
_EMBLEM = "a picture's file, an icon's name, words, or \"none\"."


class BoardTable(Table):
    """The gameboard. Its colours, frame height, floor and socket play are the counterboard's too."""

    size: int = count(7, 3, 25, "Cells along a side. There are as many symbols, and as many towers of each.")
    pitch: float = length(26, 10, 80, "Distance from one socket's centre to the next.")
    border: float = length(4, 1.6, 20, "Width of the frame round the cells. Text or a wide nozzle widens it inwards.")
    socket_depth: float = length(2, 0.8, 6, "How deep a tower stands in the board.")
    socket_play: float = length(0.25, 0, 1.5, "Room on each side of a tower or marker, on top of print.clearance.")
    floor: float = length(1, 0.4, 12, "Least thickness under the sockets. Both boards get more if joints need it.")
    frame_height: float = length(0.8, 0.4, 3, "How far the frame stands above the playing face.")
    colour: str = colour("#1f2f52", "Filament for the boards and bolts.")
    accent_colour: str = second_colour("#d4af37", 'Filament for the frame and all else that is raised, or "none".')
    text: str = text("", "Words to engrave on the front of the gameboard's frame.")


class TowerTable(Table):
    shape: Literal["tower", "stone"] = choice(
        "tower", "tower: with battlements. stone: low and faceted, and quicker to print. The markers match."
    )
    diameter: float = length(18, 8, 60, "Width of a tower at its widest.")
    height: float = following(
        length(
            16,
            6,
            80,
            "Height without the symbol, rounded to a whole layer. "
            "Auto: by the diameter, 14 to 16 for a tower and at least 7 for a stone.",
        )
    )
    colour: str = colour("#e8e0cc", "Filament for the towers and markers.")

    @property
    def usual_height(self) -> float:
        """The height that suits the shape and the diameter."""
        if self.shape == "stone":
            return float(max(LOWEST_STONE, round(STONE_ASPECT * self.diameter)))
        return float(min(max(LOWEST_TOWER, round(self.diameter - TOWER_SHORTFALL)), TALLEST_TOWER))

    @model_validator(mode="after")
    def _height_suits_the_shape(self) -> Self:
        if "height" not in self.model_fields_set:
            vars(self)["height"] = self.usual_height  # setting the attribute would count as stating it
        return self


class MarkerTable(Table):
    diameter: float = length(10.5, 6, 40, "Width of a marker at its widest.")
    height: float = length(10, 6, 50, "Height without the symbol, rounded to a whole layer.")


class SymbolsTable(Table):
    set: str = symbol_set(
        "space",
        'A built-in set, a folder of pictures, or icons by name: "cat,dog,fish". "numbers" serves any board size.',
    )
    style: Literal["raised", "engraved", "inlay", "cap"] = choice(
        "raised",
        "raised: a filament change can colour it. engraved: sunk. inlay: level, from a second extruder. "
        "cap: raised on a press-in cap in the symbol's own colour.",
    )
    depth: float = length(0.8, 0.2, 2, "How far a symbol stands out or is sunk, rounded to whole layers.")
    colour: str | None = colour(
        None,
        "Filament for all symbols. Auto: dark or light, to show on the piece. An inlay has its symbol's own colour.",
    )
    mend: bool = flag(True, "Thicken or drop what is too fine for the nozzle.")

    @property
    def sunk(self) -> bool:
        return self.style in ("engraved", "inlay")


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
            "Width of the frame, which has the numbers and emblems. "
            "Auto: 9.5. It narrows to as little as 2 if the board then fits the bed, and widens for a dovetail.",
        )
    )
    socket_depth: float = length(1.6, 0.8, 6, "How deep a marker stands in the board.")


class SplitTable(Split):
    """How a board that is larger than the bed is cut and joined."""

    mode: Literal["auto", "never", "quarters", "grid"] = choice(  # type: ignore[assignment]
        "auto",
        "auto: whole if that fits, else as quarters, else as grid. never: always whole. "
        "quarters: the gameboard in four and the counterboard in two. grid: the fewest pieces that fit.",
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
        return max(THINNEST_WALL, self.print.wall)

    @property
    def faces(self) -> dict[str, float]:
        """The diameter of the circle that holds a symbol, by role."""
        return {role: face_diameter(self, role) for role in STANDS_ON}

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
