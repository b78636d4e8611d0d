"""Any outline, cut along lines that run right across it."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely

from boardwright.geometry.shapes import CRUMB, moved, polygons
from boardwright.joints.seam import Seam
from boardwright.splitting.labels import place_name
from boardwright.splitting.plan import Group, SplitPlan, stretches

ADVICE = "Each piece of a grid has its places marked underneath; A1 is the front left. Join each row, then the rows."
APPROACH = (0.5, 2, 4, 8, 16, 32)
"""Distances at which a group that is being slid into place must be clear of the rest."""
FEATHER_WIDTH, FEATHER_LENGTH = 1.0, 5.0


@dataclass(frozen=True)
class Region:
    column: int
    row: int
    island: int
    """Its number within its cell. A hole or a bay can leave a cell with several regions, or with none."""
    area: shapely.Polygon


def grid(
    outline: shapely.Polygon,
    xs: Sequence[float],
    ys: Sequence[float],
    within: shapely.Polygon | None = None,
    sliver: float = 0,
) -> SplitPlan | None:
    """The outline cut at each x and each y, or None if the pieces would not all hold together. A1 is at the front left.

    Joints go only on what of a seam is `within`, and only between pieces that meet for longer than `sliver`.
    A piece that is nowhere as wide as `sliver` stays part of its neighbour.
    """
    regions = list(_regions(outline, xs, ys))
    seams = list(_seams(regions, within))
    if sliver:
        regions, seams = _without_slivers(regions, seams, sliver)
    contact: dict[frozenset[int], float] = defaultdict(float)
    for seam in seams:
        contact[seam.pair] += seam.length
    seams = [seam for seam in seams if contact[seam.pair] > sliver]
    # Only regions that share a cell, or reach out of theirs, can stand in each other's way.
    boxed_in = not sliver and not any(region.island for region in regions)
    return plan_in_rows(regions, seams, seams, boxed_in=boxed_in)


def plan_in_rows(
    regions: Sequence[Region], seams: Sequence[Seam], in_order: Sequence[Seam], *, boxed_in: bool = False
) -> SplitPlan | None:
    """The regions, joined row by row, or None if they would not all hold together.

    `in_order` has the same seams, from the front left. Regions that are `boxed_in` are known to slide together freely.
    """
    merges = _merges(regions, in_order)
    if len(regions) < 2 or len(merges) < len(regions) - 1:
        return None
    return SplitPlan(
        tuple(region.area for region in regions),
        tuple(place_name(region.column, region.row, region.island) for region in regions),
        tuple(seams),
        tuple((fixed, moving) for fixed, moving, _ in merges),
        ADVICE,
        marked=True,
        hooked=not (boxed_in or _slide_freely(regions, merges)),
    )


def has_feather(area: shapely.Polygon) -> bool:
    """Whether it tapers for long to less than a nozzle can lay, as where a seam grazes the board's edge."""
    sturdy = area.buffer(-FEATHER_WIDTH / 2, quad_segs=2).buffer(FEATHER_WIDTH / 2 + 0.05, quad_segs=2)
    return any(thin.length / 2 > FEATHER_LENGTH for thin in polygons(area - sturdy))


def _regions(outline: shapely.Polygon, xs: Sequence[float], ys: Sequence[float]) -> Iterator[Region]:
    left, front, right, back = outline.bounds
    columns, rows = itertools.pairwise([left - 1, *xs, right + 1]), itertools.pairwise([front - 1, *ys, back + 1])
    for (row, (y0, y1)), (column, (x0, x1)) in itertools.product(enumerate(rows), enumerate(columns)):
        islands = sorted(polygons(outline & shapely.box(x0, y0, x1, y1), CRUMB), key=lambda area: area.bounds)
        yield from (Region(column, row, island, area) for island, area in enumerate(islands))


def _seams(regions: Sequence[Region], within: shapely.Polygon | None) -> Iterator[Seam]:
    """Each region's seams with its neighbours to the left and in front."""
    in_cell: dict[tuple[int, int], list[int]] = {}
    for number, region in enumerate(regions):
        in_cell.setdefault((region.column, region.row), []).append(number)
        for dx, dy in ((1, 0), (0, 1)):
            for other in in_cell.get((region.column - dx, region.row - dy), ()):
                edge = regions[other].area.boundary & region.area.boundary
                for start, length in stretches(edge & within if within else edge, (dy, dx)):
                    yield Seam(other, number, start, (dy, dx), (dx, dy), length)


def _without_slivers(regions: list[Region], seams: list[Seam], width: float) -> tuple[list[Region], list[Seam]]:
    """The regions and seams once each sliver has joined a neighbour: one in its row, or its only one."""
    kept = dict(enumerate(regions))
    for number in range(len(regions)):
        own = [seam for seam in seams if number in seam.pair]
        narrow = kept[number].area.buffer(-width / 2).is_empty or all(seam.length <= width for seam in own)
        # With a neighbour from another row, a sliver's other seams would face the wrong way for the order of assembly.
        options = [seam for seam in own if seam.across[0] or len({each.pair for each in own}) == 1]
        if narrow and options:
            (host,) = max(options, key=lambda seam: seam.length).pair - {number}
            kept[host] = replace(kept[host], area=(kept[host].area | kept.pop(number).area).simplify(0))
            seams = [_renumbered(seam, {number: host}) for seam in seams if seam.pair != {number, host}]
    numbers = {old: new for new, old in enumerate(kept)}
    return list(kept.values()), [_renumbered(seam, numbers) for seam in seams]


def _renumbered(seam: Seam, numbers: dict[int, int]) -> Seam:
    return replace(seam, first=numbers.get(seam.first, seam.first), second=numbers.get(seam.second, seam.second))


def _merges(regions: Sequence[Region], seams: Sequence[Seam]) -> list[tuple[Group, Group, Seam]]:
    """Each row from left to right, then the rows from front to back. All that one merge closes faces one way."""
    groups: list[Group] = [(number,) for number in range(len(regions))]
    merges = []
    for seam in (seam for seam in seams if not seam.across[1]):
        merges += _merge(groups, seam)
    # One run of a row is joined to all in front of it before the next, or two groups could meet from both sides.
    runs = list(groups)
    for seam in sorted((seam for seam in seams if seam.across[1]), key=lambda seam: runs[seam.second]):
        merges += _merge(groups, seam)
    return merges


def _merge(groups: list[Group], seam: Seam) -> list[tuple[Group, Group, Seam]]:
    """Join the groups on either side of the seam, unless they are one already."""
    fixed, moving = groups[seam.first], groups[seam.second]
    if fixed == moving:
        return []
    together = tuple(sorted(fixed + moving))
    for number in together:
        groups[number] = together
    return [(fixed, moving, seam)]


def _slide_freely(regions: Sequence[Region], merges: Sequence[tuple[Group, Group, Seam]]) -> bool:
    for *groups, seam in merges:
        fixed, moving = (shapely.union_all([regions[number].area for number in group]) for group in groups)
        dx, dy = seam.across
        if any((fixed & moved(moving, back * dx, back * dy)).area > CRUMB for back in APPROACH):
            return False
    return True
