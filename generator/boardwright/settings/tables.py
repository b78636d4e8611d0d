"""The top-level keys and the tables that games share."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar, Self

from pydantic import PrivateAttr, model_validator

from boardwright.errors import InputError, Key
from boardwright.settings import declare
from boardwright.settings.declare import Table, count, facts_of, flag, following, length, text
from boardwright.settings.origin import Origin
from boardwright.settings.slicers import USUAL_MARGIN

FORMAT = 1
WALL_LINES = 2
FLOOR_LAYERS = 4


class PrintValues(Table):
    """The keys of [print], each valid by itself."""

    nozzle: float = following(
        length(
            0.4,
            0.1,
            1.2,
            "Nozzle diameter. Walls are two lines of it, and never less than one. Auto: the profile's, or 0.4.",
        )
    )
    layer: float = following(
        length(0.2, 0.04, 0.6, "Layer height. No floor is thinner than four layers. Auto: the profile's, or 0.2.")
    )
    first_layer: float = following(length(0.2, 0.04, 0.6, "Height of the first layer. Auto: the profile's, or 0.2."))
    filaments: int | None = following(
        count(None, 1, 32, "How many filaments the printer holds at once. Auto: the profile's, or 1, or 2 with inlay.")
    )
    by_colour: bool = flag(False, "Print each symbol's pieces in that symbol's colour, on plates of their own.")
    margin: float = following(
        length(USUAL_MARGIN, 0, 50, "Room kept free at the bed's edge. Auto: 8 for Cura's brim, and 3 otherwise.")
    )
    clearance: float = length(0.15, 0, 0.4, "Play on each side in a joint. The coupon finds your printer's.")

    @property
    def stated(self) -> dict[str, Any]:
        """The values that the user gave, which no printer changes."""
        return {key: value for key, value in self if key in self.model_fields_set}


class Print(PrintValues):
    """The printer's set-up."""

    @property
    def wall(self) -> float:
        """The thinnest wall allowed."""
        return WALL_LINES * self.nozzle

    @property
    def floor(self) -> float:
        """The thinnest floor allowed."""
        return round(self.first_layer + (FLOOR_LAYERS - 1) * self.layer, 6)

    def whole_layers(self, depth: float) -> float:
        """The nearest depth that is a whole number of layers, and at least one."""
        return round(max(1, round(depth / self.layer)) * self.layer, 6)

    def nearest_boundary(self, height: float) -> float:
        return round(self.first_layer + max(0, round((height - self.first_layer) / self.layer)) * self.layer, 6)

    def layer_above(self, boundary: float) -> tuple[int, float]:
        """The first layer above a boundary as slicers show it: its number, from 1, and the height of its top."""
        return 2 + round((boundary - self.first_layer) / self.layer), round(boundary + self.layer, 6)

    def boundary_above(self, height: float) -> float:
        """The lowest layer boundary at or above `height`."""
        return round(self.first_layer + math.ceil((height - self.first_layer) / self.layer - 1e-6) * self.layer, 6)

    @model_validator(mode="after")
    def _layers_suit_the_nozzle(self) -> Self:
        for key, height in (("print.layer", self.layer), ("print.first_layer", self.first_layer)):
            if height > self.nozzle:
                raise InputError(
                    (Key(key, height), " is more than ", Key("print.nozzle", self.nozzle), " can lay."),
                    hint=("Use ", Key(key, self.nozzle), " or less, or a wider nozzle."),
                )
        return self


class BoxTable(Table):
    """A fitted box for the loose pieces."""

    include: bool = flag(False, "Add a box with a sliding lid, and a place for every loose piece. Boards stay outside.")
    text: str = text("", "The words on the lid, if they are not to be the kit's name.")
    lettered: bool = flag(True, "Put words on the lid.")
    colour: str = declare.colour("#1f2f52", "Filament for the box and its lid.")
    accent_colour: str = declare.second_colour("#d4af37", 'Filament for what is raised on the lid. "none": one colour.')
    lid_play: float = length(0.25, 0.1, 0.4, "Play on each side of the lid. The coupon finds your printer's.")

    @property
    def relief_colour(self) -> str:
        return self.colour if self.accent_colour == declare.NONE else self.accent_colour


class Settings(Table):
    """A preset with every key resolved. Each game adds its own tables."""

    format: int = count(FORMAT, 1, FORMAT, "Version of the preset format.")
    game: str = text("", "The game that the preset describes.")
    name: str = text("", "The kit's title, shown in the guide.")
    box: BoxTable = BoxTable()
    print: Print = Print()

    self_contained: ClassVar[bool] = False
    """Whether a preset may name only files in its own folder, because such presets are passed between strangers."""

    _origin: Origin = PrivateAttr(Origin())

    @property
    def origin(self) -> Origin:
        return self._origin

    def with_origin(self, origin: Origin) -> Self:
        settings = self.model_copy()
        settings._origin = origin
        return settings

    def as_stated(self) -> dict[str, Any]:
        """What a saved preset says in place of a value that was worked out, by dotted key. None is "auto"."""
        return dict.fromkeys(_unstated(self))

    @property
    def preset(self) -> str:
        """The name of the preset that this was loaded from, safe in a file name."""
        return self._origin.name or self.game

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
                (Key("print.filaments", 1), " cannot print an inlay, which needs two colours at once."),
                hint=("Use ", Key("print.filaments", 2), " or more, or a style without inlay."),
            )
        return self


def _unstated(table: Table, prefix: str = "") -> Iterator[str]:
    """The dotted key of each `following` setting that the user left to follow, in this table and those in it."""
    for key, field in type(table).model_fields.items():
        if isinstance(inner := getattr(table, key), Table):
            yield from _unstated(inner, f"{prefix}{key}.")
        elif facts_of(field).get("kind") == declare.NAMED_TABLES:
            for name, named in inner.items():
                yield from _unstated(named, f"{prefix}{key}.{name}.")
        elif facts_of(field).get("follows") and key not in table.model_fields_set:
            yield prefix + key
