"""Where the joints go on the seams between pieces."""

import functools
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import shapely

from boardwright.geometry.shapes import COINCIDENT, centre_of
from boardwright.joints.kind import JointKind
from boardwright.joints.seam import Seam, Site
from boardwright.joints.sides import JointFeature, JointSide

TRIES_FOR_A_SEAM = 10


class Material(Protocol):
    """Where a seam has material for a joint. Places are distances from the seam's start, the best first."""

    def spread(self, seam: Seam, kind: JointKind, most: int) -> list[list[float]]:
        """The places for each of the joints that the seam deserves, up to `most` of them."""
        ...

    def places(self, seam: Seam, kind: JointKind) -> list[float]:
        """Every place at which one joint could go."""
        ...


@dataclass(frozen=True)
class JointLayout:
    sites: tuple[Site, ...]
    features: tuple[tuple[JointFeature, ...], ...]
    """The sides of those joints that each region has."""


def joint_layouts(
    regions: Sequence[shapely.Polygon], seams: Sequence[Seam], material: Material, kind: JointKind, *, turnable: bool
) -> Iterator[list[JointLayout]]:
    """Ways to join every pair of regions that share a seam, in batches of equal merit, the strongest first.

    With `turnable`, joints are also tried facing away from the origin, so that turned pieces come out alike.
    """
    orientations = [seams]
    if turnable and kind.first != kind.second:
        outwards = [_facing_outwards(seam, regions) for seam in seams]
        orientations += [outwards, [seam.flipped() for seam in outwards]]
    for most in (kind.most_on_a_seam, 1):
        attempts = (_spread_out(_Occupancy(regions, kind), oriented, material, most) for oriented in orientations)
        yield [layout for layout in attempts if layout]
    # Where pieces are small, joints at the best places can leave no room for those of the next seam.
    if layout := _squeezed_in(_Occupancy(regions, kind.cramped()), seams, material):
        yield [layout]


def _facing_outwards(seam: Seam, regions: Sequence[shapely.Polygon]) -> Seam:
    """The seam oriented away from the origin, or if it passes through the origin, anticlockwise about it."""
    x, y = np.add(centre_of(regions[seam.first]), centre_of(regions[seam.second]))
    dx, dy = seam.across
    away = round(seam.start[0] * dx + seam.start[1] * dy, 6)
    return seam if (away or round(x * dy - y * dx, 6)) >= 0 else seam.flipped()


def _spread_out(taken: "_Occupancy", seams: Sequence[Seam], material: Material, most: int) -> JointLayout | None:
    """Joints at the best places. Short seams have the least choice, so they choose first."""
    for seam in sorted(seams, key=lambda seam: seam.length):
        placed = [taken.add(seam, places) for places in material.spread(seam, taken.kind, most)]
        if not any(placed):
            taken.add(seam, material.places(seam, taken.kind))
    joined = {site.seam.pair for site in taken.sites}
    return taken.layout() if all(seam.pair in joined for seam in seams) else None


def _squeezed_in(taken: "_Occupancy", seams: Sequence[Seam], material: Material) -> JointLayout | None:
    """One joint a pair, wherever it fits. A seam with no room turns out its neighbours, which try again."""
    chance = random.Random(0)
    longest = {seam.pair: seam for seam in sorted(seams, key=lambda seam: seam.length)}
    waiting = [seam for seam in seams if longest[seam.pair] is seam]
    for _ in range(TRIES_FOR_A_SEAM * len(waiting)):
        seam = waiting.pop(0)
        if not (places := material.places(seam, taken.kind)):
            return None
        # The middles of seams are in line with each other, which wastes the least room.
        middle = min(places, key=lambda place: abs(place - seam.length / 2))
        places = [middle, *sorted(places, key=lambda _: chance.random())]
        while not taken.add(seam, places):
            if not (rivals := taken.neighbours(seam)):
                return None
            rival = rivals[int(chance.random() * len(rivals))]
            taken.remove(rival)
            waiting.append(rival.seam.flipped())
        if not waiting:
            return taken.layout()
    return None


@dataclass(frozen=True)
class _Claim:
    """The room that one side of a joint takes in its piece."""

    site: Site
    feature: JointFeature
    zone: shapely.Geometry
    trench: shapely.Geometry

    @classmethod
    def of(cls, site: Site, side: JointSide, angle: float) -> "_Claim":
        feature = JointFeature(side, *site.point, angle % 360)
        return cls(site, feature, feature.placed(side.zone), feature.placed(side.trench))

    def within(self, region: shapely.Polygon) -> bool:
        return bool(region.covers(self.zone) and (self.trench.is_empty or region.covers(self.trench)))

    def clashes(self, other: "_Claim", wall: float) -> bool:
        pairs = [(self.zone, other.zone), (self.zone, other.trench), (self.trench, other.zone)]
        if any(ours.intersects(theirs) for ours, theirs in pairs):
            return True
        # Trenches may cross or run into one. Two that only graze would leave a thin wall, or an edge in mid-air.
        return bool(
            self.trench.intersects(other.trench)
            and not shapely.dwithin(self._ridge, other._ridge, COINCIDENT)
            and shapely.dwithin(self._hollow, other._hollow, wall)
        )

    @functools.cached_property
    def _ridge(self) -> shapely.Geometry:
        """The line along the top of its pockets, seen from above."""
        end = max(pocket.end for pocket in self.feature.side.pockets)
        return self.feature.placed(shapely.LineString([(0, 0), (end, 0)]))

    @functools.cached_property
    def _hollow(self) -> shapely.Geometry:
        """Its pockets, seen from above."""
        return self.feature.placed(shapely.union_all([pocket.zone(0) for pocket in self.feature.side.pockets]))


class _Occupancy:
    """The joints placed so far, and the room that they take in each region."""

    def __init__(self, regions: Sequence[shapely.Polygon], kind: JointKind) -> None:
        self.kind = kind
        self.sites: list[Site] = []
        self._regions = [region.buffer(1e-6, join_style="mitre") for region in regions]
        self._claims: list[list[_Claim]] = [[] for _ in regions]

    def add(self, seam: Seam, places: Iterable[float]) -> bool:
        """Put a joint at the first place that has room for it, facing either way. Returns whether one had."""
        ways = (seam,) if self.kind.first == self.kind.second else (seam, seam.flipped())
        return any(self._add_at(Site(way, way.at(place))) for place in places for way in ways)

    def _add_at(self, site: Site) -> bool:
        seam, wall, claims = site.seam, self.kind.printing.wall, {}
        for region, side, angle in ((seam.first, self.kind.first, 180), (seam.second, self.kind.second, 0)):
            claims[region] = claim = _Claim.of(site, side, seam.heading + angle)
            clashes = (claim.clashes(other, wall) for other in self._claims[region])
            if not claim.within(self._regions[region]) or any(clashes):
                return False
        self.sites.append(site)
        for region, claim in claims.items():
            self._claims[region].append(claim)
        return True

    def remove(self, site: Site) -> None:
        self.sites.remove(site)
        for region in site.seam.pair:
            self._claims[region] = [claim for claim in self._claims[region] if claim.site != site]

    def neighbours(self, seam: Seam) -> list[Site]:
        """The joints in the seam's two regions."""
        return [claim.site for region in (seam.first, seam.second) for claim in self._claims[region]]

    def layout(self) -> JointLayout:
        return JointLayout(tuple(self.sites), tuple(tuple(claim.feature for claim in each) for each in self._claims))
