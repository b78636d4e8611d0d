"""Vale's solids, each a pure function of its description."""

import functools

import cadquery as cq
import shapely

from boardwright.cad.solids import (
    OVERSHOOT,
    cut,
    emboss,
    engrave,
    extrude,
    loft,
    parted,
    polyhedron,
    revolve,
    workplane,
)
from boardwright.games.vale.figures import Figure
from boardwright.games.vale.models.figure import figure
from boardwright.games.vale.pieces import OVERHANG, Bag, Meeple
from boardwright.games.vale.tiles import Tile, outline
from boardwright.geometry.arcs import ROOM
from boardwright.geometry.shapes import CHAMFER, EMPTY, polygons

POINTS = {"duke": 6, "kahn": 4}
# Proportions: of a meeple's width across, and of its crown's height.
NOTCH_TOP = {"duke": 0.37, "kahn": 0.66}
NOTCH_BOTTOM = {"duke": 0.04, "kahn": 0.34}
NOTCH_DEPTH = 0.72
NOTCH_START = 0.85
"""Where a notch starts, as a share of the way out to the crown: inside its curve, and clear of the next notch."""
PLUMP = 0.1
"""The bevel round the top of a sack, as a share of its width."""


def tile(piece: Tile) -> cq.Workplane:
    """A tile, face up, centred on the origin, with side 0 towards +X."""
    land = _land(piece.sides, piece.size, piece.thickness)
    clear = piece.outline.buffer(-CHAMFER) if piece.path_depth < piece.thickness else EMPTY
    # Pebbles, paving and emblems are raised on the paths' floor afterwards: as holes in the tool, they slow the cut.
    floor = shapely.union_all([EMPTY, *(shapely.Polygon(area.exterior) for area in polygons(piece.sunk))])
    islands, _ = parted(floor - piece.sunk, floor & clear if piece.path_depth >= ROOM else EMPTY)
    bare = engrave(land, piece.sunk | islands, piece.thickness, piece.path_depth, clear)
    return workplane(emboss(bare, islands, piece.thickness - piece.path_depth, piece.path_depth, floor))


def inlay(piece: Tile) -> cq.Workplane:
    """What fills a tile's paths in a second colour."""
    return workplane(extrude(piece.face, piece.thickness - piece.path_depth, piece.thickness))


def meeple(piece: Meeple) -> cq.Workplane:
    return figure(piece) if isinstance(piece, Figure) else _cup(piece)


def _cup(piece: Meeple) -> cq.Workplane:
    """A foot, a shoulder and a crown round a well for two bags."""
    foot = [(piece.shoulder + CHAMFER, 0), (piece.shoulder, CHAMFER), (piece.shoulder, piece.crown)]
    outside = [*foot, (0, piece.crown + OVERHANG * piece.shoulder), (0, piece.height)]
    crown = [(piece.rim, piece.height), (piece.rim, piece.ledge)]
    if piece.side == "duke":
        cup = revolve([(piece.width / 2 - inset, z) for inset, z in (*outside, *crown)])
    else:
        cup = loft(piece.outline, [*outside, *crown])
    return workplane(cut(cup, [*_hollows(piece), *_notches(piece)]))


def bag(piece: Bag) -> cq.Workplane:
    """A resource bag: a sack, or a pentagon with a 5 sunk in it."""
    bevel = min(PLUMP * piece.width, (piece.thickness - CHAMFER) / 2) if piece.worth == 1 else 0
    top = [(bevel, piece.thickness)] if bevel else []
    chip = loft(piece.outline, [*_chamfered(piece.thickness - bevel), *top])
    return workplane(engrave(chip, piece.numeral, piece.thickness, piece.mark))


def _chamfered(height: float) -> list[tuple[float, float]]:
    return [(CHAMFER, 0), (0, CHAMFER), (0, height)]


@functools.lru_cache(maxsize=2)
def _land(sides: int, size: float, thickness: float) -> cq.Shape:
    return loft(outline(sides, size), _chamfered(thickness))


def _hollows(piece: Meeple) -> list[cq.Shape]:
    """The well and its window."""
    radius, floor = piece.well_width / 2, piece.ledge - piece.well_depth
    well = revolve([(radius, floor), (radius, piece.ledge + OVERSHOOT)])
    return [well, *extrude(piece.window, floor, piece.height + OVERSHOOT)]


def _notches(piece: Meeple) -> list[cq.Shape]:
    """The gaps between the crown's points. They stop above the ledge, which leaves a rim to hold the next foot."""
    lower, upper = (shares[piece.side] * piece.across / 2 for shares in (NOTCH_BOTTOM, NOTCH_TOP))
    bottom = piece.height - NOTCH_DEPTH * piece.crown
    section = [(-lower, bottom), (lower, bottom), (upper, piece.height), (-upper, piece.height)]
    ends = (NOTCH_START * (piece.across / 2 - piece.rim), piece.width / 2 + OVERSHOOT)
    notch = polyhedron([[(x, -reach, z) for x, z in section] for reach in ends])
    count = POINTS[piece.side]
    return [notch.rotate((0, 0, 0), (0, 0, 1), index * 360 / count) for index in range(count)]
