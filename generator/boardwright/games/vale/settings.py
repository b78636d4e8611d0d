"""The settings of Vale."""

import math
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from boardwright.errors import InputError
from boardwright.games.vale.grid import SIDES
from boardwright.games.vale.mix import EXAMPLE, MOST_ENTRIES, MixEntry, settled, standard_mix
from boardwright.games.vale.pieces import NARROWEST_BAG, Bag, Meeple
from boardwright.games.vale.tiles import widest_path
from boardwright.layout.shapes import CHAMFER
from boardwright.settings.declare import Table, choice, colour, count, flag, length, symbol_set
from boardwright.settings.laser import Laser
from boardwright.settings.tables import Settings

WIDEST_MEEPLE = 40.0
BAG_SHARE = 0.55
"""An automatic bag's width, as a share of a meeple's."""
MARK_DEPTH = 0.6
THINNEST_WALL = 0.8
STACK_PLAY = 0.1
"""On top of the printer's clearance, so that a meeple lifts off a stack without taking the next one along."""


class TileTable(Table):
    shape: Literal["square", "hex"] = choice("square", "A square has sides 0 to 3, and a hexagon 0 to 5.")
    size: float = length(40, 28, 300, "From one edge to the edge opposite.")
    thickness: float = length(2.4, 1, 10, "Rounded to a whole layer.")
    trees: bool = flag(True, "Sink a few fir trees into the land beside the paths.")
    colour: str = colour("#5d8a4a", "Filament for the tiles.")


class PathTable(Table):
    width: float = length(10, 4, 100, "Width of paths and of the road, which meet each edge at its middle.")
    depth: float = length(0.6, 0.2, 3, "How far paths are sunk, rounded to whole layers.")
    style: Literal["engraved", "layered", "inlay"] = choice(
        "engraved",
        "engraved: sunk. layered: sunk, with a filament change at their floor so that they have their own colour. "
        "inlay: filled level, from a second extruder.",
    )
    colour: str = colour("#e8d9b0", "Filament for the paths, where they are layered or inlaid.")


class RoadTable(Table):
    length: int = count(3, 1, 8, "Road tiles between each camp and the ritual site.")


class MeepleTable(Table):
    count: int = count(6, 1, 24, "Meeples for each side.")
    width: float | None = length(None, 12, WIDEST_MEEPLE, "At most half of tile.size. Auto: as wide as that allows.")
    height: float | None = length(None, 6, 40, "Auto: as low as holding two bags and stacking allow.")
    duke_colour: str = colour("#0072b2", "Filament for the Duke's meeples.")
    kahn_colour: str = colour("#d55e00", "Filament for the Kahn's meeples.")


class BagTable(Table):
    ones: int = count(124, 1, 400, "Resource bags worth one.")
    fives: int = count(12, 0, 100, "Tokens worth five bags.")
    width: float | None = length(None, NARROWEST_BAG, 30, "Of the circle that holds a bag. Auto: to suit the meeples.")
    thickness: float = length(2, 1, 6, "Rounded to a whole layer.")
    colour: str = colour("#e6b422", "Filament for the bags.")


class SymbolsTable(Table):
    set: str = symbol_set(
        "", "Pictures named duke, kahn, ritual and node, in a folder, or any four in that order. Empty: Vale's own."
    )
    mend: bool = flag(True, "Thicken or drop what is too fine for the nozzle.")


class Vale(Settings):
    mix: tuple[MixEntry, ...] | None = Field(
        default=None,
        description="The tiles in the bag. Each has a name, a kind (path or node), its exits and a count. Sides are "
        "numbered anticlockwise from 0. Auto: the standard 52 for tile.shape.",
    )
    counts: dict[str, Any] = Field(
        default={},
        description="New counts for tiles of the mix, by name, as in --set counts.curve=10. The rest keep theirs.",
    )
    tile: TileTable = TileTable()
    path: PathTable = PathTable()
    road: RoadTable = RoadTable()
    meeple: MeepleTable = MeepleTable()
    bag: BagTable = BagTable()
    symbols: SymbolsTable = SymbolsTable()
    laser: Laser = Laser()

    @property
    def inlaid(self) -> bool:
        return self.path.style == "inlay"

    @property
    def sides(self) -> int:
        return SIDES[self.tile.shape]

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
        return self._whole_layers(self.path.depth)

    @property
    def path_floor(self) -> float:
        return round(self.tile_thickness - self.path_depth, 6)

    def describe_bag(self, worth: int = 1) -> Bag:
        thickness = self.print.nearest_boundary(self.bag.thickness)
        meeple = self._empty_meeple("kahn")
        width = self.bag.width or _down(max(NARROWEST_BAG, min(BAG_SHARE * meeple.width, meeple.widest_bag)))
        mark = min(self._whole_layers(MARK_DEPTH), round(thickness - self.floor, 6))
        return Bag(worth, width, thickness, mark)

    def describe_meeple(self, side: str) -> Meeple:
        return self._empty_meeple(side).holding(self.describe_bag(), self.meeple.height, self.print.boundary_above)

    def _empty_meeple(self, side: str) -> Meeple:
        width = self.meeple.width or min(self.tile.size / 2, WIDEST_MEEPLE)
        return Meeple(side, width, play=self.print.clearance + STACK_PLAY, wall=self.wall, floor=self.floor)

    def _whole_layers(self, depth: float) -> float:
        return round(max(1, round(depth / self.print.layer)) * self.print.layer, 6)

    @field_validator("mix", mode="before")
    @classmethod
    def _mix_is_a_list_of_tables(cls, value: Any) -> Any:
        if value is None or (isinstance(value, str) and value.strip().casefold() == "auto"):
            return None
        if not isinstance(value, list | tuple) or not all(isinstance(entry, dict | MixEntry) for entry in value):
            raise ValueError(
                f"is not a list of tiles. Write mix = [{EXAMPLE}, ...], or change one count with counts.curve = 10."
            )
        if len(value) > MOST_ENTRIES:
            raise ValueError(f"lists {len(value)} different tiles. Use at most {MOST_ENTRIES}.")
        return value

    @model_validator(mode="after")
    def _kit_can_be_made(self) -> Self:
        mix = settled(standard_mix(self.sides) if self.mix is None else self.mix, self.counts, self.sides)
        # A preset saved from these settings then has each count once, so editing it there has its effect.
        self.__dict__.update(mix=mix, counts={})
        self._check_tiles()
        self._check_bags()
        self._check_meeples()
        return self

    def _check_tiles(self) -> None:
        tile, path = self.tile, self.path
        if path.width > (widest := _down(widest_path(self.sides, tile.size, self.wall))):
            raise InputError(
                f"path.width = {path.width:g} is too wide for the edge of a {tile.shape} tile of tile.size = "
                f"{tile.size:g}, which needs land at its corners. Use a width of at most {widest:g}, or a larger tile.",
                ["path.width", "tile.size"],
            )
        if path.width < (narrowest := _up(3 * self.wall)):
            raise InputError(
                f"path.width = {path.width:g} has no room for the road's paving with print.nozzle = "
                f"{self.print.nozzle:g}. Use a width of at least {narrowest:g}.",
                ["path.width", "print.nozzle"],
            )
        if self.tile_thickness < (least := round(self.path_depth + self.floor, 6)):
            raise InputError(
                f"tile.thickness = {tile.thickness:g} leaves less than {self.floor:g} mm of floor under path.depth = "
                f"{path.depth:g}. Use a thickness of at least {least:g}, or a shallower path.",
                ["tile.thickness", "path.depth"],
            )

    def _check_bags(self) -> None:
        if self.describe_bag().mark <= 0:
            raise InputError(
                f"bag.thickness = {self.bag.thickness:g} leaves less than {self.floor:g} mm of floor under the 5 on a "
                f"five. Use a thickness of at least {self.floor + self.print.layer:g}.",
                ["bag.thickness", "print.layer"],
            )

    def _check_meeples(self) -> None:
        meeple, bag = self._empty_meeple("kahn"), self.describe_bag()
        if meeple.width > self.tile.size / 2:
            raise InputError(
                f"meeple.width = {meeple.width:g} is more than half of tile.size = {self.tile.size:g}. "
                f"Use a width of at most {self.tile.size / 2:g}, or a larger tile.",
                ["meeple.width", "tile.size"],
            )
        if meeple.widest_bag < NARROWEST_BAG:
            key, value = ("meeple.width", meeple.width) if self.meeple.width else ("tile.size", self.tile.size)
            raise InputError(
                f"{key} = {value:g} leaves no room for bags in a meeple with print.nozzle = {self.print.nozzle:g}. "
                "Use a larger one, or a finer nozzle.",
                [key, "print.nozzle"],
            )
        if bag.width > meeple.widest_bag + 1e-9:
            raise InputError(
                f"bag.width = {bag.width:g} does not fit in a meeple {meeple.width:g} mm wide. "
                f"Use a width of at most {_down(meeple.widest_bag):g}, or wider meeples on larger tiles.",
                ["bag.width", "meeple.width"],
            )
        lowest = meeple.holding(bag, None, self.print.boundary_above).height
        if self.meeple.height and self.meeple.height < lowest:
            raise InputError(
                f"meeple.height = {self.meeple.height:g} is too low to stack and to hold two bags of bag.thickness = "
                f'{self.bag.thickness:g}. Use a height of at least {lowest:g}, or "auto".',
                ["meeple.height", "bag.thickness"],
            )


def _down(millimetres: float) -> float:
    return math.floor(round(millimetres * 10, 6)) / 10


def _up(millimetres: float) -> float:
    return -_down(-millimetres)
