"""Ways to cut a board along the lines between its cells: the classic splits, and any grid."""

import itertools
import string
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.layout.shapes import Point, moved, rotation


@dataclass(frozen=True)
class Cells:
    """Where a seam may run: the lines of a grid that is centred on the origin, with a border round it."""

    columns: int
    rows: int
    pitch: float
    border: float

    @property
    def centres(self) -> tuple[Point, ...]:
        xs, ys = (self.lines(count)[:-1] + self.pitch / 2 for count in (self.columns, self.rows))
        return tuple((round(x, 9), round(y, 9)) for y in ys.tolist() for x in xs.tolist())

    @property
    def size(self) -> Point:
        return self.columns * self.pitch + 2 * self.border, self.rows * self.pitch + 2 * self.border

    def lines(self, count: int) -> np.ndarray:
        return ((np.arange(count + 1) - count / 2) * self.pitch).round(9)


@dataclass(frozen=True)
class Seam:
    """A straight edge between two pieces. It runs from `start` for `cells` cells, not counting any border."""

    first: int
    second: int
    start: Point
    along: Point
    across: Point
    """From the first piece to the second."""
    cells: int

    def at(self, distance: float) -> Point:
        return round(self.start[0] + distance * self.along[0], 9), round(self.start[1] + distance * self.along[1], 9)

    def flipped(self) -> "Seam":
        return Seam(self.second, self.first, self.start, self.along, (-self.across[0], -self.across[1]), self.cells)


@dataclass(frozen=True)
class Cut:
    regions: tuple[shapely.Polygon, ...]
    names: tuple[str, ...]
    """What each region's part is called, after the board's name."""
    seams: tuple[Seam, ...]
    merges: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]
    """The order of assembly: each time, the second group of regions is brought to the first."""
    advice: str = ""
    marked: bool = False
    """Whether the names are places, to be cut into the undersides."""


def pinwheel(outline: shapely.Polygon, cells: Cells) -> Cut:
    """Four identical quarters of a square board. With an odd size they share the centre cell, and cut no other."""
    hub = cells.pitch / 2 if cells.columns % 2 else 0.0
    far = cells.size[0]
    sector = shapely.Polygon([(0, 0), (hub, hub), (far, hub), (far, far), (-hub, far), (-hub, hub)])
    quarter = outline & sector.buffer(0)
    seams = []
    for index in range(4):
        start, along, across = (np.array([(hub, hub), (1, 0), (0, -1)]) @ rotation(90 * index) + 0.0).tolist()
        seams.append(Seam(index, (index - 1) % 4, tuple(start), tuple(along), tuple(across), cells.columns // 2))
    regions = tuple(moved(quarter, turn=90 * index) for index in range(4))
    # With bolts in place a fourth quarter could not be added alone.
    merges = (((0,), (1,)), ((2,), (3,)), ((0, 1), (2, 3)))
    return Cut(regions, ("quarter",) * 4, tuple(seams), merges, "Join the quarters in pairs, then the two pairs.")


def halves(outline: shapely.Polygon, cells: Cells, names: tuple[str, str]) -> Cut:
    """Two pieces, parted between rows. The front one has the odd row."""
    cut = grid(outline, cells, (cells.columns,), (cells.rows - cells.rows // 2, cells.rows // 2))
    return Cut(cut.regions, names, cut.seams, cut.merges)


def grid(outline: shapely.Polygon, cells: Cells, widths: tuple[int, ...], depths: tuple[int, ...]) -> Cut:
    """Columns and rows of the given numbers of cells. A1 is at the front left."""
    xs = cells.lines(cells.columns)[[0, *itertools.accumulate(widths)]].tolist()
    ys = cells.lines(cells.rows)[[0, *itertools.accumulate(depths)]].tolist()
    far = max(cells.size)
    edges_x, edges_y = [-far, *xs[1:-1], far], [-far, *ys[1:-1], far]
    regions, names, seams = [], [], []
    for index, (row, column) in enumerate(itertools.product(range(len(depths)), range(len(widths)))):
        regions.append(outline & shapely.box(edges_x[column], edges_y[row], edges_x[column + 1], edges_y[row + 1]))
        names.append(f"{string.ascii_uppercase[column]}{row + 1}")
        corner = (xs[column], ys[row])
        if column:
            seams.append(Seam(index - 1, index, corner, (0, 1), (1, 0), depths[row]))
        if row:
            seams.append(Seam(index - len(widths), index, corner, (1, 0), (0, 1), widths[column]))
    starts = range(0, len(regions), len(widths))
    within_rows = [(tuple(range(start, i)), (i,)) for start in starts for i in range(start + 1, start + len(widths))]
    between_rows = [(tuple(range(start)), tuple(range(start, start + len(widths)))) for start in starts[1:]]
    advice = (
        "Each piece of a grid has its places marked underneath; A1 is the front left. Join each row, then the rows."
    )
    return Cut(tuple(regions), tuple(names), tuple(seams), (*within_rows, *between_rows), advice, marked=True)
