"""Which of Vale's settings are behind a warning, and which have no effect in a kit."""

import dataclasses
import math
from collections.abc import Iterator, Sequence

from boardwright.errors import Key, Message
from boardwright.games.game import Adviser, Faint, Unused
from boardwright.games.vale.pieces import SQUARE
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.tiles import Tile
from boardwright.kit import Design, Part
from boardwright.packing.bed import Bed
from boardwright.symbols.palette import LEGIBLE, contrast, legible_on


class ValeAdviser(Adviser[Vale]):
    def faint(self, settings: Vale, faint: Sequence[Part], parts: Sequence[Part]) -> Faint | None:
        if any(part.role != "tile" for part in faint):
            return None
        keys = Key("tile.colour", settings.tile.colour), Key("path.colour", settings.path.colour)
        hint = ("Use ", Key("path.colour", legible_on([settings.tile.colour])), ".")
        return Faint("paths, emblems and land", keys, hint)

    def means_one_colour(self, settings: Vale) -> bool:
        return False  # for one colour there is the engraved style

    def steadier(self, settings: Vale, role: str, height: float, width: float) -> tuple[tuple[Key, ...], ...]:
        if role != "meeple":
            return ()
        # A height is rounded up to a layer, and a meeple may be narrower one way than the setting.
        if settings.print.boundary_above(lower := math.floor(height)) > height + 1e-6:
            lower -= 1
        return (Key("meeple.height", lower),), (Key("meeple.width", math.ceil(width / SQUARE)),)

    def warnings(self, settings: Vale, parts: Sequence[Part]) -> Iterator[str]:
        duke, kahn = settings.meeple.duke_colour, settings.meeple.kahn_colour
        if any(part.role == "meeple" for part in parts) and contrast(duke, kahn) < LEGIBLE:
            yield Message(
                "Some players will tell the two sides' meeples apart only by their shape, with ",
                Key("meeple.duke_colour", duke),
                " and ",
                Key("meeple.kahn_colour", kahn),
                ". Use ",
                Key("meeple.kahn_colour", legible_on([duke])),
                ".",
            )

    def unused(self, key: str, settings: Vale, before: Vale, design: Design, bed: Bed | None) -> Unused | None:
        if key == "print.by_colour":
            return Unused("no part of this game has a symbol's colour")
        if key == "path.colour" and settings.path.style == "engraved":
            return Unused("engraved paths have their tiles' colour", Key("path.style", "layered"))
        if key == "symbols.mend" and not design.has_fine_detail:
            return Unused("no emblem has detail that is too fine for the nozzle")
        if key == "tile.trees":
            tiles = (part.recipe.description for part in design.parts)
            if all(_has_no_room_for_trees(tile) for tile in tiles if isinstance(tile, Tile)):
                return Unused("no tile has room for a tree that the nozzle can draw")
        return None

    def in_layers(self, key: str, settings: Vale) -> object:
        match key:
            case "tile.thickness" | "path.depth":
                return settings.tile_thickness, settings.path_depth
            case "bag.thickness":
                # A stated one no longer follows the meeples.
                return settings.describe_bag(), settings.bag.thickness is None
        return None


def _has_no_room_for_trees(tile: Tile) -> bool:
    return bool(dataclasses.replace(tile, trees=not tile.trees).sunk == tile.sunk)
