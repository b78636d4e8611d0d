"""The settings of the towers, the markers and their symbols."""

from typing import TYPE_CHECKING, Literal

from boardwright.settings.declare import Table, choice, colour, flag, length, symbol_set

if TYPE_CHECKING:
    from boardwright.games.seven_stones.settings import SevenStones

CRENEL_DEPTH = 1.0


class TowerTable(Table):
    diameter: float = length(18, 8, 60, "Width of the base and the crown.")
    height: float = length(16, 6, 80, "Height to the top of the crown, rounded to a whole layer.")
    colour: str = colour("#e8e0cc", "Filament for the towers and markers.")


class MarkerTable(Table):
    diameter: float = length(10.5, 6, 40, "Width of the foot and the head.")
    height: float = length(10, 6, 50, "Height to the top of the head, rounded to a whole layer.")


class SymbolsTable(Table):
    set: str = symbol_set("space", 'A built-in set, or a folder of pictures. "numbers" serves any board size.')
    style: Literal["raised", "engraved", "inlay"] = choice(
        "raised", "raised: a filament change can colour it. engraved: sunk. inlay: level, from a second extruder."
    )
    depth: float = length(0.8, 0.2, 2, "How far a symbol stands out or is sunk, rounded to whole layers.")
    colour: str | None = colour(
        None,
        "Filament for all symbols. Auto: dark or light where raised, each symbol's own in an inlay.",
    )
    mend: bool = flag(True, "Thicken or drop what is too fine for the nozzle.")


def symbol_faces(settings: "SevenStones") -> dict[str, float]:
    return {
        "tower": round(settings.tower.diameter - 2 * (CRENEL_DEPTH + settings.wall), 6),
        "marker": round(settings.marker.diameter - 2 * settings.wall, 6),
    }
