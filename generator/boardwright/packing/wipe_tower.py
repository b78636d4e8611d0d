"""Where room can be kept for a wipe tower. docs/printers.md has what each slicer does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import Point, moved
from boardwright.kit import WIPE_TOWER_BRIM
from boardwright.packing.bed import SKIRT, Bed

LEAST_SIDE = 35.0
"""The least width and depth of a wipe tower's area."""
EDGE_GAP = 1.0
"""The least distance from a whole tower's brim to the edge of the bed."""
_CORNERS = ((1, 1), (-1, 1), (1, -1), (-1, -1))
"""The ways from the middle to the corners, starting at the back right, where slicers put the tower."""
_BACK = ((0, 1),)


@dataclass(frozen=True)
class _DefaultTower:
    """The tower that a slicer makes when it is told nothing, without its brim."""

    width: float
    least_depth: float
    depth_per_change: float
    corners: tuple[Point, ...]
    """The tower's front left corner, in each of the places that the slicer's printer profiles give it."""
    edge: float | None = None
    """How far inside the bed the slicer pushes the brim, if it does."""


_DEFAULT_TOWERS = {
    "prusa": _DefaultTower(60, 14, 14, ((170, 125), (170, 140), (180, 140))),
    "orca": _DefaultTower(60, 20, 6, ((165, 250), (0, 250)), edge=1),
    # The tower is either 35 mm wide, or a square with ribs that is a little wider.
    "bambu": _DefaultTower(38, 32, 10, ((165, 250), (0, 250)), edge=15),
    # A circle of 20 mm with a brim of 8, which a second nozzle moves up to 22 mm to the left.
    "cura": _DefaultTower(60, 42, 0, ((np.inf, np.inf),), edge=0),
}


@dataclass(frozen=True)
class TowerRoom:
    """An area for the tower and its brim, and the bed that is left for the parts."""

    area: shapely.Polygon
    bed: Bed
    is_default: bool = False
    """Whether the slicer puts its tower there of its own accord."""
    is_small: bool = False
    """Whether the slicer's tower has to be made smaller to fit."""


def tower_rooms(outlines: Sequence[shapely.Polygon], colours: int, bed: Bed, gap: float) -> list[TowerRoom]:
    """The places for a tower that leave room for each outline alone, the handiest first."""

    def room(area: shapely.Polygon, *others: shapely.Polygon, **kind: bool) -> list[TowerRoom]:
        rest = bed.without(shapely.union_all([area, *others]).buffer(gap, join_style="mitre"))
        return [TowerRoom(area, rest, **kind)] if rest and all(map(rest.fits, set(outlines))) else []

    def at_the_edge(size: Point, inset: float, ways: Sequence[Point], **kind: bool) -> list[TowerRoom]:
        return next(filter(None, (room(area, **kind) for area in _pushed(size, bed, inset, ways))), [])

    tower = _DEFAULT_TOWERS[bed.slicer]
    depth = max(tower.least_depth, tower.depth_per_change * (colours - 1))
    size = (tower.width + 2 * WIPE_TOWER_BRIM, max(depth + 2 * WIPE_TOWER_BRIM, LEAST_SIDE))
    rooms = []
    if usual := _default_areas(tower, size, bed):
        rooms += room(*usual, is_default=True)
        rooms += room(usual[0], is_default=True) if usual[1:] else []
    sides = (_BACK, _CORNERS) if bed.is_round else (_CORNERS,)
    # The skirt goes round the tower too.
    for inset in (SKIRT, EDGE_GAP):
        rooms += (found for ways in sides for found in at_the_edge(size, inset, ways))
    return rooms or at_the_edge((LEAST_SIDE, LEAST_SIDE), 0, _CORNERS + _BACK, is_small=True)


def _default_areas(tower: _DefaultTower, size: Point, bed: Bed) -> list[shapely.Polygon]:
    """The areas that the slicer's own tower may take, the likeliest first, as far as they are on the bed."""
    if bed.is_round:  # the defaults are places on a rectangle
        return []
    lows = np.array(tower.corners) + bed.origin - WIPE_TOWER_BRIM
    if tower.edge is None:
        areas = [shapely.box(*lows.min(axis=0), *(lows.max(axis=0) + size))]
    else:
        lows = np.clip(lows, tower.edge, np.array(bed.outline.bounds[2:]) - size - tower.edge)
        areas = [shapely.box(*low, *(low + size)) for low in lows]
    return [area for area in areas if bed.printable.covers(area)]


def _pushed(size: Point, bed: Bed, inset: float, ways: Sequence[Point]) -> Iterator[shapely.Polygon]:
    """An area of that size, as far as it goes in each of the `ways` while it keeps `inset` from the edge."""
    area, inner = shapely.box(0, 0, *size), bed.bare(inset)
    shifts = shapely.get_coordinates(inner.places(area)) if inner else np.empty((0, 2))
    for way in ways if len(shifts) else ():
        yield moved(area, *shifts[np.argmax(shifts @ way)])
