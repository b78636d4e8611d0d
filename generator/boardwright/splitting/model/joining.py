"""The joints of a split model, and an order in which its pieces can be put together.

Seams are upright, so any piece can be pressed down into place. Only a bolt has to slide, and so bolts are used only
between groups of pieces that can slide together along all of them.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import Point, moved
from boardwright.joints.kind import JointKind
from boardwright.joints.seam import Seam, Site
from boardwright.joints.sides import JointFeature
from boardwright.splitting.model.bed_fit import BedFit
from boardwright.splitting.model.joint_sites import LEVEL, RAISED, SPOILING, UNEVEN, Joinery, graded_sites
from boardwright.splitting.model.pieces import HAIR, Piece, Seams
from boardwright.splitting.model.surface_map import SurfaceMap
from boardwright.splitting.plan import Group

SPACING, SCREW_SPACING = 44.0, 75.0
"""The length of seam for each joint."""
TWO_JOINTS = 40.0
"""A seam this long gets two, so that it cannot hinge."""
LEAST_SPACING = 12.0
BARE_SEAM = 15.0
"""Pieces that meet for less than this need no joint between them, if others hold them."""
HIDDEN_MERIT = 0.3
"""Joints that do not show are preferred even if they hold this much less of a seam."""
SLIDES = (0.5, 2, 8, 16, 32, 64)
"""The distances from its place at which a sliding group must be clear of the other."""
# What makes a site worse, as a share of the distance between joints.
SIZE_COST, FLIP_COST, GRADE_COSTS = 0.12, 0.03, np.array([0, 0.6, 0.7, 1.3, 1.7, 2.5])

Pair = tuple[int, int]


@dataclass(frozen=True)
class PlacedJoint:
    """One joint in its place."""

    kind: JointKind
    site: Site
    grade: int = LEVEL

    @functools.cached_property
    def features(self) -> dict[int, JointFeature]:
        """The joint's side in each of its two pieces."""
        seam = self.site.seam
        return {
            seam.first: JointFeature(self.kind.first, *self.site.point, (seam.heading + 180) % 360),
            seam.second: JointFeature(self.kind.second, *self.site.point, seam.heading % 360),
        }

    @functools.cached_property
    def zones(self) -> dict[int, shapely.Geometry]:
        return {piece: feature.placed(feature.side.zone) for piece, feature in self.features.items()}

    @functools.cached_property
    def tail(self) -> shapely.Geometry:
        return self.features[self.site.seam.first].placed(self.kind.first.added)


@dataclass(frozen=True)
class Merge:
    """Two groups are put together: `moving` slides along `slide`, or with none is pressed down."""

    fixed: Group
    moving: Group
    joints: tuple[PlacedJoint, ...]
    glued: tuple[Pair, ...]
    """The seams that have no room for a joint."""
    slide: Point | None


def join(
    pieces: Sequence[Piece], seams: Seams, rank: dict[Pair, int], surface: SurfaceMap, joinery: Joinery, fit: BedFit
) -> list[Merge]:
    """The merges in order. Seams are closed in the order of their `rank`."""
    order = sorted(seams, key=lambda pair: (seam_length(seams[pair]) < BARE_SEAM, rank[pair], pair))
    joiner = functools.partial(_Joiner, pieces, seams, surface, joinery, fit)
    reserved: list[PlacedJoint] = []
    tries = [joiner(reserved).merges(order)]
    # A long tail may take the room on the bed that a later seam needs, so then that seam's room is reserved.
    while more := joiner(reserved).smallest_dovetails([pair for merge in tries[-1] for pair in merge.glued]):
        reserved = [*reserved, *more]
        tries.append(joiner(reserved).merges(order))
    return min(tries, key=lambda merges: sum(len(merge.glued) for merge in merges))


def seam_length(stretches: Sequence[Seam]) -> float:
    return sum(stretch.length for stretch in stretches)


@dataclass
class _Sites:
    """The places on a seam where the material takes one size of joint."""

    kind: JointKind
    ways: list[Seam]
    points: np.ndarray
    costs: np.ndarray
    grades: np.ndarray


class _Joiner:
    """Chooses the joints, seam by seam, remembering the room that earlier ones took."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        seams: Seams,
        surface: SurfaceMap,
        joinery: Joinery,
        fit: BedFit,
        reserved: Sequence[PlacedJoint],
    ) -> None:
        """The bed keeps room for the tails of the `reserved` joints."""
        self._pieces, self._seams, self._surface, self._joinery, self._fit = pieces, seams, surface, joinery, fit
        self._regions = [piece.region.buffer(HAIR, quad_segs=1) for piece in pieces]
        shapely.prepare(self._regions)
        self._hulls = [piece.shape.convex_hull for piece in pieces]
        self._reserved = reserved
        self._placed: list[PlacedJoint] = []

    def merges(self, order: Sequence[Pair]) -> list[Merge]:
        groups: list[Group] = [(number,) for number in range(len(self._pieces))]
        merges = []
        for pair in order:
            fixed, moving = sorted(groups[piece] for piece in pair)
            if fixed != moving:
                between = [(i, j) for i, j in self._seams if {groups[i], groups[j]} == {fixed, moving}]
                merges.append(self._merge(fixed, moving, between))
                for piece in (together := tuple(sorted(fixed + moving))):
                    groups[piece] = together
        return merges

    def smallest_dovetails(self, pairs: Sequence[Pair]) -> list[PlacedJoint]:
        """The smallest dovetails, on those of the seams that have no room reserved yet."""
        served = {joint.site.seam.pair for joint in self._reserved}
        return self._on_each([pair for pair in pairs if frozenset(pair) not in served], [self._joinery.dovetails[-1:]])

    def _merge(self, fixed: Group, moving: Group, pairs: Sequence[Pair]) -> Merge:
        pairs = sorted(pairs, key=lambda pair: seam_length(self._seams[pair]))
        needy = [pair for pair in pairs if seam_length(self._seams[pair]) >= BARE_SEAM] or pairs[-1:]

        def option(joints: Sequence[PlacedJoint], slide: Point | None) -> Merge:
            joined = {joint.site.seam.pair for joint in joints}
            glued = [
                pair
                for pair in needy
                if frozenset(pair) not in joined and not (joints and seam_length(self._seams[pair]) < BARE_SEAM)
            ]
            return Merge(fixed, moving, tuple(joints), tuple(glued), slide)

        def merit(merge: Merge) -> tuple[float, ...]:
            hidden = sum(not joint.kind.pressed_down for joint in merge.joints)
            return (
                -len(merge.glued),
                hidden * self._joinery.stated,
                self._held(merge.joints, needy) + HIDDEN_MERIT * bool(hidden),
            )

        options = []
        hidden, dovetails = self._joinery.hidden, self._joinery.dovetails
        if hidden and self._surface.heights.base.max() >= hidden.roof - 1e-3:
            if hidden.face_down:
                # A screw goes in afterwards, so it can share a step with dovetails.
                joints = self._on_each(pairs, [[hidden], dovetails])
                slides = (
                    self._slides(fixed, moving, pairs) if all(joint.kind is hidden for joint in joints) else iter(())
                )
                options.append(option(joints, next(slides, None)))
            else:
                options += [
                    option(self._on_each(pairs, [[hidden]], slide), slide)
                    for slide in self._slides(fixed, moving, pairs)
                ]
        if not any(not merge.glued and self._held(merge.joints, needy) == 1 for merge in options):
            options.insert(0, option(self._on_each(pairs, [dovetails]), None))
        best = max(options, key=merit)
        self._placed += best.joints
        return best

    def _held(self, joints: Sequence[PlacedJoint], pairs: Sequence[Pair]) -> float:
        """The share of the best places for joints that have one near. One in a feature counts for half."""
        near = []
        for pair in pairs:
            direction, targets, spacing = self._targets(pair, SPACING)
            own = [joint for joint in joints if joint.site.seam.pair == set(pair)]
            for target in targets:
                grades = [joint.grade for joint in own if abs(joint.site.point @ direction - target) < 0.6 * spacing]
                near.append(max((1 if grade in (LEVEL, UNEVEN) else 0.5 for grade in grades), default=0))
        return sum(near) / len(near)

    def _slides(self, fixed: Group, moving: Group, pairs: Sequence[Pair]) -> Iterator[Point]:
        """The directions square to a long part of the seam in which `moving` can come in without meeting `fixed`."""
        lengths: Counter[Point] = Counter()
        for stretch in (stretch for pair in pairs for stretch in self._seams[pair]):
            x, y = (stretch if stretch.first in moving else stretch.flipped()).across
            lengths[round(x, 7) + 0.0, round(y, 7) + 0.0] += round(stretch.length)
        resting, brought = (
            shapely.union_all([self._pieces[piece].shape for piece in group]) for group in (fixed, moving)
        )
        for (x, y), _ in lengths.most_common(3):
            if (np.array(list(lengths)) @ (x, y)).min() > -1e-6 and all(
                (moved(brought, -x * distance, -y * distance) & resting).area < 1e-3 for distance in SLIDES
            ):
                yield x, y

    def _on_each(
        self, pairs: Sequence[Pair], choices: Sequence[Sequence[JointKind]], axis: Point | None = None
    ) -> list[PlacedJoint]:
        """Joints on each seam, of the first of `choices` that it has room for. A choice is one kind, in its sizes."""
        joints: list[PlacedJoint] = []
        for pair in pairs:
            joints += next(filter(None, (self._on_seam(pair, sizes, axis, joints) for sizes in choices)), [])
        return joints

    def _targets(self, pair: Pair, spacing: float) -> tuple[np.ndarray, np.ndarray, float]:
        """The seam's general direction, the best places for joints along that, and the distance between them."""
        ends = np.array([stretch.at(end) for stretch in self._seams[pair] for end in (0, stretch.length)])
        gaps = (ends[:, None] - ends).reshape(-1, 2)
        longest = gaps[np.hypot(*gaps.T).argmax()]
        span = float(np.hypot(*longest))
        count = max(1 + (span >= TWO_JOINTS), round(span / spacing))
        # Joints far apart keep a seam flat, so the outer ones lie a little nearer its ends.
        shares = (np.arange(count) + 0.4) / (count - 0.2)
        return longest / span, (ends @ longest / span).min() + span * shares, span / count

    def _on_seam(
        self, pair: Pair, sizes: Sequence[JointKind], axis: Point | None, others: Sequence[PlacedJoint]
    ) -> list[PlacedJoint]:
        """For each of the best places, the joint that is nearest, largest and on the soundest material."""
        direction, targets, spacing = self._targets(pair, SCREW_SPACING if sizes[0].face_down else SPACING)
        stretches = [each for each in self._seams[pair] if axis is None or abs(np.dot(each.across, axis)) > 1 - 1e-6]
        sizes = [kind for kind in sizes[:-1] if 2 * kind.second.zone.bounds[3] <= 0.6 * spacing] + [sizes[-1]]
        sites_for = functools.cache(lambda kind: self._sites(stretches, kind))
        placed: list[PlacedJoint] = []
        for target in targets:
            least, best = np.inf, None
            for size, kind in enumerate(sizes):
                if SIZE_COST * size >= least:
                    break
                sites = sites_for(kind)
                totals = SIZE_COST * size + sites.costs + np.abs(sites.points @ direction - target) / spacing
                for index in np.argsort(totals.round(6), kind="stable").tolist():
                    if totals[index] >= least:
                        break
                    if joint := self._tried(sites, index, [*self._placed, *others, *placed], placed, spacing):
                        least, best = totals[index], joint
            placed += [best] if best else []
        # Sites that do harm are only for a seam that would lack joints without them.
        sound, on_bed = ([joint for joint in placed if joint.grade < worst] for worst in (SPOILING, RAISED))
        return sound if len(sound) > 1 else on_bed or placed

    def _sites(self, stretches: Sequence[Seam], kind: JointKind) -> _Sites:
        sites = _Sites(kind, [], np.zeros((0, 2)), np.zeros(0), np.zeros(0, int))
        for stretch, flip in itertools.product(stretches, range(1 + (kind.first != kind.second))):
            way = stretch.flipped() if flip else stretch
            points, grades = graded_sites(way, kind, self._surface)
            samples = points[[len(points) // 2, 0, -1]].tolist() if len(points) else []
            if any(self._still_fits(PlacedJoint(kind, Site(way, (x, y))), self._placed) for x, y in samples):
                sites.ways += [way] * len(points)
                sites.points = np.concatenate([sites.points, points])
                sites.costs = np.append(sites.costs, GRADE_COSTS[grades] + FLIP_COST * flip)
                sites.grades = np.append(sites.grades, grades)
        return sites

    def _tried(
        self, sites: _Sites, index: int, taken: Sequence[PlacedJoint], on_seam: Sequence[PlacedJoint], spacing: float
    ) -> PlacedJoint | None:
        """The joint at a site, if it can go there. A site that cannot is not tried again."""
        x, y = sites.points[index].round(9).tolist()
        if sites.costs[index] == np.inf:
            return None
        apart = max(LEAST_SPACING, 0.4 * spacing)
        if all(math.dist((x, y), other.site.point) >= apart for other in on_seam):
            joint = PlacedJoint(sites.kind, Site(sites.ways[index], (x, y)), sites.grades[index])
            if self._has_room(joint, taken) and self._still_fits(joint, taken):
                return joint
        sites.costs[index] = np.inf
        return None

    def _has_room(self, joint: PlacedJoint, taken: Sequence[PlacedJoint]) -> bool:
        return all(
            self._regions[piece].covers(zone)
            and not shapely.intersects(zone, [other.zones[piece] for other in taken if piece in other.zones]).any()
            for piece, zone in joint.zones.items()
        )

    def _still_fits(self, joint: PlacedJoint, taken: Sequence[PlacedJoint]) -> bool:
        piece = joint.site.seam.first
        tails = [each.tail for each in (joint, *taken, *self._reserved) if each.site.seam.first == piece]
        return not joint.kind.overhang or self._fit.holds(shapely.GeometryCollection([self._hulls[piece], *tails]))
