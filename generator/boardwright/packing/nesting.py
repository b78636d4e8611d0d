"""Outlines packed onto as few beds as a greedy search finds, by their true shapes."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import centre_of, corners, moved, polygons, rotation
from boardwright.packing.bed import Bed
from boardwright.packing.no_fit import Points, convex_pieces, no_fit_polygon

NEARLY_CONVEX = 0.97
"""An outline that fills this share of its convex hull is packed as that."""
NEARLY_SHARP = 0.99
"""An outline that fills this share of a rectangle or a hexagon is packed as that."""
MAX_PIECES = 6
"""The most convex pieces that stand for one outline."""
SIMPLIFIED = 0.3
"""How far an outline may move as it is simplified to be cut into those pieces."""
NOTCH = 6.0
"""Half the width of a notch that nothing would fit into."""

# Sides at every 15° let discs, squares and hexagons all pack closely.
_ANGLES = np.radians(np.arange(0, 360, 15))
NORMALS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)


@dataclass(frozen=True)
class Position:
    """Where one copy of the outline with that index lies: turned about its origin, then shifted."""

    index: int
    x: float
    y: float
    angle: float


@dataclass(frozen=True, eq=False)
class _Pose:
    """One of the distinct outlines, numbered by `shape`, at one angle."""

    shape: int
    angle: float
    outline: shapely.Polygon
    envelope: list[Points]
    """Convex pieces that hold the outline and half the gap all round, the largest first."""
    places: shapely.Geometry
    """Every shift that puts it on the empty bed."""

    @functools.cached_property
    def bounds(self) -> tuple[float, ...]:
        return tuple(self.outline.bounds)

    @functools.cached_property
    def centroid_y(self) -> float:
        return float(self.outline.centroid.y)

    @functools.cached_property
    def hull(self) -> shapely.Polygon:
        return self.outline.convex_hull


_Placed = tuple[_Pose, float, float]
_Gravity = Callable[[_Pose, Points], tuple[Points, ...]]
"""Scores for each of a pose's shifts, the weightiest first. The shift with the lowest is taken."""


def nest(outlines: Sequence[shapely.Polygon], counts: Sequence[int], bed: Bed, gap: float) -> list[list[Position]]:
    """A list of positions for each bed used. Every outline must fit the bed alone."""
    waiting: dict[bytes, list[int]] = {}
    for index in sorted(range(len(outlines)), key=lambda index: -round(outlines[index].area, 3)):
        waiting.setdefault(outlines[index].wkb, []).extend([index] * counts[index])
    queues = [queue for queue in waiting.values() if queue]
    packer = _Packer(bed, [_poses(shape, outlines[queue[0]], bed, gap) for shape, queue in enumerate(queues)])
    beds = []
    while any(queues):
        layout = packer.best([len(queue) for queue in queues])
        used = Counter(pose.shape for pose, _, _ in layout)
        for _ in range(min(len(queues[shape]) // count for shape, count in used.items())):
            beds.append([Position(queues[pose.shape].pop(0), x, y, pose.angle) for pose, x, y in layout])
    return beds


def _poses(shape: int, outline: shapely.Polygon, bed: Bed, gap: float) -> list[_Pose]:
    envelope = envelope_of(outline, gap / 2)
    poses, seen = [], set()
    for angle in bed.angles(outline):
        turned = [piece @ rotation(angle) for piece in envelope]
        points = np.concatenate(turned)
        look = frozenset(map(tuple, np.round(points - points.min(axis=0), 2).tolist()))
        if look not in seen:
            seen.add(look)
            posed = moved(outline, angle=angle)
            poses.append(_Pose(shape, angle, posed, turned, bed.places(posed)))
    return poses


@functools.lru_cache(maxsize=256)
def envelope_of(outline: shapely.Polygon, pad: float) -> list[Points]:
    """A few convex pieces that hold the outline and `pad` all round, the largest first."""
    pieces = [corners(outline)]
    # Rounded corners would let a box or a hexagon slip a little off its neighbour, and the rows would lose a place.
    for normals in (NORMALS[::6], NORMALS[::4], NORMALS[2::4]):
        if outline.area > NEARLY_SHARP * shapely.Polygon(_bounded(pieces[0], normals, 0)).area:
            return [_bounded(pieces[0], normals, pad)]
    if outline.area < NEARLY_CONVEX * outline.convex_hull.area:
        closed = outline.buffer(NOTCH, join_style="mitre").buffer(-NOTCH, join_style="mitre") | outline
        simple = shapely.Polygon(closed.exterior).simplify(SIMPLIFIED)
        if len(simple.exterior.coords) < 6 * MAX_PIECES and len(few := convex_pieces(simple)) <= MAX_PIECES:
            pieces, pad = sorted(few, key=lambda piece: -shapely.Polygon(piece).area), pad + SIMPLIFIED
    return [_bounded(piece, NORMALS, pad) for piece in pieces]


def _bounded(points: Points, normals: Points, pad: float) -> Points:
    """The corners of the polygon with a side across each normal, `pad` beyond the points."""
    pairs = np.stack([normals, np.roll(normals, -1, axis=0)], axis=1)
    reach = (points @ normals.T).max(axis=0) + pad
    return np.linalg.solve(pairs, np.stack([reach, np.roll(reach, -1)], axis=1)[..., None])[..., 0]


class _Packer:
    def __init__(self, bed: Bed, poses: list[list[_Pose]]) -> None:
        self.bed = bed
        self.poses = poses
        self._no_fit_polygons: dict[tuple[_Pose, _Pose, int], shapely.Geometry] = {}

    def best(self, counts: list[int]) -> list[_Placed]:
        """The fullest bed that any gravity gives, in the middle of the bed if it fits there."""
        layouts = []
        for gravity in (_towards_corner(1, 1), _towards_corner(-1, 1), self._towards_centre, _towards_corner(-1, -1)):
            layouts.append(self._fill(counts, gravity))
            if len(layouts[-1]) == sum(counts):
                break
        if len(layouts[-1]) < sum(counts) and len(self.poses) == 1 and len(self.poses[0]) > 1:
            # Hexagons pack as a honeycomb only if all lie the same way, which the lowest place each time does not give.
            layouts += [_Packer(self.bed, [[pose]])._fill(counts, _towards_corner(1, 1)) for pose in self.poses[0]]
        layout = max(layouts, key=lambda layout: round(sum(pose.outline.area for pose, _, _ in layout), 3))
        if not layout:  # a fit so exact that its place is a single point
            pose = self.poses[next(shape for shape, count in enumerate(counts) if count)][0]
            return self._shifted([(pose, 0, 0)])
        return self._shifted(layout) if self._centres_within(layout, self.bed.usable) else layout

    def _fill(self, counts: list[int], gravity: _Gravity) -> list[_Placed]:
        layout: list[_Placed] = []
        for poses, count in zip(self.poses, counts, strict=True):
            taken = sum(pose.outline.area for pose, _, _ in layout)
            if not count or taken + poses[0].outline.area > self.bed.usable.area:
                continue
            before = len(layout)
            free = {pose: self._free(pose, layout) for pose in poses}
            while placed := _lowest(free, gravity):
                layout.append(placed)
                if len(layout) - before == count:
                    break
                free = {pose: region - self._blocked(placed, pose) for pose, region in free.items() if region.area}
            while len(layout) > before and not self._centres_within(layout, self.bed.printable):
                layout.pop()
        return layout

    def _free(self, pose: _Pose, layout: list[_Placed]) -> shapely.Geometry:
        """Every shift at which `pose` can join the layout."""
        # The largest piece of each envelope alone is quick, and often shows that there is no room at all.
        region = pose.places - shapely.union_all([self._blocked(placed, pose, 1) for placed in layout])
        if not region.area:
            return region
        concave = [placed for placed in layout if len(placed[0].envelope) + len(pose.envelope) > 2]
        return region - shapely.union_all([self._blocked(placed, pose) for placed in concave]) if concave else region

    def _blocked(self, placed: _Placed, pose: _Pose, pieces: int = MAX_PIECES) -> shapely.Geometry:
        fixed, x, y = placed
        key = (fixed, pose, min(pieces, max(len(fixed.envelope), len(pose.envelope))))
        if key not in self._no_fit_polygons:
            self._no_fit_polygons[key] = no_fit_polygon(fixed.envelope[:pieces], pose.envelope[:pieces])
        return moved(self._no_fit_polygons[key], x, y)

    def _shifted(self, layout: list[_Placed]) -> list[_Placed]:
        """The layout as a slicer would centre it."""
        bounds = np.array([np.add(pose.bounds, (x, y, x, y)) for pose, x, y in layout])
        dx, dy = self.bed.centre - (bounds[:, :2].min(axis=0) + bounds[:, 2:].max(axis=0)) / 2
        return [(pose, float(x + dx), float(y + dy)) for pose, x, y in layout]

    def _centres_within(self, layout: list[_Placed], region: shapely.Geometry) -> bool:
        # The part that was placed last is the likeliest to stick out.
        return all(region.covers(moved(pose.hull, x, y)) for pose, x, y in reversed(self._shifted(layout)))

    def _towards_centre(self, pose: _Pose, shifts: Points) -> tuple[Points, ...]:
        x, y = (shifts + centre_of(pose.outline) - self.bed.centre).T
        return np.hypot(x, y), y, x


def _towards_corner(across: int, up: int) -> _Gravity:
    def gravity(pose: _Pose, shifts: Points) -> tuple[Points, ...]:
        left, front, right, back = pose.bounds
        x, y = across * shifts[:, 0], up * shifts[:, 1]
        # The centroid breaks a tie so that a piece's bulk lies towards the corner and its points away.
        return y + (back if up > 0 else -front), x + (right if across > 0 else -left), y + up * pose.centroid_y

    return gravity


def _lowest(free: dict[_Pose, shapely.Geometry], gravity: _Gravity) -> _Placed | None:
    options = []
    for pose, region in free.items():
        is_area = isinstance(region, shapely.Polygon | shapely.MultiPolygon)
        shifts = shapely.get_coordinates(region if is_area else polygons(region))
        if len(shifts):
            scores = np.array(gravity(pose, shifts)).round(2)
            index = np.lexsort(scores[::-1])[0]
            options.append((scores[:, index].tolist(), (pose, float(shifts[index, 0]), float(shifts[index, 1]))))
    return min(options, key=lambda option: option[0])[1] if options else None
