"""The cheapest lines across an outline, along one axis."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view

from boardwright.geometry.shapes import polygons

STEP = 0.25
"""The distance between the lines that are tried, unless that would make more than `MOST_LINES`."""
MOST_LINES = 2400
NARROWEST = 0.3
"""The narrowest piece, as a share of an even one."""
UNEVEN_COST = 0.2
"""The cost of each millimetre that a line lies from where even pieces would have it."""
SHUNNED = 0.06
"""How far a later choice keeps from an earlier one's lines, as a share of an even piece."""
SHUNNED_COST = 1e4
NECK_COST = 1e6
"""The cost of a line across a neck, which would otherwise be the cheapest of all."""
BARRED_COST = 1e9
OFF_VERTEX = 1e-4
"""Lines are measured this far to one side, so that none runs exactly along an edge."""


@dataclass(frozen=True)
class Lanes:
    """Between `low` and `high` on one axis, a seam may run only at one of the `positions`."""

    low: float
    high: float
    positions: tuple[float, ...]

    def allow(self, positions: Sequence[float] | np.ndarray) -> np.ndarray:
        places = np.asarray(positions)
        return np.asarray((places < self.low) | (places > self.high) | np.isin(places, self.positions))


class LineCosts:
    """The cost of a seam at each position along X (axis 0) or Y (axis 1). One no longer than `neck` holds no joint."""

    def __init__(
        self,
        outline: shapely.Polygon,
        zones: Sequence[tuple[shapely.Geometry, float]],
        axis: int,
        neck: float,
        lanes: Lanes | None = None,
    ) -> None:
        low, high = outline.bounds[axis::2]
        self.extent: float = high - low
        # A multiple of 12 has exact halves, thirds and quarters, which make pieces alike.
        steps = 12 * math.ceil(min(self.extent / STEP, MOST_LINES) / 12)
        self._positions = np.linspace(low, high, steps + 1).round(6)
        self._lanes = lanes
        for lane in lanes.positions if lanes else ():
            self._positions[abs(self._positions - lane).argmin()] = lane
        lengths = (cost * _crossing_lengths(area & outline, self._positions + OFF_VERTEX, axis) for area, cost in zones)
        too_short = _crossing_lengths(outline, self._positions + OFF_VERTEX, axis).round(6) <= neck
        self._costs = np.round(sum(lengths, NECK_COST * too_short), 2)
        if lanes:
            self._costs[~lanes.allow(self._positions)] = BARRED_COST

    def allows(self, positions: Sequence[float]) -> bool:
        return not self._lanes or bool(self._lanes.allow(positions).all())

    def cheapest(self, pieces: int, longest: float) -> Iterator[tuple[float, list[float]]]:
        """The cost and positions of lines that make that many pieces, then again and again away from those before."""
        costs = self._costs.copy()
        while True:
            chosen = self._shortest_path(costs, pieces, longest)
            yield float(self._costs[chosen].sum()), self._positions[chosen].tolist()
            for position in self._positions[chosen]:
                costs[abs(self._positions - position) < SHUNNED * self.extent / pieces] += SHUNNED_COST

    def _shortest_path(self, costs: np.ndarray, pieces: int, longest: float) -> list[int]:
        """The indices of the inner lines, by dynamic programming from one end of the outline to the other."""
        steps = len(costs) - 1
        least = max(1, int(NARROWEST * steps / pieces))
        most = max(math.ceil(steps / pieces), int(longest / self.extent * steps))
        totals, origins = np.where(np.arange(steps + 1) == 0, 0, np.inf), []
        for line in range(1, pieces + 1):
            earlier = sliding_window_view(np.pad(totals, (most, 0), constant_values=np.inf), most - least + 1)
            best = earlier[: steps + 1].argmin(axis=1)
            origins.append(np.arange(steps + 1) - most + best)
            uneven = abs(np.arange(steps + 1) / steps - line / pieces) * self.extent
            totals = earlier[np.arange(steps + 1), best] + costs + UNEVEN_COST * uneven
        chosen = [steps]
        for origin in reversed(origins[1:]):
            chosen.insert(0, int(origin[chosen[0]]))
        return chosen[:-1]


def _crossing_lengths(area: shapely.Geometry, positions: np.ndarray, axis: int) -> np.ndarray:
    """The length that lies within the area of the line at each position: where it leaves, less where it enters."""
    sums = np.zeros((2, len(positions) + 1))
    for polygon in polygons(shapely.orient_polygons(area)):
        for ring in shapely.get_rings(polygon):
            u, v = shapely.get_coordinates(ring).T[:: -1 if axis else 1]
            reached = np.searchsorted(positions, u)
            crossed = np.flatnonzero(np.diff(reached))
            slope = np.diff(v)[crossed] / np.diff(u)[crossed]
            # Each edge adds its straight line from where it starts, and takes it away from where it ends.
            for row, term in zip(sums, (v[crossed] - slope * u[crossed], slope), strict=True):
                np.add.at(row, reached[crossed], term)
                np.add.at(row, reached[crossed + 1], -term)
    offset, slope = sums.cumsum(axis=1)[:, :-1]
    return np.abs(offset + slope * positions)
