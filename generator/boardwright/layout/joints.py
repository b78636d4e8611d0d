"""Where the joints go on a cut's seams."""

import dataclasses
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.layout.cuts import Cells, Cut, Seam
from boardwright.layout.joinery import Joinery
from boardwright.layout.shapes import Point, centre_of
from boardwright.layout.slab import Fitting

SEARCH_STEP = 1.0
TRIES_FOR_A_SEAM = 10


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
    for most in (joinery.most_on_a_seam, 1):
        attempts = (_Placer(cut, cells, joinery).on_ribs(seams, most) for seams in orientations)
        yield [jointing for jointing in attempts if jointing]
    # Where pieces are small, joints at the best places can leave no room for those of the next seam.
    cramped = dataclasses.replace(joinery, first=joinery.cramped_first or joinery.first)
    if squeezed := _Placer(cut, cells, cramped).squeezed(cut.seams):
        yield [squeezed]


def _outwards(seam: Seam, cut: Cut) -> Seam:
    """The seam oriented away from the board's centre, or else round it, so that turned pieces are alike."""
    x, y = np.add(centre_of(cut.regions[seam.first]), centre_of(cut.regions[seam.second]))
    dx, dy = seam.across
    away = round(seam.start[0] * dx + seam.start[1] * dy, 6)
    return seam if (away or round(x * dy - y * dx, 6)) >= 0 else seam.flipped()


class _Placer:
    """The joints placed so far, and the room that they take in each piece."""

    def __init__(self, cut: Cut, cells: Cells, joinery: Joinery) -> None:
        self.cells = cells
        self.joinery = joinery
        self.regions = [region.buffer(1e-6, join_style="mitre") for region in cut.regions]
        self.sites: list[Site] = []
        self.claims: list[list[_Claim]] = [[] for _ in cut.regions]

    def on_ribs(self, seams: tuple[Seam, ...], most: int) -> Jointing | None:
        for seam in sorted(seams, key=lambda seam: seam.cells):
            ribs = np.arange(1, seam.cells)
            nearest_first = (ribs[np.argsort(abs(ribs - rib), kind="stable")] for rib in _ribs(seam.cells, most))
            placed = [self._take_one(seam, (order * self.cells.pitch).tolist()) for order in nearest_first]
            if not any(placed) and not self._take_one(seam, _anywhere(seam, self.cells)):
                return None
        return self._jointing()

    def squeezed(self, seams: tuple[Seam, ...]) -> Jointing | None:
        """One joint a seam, wherever it fits. A seam with no room turns out its neighbours, which try again."""
        chance = random.Random(0)
        waiting = list(seams)
        for _ in range(TRIES_FOR_A_SEAM * len(seams)):
            seam = waiting.pop(0)
            # The middles of seams are in line with each other, which wastes the least room.
            middle = seam.cells * self.cells.pitch / 2
            places = [middle, *sorted(_anywhere(seam, self.cells), key=lambda _: chance.random())]
            while not self._take_one(seam, places):
                rivals = [claim.site for piece in (seam.first, seam.second) for claim in self.claims[piece]]
                if not rivals:
                    return None
                rival = rivals[int(chance.random() * len(rivals))]
                self._release(rival)
                waiting.append(rival.seam.flipped())
            if not waiting:
                return self._jointing()
        return None

    def _take_one(self, seam: Seam, places: list[float]) -> bool:
        ways = (seam,) if self.joinery.first == self.joinery.second else (seam, seam.flipped())
        return any(self._take(Site(way, way.at(place))) for place in places for way in ways)

    def _take(self, site: Site) -> bool:
        seam = site.seam
        heading = round(math.degrees(math.atan2(seam.across[1], seam.across[0])))
        claims = {}
        for piece, half, turn in ((seam.first, self.joinery.first, 180), (seam.second, self.joinery.second, 0)):
            fitting = Fitting(half, *site.point, (heading + turn) % 360)
            claims[piece] = claim = _Claim(site, fitting, fitting.placed(half.zone), fitting.placed(half.trench))
            if not claim.within(self.regions[piece]) or any(map(claim.clashes, self.claims[piece])):
                return False
        self.sites.append(site)
        for piece, claim in claims.items():
            self.claims[piece].append(claim)
        return True

    def _release(self, site: Site) -> None:
        self.sites.remove(site)
        for piece in (site.seam.first, site.seam.second):
            self.claims[piece] = [claim for claim in self.claims[piece] if claim.site != site]

    def _jointing(self) -> Jointing:
        return Jointing(tuple(self.sites), tuple(tuple(claim.fitting for claim in claims) for claims in self.claims))


@dataclass(frozen=True)
class _Claim:
    site: Site
    fitting: Fitting
    zone: shapely.Geometry
    trench: shapely.Geometry

    def within(self, region: shapely.Polygon) -> bool:
        return bool(region.covers(self.zone) and (self.trench.is_empty or region.covers(self.trench)))

    def clashes(self, other: "_Claim") -> bool:
        pairs = [(self.zone, other.zone), (self.zone, other.trench), (self.trench, other.zone)]
        # Trenches may cross or run into one, but two that overlapped side by side would leave an edge in mid-air.
        way = self.site.seam.along
        parallel = (self.fitting.turn - other.fitting.turn) % 180 == 0
        if parallel and abs(np.dot(np.subtract(self.site.point, other.site.point), way)) > 1e-6:
            pairs.append((self.trench, other.trench))
        return any(ours.intersects(theirs) for ours, theirs in pairs)


def _ribs(cells: int, most: int) -> list[int]:
    """Lines between cells, about one for every two cells, spread evenly and alike from either end."""
    count = min((cells + 1) // 2, cells - 1, most)
    if count <= 1:
        return [cells // 2] * count
    count -= cells % 2 and count % 2  # an odd number of cells has no middle line
    near = [round(1 + index * (cells - 2) / (count - 1)) for index in range((count + 1) // 2)]
    return sorted({*near, *(cells - rib for rib in near)})


def _anywhere(seam: Seam, cells: Cells) -> list[float]:
    """Every place on the seam, the nearest to a rib first, since that keeps the board thinnest."""
    length = seam.cells * cells.pitch
    steps = math.ceil(cells.pitch / SEARCH_STEP / 2) * 2
    places = np.linspace(0, length, seam.cells * steps + 1).tolist()
    off_rib = [round(abs(math.remainder(place, cells.pitch)), 6) for place in places]
    return [place for _, _, place in sorted(zip(off_rib, (abs(p - length / 2) for p in places), places, strict=True))]
