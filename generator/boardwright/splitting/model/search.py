"""The best way to split a model: a few layouts are routed and joined, and the one with the least wrong is kept."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from boardwright.geometry.shapes import EMPTY, corners, least_width, polygons
from boardwright.joints.seam import Seam
from boardwright.joints.sides import JointFeature
from boardwright.splitting.model.bed_fit import BedFit
from boardwright.splitting.model.joining import TWO_JOINTS, Merge, PlacedJoint, join, seam_length
from boardwright.splitting.model.layouts import SPARES, Layout
from boardwright.splitting.model.pieces import HAIR, Piece, Seams, pieces_of, seams_of
from boardwright.splitting.model.routing import LONG_FIN, Router
from boardwright.splitting.model.walls import wall_lines

MOST_TRIES = 5
ROUTED = 40
"""Layouts are tried until about this many pieces have been routed, so a large model gets fewer tries."""
SLIVER = 0.22
"""A piece is a sliver if it is narrower than this share of the bed, and has a seam down its side."""
KNIFE_EDGE = 44.0
"""A corner of fewer degrees than this is too sharp."""
# The costs of what is wrong with a split. To cross one feature costs 1.
PIECE_COST, GLUE_COST, SLIVER_COST, KNIFE_COST, WORTH_A_TRY = 2.0, 20.0, 4.0, 2.0, 0.95
FIN_COST, RUN_COST, LENGTH_COST, LONE_JOINT_COST, OTHER_JOINT_COST = 0.05, 0.02, 0.002, 0.3, 1.0


@dataclass(frozen=True)
class SplitResult:
    """A layout once it is routed and jointed."""

    pieces: tuple[Piece, ...]
    seams: Seams
    merges: tuple[Merge, ...]
    fits: bool
    """Whether every piece fits the bed, and all are joined into one."""
    faults: float
    """The cost of all that is wrong, but for the number of pieces. To cross one feature costs 1."""
    grid_pieces: float = np.inf
    """How many pieces an even grid has, if so few would need glue."""

    @property
    def glued(self) -> list[tuple[int, int]]:
        return [pair for merge in self.merges for pair in merge.glued]

    @property
    def joints(self) -> list[PlacedJoint]:
        return [joint for merge in self.merges for joint in merge.joints]

    def features(self, piece: int) -> list[JointFeature]:
        return [joint.features[piece] for joint in self.joints if piece in joint.features]

    def outlines(self) -> Iterator[shapely.Geometry]:
        """Each piece's region, with its tails and without its sockets."""
        for number, piece in enumerate(self.pieces):
            features = self.features(number)
            tails = [feature.placed(feature.side.added) for feature in features]
            # A socket's mouth is on the seam. It opens a little further, or rounding could leave a film across it.
            sockets = [feature.placed(_opened(feature.side.removed)) for feature in features]
            outline = shapely.union_all([piece.region, *tails]) - shapely.union_all([*sockets, EMPTY])
            # A seam that lies in the face of a wall must leave no film of it on the other piece.
            yield outline.simplify(1e-6).buffer(-HAIR / 2, join_style="mitre")


def _opened(socket: shapely.Polygon) -> shapely.Geometry:
    return shapely.transform(socket, lambda points: points - (HAIR, 0) * (points[:, :1] < 1e-9))


def coarse_outline(shadow: shapely.Geometry, fit: BedFit) -> shapely.Polygon:
    """The shadow with only the holes that are large enough to change how it is divided."""
    whole = max(polygons(shadow), key=lambda area: area.area)
    holes = [ring for ring in whole.interiors if ring.envelope.area > fit.area / 4]
    return shapely.Polygon(whole.exterior, holes).simplify(0.002)


def best_split(layouts: Sequence[Layout], router: Router, shadow: shapely.Geometry) -> SplitResult | None:
    """Only a seam that would otherwise be glued is worth more pieces than the even grid has."""
    grids = sorted((layout for layout in layouts if layout.is_grid), key=lambda layout: len(layout.shapes))
    even = len(grids[0].shapes) if grids else np.inf
    roomy = next((grid for grid in grids if grid.spare(router.fit)), None)
    with_dovetails = len(roomy.shapes) if roomy else np.inf
    tried: list[SplitResult] = []

    def standing(split: SplitResult) -> tuple[bool, bool, float]:
        within = [each for each in tried if len(each.pieces) <= even and each.fits]
        needless = len(split.pieces) > even and any(len(each.glued) <= len(split.glued) for each in within)
        return not split.fits, needless, PIECE_COST * len(split.pieces) + split.faults

    for least, layout in _in_turn([layout for layout in layouts if len(layout.shapes) <= with_dovetails], router):
        if best := min(tried, key=standing, default=None):
            sound = best.fits and not best.glued
            patience = 1 if sound else 2
            spent = max(len(tried) / MOST_TRIES, sum(len(each.pieces) for each in tried) / ROUTED) >= patience
            if spent and not any(layout is grid for grid in (*grids[:1], roomy)):
                continue
            length = (sum(shapely.length(layout.shapes)) - router.outline.length) / 2
            if sound and (least + LENGTH_COST * length + WORTH_A_TRY >= standing(best)[2] or len(layout.shapes) > even):
                continue
        tried.append(first := _split(layout, router, shadow))
        if first.glued or len(first.pieces) > len(layout.shapes):
            tried.append(_split(layout, replace(router, joints_first=True), shadow))
    if not (best := min(tried, key=standing, default=None)) or not best.fits:
        return None
    return replace(best, grid_pieces=even) if any(each.glued and len(each.pieces) <= even for each in tried) else best


def _in_turn(layouts: Sequence[Layout], router: Router) -> Iterator[tuple[float, Layout]]:
    """Each layout with the least that it can cost: the two most promising at each such cost, then the next two."""

    def promise(layout: Layout) -> tuple[float, ...]:
        areas, spare = shapely.area(layout.shapes), layout.spare(router.fit)
        return -min(spare, SPARES[1]), not layout.is_grid, -round(areas.min() / areas.max(), 2), -spare

    by_cost = defaultdict(list)
    for layout in sorted(layouts, key=promise):
        by_cost[PIECE_COST * len(layout.shapes) + SLIVER_COST * _slivers(layout.shapes, router)].append(layout)
    turns = [(index // 2, least, layout) for least, alike in by_cost.items() for index, layout in enumerate(alike)]
    return ((least, layout) for _, least, layout in sorted(turns, key=lambda turn: turn[:2]))


def _split(layout: Layout, router: Router, shadow: shapely.Geometry) -> SplitResult:
    surface, joinery = router.surface, router.joinery
    pieces = pieces_of(router.regions(layout), shadow, router.fit)
    seams = seams_of(pieces)
    rank = {(i, j): _rank(layout, pieces[i].cell, pieces[j].cell) for i, j in seams}
    merges = join(pieces, seams, rank, surface, joinery, router.fit)

    stretches = [stretch for seam in seams.values() for stretch in seam]
    damage = [surface.damage(np.array([each.start, each.at(each.length)])) for each in stretches]
    crossed = len({feature for features, _ in damage for feature in features})
    joints = [joint for merge in merges for joint in merge.joints]
    pairs = [joint.site.seam.pair for joint in joints]
    long_seams = [pair for pair in seams if seam_length(seams[pair]) > TWO_JOINTS]
    faults = (
        crossed
        + GLUE_COST * sum(len(merge.glued) for merge in merges)
        + SLIVER_COST * _slivers([piece.shape for piece in pieces], router)
        + KNIFE_COST * sum(_knife_edges(piece.shape, shadow) for piece in pieces)
        + sum(_fins(stretch, router) for stretch in stretches)
        + FIN_COST * sum(length for _, length in damage)
        + sum(RUN_COST + LENGTH_COST * stretch.length for stretch in stretches)
        + LONE_JOINT_COST * sum(pairs.count(frozenset(pair)) == 1 for pair in long_seams)
        + OTHER_JOINT_COST * joinery.stated * len({joint.site.seam.pair for joint in joints if joint.kind.pressed_down})
    )
    fits = len(merges) == len(pieces) - 1 and all(router.fit.holds(piece.shape) for piece in pieces)
    return SplitResult(tuple(pieces), seams, tuple(merges), fits, float(faults))


def _rank(layout: Layout, first: int, second: int) -> int:
    """Each strip is joined before the strips are: the cuts at another angle than the first come before the rest."""
    between = [number for number, sign in layout.cells[first] if (number, -sign) in layout.cells[second]]
    number = min(between, default=0)
    is_long = layout.cuts[number].angle == layout.cuts[0].angle and layout.cuts[0].hub is None
    return (1 + number) * is_long


def _slivers(shapes: Sequence[shapely.Polygon], router: Router) -> int:
    count = 0
    for shape in shapes:
        if (width := least_width(shape)) < SLIVER * min(router.fit.size):
            cut = shape.exterior - router.outline.boundary.buffer(10 * HAIR)
            count += shape.length < 6 * width or cut.length > 3 * width
    return count


def _fins(stretch: Seam, router: Router) -> float:
    """How many long fins a stretch leaves. The map cannot tell one from a seam in a wall's face, but the mesh can."""
    path = np.array([stretch.start, stretch.at(stretch.length)])
    if not (fins := router.surface.fin_length(path, router.joinery.dovetails[0].printing.nozzle) // LONG_FIN):
        return 0
    walls = wall_lines(router.mesh, stretch.heading, LONG_FIN)
    return 0 if (np.abs(walls - path[0] @ stretch.across) < HAIR / 2).any() else fins


def _knife_edges(shape: shapely.Polygon, shadow: shapely.Geometry) -> int:
    """How many sharp corners a piece has that are not the model's own."""
    points = corners(shapely.orient_polygons(shape.simplify(0.2))) @ (1, 1j)
    angles = np.degrees(np.angle((np.roll(points, 1) - points) / (np.roll(points, -1) - points))) % 360
    own = shapely.get_coordinates(shadow) @ (1, 1j)
    return sum(np.abs(own - point).min() > HAIR for point in points[angles < KNIFE_EDGE])
