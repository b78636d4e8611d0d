"""Vale as CadQuery objects. Each model takes its description, or uses the default.

    from boardwright.games.vale import models

    camp = models.duke_camp()
    fork = models.tile(models.Tile(exits=(0, 1, 3), sides=6))

The description of any part of a plan is `part.recipe.description`.
"""

import functools

import cadquery as cq

from boardwright.cache import NO_CACHE
from boardwright.cad.solids import OVERSHOOT, cut, engrave, polyhedron, prisms, stepped, turned, workplane
from boardwright.games.vale.design import design
from boardwright.games.vale.pieces import OVERHANG, Bag, Meeple
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.tiles import Tile, outline
from boardwright.layout.shapes import CHAMFER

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

POINTS = {"duke": 6, "kahn": 4}
# Proportions: of a meeple's width across, and of its crown's height.
NOTCH_TOP = {"duke": 0.37, "kahn": 0.66}
NOTCH_BOTTOM = {"duke": 0.04, "kahn": 0.34}
NOTCH_DEPTH = 0.72
NOTCH_START = 0.85
"""From the axis, as a share of the way to the crown: inside its curve, and clear of the next notch."""


def tile(description: Tile | None = None) -> cq.Workplane:
    """A tile, face up, centred on the origin, with side 0 towards +X. By default, a curve."""
    piece = description or Tile()
    blank = _blank(piece.sides, piece.size, piece.thickness)
    return workplane(engrave(blank, piece.sunk, piece.thickness, piece.path_depth))


def inlay(description: Tile | None = None) -> cq.Workplane:
    """What fills a tile's paths in a second colour."""
    piece = description or Tile()
    return workplane(prisms(piece.face, piece.thickness - piece.path_depth, piece.thickness))


def duke_camp(description: Tile | None = None) -> cq.Workplane:
    """The Duke's end of the road, with a crown."""
    return tile(description or _standard_tiles()["tile-duke-camp"])


def kahn_camp(description: Tile | None = None) -> cq.Workplane:
    """The Kahn's end of the road, with a yurt."""
    return tile(description or _standard_tiles()["tile-kahn-camp"])


def ritual_site(description: Tile | None = None) -> cq.Workplane:
    """The middle of the road, with a stone circle."""
    return tile(description or _standard_tiles()["tile-ritual-site"])


def road(description: Tile | None = None) -> cq.Workplane:
    """A length of paved road with its side path."""
    return tile(description or _standard_tiles()["tile-road"])


def node(description: Tile | None = None) -> cq.Workplane:
    """A resource node at a dead end, with a gem."""
    return tile(description or _standard_tiles()["tile-node-dead-end"])


def meeple(description: Meeple | None = None) -> cq.Workplane:
    """A meeple, by default the Duke's: a foot, a shoulder and a crown round a well for two bags."""
    piece = description or Meeple()
    foot = [(piece.shoulder + CHAMFER, 0), (piece.shoulder, CHAMFER), (piece.shoulder, piece.crown)]
    outside = [*foot, (0, piece.crown + OVERHANG * piece.shoulder), (0, piece.height)]
    crown = [(piece.rim, piece.height), (piece.rim, piece.ledge)]
    if piece.side == "duke":
        cup = turned([(piece.width / 2 - inset, z) for inset, z in (*outside, *crown)])
    else:
        cup = stepped(piece.outline, [*outside, *crown])
    return workplane(cut(cup, [*_hollows(piece), *_notches(piece)]))


def kahn_meeple(description: Meeple | None = None) -> cq.Workplane:
    """The Kahn's meeple: square, with a horn at each corner."""
    return meeple(description or Meeple("kahn"))


def bag(description: Bag | None = None) -> cq.Workplane:
    """A resource bag, by default a sack worth one."""
    piece = description or Bag()
    chip = stepped(piece.outline, _chamfered(piece.thickness))
    return workplane(engrave(chip, piece.numeral, piece.thickness, piece.mark))


def bag_of_five(description: Bag | None = None) -> cq.Workplane:
    """The pentagon that is worth five bags."""
    return bag(description or Bag(worth=5))


def _chamfered(height: float) -> list[tuple[float, float]]:
    return [(CHAMFER, 0), (0, CHAMFER), (0, height)]


@functools.lru_cache(maxsize=2)
def _blank(sides: int, size: float, thickness: float) -> cq.Shape:
    return stepped(outline(sides, size), _chamfered(thickness))


@functools.cache
def _standard_tiles() -> dict[str, Tile]:
    descriptions = {part.name: part.recipe.description for part in design(Vale(), None, NO_CACHE).parts}
    return {name: description for name, description in descriptions.items() if isinstance(description, Tile)}


def _hollows(piece: Meeple) -> list[cq.Shape]:
    """The well and its window."""
    radius, floor = piece.well_width / 2, piece.ledge - piece.well_depth
    well = turned([(radius, floor), (radius, piece.ledge + OVERSHOOT)])
    return [well, *prisms(piece.window, floor, piece.height + OVERSHOOT)]


def _notches(piece: Meeple) -> list[cq.Shape]:
    """The gaps between the crown's points. They stop above the ledge, which leaves a rim to hold the next foot."""
    lower, upper = (shares[piece.side] * piece.across / 2 for shares in (NOTCH_BOTTOM, NOTCH_TOP))
    bottom = piece.height - NOTCH_DEPTH * piece.crown
    section = [(-lower, bottom), (lower, bottom), (upper, piece.height), (-upper, piece.height)]
    ends = (NOTCH_START * (piece.across / 2 - piece.rim), piece.width / 2 + OVERSHOOT)
    notch = polyhedron([[(x, -reach, z) for x, z in section] for reach in ends])
    count = POINTS[piece.side]
    return [notch.rotate((0, 0, 0), (0, 0, 1), index * 360 / count) for index in range(count)]
