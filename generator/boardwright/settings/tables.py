"""The top-level keys and the tables that games share."""

import math
from typing import Literal, Self

from pydantic import PrivateAttr, model_validator

from boardwright.errors import InputError
from boardwright.printers.printer import DEFAULT_MARGIN
from boardwright.settings.declare import Table, choice, count, flag, length, text

FORMAT = 1
WALL_LINES = 2
FLOOR_LAYERS = 4


class Print(Table):
    """The printer's set-up."""

    nozzle: float = length(0.4, 0.1, 1.2, "Nozzle diameter. No wall is thinner than two lines of it.")
    layer: float = length(0.2, 0.04, 0.6, "Layer height. No floor is thinner than four layers.")
    first_layer: float = length(0.2, 0.04, 0.6, "Height of the first layer.")
    filaments: int | None = count(
        None, 1, 32, "How many filaments the printer holds at once. Auto: 1, or 2 with inlay."
    )
    by_colour: bool = flag(False, "Give each symbol's pieces a plate of their own, to print in that symbol's colour.")
    margin: float = length(DEFAULT_MARGIN, 0, 50, "Kept free at the bed's edge.")
    clearance: float = length(0.15, 0, 0.4, "Play on each side in a joint. The coupon finds your printer's.")

    @property
    def wall(self) -> float:
        """The thinnest wall allowed."""
        return WALL_LINES * self.nozzle

    @property
    def floor(self) -> float:
        """The thinnest floor allowed."""
        return round(self.first_layer + (FLOOR_LAYERS - 1) * self.layer, 6)

    def nearest_boundary(self, height: float) -> float:
        return round(self.first_layer + max(0, round((height - self.first_layer) / self.layer)) * self.layer, 6)

    def boundary_above(self, height: float) -> float:
        """The lowest layer boundary at or above `height`."""
        return round(self.first_layer + math.ceil((height - self.first_layer) / self.layer - 1e-6) * self.layer, 6)

    @model_validator(mode="after")
    def _layers_suit_the_nozzle(self) -> Self:
        for key, height in (("print.layer", self.layer), ("print.first_layer", self.first_layer)):
            if height > self.nozzle:
                raise InputError(
                    f"{key} = {height:g} is more than print.nozzle = {self.nozzle:g} can lay. "
                    f"Use a layer of at most {self.nozzle:g}, or a wider nozzle.",
                    [key, "print.nozzle"],
                )
        return self


class Split(Table):
    """How a board that is larger than the bed is cut and joined."""

    mode: Literal["auto", "never", "quarters", "grid"] = choice(
        "auto",
        "auto: whole where that fits, else the classic split, else a grid. never: always whole. "
        "quarters: always the classic split. grid: the fewest pieces that fit.",
    )
    joint: Literal["bolt", "screw", "dovetail"] = choice(
        "bolt", "bolt: printed, with glue. screw: bought, and comes apart again. dovetail: keeps the board thin."
    )
    screw: Literal["M2.5", "M3", "M4"] = choice("M3", "Size of the screws, where the joint is screw.")
    bolt_width: float = length(3.5, 3, 6, "Side of a printed bolt's square section.")
    bolt_length: float = length(16, 10, 30, "Length of a printed bolt.")
    spare_bolts: int = count(2, 0, 50, "Printed bolts beyond those that the boards need.")


class Settings(Table):
    """A preset with every key resolved. Each game adds its own tables."""

    format: int = count(FORMAT, 1, FORMAT, "Version of the preset format.")
    game: str = text("", "The game that the preset describes.")
    name: str = text("", "The kit's title, shown in the guide.")
    print: Print = Print()

    _preset: str = PrivateAttr("")

    @property
    def preset(self) -> str:
        """The name of the preset that this was loaded from, safe in a file name."""
        return self._preset or self.game

    @property
    def inlaid(self) -> bool:
        """Whether some part has a second body for a second extruder."""
        return False

    @property
    def filaments(self) -> int:
        return self.print.filaments or (2 if self.inlaid else 1)

    @model_validator(mode="after")
    def _inlay_has_its_filament(self) -> Self:
        if self.inlaid and self.filaments < 2:
            raise InputError(
                "print.filaments = 1 cannot print an inlay, which needs two colours at once. "
                "Use 2 or more, or a style without inlay.",
                ["print.filaments"],
            )
        return self
