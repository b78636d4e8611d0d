"""Parts of different sizes, gathered as closely as they go in the middle of the bed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import centre_of, corners, moved, rectangle, rotation
from boardwright.packing.bed import RIGHT_ANGLES, SKIRT, Bed
from boardwright.packing.nesting import NORMALS, Position, envelope_of
from boardwright.packing.no_fit import Points, no_fit_polygon

SMALL = 30.0
"""Copies of a part up to this long lie together in a block."""
_AXES = slice(None, None, len(NORMALS) // 4)
"""The normals that point right, back, left and front."""


@dataclass(frozen=True)
class _Unit:
    """One part or a block of copies, in one of the ways that it can lie."""

    members: list[Position]
    hull: Points
    envelope: list[Points]

    def moved(self, x: float = 0, y: float = 0, angle: float = 0) -> "_Unit":
        matrix = rotation(angle)
        shifts = (np.array([(each.x, each.y) for each in self.members]) @ matrix + (x, y)).tolist()
        members = [
            Position(each.index, shift[0], shift[1], (each.angle + angle) % 360)
            for each, shift in zip(self.members, shifts, strict=True)
        ]
        return _Unit(members, self.hull @ matrix + (x, y), [piece @ matrix + (x, y) for piece in self.envelope])


def is_small(outline: shapely.Polygon) -> bool:
    left, front, right, back = outline.bounds
    return bool(max(right - left, back - front) <= SMALL)


def cluster(outlines: Sequence[shapely.Polygon], indices: Sequence[int], bed: Bed, gap: float) -> list[Position] | None:
    """Those outlines as one centred group, or None if the group does not fit.

    Each part, the largest first, goes where it makes the group grow least.
    """
    (group, *_), *others = _units(outlines, indices, gap)
    for ways in others:
        _, unit, shift = min((_best_place(group, unit, bed) for unit in ways), key=lambda option: option[0])
        unit = unit.moved(*shift)
        group = _Unit(group.members + unit.members, np.vstack([group.hull, unit.hull]), group.envelope + unit.envelope)
    options = []
    for angle in RIGHT_ANGLES:
        hull = shapely.linestrings(group.hull @ rotation(angle)).convex_hull
        x, y = np.subtract(bed.centre, centre_of(hull))
        options.append((round(bed.clearance(moved(hull, x, y)), 2), x, y, angle))
    for _, x, y, angle in sorted(options, key=lambda option: -option[0]):
        members = group.moved(x, y, angle).members
        if all(bed.usable.covers(moved(outlines[m.index].convex_hull, m.x, m.y, m.angle)) for m in members):
            return members
    return None


def _units(outlines: Sequence[shapely.Polygon], indices: Sequence[int], gap: float) -> Iterator[list[_Unit]]:
    """For each part or block in turn, the ways that it can lie."""
    copies: dict[shapely.Polygon, list[int]] = {}
    for index in sorted(indices, key=lambda index: -round(outlines[index].area, 3)):
        copies.setdefault(outlines[index], []).append(index)
    for outline, same in copies.items():
        if len(same) > 1 and is_small(outline):
            left, front, right, back = outline.bounds
            squarest = math.ceil(math.sqrt(len(same) * (back - front + gap) / (right - left + gap)))
            widths = dict.fromkeys((min(squarest, len(same)), 1, math.ceil(len(same) / 3), math.ceil(len(same) / 2)))
            yield [_block(outline, same, columns, gap).moved(angle=angle) for columns in widths for angle in (0, 90)]
            continue
        for index in same:
            unit = _Unit([Position(index, 0, 0, 0)], corners(outline.convex_hull), envelope_of(outline, gap / 2))
            yield [unit.moved(angle=angle) for angle in RIGHT_ANGLES[: 2 if len(unit.envelope) == 1 else 4]]


def _block(outline: shapely.Polygon, indices: list[int], columns: int, gap: float) -> _Unit:
    low, high = np.reshape(outline.bounds, (2, 2))
    pitch = high - low + gap
    size = pitch * (columns, math.ceil(len(indices) / columns)) - gap
    shifts = [pitch * divmod(number, columns)[::-1] - low - size / 2 for number in range(len(indices))]
    members = [Position(index, x, y, 0) for index, (x, y) in zip(indices, shifts, strict=True)]
    return _Unit(members, corners(rectangle(*size)), [corners(rectangle(*(size + gap)))])


def _best_place(group: _Unit, unit: _Unit, bed: Bed) -> tuple[list[float], _Unit, Points]:
    """The cost of the best place for `unit` against the group, the unit, and its shift."""
    held, own = ((each.hull @ NORMALS.T).max(axis=0) for each in (group, unit))
    touching = no_fit_polygon(group.envelope, unit.envelope).boundary
    # A place that is flush with a side of the group need not be at a corner of the no-fit polygon.
    right, back, left, front = (held - own)[_AXES] * (1, 1, -1, -1)
    far = touching.length
    flush = [*([(x, -far), (x, far)] for x in (left, right)), *([(-far, y), (far, y)] for y in (front, back))]
    shifts = shapely.get_coordinates([touching, *shapely.intersection(touching, shapely.linestrings(flush))])
    reach = np.maximum(held, own + shifts @ NORMALS.T)
    high, low = reach[:, _AXES][:, :2], -reach[:, _AXES][:, 2:]
    middle, sides = (high + low) / 2, np.sort(high - low, axis=1)
    if bed.is_round:
        sides[:] = 2 * (reach - middle @ NORMALS.T).max(axis=1, keepdims=True)
    crowding = np.maximum(sides - np.sort(bed.outline.bounds[2:]) + 2 * SKIRT, 0).max(axis=1)
    off_middle = np.hypot(*(shifts + unit.hull.mean(axis=0) - middle).T)
    costs = np.round([crowding, sides[:, 1], sides[:, 0], off_middle], 1)
    best = np.lexsort(costs[::-1])[0]
    return costs[:, best].tolist(), unit, shifts[best]
