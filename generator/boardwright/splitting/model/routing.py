"""Bending a layout's straight cuts round what is on the model, as far as the bed lets each piece grow."""

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import moved, polygons, rotation
from boardwright.joints.kind import JointKind
from boardwright.splitting.model.bed_fit import BedFit
from boardwright.splitting.model.cheapest_path import Costs, cheapest_path
from boardwright.splitting.model.height_map import ON_BED, Points
from boardwright.splitting.model.joint_sites import LOW_NECK, NO_ROOM, THINNEST, Joinery, grades_at
from boardwright.splitting.model.layouts import FAR, SPECK, Cell, Cut, Layout, furthest
from boardwright.splitting.model.pieces import CRUMB
from boardwright.splitting.model.rasters import Mask, convolved, distances, interpolated
from boardwright.splitting.model.surface_map import CREASE, OUTSIDE_COST, SurfaceMap
from boardwright.splitting.model.walls import wall_lines

STEP = 0.5
"""The finest spacing of the grid on which seams are routed."""
WIDEST_SWING = 60.0
"""The furthest that a seam strays from its straight cut."""
KEPT_SHARE = 0.4
"""How much of a piece's width no seam takes from it."""
JOINT_STRETCH = 30.0
"""The shortest stretch of a seam that should have a joint of its own."""
CORNER_ROOM = 6.0
"""No joint is counted on this near to another seam."""
STAGGER = 25.0
"""Seams that meet a third from opposite sides should be in line, or at least this far apart."""
RAY_SPREAD = 0.3
"""How far a sector's seam may stray for each millimetre from the hub."""
LONG_FIN = 5.0
"""The length of thin wall that is as bad as a divided feature."""
WALL_SHARE = 0.35
"""The share of a seam that must be in the face of a wall for the seam to follow it."""
BATCH = 2000
"""How many sites are probed at once."""
BLUNT = 0.85
"""The sine of the least angle at which a seam should meet an edge."""
BLUR, SLOPE = (1 / 16, 1 / 4, 3 / 8, 1 / 4, 1 / 16), (-1 / 8, -1 / 4, 0, 1 / 4, 1 / 8)
"""The 5 × 5 Sobel operator, which finds the way that an edge faces."""
# Costs, in millimetres of plain seam.
BEND_COST, STAGGER_COST, JOINTLESS_COST, GLUE_COST = 14.0, 40.0, 90.0, 1500.0
STRAY_COST = 0.004
"""For each millimetre of seam, and each that it lies from its straight cut. It keeps the pieces even."""
BESIDE_SEAM_COSTS = ((2.0, 8.0), (12.0, 0.0))
"""By the distance to an earlier seam, beside which a later one would leave a sliver."""
AVOIDED_COST, KNIFE_COST = 60.0, 300.0
FORBIDDEN = 1e4


@dataclass(frozen=True)
class Router:
    """Finds the seams of a layout on one model."""

    mesh: Mesh
    outline: shapely.Polygon
    surface: SurfaceMap
    fit: BedFit
    joinery: Joinery
    joints_first: bool = False
    """Whether room for one joint on each seam, and no further piece, matter more than what the seam crosses."""
    avoided: shapely.Geometry | None = None
    """Where an earlier try left something loose."""

    def regions(self, layout: Layout) -> list[shapely.Geometry]:
        """The part of the plane that belongs to each of the layout's cells."""
        sides = [{sign: cut.side(sign) for sign in (-1, 1)} for cut in layout.cuts]
        frame = self.outline.envelope.buffer(2 * CORNER_ROOM, join_style="mitre")

        def region(cell: Cell, but: int | None = None) -> shapely.Geometry:
            return shapely.intersection_all([frame, *(sides[number][sign] for number, sign in cell if number != but)])

        junctions: list[Points] = []
        for number, cut in enumerate(layout.cuts):
            beside = {
                sign: [region(cell, number) for cell in layout.cells if (number, sign) in cell] for sign in (-1, 1)
            }
            if (path := self._route(cut, beside, junctions)) is not None:
                sides[number] = {sign: cut.side(sign, path) for sign in (-1, 1)}
                line = shapely.LineString(path @ rotation(cut.angle)) & _scope(beside)
                junctions += list(shapely.get_coordinates(shapely.line_merge(line).boundary if line.length else None))
        return _disjoint([region(cell) for cell in layout.cells])

    def _route(self, cut: Cut, beside: dict[int, list[shapely.Geometry]], junctions: Sequence[Points]) -> Points | None:
        """The seam's corners in the cut's frame. `beside` has each side's regions, as if the cut were not there."""
        material = {sign: [region & self.outline for region in regions] for sign, regions in beside.items()}
        low, high = (self._limit(cut, sign, material[sign]) for sign in (1, -1))
        scope = moved(_scope(beside), angle=-cut.angle)
        band = moved(self.outline, angle=-cut.angle) & shapely.box(low - STEP, -FAR, high + STEP, FAR)
        if not (areas := polygons(band & scope)):
            return None
        _, start, _, end = shapely.total_bounds(areas)
        step = max(STEP, self.surface.heights.cell)
        first, last = math.ceil((low - cut.offset) / step), math.floor((high - cut.offset) / step)
        xs = cut.offset + step * np.arange(first, last + 1)
        ys = np.arange(start - 2 if cut.hub is None else cut.hub, end + 2 + step, step)
        grid = np.stack(np.meshgrid(xs, ys), axis=2)
        points = grid @ rotation(cut.angle)
        shapely.prepare(scope)
        inside = shapely.contains_xy(scope, grid[..., 0], grid[..., 1])
        apart = distances(~inside, math.ceil(BESIDE_SEAM_COSTS[0][-1] / step)) * step
        cost = self._material_costs(points, apart) + _guidance(cut, xs, ys, junctions)

        meetings, stops = self._stretches(cut, material, start, end)
        to_meeting = np.abs(ys[:, None] - meetings).min(axis=1, keepdims=True, initial=np.inf)
        free = np.minimum(apart, to_meeting) > CORNER_ROOM
        up, across = self._room(cut, points, xs - low, high - xs)
        rows = np.searchsorted(ys, stops).tolist()
        room = (up & free, across & free)
        # A stretch that meets no material needs no joint.
        void = ~inside | (self.surface.heights.top.take(self.surface.heights.index(points)) == 0)
        for stretch, empty in zip(np.split(room[0], rows), np.split(void, rows), strict=True):
            stretch |= empty.all(axis=0)
        costs = _by_heading(cost * step, void)
        if (column := _plain_column(costs(0), room[0], rows)) is not None:
            path = grid[[0, -1], column]
        else:
            jointless = GLUE_COST if self.joints_first else JOINTLESS_COST
            columns, rows = cheapest_path(costs, room, rows, BEND_COST, jointless).T
            path = grid[rows, columns]
        return path if self.joints_first or cut.hub is not None else self._or_along_a_wall(path, cut, low, high)

    def _material_costs(self, points: Points, apart: Costs) -> Points:
        """`apart` is each point's distance from the earlier seams, and 0 beyond them."""
        cost = self._sampled(self.surface.cost, points) + np.interp(apart, *BESIDE_SEAM_COSTS)
        if self.avoided is not None:
            cost += AVOIDED_COST * shapely.contains_xy(self.avoided, points[..., 0], points[..., 1])
        return np.where(apart > 0, cost, OUTSIDE_COST)

    def _or_along_a_wall(self, path: Points, cut: Cut, low: float, high: float) -> Points:
        """A straight seam in the face of a wall, as between a chessboard's squares, if that does half the harm.

        To have no site for a joint, as down a thin rib, counts as one more feature crossed.
        """

        def crossed(way: Points) -> int:
            way = way @ rotation(cut.angle)
            return len(self.surface.damage(way)[0]) + (not self.joinery.has_site(way, self.surface))

        fins = self.surface.fin_length(path @ rotation(cut.angle), self.joinery.dovetails[0].printing.nozzle)
        if not (harm := crossed(path) + fins // LONG_FIN):
            return path
        walls = wall_lines(self.mesh, cut.angle, WALL_SHARE * np.ptp(path[:, 1]))
        offsets = sorted(walls, key=lambda offset: abs(offset - cut.offset))
        lines = [np.array([(x, path[0, 1]), (x, path[-1, 1])]) for x in offsets if low <= x <= high]
        # A hole that lost its wall would be as open as one that was cut.
        tops = (self._sampled(self.surface.heights.base, _either_side(line) @ rotation(cut.angle)) for line in lines)
        shut = [line for line, top in zip(lines, tops, strict=True) if np.mean((top > 0).sum(axis=0) == 1) < 0.1]
        best = min(shut, key=crossed, default=path)
        return best if 2 * crossed(best) < harm else path

    def _limit(self, cut: Cut, sign: int, material: Sequence[shapely.Geometry]) -> float:
        """How far the pieces on one side can grow across the cut."""
        others = [moved(each & cut.side(-sign), angle=-cut.angle) for each in material]
        depth = np.abs(shapely.get_coordinates(others)[:, 0] - cut.offset).max(initial=0)
        limit = cut.offset - sign * min(WIDEST_SWING, (1 - KEPT_SHARE) * depth)
        for each in material:

            def fits(offset: float, each: shapely.Geometry = each) -> bool:
                return self.fit(each & replace(cut, offset=offset).side(sign))

            limit = furthest(fits, cut.offset, limit)

        def areas(offset: float) -> int:
            return sum(len(polygons(each & replace(cut, offset=offset).side(-sign), SPECK)) for each in material)

        if self.joints_first:  # Through a notch, the seam would leave the other side in two.
            limit = furthest(lambda offset: areas(offset) <= areas(cut.offset), cut.offset, limit)
        return float(limit)

    def _stretches(
        self, cut: Cut, material: dict[int, list[shapely.Geometry]], start: float, end: float
    ) -> tuple[Points, list[float]]:
        """Where later seams will meet this one, and where each stretch that should have a joint ends."""
        near = shapely.box(cut.offset - STEP, -FAR, cut.offset + STEP, FAR)
        spans = [(moved(each, angle=-cut.angle) & near).bounds[1::2] for side in material.values() for each in side]
        edges = [start]
        for edge in sorted(edge for span in spans for edge in span if not math.isnan(edge)):
            if min(edge - edges[-1], end - edge) > STAGGER / 2:
                edges.append(edge)
        stops = edges[1:]
        if not self.joints_first:
            stops += [
                (one + other) / 2 for one, other in itertools.pairwise([*edges, end]) if other - one > 2 * JOINT_STRETCH
            ]
        return np.array(edges[1:]), sorted(stops)

    def _room(self, cut: Cut, points: Points, behind: Points, ahead: Points) -> tuple[Mask, Mask]:
        """Where a joint could go on a run along the cut, and on one across it: roughly, unless `joints_first`."""
        across, along = rotation(cut.angle)
        hidden = self.joinery.hidden
        pockets = self._pocket_room(hidden, points, across, along) if hidden else np.zeros(points.shape[:2], bool)
        if self.joinery.stated and pockets.any():
            return pockets, np.zeros_like(pockets)
        dovetail = self.joinery.dovetails[-1]
        heights, reach = self.surface.heights, dovetail.overhang
        here = heights.index(points)
        firm = (heights.base.take(here) >= THINNEST) & (self.surface.footing.take(here) > dovetail.wall)

        top, plain = heights.top.take(here), self.surface.features.take(here) == 0

        def socket(way: Points) -> Mask:
            near, far = (heights.index(points + distance * way) for distance in (reach, 2 * reach))
            width = dovetail.second.zone.bounds[3] - heights.cell / 2
            level = (self.surface.footing.take(near) >= width) & (np.abs(heights.top.take(near) - top) < reach / 4)
            level &= firm
            if self.joints_first:
                doubtful = (heights.base.take(here) >= THINNEST) & (self.surface.clear.take(here) < 2 * reach)
                batches = np.array_split(points[doubtful], 1 + doubtful.sum() // BATCH)
                grades = np.concatenate([grades_at(each, way, dovetail, self.surface) for each in batches])
                level[doubtful] = grades < NO_ROOM
            # Out of a groove, a larger tail reaches the plate beside it.
            beside = heights.top.take(far)
            grooved = (
                plain & (top + CREASE < beside) & (top >= LOW_NECK * beside) & (self.surface.features.take(far) == 0)
            )
            return np.asarray(level | firm & grooved & (self.surface.footing.take(far) >= width))

        up = socket(across) & (ahead >= reach) | socket(-across) & (behind >= reach)
        return up | pockets, socket(along) | socket(-along)

    def _pocket_room(self, kind: JointKind, points: Points, across: Points, along: Points) -> Mask:
        heights = self.surface.heights
        thick = (heights.bottom <= ON_BED) & (heights.base >= kind.roof)
        if not thick.any():
            return np.zeros(points.shape[:2], bool)
        half = max(side.zone.bounds[3] for side in (kind.first, kind.second))
        # A screw's long trench is left to the choice of sites.
        depth = min(side.zone.bounds[2] for side in (kind.first, kind.second))
        probes = itertools.product((-depth, 0, depth), (-half, half))
        room = thick.take(heights.index(points))
        for x, y in probes:
            room[room] = thick.take(heights.index(points[room] + x * across + y * along))
        return np.asarray(room)

    def _sampled(self, values: Costs, points: Points) -> NDArray[np.float32]:
        heights = self.surface.heights
        x, y = np.moveaxis((points - heights.origin) / heights.cell, 2, 0)
        return interpolated(values, x, y)


def _disjoint(regions: Sequence[shapely.Geometry]) -> list[shapely.Geometry]:
    """Where the seams on either side of a cell have crossed, what lies between them goes to the earlier neighbour."""
    disjoint: list[shapely.Geometry] = []
    for region in regions:
        overlapping = [other for other in disjoint if (other & region).area > CRUMB]
        disjoint.append(functools.reduce(shapely.difference, overlapping, region))
    return disjoint


def _guidance(cut: Cut, xs: Points, ys: Points, junctions: Sequence[Points]) -> Points:
    """The costs that keep a seam near its cut, a ray on its hub, and a seam in line with those that it meets."""
    stray, step = np.abs(xs - cut.offset), ys[1] - ys[0]
    cost = np.tile(STRAY_COST * stray, (len(ys), 1))
    if cut.hub is not None:
        return np.asarray(cost + FORBIDDEN * (stray > RAY_SPREAD * (ys - cut.hub)[:, None] + 1e-6))
    for x, y in (junction @ rotation(-cut.angle) for junction in junctions):
        if ys[0] <= y <= ys[-1]:
            nearly_in_line = (abs(xs - x) > step / 2) & (abs(xs - x) < STAGGER)
            cost[np.abs(ys - y).argmin()] += STAGGER_COST / step * nearly_in_line
    return cost


def _either_side(line: Points) -> Points:
    return np.linspace(line[0], line[1], 200) + np.array([[(2 * STEP, 0)], [(-2 * STEP, 0)]])


def _scope(beside: dict[int, list[shapely.Geometry]]) -> shapely.Geometry:
    """All that the cut divides."""
    sides = [shapely.union_all(shapely.buffer(regions, 1e-6, join_style="mitre")) for regions in beside.values()]
    return shapely.MultiPolygon(polygons(shapely.intersection(*sides), SPECK))


def _by_heading(cost: Points, void: Mask) -> Callable[[float], Costs]:
    """The costs for a heading, with more where it would leave the material at a slant and make a knife edge."""
    up, across = (convolved(convolved(void.astype(np.float32), SLOPE, axis), BLUR, 1 - axis) for axis in (0, 1))
    plain, square = cost.astype(np.float32), np.float32(BLUNT) * np.hypot(up, across)

    def costs(heading: float) -> Costs:
        head_on = np.abs(up * math.cos(math.radians(heading)) + across * math.sin(math.radians(heading)))
        return np.asarray(plain + KNIFE_COST * np.maximum(square - head_on, 0))

    return costs


def _plain_column(cost: Costs, room: Mask, stops: Sequence[int]) -> int | None:
    """The column of a straight seam with room for its joints, if no seam could gain enough by bending."""
    totals = cost.sum(axis=0)
    column = int(totals.argmin())
    jointed = all(stretch.any() for stretch in np.split(room[:, column], stops))
    return column if jointed and totals[column] - cost.min(axis=1).sum() < 2 * BEND_COST else None
