"""A tile, drawn in 2D: its outline and all that is sunk into its face."""

import functools
import itertools
import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.games.vale.scenery import joints, pebbles, trees, verges
from boardwright.geometry.shapes import (
    COINCIDENT,
    EMPTY,
    ROUNDNESS,
    arc,
    disc,
    moved,
    polygons,
    quarter_segments,
    rotation,
)

CORNER = 1.5
"""The radius of a tile's corners."""
LEAD = 1.0
"""How far every path runs straight on both sides of an edge, so that any two meet exactly."""

# Proportions: of a tile's size, and of a path's width.
CLEARING = 0.58
FILLET, TURNING_PLACE = 0.4, 1.4


class UnchosenExits(tuple[int, ...]):
    """The default exits, which a model of a named tile tells from the same ones given on purpose."""


_CURVE = UnchosenExits((0, 1))


@dataclass(frozen=True)
class Tile:
    """A tile. Side 0 faces +X, and sides count anticlockwise."""

    kind: str = "path"
    """The kind of tile: camp, ritual, road, path or node."""
    exits: tuple[int, ...] = _CURVE
    sides: int = 4
    size: float = 40.0
    """Distance from one edge to the edge opposite."""
    thickness: float = 2.4
    path_width: float = 8.0
    path_depth: float = 0.6
    wall: float = 0.8
    """The finest line to draw."""
    emblem: shapely.Geometry = EMPTY
    """The shape that stands in the clearing of a camp, the ritual site or a node, in millimetres about the centre."""
    trees: bool = True

    @property
    def outline(self) -> shapely.Polygon:
        return outline(self.sides, self.size)

    @property
    def has_clearing(self) -> bool:
        return self.kind in ("camp", "ritual", "node")

    @property
    def clearing(self) -> float:
        """The diameter of the clearing, or 0 for none."""
        return max(CLEARING * self.size, self.path_width) if self.has_clearing else 0

    @property
    def paved(self) -> bool:
        return self.kind in ("camp", "ritual", "road")

    @functools.cached_property
    def ways(self) -> shapely.Geometry:
        """The paths and any clearing, with nothing standing in them."""
        return _ways(self)

    @functools.cached_property
    def sunk(self) -> shapely.Geometry:
        """The paths, which run on past the tile's edges, less what stands in them; and the paving and trees."""
        ways = self.ways | verges(self) if self.paved else self.ways
        standing = shapely.union_all([self.emblem, joints(self) if self.paved else EMPTY, *pebbles(self)])
        return shapely.union_all([ways - standing, *trees(self, ways)])

    @property
    def face(self) -> shapely.Geometry:
        """What is sunk, within the tile."""
        return shapely.MultiPolygon(polygons(self.sunk & self.outline))


@functools.cache
def outline(sides: int, size: float) -> shapely.Polygon:
    reach = (size / 2 - CORNER) / math.cos(math.pi / sides)
    core = shapely.Polygon([(reach, 0) @ rotation((side + 0.5) * 360 / sides) for side in range(sides)])
    return shapely.orient_polygons(core.buffer(CORNER, quad_segs=quarter_segments(CORNER)))


def widest_path(sides: int, size: float, wall: float) -> float:
    return 2 * (edge_length(sides, size) / 2 - CORNER - wall)


def emblem_room(size: float, wall: float) -> float:
    """The diameter of the circle that holds an emblem."""
    return round(CLEARING * size - 3 * wall, 6)


def edge_length(sides: int, size: float) -> float:
    """The length of an edge where its path starts to bend."""
    return 2 * (size / 2 - LEAD) * math.tan(math.pi / sides)


def _ways(tile: Tile) -> shapely.Geometry:
    width, headings = tile.path_width, [side * 360 / tile.sides for side in tile.exits]
    if len(headings) == 2 and not tile.has_clearing:
        return _sweep(tile, *headings)
    if headings and not tile.has_clearing:
        return _junction(tile, sorted(headings))
    spokes = [moved(shapely.box(0, -width / 2, tile.size / 2 + LEAD, width / 2), angle=heading) for heading in headings]
    middle = disc(tile.clearing or width)
    return shapely.union_all([middle, *spokes]).simplify(COINCIDENT)


def _junction(tile: Tile, headings: list[float]) -> shapely.Geometry:
    """Paths that meet in the middle with filleted corners, or one that ends there in a turning place."""
    half, end = tile.path_width / 2, tile.size / 2 + LEAD
    fillet = min(FILLET * tile.path_width, edge_length(tile.sides, tile.size) / 2 - half)
    turning = min(TURNING_PLACE * tile.path_width, CLEARING * tile.size) / 2
    points: list[NDArray[np.float64]] = []
    for heading, following in itertools.pairwise([*headings, headings[0] + 360]):
        spread = following - heading
        bank = [np.array([(end, -half), (end, half)])]
        if spread < 180:
            centre = (half + fillet) / math.tan(math.radians(spread / 2)), half + fillet
            bank.append(arc(centre, fillet, 270, 90 + spread))
        elif spread == 360 and turning > half + ROUNDNESS:
            neck = math.degrees(math.asin((half + fillet) / (turning + fillet)))
            flare = arc((turning + fillet, 0) @ rotation(neck), fillet, 270, 180 + neck)
            bank += [flare, arc((0, 0), turning, neck, 360 - neck)[1:-1], flare[::-1] * (1, -1)]
        elif spread > 180:
            bank.append(arc((0, 0), half, 90, spread - 90))
        points.append(np.concatenate(bank) @ rotation(heading))
    return shapely.remove_repeated_points(shapely.Polygon(np.concatenate(points)), COINCIDENT)


def _sweep(tile: Tile, start: float, end: float) -> shapely.Polygon:
    """One path between two edges: straight, or an arc that meets both squarely."""
    if end - start > 180:
        start, end = end, start + 360
    half, reach, spread = tile.path_width / 2, tile.size / 2, end - start
    if spread == 180:
        return moved(shapely.box(-reach - LEAD, -half, reach + LEAD, half), angle=start)
    radius = (reach - LEAD) * math.tan(math.radians(spread / 2))
    banks = []
    for offset in (half, -half):
        bend = arc((reach - LEAD, radius), radius + offset, 270, 90 + spread)
        banks.append([(reach + LEAD, -offset), *bend, (reach + LEAD, offset) @ rotation(spread)])
    return moved(shapely.Polygon([*banks[0], *reversed(banks[1])]), angle=start)
