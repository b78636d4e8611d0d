"""Vale as CadQuery objects, each lying as it prints.

    from boardwright.games.vale import models

    camp = models.duke_camp(size=50, symbol="castle")
    fork = models.tile(shape="hex", exits=(0, 1, 3))

The keywords are a preset's keys. In their place a model takes a description, such as `part.recipe.description`.
"""

from collections.abc import Iterable

import cadquery as cq

from boardwright.games.library.descriptions import checked_solid, require
from boardwright.games.library.keywords import Length
from boardwright.games.library.symbol import AUTO, Picture
from boardwright.games.vale.models import described, solids
from boardwright.games.vale.models.described import BAG, MEEPLE, TILE
from boardwright.games.vale.pieces import Bag, Meeple
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.tiles import Tile

__all__ = [
    "Bag",
    "Meeple",
    "Tile",
    "bag",
    "bag_of_five",
    "duke_camp",
    "inlay",
    "kahn_camp",
    "kahn_meeple",
    "meeple",
    "node",
    "ritual_site",
    "road",
    "tile",
]

_DEFAULT = Vale()


@TILE.model(Tile)
def tile(
    description: Tile | None = None,
    *,
    size: Length = _DEFAULT.tile.size,
    shape: str = _DEFAULT.tile.shape,
    exits: Iterable[int] | str = AUTO,
    kind: str = "path",
    symbol: Picture = AUTO,
    mend: bool = _DEFAULT.symbols.mend,
    thickness: Length = _DEFAULT.tile.thickness,
    trees: bool = _DEFAULT.tile.trees,
    path_width: Length = _DEFAULT.path.width,
    path_depth: Length = _DEFAULT.path.depth,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """A tile, face up, centred on the origin, with side 0 towards +X. By default, a curve."""
    return _tile(described.tile(locals()))


@TILE.model(Tile)
def inlay(
    description: Tile | None = None,
    *,
    size: Length = _DEFAULT.tile.size,
    shape: str = _DEFAULT.tile.shape,
    exits: Iterable[int] | str = AUTO,
    kind: str = "path",
    symbol: Picture = AUTO,
    mend: bool = _DEFAULT.symbols.mend,
    thickness: Length = _DEFAULT.tile.thickness,
    trees: bool = _DEFAULT.tile.trees,
    path_width: Length = _DEFAULT.path.width,
    path_depth: Length = _DEFAULT.path.depth,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """What fills the paths of the `tile` with the same arguments, in a second colour."""
    piece = described.tile(locals())
    require(piece.path_depth, piece, "path_depth", "leaves nothing to fill.", "Use a depth above 0.")
    return checked_solid(solids.inlay, piece, one_solid=False)


@TILE.model(Tile)
def duke_camp(
    description: Tile | None = None,
    *,
    size: Length = _DEFAULT.tile.size,
    shape: str = _DEFAULT.tile.shape,
    symbol: Picture = AUTO,
    mend: bool = _DEFAULT.symbols.mend,
    thickness: Length = _DEFAULT.tile.thickness,
    trees: bool = _DEFAULT.tile.trees,
    path_width: Length = _DEFAULT.path.width,
    path_depth: Length = _DEFAULT.path.depth,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """The Duke's end of the road, with a crown or another symbol."""
    return _tile(described.tile(locals(), "duke-camp"))


@TILE.model(Tile)
def kahn_camp(
    description: Tile | None = None,
    *,
    size: Length = _DEFAULT.tile.size,
    shape: str = _DEFAULT.tile.shape,
    symbol: Picture = AUTO,
    mend: bool = _DEFAULT.symbols.mend,
    thickness: Length = _DEFAULT.tile.thickness,
    trees: bool = _DEFAULT.tile.trees,
    path_width: Length = _DEFAULT.path.width,
    path_depth: Length = _DEFAULT.path.depth,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """The Kahn's end of the road, with a yurt or another symbol, upright when the tile is turned about."""
    return _tile(described.tile(locals(), "kahn-camp"))


@TILE.model(Tile)
def ritual_site(
    description: Tile | None = None,
    *,
    size: Length = _DEFAULT.tile.size,
    shape: str = _DEFAULT.tile.shape,
    symbol: Picture = AUTO,
    mend: bool = _DEFAULT.symbols.mend,
    thickness: Length = _DEFAULT.tile.thickness,
    trees: bool = _DEFAULT.tile.trees,
    path_width: Length = _DEFAULT.path.width,
    path_depth: Length = _DEFAULT.path.depth,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """The middle of the road, with a stone circle or another symbol."""
    return _tile(described.tile(locals(), "ritual-site"))


@TILE.model(Tile)
def road(
    description: Tile | None = None,
    *,
    size: Length = _DEFAULT.tile.size,
    shape: str = _DEFAULT.tile.shape,
    thickness: Length = _DEFAULT.tile.thickness,
    trees: bool = _DEFAULT.tile.trees,
    path_width: Length = _DEFAULT.path.width,
    path_depth: Length = _DEFAULT.path.depth,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """A length of paved road with its side path."""
    return _tile(described.tile(locals(), "road"))


@TILE.model(Tile)
def node(
    description: Tile | None = None,
    *,
    size: Length = _DEFAULT.tile.size,
    shape: str = _DEFAULT.tile.shape,
    exits: Iterable[int] | str = AUTO,
    symbol: Picture = AUTO,
    mend: bool = _DEFAULT.symbols.mend,
    thickness: Length = _DEFAULT.tile.thickness,
    trees: bool = _DEFAULT.tile.trees,
    path_width: Length = _DEFAULT.path.width,
    path_depth: Length = _DEFAULT.path.depth,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """A resource node, with a gem or another symbol. By default, at a dead end."""
    return _tile(described.tile(locals(), "node"))


@MEEPLE.model(Meeple)
def meeple(
    description: Meeple | None = None,
    *,
    side: str = "duke",
    shape: str = _DEFAULT.meeple.shape,
    width: Length | None = AUTO,
    height: Length | None = AUTO,
    bag_width: Length | None = AUTO,
    bag_thickness: Length | None = AUTO,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """A meeple, by default the Duke's: a crowned figure with a pack for two bags, facing -Y. A `Meeple` is a cup."""
    return checked_solid(solids.meeple, described.meeple(locals()))


@MEEPLE.model(Meeple)
def kahn_meeple(
    description: Meeple | None = None,
    *,
    shape: str = _DEFAULT.meeple.shape,
    width: Length | None = AUTO,
    height: Length | None = AUTO,
    bag_width: Length | None = AUTO,
    bag_thickness: Length | None = AUTO,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """The Kahn's meeple: a square-built figure in a pointed helmet, or a square cup with four horns."""
    return checked_solid(solids.meeple, described.meeple(locals(), "kahn"))


@BAG.model(Bag)
def bag(
    description: Bag | None = None,
    *,
    worth: int = 1,
    width: Length | None = AUTO,
    thickness: Length | None = AUTO,
    meeple_width: Length | None = AUTO,
    meeple_shape: str = _DEFAULT.meeple.shape,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """A resource bag, by default a sack worth one."""
    return checked_solid(solids.bag, described.bag(locals()))


@BAG.model(Bag)
def bag_of_five(
    description: Bag | None = None,
    *,
    width: Length | None = AUTO,
    thickness: Length | None = AUTO,
    meeple_width: Length | None = AUTO,
    meeple_shape: str = _DEFAULT.meeple.shape,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """The pentagon that is worth five bags."""
    return checked_solid(solids.bag, described.bag(locals(), worth=5))


def _tile(piece: Tile) -> cq.Workplane:
    return checked_solid(solids.tile, piece, one_solid=piece.path_depth < piece.thickness)
