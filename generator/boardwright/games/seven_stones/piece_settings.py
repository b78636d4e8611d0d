"""The settings of the towers, the markers and their symbols."""

from typing import TYPE_CHECKING, Literal, Self

from pydantic import model_validator

from boardwright.games.seven_stones.tops import face_diameter
from boardwright.settings.declare import Table, choice, colour, flag, following, length, symbol_set

if TYPE_CHECKING:
    from boardwright.games.seven_stones.settings import SevenStones

LOWEST_TOWER, TALLEST_TOWER, TOWER_SHORTFALL = 14, 16, 2
LOWEST_STONE, STONE_ASPECT = 7, 0.4


class TowerTable(Table):
    shape: Literal["tower", "stone"] = choice(
        "tower", "tower: with battlements. stone: low and faceted, and quicker to print. The markers match."
    )
    diameter: float = length(18, 8, 60, "Width of the base and the crown.")
    height: float = following(
        length(
            16,
            6,
            80,
            "Height to the top of the crown, rounded to a whole layer. "
            "Auto: 16, down to 14 for a narrower tower; for a stone 7, or more if it is wider.",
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
    diameter: float = length(10.5, 6, 40, "Width of the foot and the head.")
    height: float = length(10, 6, 50, "Height to the top of the head, rounded to a whole layer.")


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
        "Filament for all symbols. Auto: dark or light, whichever shows; in an inlay, each symbol's own.",
    )
    mend: bool = flag(True, "Thicken or drop what is too fine for the nozzle.")

    @property
    def sunk(self) -> bool:
        return self.style in ("engraved", "inlay")


def symbol_faces(settings: "SevenStones") -> dict[str, float]:
    return {role: face_diameter(settings, role) for role in ("tower", "marker")}
