"""Ways to divide an outline by straight cuts into pieces that fit the bed: grids, strips and sectors."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import Point, moved, polygons, rotation
from boardwright.splitting.model.bed_fit import BedFit

FAR = 20_000.0
"""Beyond any model."""
SPECK = 0.5
"""An area too small to count as a piece."""
SPARES = (24.0, 12.0, 6.0, 3.0)
"""Room on the bed by which layouts are ranked. The last takes the smallest dovetail."""
STRIP_SPARES = (0.1, 6.0, 14.0)
SLANTS = (45, 135, 30, 60, 120, 150)
BOXY = 0.85
"""An outline that fills this share of its bounding box gains nothing by slanting cuts or sectors."""
MOST_SECTORS, MOST_AT_A_POINT, MOST_SLANTED = 60, 6, 12


@dataclass(frozen=True)
class Cut:
    """The line of points that lie `offset` along the heading `angle`. Its own frame has X across it, and Y along."""

    angle: float
    offset: float
    hub: float | None = None
    """For a ray, how far along the line it starts."""

    def side(self, sign: int, path: np.ndarray | None = None) -> shapely.Polygon:
        """All that lies on one side of the line, or of a path in its frame."""
        path = np.array([[self.offset, 0.0]]) if path is None else path
        ring = [(path[0, 0], -FAR), *path, (path[-1, 0], FAR), (sign * FAR, FAR), (sign * FAR, -FAR)]
        return shapely.Polygon(np.array(ring) @ rotation(self.angle))


Cell = tuple[tuple[int, int], ...]
"""The cuts round a piece, each by its number, with the side of it that the piece is on."""


@dataclass(frozen=True)
class Layout:
    """Straight cuts, and the cells into which they divide an outline."""

    cuts: tuple[Cut, ...]
    """In the order of routing."""
    cells: tuple[Cell, ...]
    shapes: tuple[shapely.Polygon, ...]
    """The pieces that straight cuts would give."""
    is_grid: bool = False

    def spare(self, fit: BedFit) -> float:
        """How much larger every piece could be."""
        return next((spare for spare in SPARES if all(fit.holds(shape, spare) for shape in self.shapes)), 0.0)


def layouts(outline: shapely.Polygon, fit: BedFit, grain: float, most: int) -> list[Layout]:
    """Layouts of up to `most` pieces that fit. `grain` is the heading of most of the model's walls."""
    angles = list(dict.fromkeys((grain, grain + 90, 0.0, 90.0)))
    found = [layout for angle in angles for layout in _Strips(outline, fit, angle, most).layouts()]
    square = moved(outline, angle=-grain)
    if square.area < BOXY * square.envelope.area:
        fewest = min((len(layout.shapes) for layout in found), default=most + 1)
        found += _sectors(outline, fit, grain, min(fewest, most))
        slants = SLANTS if fewest <= MOST_SLANTED else ()
        slanted = (each for slant in slants for each in _Strips(outline, fit, grain + slant, fewest - 1).even())
        found += [layout for layout in slanted if len(layout.shapes) < fewest]
    distinct: dict[tuple[Cut, ...], Layout] = {}
    for layout in found:
        if len(layout.shapes) <= most:
            distinct.setdefault(layout.cuts, layout)
    return list(distinct.values())


def furthest(holds: Callable[[float], bool], start: float, end: float, within: float = 0.25) -> float:
    """The value nearest to `end` that `holds`, by bisection from `start`, which is assumed to hold."""
    if holds(end):
        return end
    while abs(end - start) > within:
        middle = (start + end) / 2
        start, end = (middle, end) if holds(middle) else (start, middle)
    return start


class _Strips:
    """Layouts whose first cuts run right across at one angle, after which each strip is cut by itself."""

    def __init__(self, outline: shapely.Polygon, fit: BedFit, angle: float, most: int) -> None:
        self._outline, self._fit, self._angle, self._most = moved(outline, angle=-angle), fit, angle, most
        self._left, self._front, self._right, self._back = self._outline.bounds
        width = self._right - self._left
        square = math.ceil(width / min(fit.size))
        fewest = max(1, math.ceil(width / fit.span), math.ceil(width / max(fit.size)) - 2)
        self._counts = range(fewest, min(most, square + max(3, math.ceil(square / 2) * fit.is_round)) + 1)

    def layouts(self) -> Iterator[Layout]:
        return itertools.chain(self._grids(), self.even(), self._widest())

    def even(self) -> Iterator[Layout]:
        for count in self._counts:
            yield from self._divided(_between(self._left, self._right, count))

    def _grids(self) -> Iterator[Layout]:
        """For each number of columns the fewest rows, and one row more if those leave no room for a dovetail."""
        for columns in self._counts:
            edges = _between(self._left, self._right, columns)
            for rows in range(math.ceil((self._back - self._front) / self._fit.span), self._most // columns + 3):
                across = _between(self._front, self._back, rows)
                boxes = itertools.product(itertools.pairwise(edges), itertools.pairwise(across))
                if all(self._fit(self._within(*xs, *ys)) for xs, ys in boxes):
                    yield (layout := self._layout(edges, [across] * columns, is_grid=True))
                    if layout.spare(self._fit):
                        break
                elif (self._back - self._front) / rows < min(self._fit.size) / 4:
                    break

    def _widest(self) -> Iterator[Layout]:
        """Strips as wide as the bed, and a narrower one whose pieces may be longer, since they lie at a slant."""
        for side, spare in itertools.product(dict.fromkeys(self._fit.size), STRIP_SPARES):
            if side > 2 * spare and len(steps := np.arange(0, self._right - self._left, side - spare)) > 1:
                yield from self._divided([*(self._left + steps).tolist(), self._right])
                if self._outline.area < BOXY * self._outline.envelope.area:
                    yield from self._divided([self._left, *(self._right - steps[::-1]).tolist()])

    def _divided(self, edges: Sequence[float]) -> Iterator[Layout]:
        rows = []
        for left, right in itertools.pairwise(edges):
            if not (across := self._across(left, right)):
                return
            rows.append(across)
            if sum(len(each) - 1 for each in rows) > self._most:
                return
        yield self._layout(edges, rows)

    def _across(self, left: float, right: float) -> list[float] | None:
        """The ends of the fewest pieces that a strip can be cut into, as evenly as they will go."""
        strip = self._within(left, right, self._front, self._back)
        _, front, _, back = strip.bounds

        def fits(start: float, end: float) -> bool:
            return self._fit(self._within(left, right, min(start, end), max(start, end)))

        def greedy(start: float, end: float) -> list[float] | None:
            ends = [start]
            while ends[-1] != end:
                ends.append(furthest(lambda place: fits(ends[-1], place), ends[-1], end, 1.0))
                if ends[-1] != end and abs(ends[-1] - ends[-2]) < min(self._fit.size) / 4:
                    return None
            return ends

        if strip.area >= 0.99 * strip.envelope.area:
            counts = range(
                math.ceil((back - front) / self._fit.span), math.ceil(4 * (back - front) / min(self._fit.size)) + 1
            )
            count = next((count for count in counts if fits(front, front + (back - front) / count)), 0)
            even = _between(front, back, count or 1)
            if not count or all(itertools.starmap(fits, itertools.pairwise(even))):
                return even if count else None
        if not (forward := greedy(front, back)):
            return None
        if all(itertools.starmap(fits, itertools.pairwise(even := _between(front, back, len(forward) - 1)))):
            return even
        if (backward := greedy(back, front)) and len(backward) == len(forward):
            middle = [(one + other) / 2 for one, other in zip(forward, backward[::-1], strict=True)]
            if all(itertools.starmap(fits, itertools.pairwise(middle))):
                return middle
        return forward

    def _within(self, left: float, right: float, front: float, back: float) -> shapely.Geometry:
        return self._outline & shapely.box(left, front, right, back)

    def _layout(self, edges: Sequence[float], rows: Sequence[Sequence[float]], is_grid: bool = False) -> Layout:
        cuts = [Cut(self._angle % 360, round(edge, 6)) for edge in edges[1:-1]]
        cells, shapes = [], []
        for column, across in enumerate(rows):
            sides = [(column - 1, 1)] * (column > 0) + [(column, -1)] * (column < len(rows) - 1)
            first = len(cuts)
            cuts += [Cut((self._angle + 90) % 360, round(edge, 6)) for edge in across[1:-1]]
            for row, span in enumerate(itertools.pairwise(across)):
                ends = [(first + row - 1, 1)] * (row > 0) + [(first + row, -1)] * (row < len(across) - 2)
                cells.append((*sides, *ends))
                shapes += polygons(self._within(edges[column], edges[column + 1], *span), SPECK)
        return Layout(tuple(cuts), tuple(cells), tuple(moved(each, angle=self._angle) for each in shapes), is_grid)


def _between(start: float, end: float, count: int) -> list[float]:
    return list(np.linspace(start, end, count + 1).tolist())


def _sectors(outline: shapely.Polygon, fit: BedFit, grain: float, most: int) -> Iterator[Layout]:
    """Equal sectors about the middle, as a ring or a round board is best cut."""
    hub: Point = outline.convex_hull.centroid.coords[0]
    limit = MOST_AT_A_POINT if outline.intersects(shapely.Point(hub)) else MOST_SECTORS
    for count, phase in itertools.product(range(3, min(most, limit) + 1), (0, 0.5)):
        angles = [(grain + 360 * (number + phase) / count) % 360 for number in range(count)]
        cuts = tuple(Cut(angle, *(hub @ rotation(-angle)).tolist()) for angle in angles)
        cells = tuple(((number, -1), ((number + 1) % count, 1)) for number in range(count))
        shapes: list[shapely.Polygon] = []
        for cell in cells:
            shape = shapely.intersection_all([outline, *(cuts[number].side(sign) for number, sign in cell)])
            if not fit(shape):
                break
            shapes += polygons(shape, SPECK)
        else:
            yield (layout := Layout(cuts, cells, tuple(shapes)))
            if layout.spare(fit) == SPARES[0]:
                return
