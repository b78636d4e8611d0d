"""A board of square cells. Seams keep to the lines between cells, and joints go in its ribs and border."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import Point, rectangle
from boardwright.joints.kind import JointKind
from boardwright.joints.seam import Seam
from boardwright.packing.bed import Bed
from boardwright.splitting.grid import grid
from boardwright.splitting.partitions import Axis, partitions
from boardwright.splitting.plan import SplitPlan
from boardwright.splitting.seam_map import SeamMap

MOST_GRIDS = 6
"""Later grids have only smaller pieces, with less room for a joint."""
SEARCH_STEP, FINE_STEP = 1.0, 0.1


@dataclass(frozen=True)
class Cells(SeamMap):
    """A lattice that is centred on the origin, with a border round it."""

    columns: int
    rows: int
    pitch: float
    border: float
    end_border: float | None = None
    """The border at the front and the back, if it is not as wide as at the sides."""
    socket: float = 0
    """The diameter of a socket in each cell, which joints through the whole thickness keep out of."""

    @property
    def borders(self) -> Point:
        return self.border, self.border if self.end_border is None else self.end_border

    @property
    def centres(self) -> tuple[Point, ...]:
        xs, ys = (self.lines(count)[:-1] + self.pitch / 2 for count in (self.columns, self.rows))
        return tuple((round(x, 9), round(y, 9)) for y in ys.tolist() for x in xs.tolist())

    @property
    def size(self) -> Point:
        side, end = self.borders
        return self.columns * self.pitch + 2 * side, self.rows * self.pitch + 2 * end

    @property
    def smallest_piece(self) -> float:
        """The side of the square that a bed must hold: two cells by two."""
        return 2 * self.pitch

    def lines(self, count: int) -> np.ndarray:
        return ((np.arange(count + 1) - count / 2) * self.pitch).round(9)

    def cut(self, outline: shapely.Polygon, widths: Sequence[int], depths: Sequence[int]) -> SplitPlan | None:
        """The outline in columns and rows of those numbers of cells."""
        xs = self.lines(self.columns)[list(itertools.accumulate(widths[:-1]))].tolist()
        ys = self.lines(self.rows)[list(itertools.accumulate(depths[:-1]))].tolist()
        return grid(outline, xs, ys, within=rectangle(self.columns * self.pitch, self.rows * self.pitch))

    def grids(self, outline: shapely.Polygon, bed: Bed, overhang: float) -> Iterator[SplitPlan]:
        side, end = self.borders
        across, up = Axis(self.columns, self.pitch, side, overhang), Axis(self.rows, self.pitch, end, overhang)
        plans = (self.cut(outline, widths, depths) for widths, depths in partitions(across, up, bed))
        return itertools.islice(filter(None, plans), MOST_GRIDS)

    def spread(self, seam: Seam, kind: JointKind, most: int) -> list[list[float]]:
        """The outermost joints lie in the border where that holds them, as joints far apart keep a seam flat."""
        first, cells = self._span(seam)
        beyond = round(self.borders[0 if seam.along[0] else 1] - _half_width(kind), 6)
        edge = self.lines(self.columns if seam.along[0] else self.rows)[-1] - 1e-6
        start = np.dot(seam.start, seam.along) + first
        roomy = beyond >= 0 and self.spares_sockets(kind, beyond)
        at_start, at_end = roomy and start < -edge, roomy and start + cells * self.pitch > edge

        spots = {rib: first + rib * self.pitch for rib in range(1, cells)}
        in_border = {0: first - beyond} if at_start else {}
        in_border |= {cells: first + cells * self.pitch + beyond} if at_end else {}
        # With no border to go in, joints that cut sockets are better than a seam that does not hold.
        if in_border and (not spots or not self.spares_sockets(kind)):
            return [[place] for place in in_border.values()][:most]
        spots |= in_border
        wanted = _even_lines(cells, most, bool(at_start), bool(at_end))
        return [[spots[line] for line in sorted(spots, key=lambda line: abs(line - aim))] for aim in wanted]

    def spares_sockets(self, kind: JointKind, aside: float = 0) -> bool:
        """Whether a wall is left round a socket by a joint that lies `aside` beyond the line next to it."""
        notch = kind.second.removed
        if notch.is_empty or not self.socket:
            return True
        centre = shapely.Point(self.pitch / 2, self.pitch / 2 + aside)
        return bool(notch.distance(centre) - self.socket / 2 >= kind.printing.wall - 1e-6)

    def border_for(self, kind: JointKind) -> float:
        """The narrowest border that holds a joint clear of the sockets."""
        asides = (step * FINE_STEP for step in itertools.count())
        needed = _half_width(kind) + next(aside for aside in asides if self.spares_sockets(kind, aside))
        return round(math.ceil(needed / FINE_STEP) * FINE_STEP, 6)

    def places(self, seam: Seam, kind: JointKind) -> list[float]:
        """Every place, the nearest to a rib first, since that keeps the board thinnest."""
        first, cells = self._span(seam)
        if cells < 1:
            return [seam.length / 2]
        length, steps = cells * self.pitch, math.ceil(self.pitch / SEARCH_STEP / 2) * 2

        def rank(place: float) -> tuple[float, float]:
            return round(abs(math.remainder(place, self.pitch)), 6), abs(place - length / 2)

        return [first + place for place in sorted(np.linspace(0, length, cells * steps + 1).tolist(), key=rank)]

    def _span(self, seam: Seam) -> tuple[float, int]:
        """The distance to the first line that crosses the seam, and the number of whole cells from there on."""
        lines = self.lines(self.columns if seam.along[0] else self.rows) - np.dot(seam.start, seam.along)
        crossing = lines[(lines > -1e-6) & (lines < seam.length + 1e-6)].round(6)
        return (float(crossing[0]), len(crossing) - 1) if len(crossing) else (0.0, 0)


def _half_width(kind: JointKind) -> float:
    return float(max(side.zone.bounds[3] for side in (kind.first, kind.second)))


def _even_lines(cells: int, most: int, at_start: bool, at_end: bool) -> list[int]:
    """Lines between cells, about one for every two cells, and the seam's start and end where those may be used.

    They are spread evenly, and a seam that is turned round gets the same lines, so that its pieces can be alike.
    """
    count = min((cells + 1) // 2, cells - 1, most)
    if count <= 1:
        return [cells // 2] * count
    if at_start != at_end:
        outwards = [round(1 + index * (cells - 1) / (count - 1)) for index in range(count)]
        return outwards if at_end else [cells - line for line in outwards]
    if cells % 2 and count % 2:  # an odd number of cells has no middle line
        count -= 1
    inset = 0 if at_start else 1
    near = [round(inset + index * (cells - 2 * inset) / (count - 1)) for index in range((count + 1) // 2)]
    return sorted({*near, *(cells - line for line in near)})
