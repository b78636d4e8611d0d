"""A board's table with its name and the printer's set-up, and the heights that follow from them."""

from dataclasses import dataclass

from boardwright.errors import Key
from boardwright.games.custom.boards.settings import PATTERN_KEYS, BoardTable
from boardwright.parts.slab import BEVEL
from boardwright.settings.declare import NONE, facts_of
from boardwright.settings.tables import Print


@dataclass(frozen=True)
class Board:
    name: str
    table: BoardTable
    printing: Print

    def key(self, key: str, value: object = None) -> Key:
        return Key(f"boards.{self.name}.{key}", value)

    def least(self, key: str) -> float:
        return float(facts_of(BoardTable.model_fields[key])["low"])

    @property
    def size_key(self) -> Key:
        """The setting that makes the board larger or smaller."""
        key = "width" if self.table.pattern == "plain" else "pitch"
        return self.key(key, self.table.resolved(key))

    @property
    def accent_colour(self) -> str:
        return self.table.colour if self.table.accent_colour == NONE else self.table.accent_colour

    @property
    def border(self) -> float:
        """The frame's least width, with a whole wall inside its bevel, or 0 for no frame."""
        return self.table.border and max(self.table.border, BEVEL + self.printing.wall)

    @property
    def socket_depth(self) -> float:
        """From the top to a socket's floor, or 0 for a pattern without sockets."""
        if "socket_depth" not in PATTERN_KEYS[self.table.pattern]:
            return 0
        return self.printing.whole_layers(max(self.table.resolved("socket_depth"), 2 * self.printing.layer))

    @property
    def relief(self) -> float:
        """From the face to the top. A socket's floor lies below the face."""
        relief = self.printing.whole_layers(self.table.relief)
        return min(relief, round(self.socket_depth - self.printing.layer, 6)) if self.socket_depth else relief

    @property
    def face(self) -> float:
        """The height of the face in a board that is whole."""
        floored = self.printing.floor + max(0, self.socket_depth - self.relief)
        return self.printing.boundary_above(max(self.table.thickness, floored, 2 * BEVEL))
