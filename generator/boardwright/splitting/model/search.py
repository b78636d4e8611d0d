"""The best way to split a model: a few layouts are routed and joined, and the one with the least wrong is kept."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import EMPTY, polygons
from boardwright.joints.sides import JointFeature
from boardwright.splitting.model.bed_fit import BedFit
from boardwright.splitting.model.joining import Fitted, Merge, join
from boardwright.splitting.model.layouts import SPARES, Layout
from boardwright.splitting.model.pieces import HAIR, Piece, Seams, pieces_of, seams_of
from boardwright.splitting.model.routing import Router

MOST_TRIES = 6
ROUTED_PIECES = 60
"""Layouts are tried until about this many pieces have been routed, so a large model gets fewer tries."""
SLIVER = 16.0
"""A piece that is narrower than this is a sliver, unless the whole model is as narrow."""
FIN = 20.0
"""Where a millimetre of seam costs this much, it leaves a thin wall or crosses an edge."""
# What is wrong with a split, in features crossed.
PIECE_COST, EXTRA_PIECE_COST, GLUE_COST, SLIVER_COST, MISFIT_COST = 3.0, 12.0, 20.0, 6.0, 1e6
FIN_COST, RUN_COST, LONE_JOINT_COST, OTHER_JOINT_COST = 0.05, 0.02, 0.3, 1.0


@dataclass(frozen=True)
class ModelSplit:
    pieces: tuple[Piece, ...]
    seams: Seams
    merges: tuple[Merge, ...]
    crossed: int
    """How many pockets, holes and raised shapes the seams pass through."""
    faults: float
    """All that is wrong with it but the number of pieces, in features crossed."""

    @property
    def glued(self) -> list[tuple[int, int]]:
        return [pair for merge in self.merges for pair in merge.glued]

    @property
    def joints(self) -> list[Fitted]:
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
            yield (shapely.union_all([piece.region, *tails]) - shapely.union_all([*sockets, EMPTY])).simplify(1e-6)


def _opened(socket: shapely.Polygon) -> shapely.Geometry:
    return shapely.transform(socket, lambda points: points - (HAIR, 0) * (points[:, :1] < 1e-9))


def grain_of(mesh: Mesh) -> float:
    """The heading, under 90°, that most of the model's walls run along or across; 0 if there is no such heading."""
    corners = mesh.triangles.astype(float)
    x, y, _ = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).T
    headings, areas = np.degrees(np.arctan2(y, x)) % 90, np.hypot(x, y)
    bins = np.rint(headings * 10).astype(int) % 900
    totals = np.bincount(bins, areas, 900)
    if (best := int(totals.argmax())) == 0 or totals[best] < max(0.1 * totals.sum(), 1.5 * totals[0]):
        return 0.0
    return round(float(np.average(headings[bins == best], weights=areas[bins == best])), 4)


def coarse_outline(shadow: shapely.Geometry, fit: BedFit) -> shapely.Polygon:
    """The shadow with only the holes that are large enough to change how it is divided."""
    whole = max(polygons(shadow), key=lambda area: area.area)
    holes = [ring for ring in whole.interiors if ring.envelope.area > fit.area / 4]
    return shapely.Polygon(whole.exterior, holes).simplify(0.002)


def best_split(layouts: Sequence[Layout], router: Router, shadow: shapely.Geometry) -> ModelSplit | None:
    """Only a seam that would otherwise be glued is worth more pieces than the even grid has."""
    spares = [layout.spare(router.fit) for layout in layouts]
    grids = [(len(layout.shapes), spare) for layout, spare in zip(layouts, spares, strict=True) if layout.is_grid]
    even = min((count for count, _ in grids), default=np.inf)
    with_tabs = min((count for count, spare in grids if spare), default=np.inf)

    def pieces_cost(count: int) -> float:
        return float(PIECE_COST * count + EXTRA_PIECE_COST * max(0, count - even) ** 0.5)

    def total(split: ModelSplit) -> tuple[bool, float]:
        return len(split.pieces) > even and not any(
            each.glued for each in tried if len(each.pieces) <= even
        ), pieces_cost(len(split.pieces)) + split.faults

    tried: list[ModelSplit] = []
    for layout in _in_turn([pair for pair in zip(layouts, spares, strict=True) if len(pair[0].shapes) <= with_tabs]):
        count = len(layout.shapes)
        if best := min(tried, key=total, default=None):
            spent = len(tried) >= MOST_TRIES or sum(len(each.pieces) for each in tried) >= ROUTED_PIECES
            sound = not best.glued and best.faults < MISFIT_COST
            if (spent and sound) or len(tried) >= 2 * MOST_TRIES:
                break
            if pieces_cost(count) + 0.25 * count >= total(best)[1] or (count > even and sound):
                continue
        tried.append(_split(layout, router, shadow))
        if tried[-1].glued:
            tried.append(_split(layout, replace(router, insists=True), shadow))
    return min((split for split in tried if split.faults < MISFIT_COST), key=total, default=None)


def _in_turn(layouts: Sequence[tuple[Layout, float]]) -> Iterator[Layout]:
    """The two most promising of each number of pieces, the fewest first, and then the next two of each."""

    def promise(layout: Layout, spare: float) -> tuple[float, ...]:
        areas = shapely.area(layout.shapes)
        return -min(spare, SPARES[1]), not layout.is_grid, -round(areas.min() / areas.max(), 2), -spare

    ranked = sorted(layouts, key=lambda pair: (len(pair[0].shapes), promise(*pair)))
    by_count = itertools.groupby((layout for layout, _ in ranked), key=lambda layout: len(layout.shapes))
    turns = [(index // 2, layout) for _, alike in by_count for index, layout in enumerate(alike)]
    return (layout for _, layout in sorted(turns, key=lambda turn: turn[0]))


def _split(layout: Layout, router: Router, shadow: shapely.Geometry) -> ModelSplit:
    surface, joinery = router.surface, router.joinery
    pieces = pieces_of(router.regions(layout), shadow, router.fit)
    seams = seams_of(pieces)
    rank = {(i, j): _rank(layout, pieces[i].cell, pieces[j].cell) for i, j in seams}
    merges = join(pieces, seams, rank, surface, joinery, router.fit)

    stretches = [stretch for seam in seams.values() for stretch in seam]
    step = surface.heights.cell
    points = [each.start + np.arange(-step, each.length + 2 * step, step)[:, None] * each.along for each in stretches]
    cells = surface.heights.index(np.concatenate([np.zeros((0, 2)), *points]))
    crossed = int(np.count_nonzero(np.unique(surface.features.take(cells))))
    joints = [joint for merge in merges for joint in merge.joints]
    pairs = [joint.site.seam.pair for joint in joints]
    narrowest = min(SLIVER, _width(router.outline) / 2)
    faults = (
        crossed
        + GLUE_COST * sum(len(merge.glued) for merge in merges)
        + SLIVER_COST * sum(_width(piece.shape) < narrowest for piece in pieces)
        + MISFIT_COST * (len(merges) != len(pieces) - 1 or not all(router.fit.holds(piece.shape) for piece in pieces))
        + FIN_COST * step * np.count_nonzero(surface.cost.take(cells) > FIN)
        + RUN_COST * len(stretches)
        + LONE_JOINT_COST * sum(pairs.count(pair) == 1 for pair in pairs)
        + OTHER_JOINT_COST * joinery.stated * len({joint.site.seam.pair for joint in joints if joint.kind.pressed_down})
    )
    return ModelSplit(tuple(pieces), seams, tuple(merges), crossed, float(faults))


def _rank(layout: Layout, first: int, second: int) -> int:
    """Each strip is joined before the strips are: the cuts at another angle than the first come before the rest."""
    between = [number for number, sign in layout.cells[first] if (number, -sign) in layout.cells[second]]
    number = min(between, default=0)
    is_long = layout.cuts[number].angle == layout.cuts[0].angle and layout.cuts[0].hub is None
    return int(is_long)


def _width(shape: shapely.Geometry) -> float:
    corners = shapely.get_coordinates(shapely.oriented_envelope(shape))
    return float(np.hypot(*np.diff(corners, axis=0).T).min())
