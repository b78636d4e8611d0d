"""A board of hexagonal cells. Seams zigzag along the walls between them, and run straight on through the frame."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import CRUMB, Point, polygons, rotation
from boardwright.joints.kind import JointKind
from boardwright.joints.seam import Seam
from boardwright.packing.bed import Bed
from boardwright.splitting.costs import MOST_PIECES, SLIVER, SPARE_PIECES
from boardwright.splitting.grid import ADVICE, Region, merges_of, slide_freely
from boardwright.splitting.labels import place_name
from boardwright.splitting.plan import SplitPlan

GRID = 1e-6
"""Cells are rounded to this, so that neighbours share their corners exactly."""
ON_WALL = 1e-4
SHORTEST_WALL = 3.0
LONGEST_UNJOINED = 19.0
"""Pieces that meet for no longer than this, as across a corner, need no joint."""
SEARCH_STEP, JOINT_SPACING = 1.0, 45.0
MOST_CANDIDATES, MOST_PLANS = 40, 8
"""If so many fail, the walls are too short for the joint, and more pieces will not mend that."""
SHIFTS = (0, 1, -1)
"""How far all the seams of one direction are tried from an even split, in half cells or in rows."""


@dataclass(frozen=True)
class Honeycomb:
    """Cells that have a corner at the front, so that they lie in rows. One of them is at the origin."""

    centres: tuple[Point, ...]
    pitch: float

    @property
    def smallest_piece(self) -> float:
        return 2 * self.pitch

    def grids(self, outline: shapely.Polygon, bed: Bed, overhang: float) -> Iterator[SplitPlan]:
        """Grids whose pieces fit the bed: the fewest pieces first, and of those the most even."""
        plans = map(_plan, itertools.islice(self._candidates(outline, bed), MOST_CANDIDATES))
        return itertools.islice(filter(None, plans), MOST_PLANS)

    def _candidates(self, outline: shapely.Polygon, bed: Bed) -> Iterator[list[Region]]:
        centres, cells = self._cells(outline)
        extents = np.subtract(outline.bounds[2:], outline.bounds[:2])
        fewest = None
        for total in range(max(2, math.ceil(outline.area / bed.usable.area)), MOST_PIECES + 1):
            counts = [(columns, total // columns) for columns in range(1, total + 1) if total % columns == 0]
            counts = [count for count in counts if bed.fits_rectangle(*(0.9 * extents / count))]
            found = [regions for count in counts for regions in self._shares(outline, centres, cells, count, bed)]
            found.sort(key=lambda regions: (len(regions), round(max(region.area.area for region in regions))))
            yield from found
            if found or any(bed.fits_rectangle(*(extents / count + 2 * self.pitch)) for count in counts):
                fewest = fewest or total
            if fewest and total >= 2 * fewest + SPARE_PIECES:
                return
            if total > 4 * len(centres):
                return

    def spread(self, seam: Seam, kind: JointKind, most: int) -> list[list[float]]:
        """A plan offers a few walls of each zigzag as its seams, and each takes a joint."""
        return [self.places(seam, kind)]

    def places(self, seam: Seam, kind: JointKind) -> list[float]:
        steps = 2 * math.ceil(seam.length / SEARCH_STEP / 2)
        return sorted(
            np.linspace(0, seam.length, steps + 1).tolist(), key=lambda at: round(abs(at - seam.length / 2), 6)
        )

    def cells_cut(self, plan: SplitPlan) -> int:
        """How many cells a plan's seams run through."""
        edges = shapely.union_all(shapely.boundary(plan.regions))
        return int(shapely.dwithin(edges, shapely.points(self.centres), self.pitch / 2 - 2 * ON_WALL).sum())

    @property
    def _rise(self) -> float:
        return self.pitch * math.sqrt(3) / 2

    def _cells(self, outline: shapely.Polygon) -> tuple[np.ndarray, np.ndarray]:
        """The centres and areas of cells that share out the whole outline. A wide frame has cells of its own."""
        count = math.ceil(2 * max(map(abs, outline.bounds)) / self.pitch)
        columns, rows = (each.ravel() for each in np.meshgrid(*[np.arange(-count, count + 1)] * 2))
        centres = np.c_[(columns + rows / 2) * self.pitch, rows * self._rise]
        own = shapely.dwithin(shapely.multipoints(self.centres), shapely.points(centres), ON_WALL)
        centres = centres[own | shapely.contains_xy(outline.buffer(-self.pitch / 2), *centres.T)]
        diagram = shapely.voronoi_polygons(shapely.multipoints(centres), extend_to=outline.buffer(1), ordered=True)
        return centres, shapely.set_precision(shapely.get_parts(diagram), GRID)

    def _shares(
        self, outline: shapely.Polygon, centres: np.ndarray, cells: np.ndarray, count: tuple[int, int], bed: Bed
    ) -> Iterator[list[Region]]:
        """A few ways to share out the cells among that many columns and rows of pieces that fit the bed."""
        left, front, right, back = outline.bounds
        even_xs, even_ys = np.linspace(left, right, count[0] + 1)[1:-1], np.linspace(front, back, count[1] + 1)[1:-1]
        tried = set()
        for across, up in itertools.product(SHIFTS, repeat=2):
            # Seams that are whole cells apart zigzag in step, so that one direction closes all of a row's joints.
            xs = (np.floor(even_xs / self.pitch + 0.25 - across / 2 + GRID) + 0.25 + across / 2) * self.pitch
            ys = (np.floor(even_ys / self._rise + up / 2 + GRID) + 0.5) * self._rise
            places = np.c_[np.searchsorted(ys, centres[:, 1]), np.searchsorted(xs, centres[:, 0])]
            if places.tobytes() in tried:
                continue
            tried.add(places.tobytes())
            regions = []
            for row, column in np.unique(places, axis=0).tolist():
                area = shapely.union_all(cells[(places == (row, column)).all(axis=1)]) & outline
                islands = sorted(polygons(shapely.set_precision(area, 0), CRUMB), key=lambda island: -island.area)
                regions += [Region(column, row, number, island) for number, island in enumerate(islands)]
                if not all(map(bed.fits, islands)):
                    break
            else:
                yield _without_scraps(regions)


def _without_scraps(regions: list[Region]) -> list[Region]:
    """The regions once each that is too small for a joint has joined the neighbour that it shares most with."""
    kept = list(regions)
    for scrap in [region for region in regions if region.area.buffer(-SLIVER / 2).is_empty]:
        if scrap in kept and len(kept) > 1:
            kept.remove(scrap)
            host = max(kept, key=lambda other: _contact(scrap, other))
            whole = shapely.union(host.area, scrap.area, grid_size=GRID)
            if not isinstance(whole, shapely.Polygon):
                return regions
            kept[kept.index(host)] = Region(host.column, host.row, host.island, shapely.set_precision(whole, 0))
    return kept


def _contact(first: Region, second: Region) -> float:
    return sum(seam.length for seam in _shared(first, second))


def _shared(first: Region, second: Region, numbers: tuple[int, int] = (0, 1)) -> list[Seam]:
    """Each wall between two regions."""
    ring = shapely.get_coordinates(shapely.orient_polygons(first.area.simplify(ON_WALL / 10)).exterior)
    near, seams = second.area.buffer(ON_WALL, join_style="mitre"), []
    walls = shapely.linestrings(np.stack([ring[:-1], ring[1:]], axis=1))
    for wall in shapely.get_parts(shapely.intersection(walls[shapely.intersects(near, walls)], near)):
        if wall.length > SHORTEST_WALL:
            start, end = shapely.get_coordinates(wall)[[0, -1]]
            angle = round(math.degrees(math.atan2(*(end - start)[::-1])) / 30) * 30
            along, back = (tuple(way) for way in (rotation(angle) + 0.0).tolist())
            if np.allclose(start + np.multiply(along, wall.length), end, atol=ON_WALL):
                seams.append(Seam(*numbers, tuple(start.tolist()), along, (0 - back[0], 0 - back[1]), wall.length))
    return seams


def _plan(regions: list[Region]) -> SplitPlan | None:
    """The split, with joints on the walls that face the way in which their pieces slide together."""
    areas = np.array([region.area for region in regions])
    walls: dict[tuple[int, ...], list[list[Seam]]] = defaultdict(list)
    for first, second in sorted(shapely.STRtree(areas).query(areas, "dwithin", ON_WALL).T.tolist()):
        if first < second and (shared := _shared(regions[first], regions[second], (first, second))):
            walls[regions[first].row, regions[second].row].append(shared)
    seams: list[Seam] = []
    for (row, other), pairs in walls.items():
        headings = (0,) if row == other else (60, 120)
        options = filter(None, map(functools.partial(_facing, pairs), headings))
        if not (chosen := max(options, key=len, default=None)):
            return None
        seams += chosen
    merges = merges_of(regions, seams)
    if len(regions) < 2 or len(merges) < len(regions) - 1:
        return None
    return SplitPlan(
        tuple(areas),
        tuple(place_name(region.column, region.row, region.island) for region in regions),
        tuple(seams),
        tuple((fixed, moving) for fixed, moving, _ in merges),
        ADVICE,
        marked=True,
        hooked=not slide_freely(regions, merges),
    )


def _facing(pairs: Sequence[Sequence[Seam]], heading: float) -> list[Seam]:
    """Walls with that heading, spread along each pair's seam. There are none if a pair that needs one has none."""
    chosen = []
    for walls in pairs:
        length = sum(wall.length for wall in walls)
        facing = sorted((wall for wall in walls if abs(wall.heading - heading) < 1), key=lambda wall: wall.start[::-1])
        if length <= LONGEST_UNJOINED:
            continue
        if not facing:
            return []
        count = min(max(2, round(length / JOINT_SPACING)), JointKind.most_on_a_seam, len(facing))
        chosen += [facing[index] for index in np.linspace(0, len(facing) - 1, count).round().astype(int)]
    return chosen
