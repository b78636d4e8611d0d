"""What a seam would meet on a model: its pockets, holes and lettering, and what each millimetre of seam costs."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardwright.splitting.model.height_map import ON_BED, HeightMap, Heights, Points
from boardwright.splitting.model.rasters import closing, components, convolved, distances

CREASE = 0.15
"""The least step or fold between neighbouring cells that is an edge."""
STEEP = 2.5
"""A sharper fold than this, as a change of slope, is a drop. A ridge between two slopes of 45° has 2."""
MOST_LEVELS = 5
"""How many heights of each face are searched for features."""
LEAST_LEVEL = 0.01
"""The share of a face that must lie at one height for that to be searched."""
GROOVE = 6.0
"""The widest hollow that hides a seam."""
# What a millimetre of seam costs. Plain plate costs 1.
OUTSIDE_COST, GROOVE_COST, FEATURE_COST, OVERHANG_COST = 0.1, 0.4, 5.0, 3.0
FIN_COSTS = ((0.6, 1.1, 2.0, 5.0, 12.0), (40.0, 5.0, 1.8, 0.3, 0.0))
"""By the distance to a drop, in thinnest walls. So to cross an edge is dear, and dearer at a slant."""
FOOT_COSTS = ((0.0, 3.0), (0.8, 0.0))
"""By the distance in millimetres to the foot of a wall."""


@dataclass(frozen=True, eq=False)
class SurfaceMap:
    """Arrays over the cells of `heights`."""

    heights: HeightMap
    cost: Heights
    """What a millimetre of seam costs."""
    clear: Heights
    """How far a cell is from an edge; 0 where there is no material."""
    footing: Heights
    """As `clear`, with a little more at the foot of a wall, where a joint needs no wall of its own."""
    features: NDArray[np.int32]
    """A number for each pocket, hole or raised shape, and 0 between them."""

    @classmethod
    def of(cls, heights: HeightMap, wall: float, largest_feature: float) -> "SurfaceMap":
        """A hollow or a raised shape that is longer than `largest_feature` is part of the plate."""
        solid = heights.top > 0
        faces = [heights.top]
        if heights.bottom.max() > ON_BED:
            faces.append(np.where(solid, heights.top.max() - heights.bottom, np.float32(0)))
        brinks, feet, steep = np.logical_or.reduce([_creases(face, heights.cell) for face in faces])
        most = min(127, round(FIN_COSTS[0][-1] * wall / heights.cell) + 4)
        to_brink, to_foot = distances(brinks, most), distances(feet, most)
        distance, high = np.asarray((np.minimum(to_brink, to_foot) + 0.5) * heights.cell), to_brink <= to_foot

        features, count = np.zeros(solid.shape, np.int32), 0
        for shapes, found in (each for face in faces for each in _features(face, largest_feature / heights.cell)):
            features = np.where(shapes > 0, shapes + np.int32(count), features)
            count += found

        # A seam along the top of a gentle slope leaves no fin, so only a drop counts.
        drops = brinks & (steep | (to_foot < 1.5))
        to_drop = to_brink if np.array_equal(drops, brinks) else distances(drops, most)
        near = (np.minimum(to_drop, to_foot) + 0.5) * heights.cell
        cost = 1 + np.where(to_drop <= to_foot, np.interp(near / wall, *FIN_COSTS), np.interp(near, *FOOT_COSTS))
        sunk = closing(heights.top, round(GROOVE / 2 / heights.cell)) > heights.top + CREASE
        cost[sunk & ~high] *= GROOVE_COST
        cost += OVERHANG_COST * (heights.base < heights.top - CREASE)
        cost[~solid] = OUTSIDE_COST
        cost += FEATURE_COST * (features > 0)
        footing = distance + np.float32(wall) * ~high
        return cls(
            heights, cost.astype(np.float32), np.where(solid, distance, 0), np.where(solid, footing, 0), features
        )

    def fin_length(self, path: Points, nozzle: float) -> float:
        """How far a path runs along a drop, so near that what it leaves of the wall would not print."""
        heights, length = self.heights, 0.0
        for start, end in itertools.pairwise(path):
            along = (end - start) / (run := np.hypot(*(end - start)))
            points = start + np.arange(0, run, heights.cell)[:, None] * along
            aside = nozzle * along[::-1] * (1, -1)
            left, middle, right = (heights.top.take(heights.index(points + side * aside)) for side in (-1, 0, 1))
            at_drop = self.cost.take(heights.index(points)) > FIN_COSTS[1][1]
            length += heights.cell * np.count_nonzero(at_drop & (middle > np.minimum(left, right) + CREASE))
        return float(length)

    def damage(self, path: Points) -> tuple[set[int], float]:
        """The features that a path divides, and the length over which it crosses an edge or leaves a thin wall."""
        step, sides = self.heights.cell, []
        for start, end in itertools.pairwise(path):
            along = (end - start) / (length := np.hypot(*(end - start)))
            points = start + np.arange(-step, length + 2 * step, step)[:, None] * along
            aside = 0.75 * step * along[::-1] * (1, -1)
            sides.append(self.heights.index(np.array([points + aside, points - aside])))
        cells = np.concatenate(sides, axis=1)
        left, right = self.features.take(cells)
        thin = self.cost.take(cells).min(axis=0) > FIN_COSTS[1][0] / 2
        return set(left[left == right].tolist()) - {0}, step * float(thin.sum())


def _creases(face: Heights, cell: float) -> NDArray[np.bool_]:
    """The cells where a face folds away, as at the brink of a pocket; where it folds up; and where away steeply."""
    folds = [convolved(face, (1, -2, 1), axis) for axis in (0, 1)]
    away = -np.minimum(*folds)
    return np.array([away > CREASE, np.maximum(*folds) > CREASE, away > STEEP * cell])


def _features(face: Heights, longest: float) -> Iterator[tuple[NDArray[np.int32], int]]:
    """The small closed shapes below and above each level, numbered, with how many numbers that took."""
    levels = _levels(face)
    raised = (face > level + CREASE for level in levels[::-1])
    for area in itertools.chain(raised, (face < level - CREASE for level in levels), [face == 0]):
        if not area.any():
            continue
        shapes, spans = components(area)
        small = spans < min(longest, 0.8 * max(face.shape))
        small[[0, shapes[0, 0]]] = False
        if small.any():
            yield shapes * small[shapes], len(spans)


def _levels(face: Heights) -> list[float]:
    """The heights of the largest level areas, from the top down. Hills have none, and so they are no features."""
    here = face[:-1, :-1]
    level = (here > 0) & (np.abs(here - face[1:, :-1]) < 1e-3) & (np.abs(here - face[:-1, 1:]) < 1e-3)
    counts = np.bincount(np.rint(here[level] / ON_BED).astype(np.intp))
    common = np.argsort(-counts, kind="stable")[:MOST_LEVELS]
    return sorted((ON_BED * common[counts[common] > LEAST_LEVEL * np.count_nonzero(face)]).tolist(), reverse=True)
