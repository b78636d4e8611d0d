"""The settings of Vale."""

from typing import Any, Literal, Self, TypeVar

import shapely
from pydantic import Field, ModelWrapValidatorHandler, PrivateAttr, ValidationError, field_validator, model_validator

from boardwright.errors import BadValue
from boardwright.games.vale.figures import STANDARD_WIDTH, Figure
from boardwright.games.vale.grid import SIDES
from boardwright.games.vale.limits import LIMITS, MEEPLE_SHARE, round_down
from boardwright.games.vale.mix import EXAMPLE, MOST_ENTRIES, MixEntry, resolved_mix, standard_mix
from boardwright.games.vale.pieces import NARROWEST_BAG, Bag, Meeple
from boardwright.games.vale.tiles import Tile
from boardwright.geometry.shapes import CHAMFER, EMPTY
from boardwright.reading.names import slug
from boardwright.settings.declare import Table, choice, colour, count, flag, is_auto, key_name, length, symbol_set
from boardwright.settings.laser import Laser
from boardwright.settings.limits import enforce
from boardwright.settings.tables import Settings

M = TypeVar("M", bound=Meeple)
WIDEST_MEEPLE = 40.0
BAG_SHARE = 0.55
"""An automatic bag's width, as a share of a cup's."""
HANDY_BAG, SMALL_FIGURE = 13.4, 20.0
"""The width of a bag that is 12 mm across its narrowest way, and of the smallest figure that is given one."""
HANDY_THICKNESS, THIN_BAG = 3.0, 2.0
CUP_SHARE = 0.5
"""An automatic cup's width, as a share of a tile's size."""
MARK_DEPTH = 0.6
THINNEST_WALL = 0.8
STACK_CLEARANCE = 0.1
"""Room beyond the printer's clearance, so that a meeple lifts off a stack without taking the next one along."""


class TileTable(Table):
    shape: Literal["square", "hex"] = choice(
        "square", "Square or hexagonal tiles. Each shape has its own standard mix."
    )
    size: float = length(40, 28, 300, "Distance from one edge to the edge opposite.")
    thickness: float = length(2.4, 1, 10, "Thickness of a tile, rounded to a whole layer.")
    trees: bool = flag(True, "Sink a few trees into the land beside the paths.")
    colour: str = colour("#5d8a4a", "Filament for the tiles.")


class PathTable(Table):
    width: float = length(8, 4, 100, "Width of the paths. The road is broader, but narrows to this at a tile's edge.")
    depth: float = length(0.6, 0.2, 3, "How far paths are sunk, rounded to whole layers.")
    style: Literal["engraved", "layered", "inlay"] = choice(
        "layered",
        "layered: sunk, with a filament change at their floor so that they have their own colour. "
        "engraved: sunk, in the tiles' colour. inlay: filled level, from a second extruder.",
    )
    colour: str = colour("#e8d9b0", "Filament for the paths, where they are layered or inlaid.")


class RoadTable(Table):
    length: int = count(3, 1, 8, "Road tiles between each camp and the ritual site.")


class MeepleTable(Table):
    count: int = count(6, 1, 24, "Meeples for each side.")
    shape: Literal["auto", "figure", "cup"] = choice(
        "auto",
        "figure: a person with a pack. cup: a low crown round a well. auto: a figure, if the sizes allow one.",
    )
    width: float | None = length(
        None,
        12,
        WIDEST_MEEPLE,
        "Width of a meeple, at most 0.6 of tile.size. Auto: 0.6 of it for a figure, 0.5 for a cup.",
    )
    height: float | None = length(None, 6, 40, "Height of a meeple. Auto: the lowest that stacks and holds two bags.")
    duke_colour: str = colour("#0072b2", "Filament for the Duke's meeples.")
    kahn_colour: str = colour("#d55e00", "Filament for the Kahn's meeples.")


class BagTable(Table):
    ones: int = count(124, 1, 400, "Tokens worth one resource bag.")
    fives: int = count(12, 0, 100, "Tokens worth five resource bags.")
    width: float | None = length(
        None, NARROWEST_BAG, 30, "Width of a bag, as the diameter of a circle round it. Auto: to fit the meeples."
    )
    thickness: float | None = length(
        None,
        1,
        6,
        "Thickness of a bag, rounded to a whole layer. Auto: 3, or down to 2 for a small figure or a cup.",
    )
    colour: str = colour("#e6b422", "Filament for the bags.")


class SymbolsTable(Table):
    set: str = symbol_set(
        "",
        "Emblems for the Duke's camp, the Kahn's camp, the ritual site and the nodes: four icons in that order, "
        'such as "crown,tent,fire,gem", or a folder of pictures named duke, kahn, ritual and node. '
        "Empty: Vale's own.",
    )
    mend: bool = flag(True, "Thicken or drop what is too fine for the nozzle.")


class _Mix(Settings):
    """The settings that decide which tiles are in the bag."""

    mix: tuple[MixEntry, ...] | None = Field(
        default=None,
        description="The tiles in the bag. Each has a name, a kind (path or node), its exits and a count. Sides are "
        "numbered anticlockwise from 0. Auto: the standard 52 for tile.shape.",
    )
    counts: dict[str, Any] = Field(
        default={},
        description="New counts for tiles of the mix, by name, as in counts.curve = 10. The rest keep theirs.",
    )
    tile: TileTable = TileTable()

    @property
    def sides(self) -> int:
        return SIDES[self.tile.shape]

    @field_validator("mix", mode="before")
    @classmethod
    def _mix_is_a_list_of_tables(cls, value: Any) -> Any:
        if is_auto(value):
            return None
        if not isinstance(value, list | tuple) or not all(isinstance(entry, dict | MixEntry) for entry in value):
            raise BadValue(
                "is not a list of tiles.", f"Write mix = [{EXAMPLE}, ...], or change one count with counts.curve = 10."
            )
        if len(value) > MOST_ENTRIES:
            raise BadValue(f"lists {len(value)} different tiles.", f"Use at most {MOST_ENTRIES}.")
        return value


class Vale(_Mix):
    path: PathTable = PathTable()
    road: RoadTable = RoadTable()
    meeple: MeepleTable = MeepleTable()
    bag: BagTable = BagTable()
    symbols: SymbolsTable = SymbolsTable()
    laser: Laser = Laser()

    _recounts: tuple[tuple[str, int], ...] | None = PrivateAttr(None)
    """The user's changes to the standard mix, or None for a mix of their own."""

    @property
    def inlaid(self) -> bool:
        return self.path.style == "inlay"

    @property
    def in_bag(self) -> tuple[MixEntry, ...]:
        return tuple(entry for entry in self.mix or () if entry.count)

    @property
    def wall(self) -> float:
        return max(THINNEST_WALL, self.print.wall)

    @property
    def floor(self) -> float:
        """The thinnest floor, which also stays above the chamfer."""
        return self.print.boundary_above(max(self.print.floor, 1.5 * CHAMFER))

    @property
    def tile_thickness(self) -> float:
        return self.print.nearest_boundary(self.tile.thickness)

    @property
    def path_depth(self) -> float:
        return self.print.whole_layers(self.path.depth)

    @property
    def path_floor(self) -> float:
        return round(self.tile_thickness - self.path_depth, 6)

    def describe_tile(self, kind: str, exits: tuple[int, ...], emblem: shapely.Geometry = EMPTY) -> Tile:
        size, width, trees = self.tile.size, self.path.width, self.tile.trees
        return Tile(
            kind, exits, self.sides, size, self.tile_thickness, width, self.path_depth, self.wall, emblem, trees
        )

    @property
    def has_figures(self) -> bool:
        """Whether the meeples are figures, and not cups."""
        if self.meeple.shape != "auto":
            return self.meeple.shape == "figure"
        lowest = self.lowest_figure("kahn")
        return lowest.in_proportion and lowest.height <= (self.meeple.height or lowest.height)

    def describe_bag(self, worth: int = 1) -> Bag:
        return self._bag(worth, *(self._bag_in_a_figure() if self.has_figures else self._bag_in_a_cup()))

    def describe_meeple(self, side: str) -> Meeple:
        empty = self.empty_figure(side) if self.has_figures else self.empty_cup(side)
        return empty.holding(self.describe_bag(), self.meeple.height, self.print.boundary_above)

    def lowest_figure(self, side: str) -> Figure:
        return self.empty_figure(side).holding(self._bag(1, *self._bag_in_a_figure()), None, self.print.boundary_above)

    def empty_figure(self, side: str) -> Figure:
        return self._empty(Figure, side, MEEPLE_SHARE)

    def empty_cup(self, side: str) -> Meeple:
        return self._empty(Meeple, side, CUP_SHARE)

    def _empty(self, shape: type[M], side: str, share: float) -> M:
        width = self.meeple.width or min(round(share * self.tile.size, 6), WIDEST_MEEPLE)
        return shape(side, width, play=self.print.clearance + STACK_CLEARANCE, wall=self.wall, floor=self.floor)

    def _bag(self, worth: int, width: float, thickness: float) -> Bag:
        mark = min(self.print.whole_layers(MARK_DEPTH), round(thickness - self.floor, 6))
        return Bag(worth, width, thickness, mark, self.print.nozzle)

    def _bag_in_a_cup(self) -> tuple[float, float]:
        """The width and the thickness of a bag for a cup."""
        cup = self.empty_cup("kahn")
        width = self.bag.width or round_down(max(NARROWEST_BAG, min(BAG_SHARE * cup.width, cup.widest_bag)))
        return width, self.print.nearest_boundary(self.bag.thickness or THIN_BAG)

    def _bag_in_a_figure(self) -> tuple[float, float]:
        """The width and the thickness of a bag for a figure."""
        figure = self.empty_figure("kahn")
        scale = max(figure.width / STANDARD_WIDTH, min(1, figure.width / SMALL_FIGURE))
        width = self.bag.width or round_down(HANDY_BAG * scale)
        if self.bag.thickness:
            return width, self.print.nearest_boundary(self.bag.thickness)
        handy, thinnest = (
            self.print.boundary_above(z) for z in (HANDY_THICKNESS, max(THIN_BAG, self.floor + self.print.layer))
        )
        fitting = round(self.print.boundary_above(figure.thickest_bag + 1e-4) - self.print.layer, 6)
        return width, max(thinnest, min(handy, fitting))

    def as_stated(self) -> dict[str, Any]:
        standard = {} if self._recounts is None else {"mix": None, "counts": dict(self._recounts)}
        return super().as_stated() | standard

    @model_validator(mode="wrap")
    @classmethod
    def _resolve_the_mix(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """The settings with their mix written out and `counts` applied."""
        if not isinstance(data, dict):
            return validate(data)
        try:
            given = _Mix.model_validate({key: data[key] for key in data if key_name(key) in ("mix", "counts", "tile")})
        except ValidationError:
            return validate(data)  # reports those faults together with those of the other tables
        mix = resolved_mix(standard_mix(given.sides) if given.mix is None else given.mix, given.counts, given.sides)
        settings = validate({key: data[key] for key in data if key_name(key) not in ("mix", "counts")} | {"mix": mix})
        if given.mix is None:
            named = {slug(typed, typed) for typed in given.counts}
            settings._recounts = tuple((entry.name, entry.count) for entry in mix if entry.name in named)
        return settings

    @model_validator(mode="after")
    def _kit_can_be_made(self) -> Self:
        enforce(self, LIMITS)
        return self
