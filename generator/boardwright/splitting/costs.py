"""A board with no lattice. Seams run where they cost least, and joints go where the material is thickest."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from boardwright.joints.kind import JointKind
from boardwright.joints.seam import Seam
from boardwright.packing.bed import Bed
from boardwright.splitting.grid import grid, has_feather
from boardwright.splitting.lines import Lanes, LineCosts
from boardwright.splitting.plan import SplitPlan
from boardwright.splitting.seam_map import SeamMap

MOST_PIECES = 400
SPARE_PIECES = 8
"""How far past twice the fewest pieces the search goes. Later grids have less and less room for a joint."""
TRIES_FOR_A_COUNT = 5
MOST_GRIDS = 16
"""If so many cannot hold a joint, the outline is to blame, and each takes long to try."""
SLIVER = 16.0
"""The width of the narrowest piece, and the longest seam that needs no joint."""
NARROW_BAND = 8.0
"""The value of `SLIVER` for an outline with narrower bands that must be cut. It holds a bolt."""
EDGE_COST = 5.0
"""The cost of a millimetre of seam within `SLIVER` of an edge."""
JOINT_SPACING = 45.0
SEARCH_STEP = 1.0
MOST_UNEVEN = 1.5
"""The largest piece, as a multiple of an even share."""
SHAPE_GAIN = 0.7
"""A cell's corners may be empty, but no piece is tried whose cell would not fit even when scaled by this."""


@dataclass(frozen=True)
class CostMap(SeamMap):
    """What it costs to run a seam at each place, and how much material there is for a joint."""

    thickness: float
    costs: tuple[tuple[shapely.Geometry, float], ...] = ()
    """Areas, each with the cost of a millimetre of seam in it. Where they overlap, the costs add up."""
    thin: tuple[tuple[shapely.Geometry, float], ...] = ()
    """Areas that are solid up to less than `thickness`, each with that height. A joint there needs a thicker board."""
    lanes: tuple[Lanes, Lanes] | tuple[None, None] = (None, None)
    """The only places along X and along Y at which seams may cross a lattice."""
    sliver: float = SLIVER

    @property
    def smallest_piece(self) -> float:
        return 2 * SLIVER

    @property
    def fallback(self) -> "CostMap | None":
        return replace(self, sliver=NARROW_BAND) if self.sliver > NARROW_BAND else None

    def grids(self, outline: shapely.Polygon, bed: Bed, overhang: float) -> Iterator[SplitPlan]:
        """Grids whose pieces fit the bed: the fewest pieces first, and of those the cheapest."""
        return itertools.islice(self._all_grids(outline, bed, overhang), MOST_GRIDS)

    def _all_grids(self, outline: shapely.Polygon, bed: Bed, overhang: float) -> Iterator[SplitPlan]:
        zones = (*self.costs, (outline - outline.buffer(-self.sliver), EDGE_COST))
        axes = (
            LineCosts(outline, zones, 0, self.sliver, self.lanes[0]),
            LineCosts(outline, zones, 1, self.sliver, self.lanes[1]),
        )
        fewest = None
        for total in range(max(2, math.ceil(outline.area / bed.usable.area)), MOST_PIECES + 1):
            counts = [(columns, total // columns) for columns in range(1, total + 1) if total % columns == 0]
            found = [each for count in counts for each in _grids(outline, axes, count, bed, overhang, self.sliver)]
            yield from (plan for _, plan in sorted(found, key=lambda each: (len(each[1].regions), each[0])))
            # Once plain cells fit the bed, the lack of a grid is the outline's doing, and more cells will not mend it.
            if found or any(bed.fits_rectangle(axes[0].extent / x, axes[1].extent / y) for x, y in counts):
                fewest = fewest or total
            if fewest and total >= 2 * fewest + SPARE_PIECES:
                return

    def spread(self, seam: Seam, kind: JointKind, most: int) -> list[list[float]]:
        count = min(max(1, round(seam.length / JOINT_SPACING)), most)
        share = seam.length / count
        solid = self._solid_heights(seam, kind)

        def near(even: float) -> list[float]:
            places = (place for place in solid if abs(place - even) < share / 3)
            return sorted(places, key=lambda place: (-solid[place], round(abs(place - even), 6)))

        return [near((index + 0.5) * share) for index in range(count)]

    def places(self, seam: Seam, kind: JointKind) -> list[float]:
        solid = self._solid_heights(seam, kind)
        return sorted(solid, key=lambda place: (-solid[place], round(abs(place - seam.length / 2), 6)))

    def _solid_heights(self, seam: Seam, kind: JointKind) -> dict[float, float]:
        """Each place along the seam, with the least height of material over the whole area of a joint there."""
        places = np.linspace(0, seam.length, 12 * math.ceil(seam.length / SEARCH_STEP / 12) + 1)
        taken = [area for side in (kind.first, kind.second) for area in (side.zone, side.trench)]
        _, _, depth, half_width = shapely.total_bounds(taken)
        box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (depth, half_width) @ (seam.across, seam.along)
        probes = shapely.polygons(box + (seam.start + places[:, None] * seam.along)[:, None])
        heights = np.full(len(places), float(self.thickness))
        for area, height in self.thin:
            shapely.prepare(area)
            heights = np.where(shapely.intersects(area, probes), np.minimum(heights, height), heights)
        return dict(zip(places.tolist(), heights.tolist(), strict=True))


def _grids(
    outline: shapely.Polygon,
    axes: tuple[LineCosts, LineCosts],
    count: tuple[int, int],
    bed: Bed,
    overhang: float,
    sliver: float,
) -> Iterator[tuple[float, SplitPlan]]:
    """A few different grids of that many columns and rows, with their costs."""
    even = [axis.extent / pieces for axis, pieces in zip(axes, count, strict=True)]
    too_narrow = any(share < SLIVER and pieces > 1 for share, pieces in zip(even, count, strict=True))
    if too_narrow or not bed.fits_rectangle(SHAPE_GAIN * even[0], SHAPE_GAIN * even[1]):
        return
    tails = [overhang * min(pieces - 1, 2) for pieces in count]
    limits = np.subtract(_largest_cell(np.add(even, tails), bed), tails)
    choices = (axis.cheapest(pieces, limit) for axis, pieces, limit in zip(axes, count, limits, strict=True))
    tried = []
    for (x_cost, xs), (y_cost, ys) in itertools.islice(zip(*choices, strict=False), TRIES_FOR_A_COUNT):
        if (xs, ys) in tried or not (axes[0].allows(xs) and axes[1].allows(ys)):
            continue
        tried.append((xs, ys))
        plan = grid(outline, xs, ys, sliver=sliver)
        if plan and all(_sturdy(region, sliver) and bed.fits(region) for region in plan.regions):
            yield x_cost + y_cost, plan


def _sturdy(region: shapely.Polygon, sliver: float) -> bool:
    """Whether a region is more than a sliver that no neighbour could take, and has no edge too thin to print."""
    return not region.buffer(-sliver / 4).is_empty and not has_feather(region)


def _largest_cell(even: np.ndarray, bed: Bed) -> np.ndarray:
    """The even cell, grown while it still fits the bed: both sides alike, and then each alone."""
    size = even
    for direction in ((1, 1), (1, 0), (0, 1)):
        step = (MOST_UNEVEN - 1) * even.max()
        while step > SEARCH_STEP / 4:
            larger = np.minimum(size + step * np.array(direction), MOST_UNEVEN * even)
            size, step = larger if bed.fits_rectangle(*larger) else size, step / 2
    return size
