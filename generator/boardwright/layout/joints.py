"""Where the joints go on a cut's seams."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.layout.cuts import Cells, Cut, Seam
from boardwright.layout.joinery import Joinery
from boardwright.layout.shapes import Point, centre_of
from boardwright.layout.slab import Fitting

SEARCH_STEP = 0.5


@dataclass(frozen=True)
class Site:
    """One joint, on a seam that is oriented as the joint is."""

    seam: Seam
    point: Point


@dataclass(frozen=True)
class Jointing:
    sites: tuple[Site, ...]
    fittings: tuple[tuple[Fitting, ...], ...]
    """For each region of the cut."""


def jointings(cut: Cut, cells: Cells, joinery: Joinery) -> Iterator[list[Jointing]]:
    """Ways to join every seam, in batches of equal merit, the strongest first."""
    orientations = [cut.seams]
    if joinery.first != joinery.second and cut.marked:
        outwards = tuple(_outwards(seam, cut) for seam in cut.seams)
        orientations += [outwards, tuple(seam.flipped() for seam in outwards)]
    # Where pieces are small, joints at the best places can leave no room for those of the next seam.
    for most, on_ribs in ((joinery.most_on_a_seam, True), (1, True), (1, False)):
        attempts = (_place(cut, seams, cells, joinery, most, on_ribs) for seams in orientations)
        yield [jointing for jointing in attempts if jointing]


def _outwards(seam: Seam, cut: Cut) -> Seam:
    """The seam oriented away from the board's centre, or else round it, so that turned pieces are alike."""
    x, y = np.add(centre_of(cut.regions[seam.first]), centre_of(cut.regions[seam.second]))
    dx, dy = seam.across
    away = round(seam.start[0] * dx + seam.start[1] * dy, 6)
    return seam if (away or round(x * dy - y * dx, 6)) >= 0 else seam.flipped()


def _place(
    cut: Cut, seams: tuple[Seam, ...], cells: Cells, joinery: Joinery, most: int, on_ribs: bool
) -> Jointing | None:
    rooms = [_Room(region) for region in cut.regions]
    sites = []

    def claim(seam: Seam, distance: float) -> bool:
        point = seam.at(distance)
        heading = round(math.degrees(math.atan2(seam.across[1], seam.across[0])))
        first = Fitting(joinery.first, *point, (heading + 180) % 360)
        second = Fitting(joinery.second, *point, heading % 360)
        if not (rooms[seam.first].takes(first) and rooms[seam.second].takes(second)):
            return False
        rooms[seam.first].add(first)
        rooms[seam.second].add(second)
        sites.append(Site(seam, point))
        return True

    for seam in sorted(seams, key=lambda seam: seam.cells):
        wanted = _ribs(seam.cells, most) if on_ribs else []
        ways = (seam,) if joinery.first == joinery.second else (seam, seam.flipped())
        placed = [rib for rib in wanted if any(claim(way, rib * cells.pitch) for way in ways)]
        if not placed and not any(claim(way, d) for d in _anywhere(seam, cells, on_ribs) for way in ways):
            return None
    return Jointing(tuple(sites), tuple(tuple(room.fittings) for room in rooms))


def _ribs(cells: int, most: int) -> list[int]:
    """Lines between cells, about one for every two cells, spread evenly and alike from either end."""
    count = min((cells + 1) // 2, cells - 1, most)
    if count <= 1:
        return [cells // 2] * count
    count -= cells % 2 and count % 2  # an odd number of cells has no middle line
    near = [round(1 + index * (cells - 2) / (count - 1)) for index in range((count + 1) // 2)]
    return sorted({*near, *(cells - rib for rib in near)})


def _anywhere(seam: Seam, cells: Cells, on_ribs: bool) -> list[float]:
    """Every place on the seam, from the nearest to a rib, which keeps the board thinnest, or from its middle."""
    length = seam.cells * cells.pitch
    steps = math.ceil(cells.pitch / SEARCH_STEP / 2) * 2
    places = np.linspace(0, length, seam.cells * steps + 1).tolist()
    off_rib = [round(abs(math.remainder(place, cells.pitch)), 6) if on_ribs else 0 for place in places]
    return [place for _, _, place in sorted(zip(off_rib, (abs(p - length / 2) for p in places), places, strict=True))]


class _Room:
    """A piece, and the space in it that joints have taken."""

    def __init__(self, region: shapely.Polygon) -> None:
        self.region = region.buffer(1e-6, join_style="mitre")
        self.fittings: list[Fitting] = []
        self._zones: list[shapely.Geometry] = []
        self._trenches: list[shapely.Geometry] = []

    def takes(self, fitting: Fitting) -> bool:
        zone = fitting.placed(fitting.half.zone)
        if not self.region.covers(zone) or any(zone.intersects(other) for other in self._zones + self._trenches):
            return False
        if fitting.half.trench.is_empty:
            return True
        trench = fitting.placed(fitting.half.trench)
        return self.region.covers(trench) and not any(trench.intersects(other) for other in self._zones)

    def add(self, fitting: Fitting) -> None:
        self.fittings.append(fitting)
        self._zones.append(fitting.placed(fitting.half.zone))
        if not fitting.half.trench.is_empty:
            self._trenches.append(fitting.placed(fitting.half.trench))
