"""What is drawn on a tile beside its paths: the road's paving, pebbles and trees.

Whatever stands in a road or a path is level with the land, and carries a meeple there.
"""

import functools
import itertools
import math
from typing import TYPE_CHECKING

import numpy as np
import shapely

from boardwright.geometry.shapes import COINCIDENT, EMPTY, disc, moved, polygons, rotation

if TYPE_CHECKING:
    from boardwright.games.vale.tiles import Tile

# Proportions: of a tile's size, and of a path's width.
ROAD, WIDEST_ROAD, FLAGSTONE = 0.47, 0.7, 0.25
BROADER, JOINT = 1.6, 0.08
COURSES = 3
"""The rows of flagstones across the road."""
NARROWEST_STONE, SHORTEST_STONE, GAP, SLIVER = 4, 8, 1.1, 0.98
"""In widths of a joint."""
BITE = 0.05
"""How far a joint runs into the land beside the road."""
PEBBLE, PEBBLE_SPACING, SCATTER = 0.045, 0.135, 900
"""The width of a pebble and the least distance between two, as shares of a tile's size; and how many places to try."""
PEBBLE_REACH = 0.65
"""The radius of a circle that holds a pebble, as a share of its width."""
BESIDE_EMBLEM = 0.75
"""The least distance from an emblem to a pebble, as a share of that between two."""
GOLDEN_ANGLE, FIRST_SEED = 137.508, 6
TREES = ((0.27, 1), (0.22, 2), (0.18, 2))
"""Each height of tree, as a share of a tile's size, and how many trees a tile has once those are planted."""
ROUND_A_TREE = 1.25
"""The land that is left round a tree, in walls."""
GROVES = (0.66, 0.72, 0.56)
"""Where a tree may stand, as shares of the way from the middle to a corner or an edge."""

# The right half of a tree, in its own heights: the x, y and diameter of each ball of leaves, and the trunk.
_LEAVES = ((0.11, 0.35, 0.3), (0.27, 0.22, 0.28), (0.32, 0.03, 0.28), (0.18, -0.08, 0.28), (0.05, 0.12, 0.56))
_TRUNK = ((0.13, -0.5), (0.075, -0.41), (0.075, -0.05))
_PEBBLE = np.array([(0.62, 0), (0.4, 0.36), (-0.1, 0.46), (-0.56, 0.22), (-0.56, -0.2), (-0.1, -0.45), (0.4, -0.34)])


def verges(tile: "Tile") -> shapely.Geometry:
    """What makes the road far broader than a path. It stops short of the edges, where all ways are alike."""
    return _road(tile) & tile.outline.buffer(-tile.wall, join_style="mitre")


def joints(tile: "Tile") -> shapely.Geometry:
    """The joints between flagstones in running bond. Each stone's has a gap, so that the road is all one."""
    joint, width = max(tile.wall, JOINT * tile.path_width), _road_width(tile)
    lanes = np.linspace(-width / 2, width / 2, max(1, min(COURSES, int(width / (NARROWEST_STONE * joint)))) + 1)
    stones = max(1, round(tile.size / max(FLAGSTONE * tile.size, SHORTEST_STONE * joint)))
    pitch, lines = tile.size / stones, []
    for course, (low, high) in enumerate(itertools.pairwise(lanes)):
        for x in (np.arange(stones + 1) + course % 2 / 2) * pitch - tile.size / 2:
            short = (GAP + 1 / 2) * joint if course == (len(lanes) - 1) // 2 else 0
            lines.append(shapely.box(x - joint / 2, low, x + joint / 2, high - short))
            if course:
                start = x + pitch / 4 + GAP * joint / 2
                lines.append(shapely.box(start - pitch, low - joint / 2, start - GAP * joint, low + joint / 2))
    room = _road(tile) & tile.outline.buffer(-tile.wall - 2 * joint, join_style="mitre")
    if tile.clearing:
        room -= disc(tile.clearing + joint)
    # Without the slivers that are left where a joint is cut short.
    slim = SLIVER / 2 * joint
    kept = (shapely.union_all(lines) & room).buffer(-slim, join_style="mitre").buffer(slim, join_style="mitre")
    # The outer joints run into the land, and not just up to it.
    kept = shapely.transform(kept, lambda points: points * (1, 1 + 2 * BITE / width))
    return shapely.MultiPolygon(polygons(kept, larger_than=2 * joint**2))


def pebbles(tile: "Tile") -> list[shapely.Polygon]:
    """Strewn over the paths, and beside a slender emblem, so that no meeple has a foot in the air."""
    size = max(PEBBLE * tile.size, 2 * tile.wall)
    spacing, margin = max(PEBBLE_SPACING * tile.size, 2 * size), PEBBLE_REACH * size + tile.wall
    clearing = disc(tile.clearing) if tile.clearing else EMPTY
    ground = (tile.ways & tile.outline).buffer(-margin) - (_road(tile) | clearing).buffer(margin)
    if not tile.emblem.is_empty:
        ground |= clearing.buffer(-margin) - tile.emblem.convex_hull.buffer(max(margin, BESIDE_EMBLEM * spacing))
    # The seeds of a sunflower lie evenly, and in no rows.
    seeds = np.arange(FIRST_SEED, SCATTER)
    spiral = tile.size / 2 * np.sqrt(seeds / SCATTER) * np.exp(1j * np.radians(GOLDEN_ANGLE * seeds))
    places: list[complex] = []
    for place in spiral[shapely.contains_xy(ground, spiral.real, spiral.imag)].tolist():
        if all(abs(place - other) >= spacing for other in places):
            places.append(place)
    return [
        moved(shapely.Polygon(_PEBBLE * size), place.real, place.imag, GOLDEN_ANGLE * index)
        for index, place in enumerate(places)
    ]


def trees(tile: "Tile", taken: shapely.Geometry) -> list[shapely.Geometry]:
    """Round, leafy trees, on the land that is not `taken`."""
    if not tile.trees:
        return []
    room = ROUND_A_TREE * tile.wall
    land = tile.outline.buffer(-room)
    reaches = (tile.size / 2 / math.cos(math.pi / tile.sides), tile.size / 2)
    # Corners first, then the middles of edges; the exits decide where to start, so that tiles differ.
    places = [
        (grove * reach, 0) @ rotation((side + sum(tile.exits) + shift) * 360 / tile.sides)
        for reach, shift in zip(reaches, (0.5, 0), strict=True)
        for side in (*range(0, tile.sides, 2), *range(1, tile.sides, 2))
        for grove in GROVES
    ]
    found: list[shapely.Geometry] = []
    for share, wanted in TREES:
        if 2 * _TRUNK[-1][0] * share * tile.size < tile.wall:
            break
        shape = _tree(share * tile.size)
        for tree in (moved(shape, *place) for place in places if len(found) < wanted):
            if land.covers(tree) and shapely.distance(tree, [taken, *found]).min() >= room:
                found.append(tree)
    return found


@functools.cache
def _tree(height: float) -> shapely.Geometry:
    balls = [disc(size * height, (sign * x * height, y * height)) for x, y, size in _LEAVES for sign in (1, -1)]
    trunk = shapely.Polygon(np.array([*_TRUNK, *((-x, y) for x, y in reversed(_TRUNK))]) * height)
    return shapely.union_all([*balls, trunk]).simplify(COINCIDENT)


def _road_width(tile: "Tile") -> float:
    return max(tile.path_width, ROAD * tile.size, min(BROADER * tile.path_width, WIDEST_ROAD * tile.size))


def _road(tile: "Tile") -> shapely.Geometry:
    """The road runs along X: right across a road tile, and out from a clearing where that has an exit."""
    half, reach = _road_width(tile) / 2, tile.size / 2
    ahead, behind = (side in tile.exits or not tile.has_clearing for side in (0, tile.sides / 2))
    return shapely.box(-reach * behind, -half, reach * ahead, half) if tile.paved and (ahead or behind) else EMPTY
