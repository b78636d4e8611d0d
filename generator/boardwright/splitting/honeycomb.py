"""A board of hexagonal cells. Seams zigzag along the walls between them, and run straight on through the frame.

The board is cut into bands of whole rows, and each band into pieces. A piece slides onto the last along its band, and a
band onto the last at 60° or 120°, so joints go only on the walls that face that way.
"""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from boardwright.geometry.shapes import CRUMB, Point, polygons, rotation
from boardwright.joints.kind import JointKind
from boardwright.joints.seam import Seam
from boardwright.packing.bed import Bed
from boardwright.splitting.costs import JOINT_SPACING, SEARCH_STEP, SLIVER
from boardwright.splitting.grid import Region, has_feather, plan_in_rows
from boardwright.splitting.plan import SplitPlan
from boardwright.splitting.seam_map import SeamMap

GRID = 1e-6
"""Cells are rounded to this, so that neighbours share their corners exactly."""
ON_WALL = 1e-4
SHORTEST_WALL = 11.0
"""The length of a wall that the outline has cut short, from which it is offered for a joint."""
LONGEST_UNJOINED = 19.0
"""Pieces that meet for no longer than this, as across a corner, need no joint."""
ALONG, ACROSS = (0,), (60, 120)
"""The headings on which pieces slide together: within a band, and from one band to the next."""
SHIFTS = (0, 1, -1, 2, -2)
"""How far the seams of a band are tried from an even split, in half cells."""
SPARE_BANDS, CHAINS = 3, 2
"""How many more bands than the fewest are tried, and how many ways to cut each set of bands."""
MOST_PLANS = 8

Band = tuple[Region, ...]


@dataclass(frozen=True)
class Honeycomb(SeamMap):
    """Cells that have a corner at the front, so that they lie in rows. One of them is at the origin."""

    centres: tuple[Point, ...]
    pitch: float
    straight: SeamMap
    """The seams that run through the cells, for when no way along the walls fits the bed and holds a joint."""

    @property
    def fallback(self) -> SeamMap:
        return self.straight

    @property
    def smallest_piece(self) -> float:
        return 2 * self.pitch

    def grids(self, outline: shapely.Polygon, bed: Bed, overhang: float) -> Iterator[SplitPlan]:
        """Splits whose pieces fit the bed with their tails: the fewest pieces first, and of those the most even."""
        cutter = _Cutter(self, outline, bed, overhang)
        return itertools.islice(filter(None, map(cutter.plan, cutter.splits())), MOST_PLANS)

    def spread(self, seam: Seam, kind: JointKind, most: int) -> list[list[float]]:
        """A plan offers a few walls of each zigzag as its seams, and each takes a joint."""
        return [self.places(seam, kind)]

    def places(self, seam: Seam, kind: JointKind) -> list[float]:
        places = np.linspace(0, seam.length, 2 * math.ceil(seam.length / SEARCH_STEP / 2) + 1).tolist()
        return sorted(places, key=lambda place: round(abs(place - seam.length / 2), 6))

    def cells_cut(self, plan: SplitPlan) -> int:
        edges = shapely.union_all(shapely.boundary(plan.regions))
        return int(shapely.dwithin(edges, shapely.points(self.centres), self.pitch / 2 - 2 * ON_WALL).sum())


class _Cutter:
    """A honeycomb's outline, shared out among its cells, to be cut for one bed. A wide frame has cells of its own."""

    def __init__(self, comb: Honeycomb, outline: shapely.Polygon, bed: Bed, overhang: float) -> None:
        self._pitch, self._outline, self._bed, self._overhang = comb.pitch, outline, bed, overhang
        self._shortest = min(SHORTEST_WALL, comb.pitch / math.sqrt(3) - ON_WALL)
        count = math.ceil(2 * max(map(abs, outline.bounds)) / comb.pitch)
        columns, rows = (each.ravel() for each in np.meshgrid(*[np.arange(-count, count + 1)] * 2))
        centres = np.c_[columns + rows / 2, rows * math.sqrt(3) / 2] * comb.pitch
        kept = shapely.dwithin(shapely.multipoints(comb.centres), shapely.points(centres), ON_WALL)
        kept |= shapely.contains_xy(outline.buffer(-comb.pitch / 2), *centres.T)
        cells = shapely.voronoi_polygons(shapely.multipoints(centres[kept]), extend_to=outline.buffer(1), ordered=True)
        # Where several corners are one point but for rounding, a cell's ring can cross itself.
        self._cells = shapely.set_precision(shapely.convex_hull(shapely.get_parts(cells)), GRID)
        self._rows, self._halves = rows[kept], (2 * columns + rows)[kept]
        self._areas = functools.cache(self._areas_of)
        self._cuts = functools.cache(self._cuts_of)
        self._walls = functools.cache(_walls)

    def splits(self) -> Iterator[list[Region]]:
        """The pieces of each split. More bands are tried for as long as they give fewer pieces, and then as needed."""
        found: list[list[Region]] = []
        for _, bandings in itertools.groupby(self._bandings(), len):
            fewest = min(map(len, found), default=math.inf)
            found += [chain for bands in bandings for chain in itertools.islice(self._chains(bands), CHAINS)]
            found.sort(key=lambda regions: (len(regions), round(max(region.area.area for region in regions))))
            if found and len(found[0]) >= fewest:
                yield from found
                found = []
        yield from found

    def _bandings(self) -> Iterator[list[range]]:
        """Ways to share out the rows, from the fewest bands that could fit."""
        low, rows = self._rows.min(), np.ptp(self._rows) + 1
        _, front, _, back = self._outline.bounds
        fewest = math.ceil((back - front) / max(self._bed.size))
        # Rows of one cell's pitch reach beyond their share, so a deep board needs more spare bands.
        for count in range(min(fewest, rows), min(rows, SPARE_BANDS + fewest * 3 // 2) + 1):
            evens = np.linspace(front, back, count + 1)[1:-1] / (self._pitch * math.sqrt(3) / 2)
            ways = [np.ceil(evens + shift) for shift in (-GRID, GRID, -0.4, 0.4)]
            ways.append(low + np.round(np.arange(1, count) * rows / count))
            for edges in dict.fromkeys((low, *way.astype(int).tolist(), low + rows) for way in ways):
                if all(bands := [range(*pair) for pair in itertools.pairwise(edges)]):
                    yield bands

    def _chains(self, bands: Sequence[range]) -> Iterator[list[Region]]:
        """The pieces of all the bands, with each band cut so that it can be joined to the last."""
        if not all(map(self._cuts, bands)):
            return
        chains: list[list[Band]] = [[cut] for cut in self._cuts(bands[0])]
        for band in bands[1:]:
            longer = (
                next(([*chain, cut] for chain in chains if self._joins([*chain[-1]], [*cut])), None)
                for cut in self._cuts(band)
            )
            chains = sorted(filter(None, longer), key=lambda chain: sum(map(len, chain)))
        for chain in chains:
            yield [replace(region, row=row) for row, cut in enumerate(chain) for region in cut]

    def plan(self, regions: list[Region]) -> SplitPlan | None:
        """The split, with joints on the walls that face the way in which their pieces slide together."""
        regions = self._without_scraps(regions)
        if any(has_feather(region.area) for region in regions):
            return None
        contacts = defaultdict(list)
        for (first, one), (second, other) in itertools.combinations(enumerate(regions), 2):
            walls = [replace(wall, first=first, second=second) for wall in self._walls(one.area, other.area)]
            contacts[one.row, other.row].append(walls)
        pairs = []
        for (row, other_row), walls_of_pairs in contacts.items():
            if (facing := self._facing(walls_of_pairs, ALONG if row == other_row else ACROSS)) is None:
                return None
            pairs += facing
        # Every pair has its first joint before any has a second, and those with the least choice come first.
        turns = itertools.zip_longest(*map(_spread, sorted(pairs, key=len)))
        seams = [seam for turn in turns for seam in turn if seam]
        return plan_in_rows(regions, seams, sorted(seams, key=lambda seam: (seam.second, seam.first)))

    def _cuts_of(self, band: range) -> list[Band]:
        """Ways to cut a band into pieces that fit the bed and can be joined: the fewest, or one more."""
        halves = self._halves[np.isin(self._rows, band)]
        if not len(halves) or not (whole := self._areas(band, halves.min(), halves.max() + 1)):
            return []
        left, front, right, back = shapely.total_bounds(whole)
        if not self._bed.fits_rectangle(back - front, self._pitch):
            return []
        cuts: dict[tuple[shapely.Polygon, ...], Band] = {}
        fewest = math.ceil((right - left) / max(self._bed.size))
        for count in range(fewest, min(2 * fewest + 1, np.ptp(halves) // 2 + 1) + 1):
            is_last = bool(cuts)
            for shift in SHIFTS:
                evens = np.linspace(left, right, count + 1)[1:-1] * 2 / self._pitch
                edges = [halves.min(), *(np.ceil(evens - GRID).astype(int) + shift), halves.max() + 1]
                if cut := self._cut(band, edges):
                    cuts.setdefault(tuple(region.area for region in cut), cut)
            if is_last:
                break
        return list(cuts.values())

    def _cut(self, band: range, edges: Sequence[int]) -> Band:
        """The band's pieces between those edges, in half cells, or none if they will not do."""
        regions = []
        for column, (start, stop) in enumerate(itertools.pairwise(edges)):
            if not (areas := self._areas(band, start, stop)) or not all(map(self._fits, areas)):
                return ()
            regions += [Region(column, 0, island, area) for island, area in enumerate(areas)]
        pairs = [self._walls(one.area, other.area) for one, other in itertools.combinations(_sturdy(regions), 2)]
        return () if self._facing(pairs, ALONG) is None else tuple(regions)

    def _fits(self, area: shapely.Polygon) -> bool:
        """Whether a piece fits the bed with a tail on one side of two."""
        return self._bed.fits(area.convex_hull.buffer(self._overhang / 2, quad_segs=2) if self._overhang else area)

    def _areas_of(self, band: range, start: int, stop: int) -> list[shapely.Polygon]:
        """What of the outline the cells of a band cover, from one half cell up to another: the largest area first."""
        cells = self._cells[np.isin(self._rows, band) & (self._halves >= start) & (self._halves < stop)]
        covered = shapely.set_precision(shapely.union_all(cells) & self._outline, 0)
        return sorted(polygons(covered, CRUMB), key=lambda area: -area.area)

    def _joins(self, lower: list[Region], upper: list[Region]) -> bool:
        pairs = [self._walls(one.area, other.area) for one in _sturdy(lower) for other in _sturdy(upper)]
        return bool(self._facing(pairs, ACROSS))

    def _facing(self, pairs: Sequence[Sequence[Seam]], headings: Sequence[int]) -> list[list[Seam]] | None:
        """For each pair that needs a joint, its walls of one heading. None if no heading serves them all."""
        joined = [walls for walls in pairs if sum(wall.length for wall in walls) > LONGEST_UNJOINED]
        options = (
            [
                [wall for wall in walls if wall.length >= self._shortest and round(wall.heading) == way]
                for walls in joined
            ]
            for way in headings
        )
        return max(filter(all, options), key=lambda option: min(map(len, option), default=0), default=None)

    def _without_scraps(self, regions: list[Region]) -> list[Region]:
        """The regions once each that is too small for a joint has joined the neighbour that it shares most with."""
        kept = _sturdy(regions)
        for scrap in (region for region in regions if not _is_sturdy(region.area)):
            shared = [sum(wall.length for wall in self._walls(scrap.area, other.area)) for other in kept]
            if not any(shared):
                return []
            host = int(np.argmax(shared))
            whole = shapely.union(kept[host].area, scrap.area, grid_size=GRID)
            if not isinstance(whole, shapely.Polygon):
                return []
            kept[host] = replace(kept[host], area=shapely.set_precision(whole, 0))
        return kept


def _sturdy(regions: Sequence[Region]) -> list[Region]:
    return [region for region in regions if _is_sturdy(region.area)]


def _is_sturdy(area: shapely.Polygon) -> bool:
    return (
        area.contains(area.centroid.buffer(SLIVER / 2, quad_segs=2))
        or not area.buffer(-SLIVER / 2, quad_segs=2).is_empty
    )


def _walls(first: shapely.Polygon, second: shapely.Polygon) -> list[Seam]:
    """Each straight stretch along which two pieces meet, from the front left."""
    if not shapely.dwithin(first, second, ON_WALL):
        return []
    ring = shapely.get_coordinates(shapely.orient_polygons(first.simplify(ON_WALL / 10)).exterior)
    edges = shapely.linestrings(np.stack([ring[:-1], ring[1:]], axis=1))
    near, walls = second.buffer(ON_WALL, join_style="mitre"), []
    for edge in shapely.get_parts(shapely.intersection(edges[shapely.intersects(near, edges)], near)):
        if edge.length > 10 * ON_WALL:
            start, end = shapely.get_coordinates(edge)[[0, -1]]
            angle = round(math.degrees(math.atan2(*(end - start)[::-1])) / 30) * 30
            (dx, dy), _ = (rotation(angle) + 0.0).tolist()
            if np.allclose(start + np.multiply((dx, dy), edge.length), end, rtol=0, atol=ON_WALL):
                walls.append(Seam(0, 1, tuple(start.tolist()), (dx, dy), (dy, 0 - dx), round(edge.length, 3)))
    return sorted(walls, key=lambda wall: (round(wall.start[1], 3), wall.start[0]))


def _spread(walls: list[Seam]) -> list[Seam]:
    """The walls of one zigzag that take its joints: both its ends, and some between."""
    span = math.dist(walls[0].start, walls[-1].start)
    # At the ends of a seam across a band, the joints between the bands may leave no room.
    is_across_band = walls[0].heading == 0
    count = min(max(2 + is_across_band, 1 + round(span / JOINT_SPACING)), JointKind.most_on_a_seam, len(walls))
    ordered = walls if is_across_band else sorted(walls, key=lambda wall: wall.start)
    chosen = [ordered[index] for index in np.linspace(0, len(walls) - 1, count).round().astype(int)]
    return chosen[1:] + chosen[:1]
