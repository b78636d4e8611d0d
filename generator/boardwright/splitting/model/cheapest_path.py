"""The cheapest path up a grid of costs, in a few straight runs, that passes places with room for a joint.

Dynamic programming, row by row. A state is a column, a heading, and whether the present stretch has its joint yet.
The path never turns back, so the two sides of it can slide apart.
"""

import itertools
from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray

from boardwright.splitting.model.rasters import Mask

MOVES = (
    (1, 0),
    *((rows, sign * columns) for rows, columns in ((2, 1), (7, 4), (1, 1), (4, 7), (1, 2)) for sign in (1, -1)),
)
"""Rows and columns of one step: straight on, and at about 27°, 30°, 45°, 60° and 63°. Two headings run sideways."""
STRAIGHT, RIGHT, LEFT = 0, len(MOVES), len(MOVES) + 1
RUN = 10
"""The cells of straight seam that a joint takes."""
BARRED = np.float32(1e9)

_HEADINGS = np.degrees([*(np.arctan2(columns, rows) for rows, columns in MOVES), np.pi / 2, -np.pi / 2])
_BENDS = np.abs(_HEADINGS[:, None] - _HEADINGS)

Costs = NDArray[np.float32]


def cheapest_path(
    costs: Callable[[float], Costs], room: tuple[Mask, Mask], stops: Collection[int], bend: float, jointless: float
) -> NDArray[np.intp]:
    """The column and row of each corner, from the first row to the last.

    `costs` gives each cell's cost to a path at a heading, in degrees to the right of straight up. `room` is where a
    joint could go on a run up the grid, and on one across it. The rows in `stops` divide the path into stretches, and
    each stretch with no room for a joint costs `jointless`. Each corner costs `bend`.
    """
    search = _Search(costs, room, stops, bend, jointless)
    search.fill()
    return search.corners()


class _Search:
    def __init__(
        self,
        costs: Callable[[float], Costs],
        room: tuple[Mask, Mask],
        stops: Collection[int],
        bend: float,
        jointless: float,
    ) -> None:
        # Rows and columns are counted from a margin, so that no step leaves the arrays.
        cost = costs(0)
        self._cost = np.pad(cost, RUN, constant_values=BARRED)
        self._up, self._across = (np.pad(mask, RUN) for mask in room)
        self._last = RUN + len(cost) - 1
        self._stops, self._jointless = {RUN + row for row in stops} | {self._last}, np.float32(jointless)
        # A corner sharper than a right angle would be a knife edge.
        self._turns = np.select([_BENDS == 0, _BENDS < 91], [0, bend], BARRED).astype(np.float32)
        by_move = (np.pad(costs(heading), RUN, constant_values=BARRED) for heading in _HEADINGS)
        self._steps = np.stack([self._step_costs(next(by_move), *move) for move in MOVES], axis=1)
        self._runs = np.where(np.roll(self._up, RUN // 2, axis=0), self._step_costs(self._cost, RUN, 0), BARRED)
        self._sums = np.pad(costs(90), RUN).cumsum(axis=1)
        rows, columns = self._cost.shape
        self._arrive = np.full((rows, 2, len(_HEADINGS), columns), BARRED)
        self._leave = np.full((rows, 2, len(MOVES), columns), BARRED)

    def _step_costs(self, cost: Costs, rows: int, columns: int) -> Costs:
        """What the step that ends in each cell costs. None passes over a stop."""
        count = max(rows, abs(columns))
        shifts = [(round(rows * part / count), round(columns * part / count)) for part in range(count)]
        total = sum(np.roll(cost, shift, axis=(0, 1)) for shift in shifts)
        costs = np.asarray(total * np.float32(np.hypot(rows, columns) / count))
        for stop in self._stops:
            costs[stop + 1 : stop + rows] = BARRED
        return costs

    def fill(self) -> None:
        arrive, leave = self._arrive, self._leave
        back, aside = np.array(MOVES).T[:, :, None]
        layer, move, column = np.ogrid[:2, : len(MOVES), : arrive.shape[3]]
        origins = np.ravel_multi_index((RUN - back, layer, move, column - aside), leave.shape, mode="wrap")
        onward = self._turns[:, :RIGHT, None]
        leave[RUN, 0, STRAIGHT] = arrive[RUN, 0, STRAIGHT] = self._cost[RUN]
        for row in range(RUN + 1, self._last + 1):
            here = arrive[row]
            here[:, :RIGHT] = leave[row - RUN :].take(origins) + self._steps[row]
            np.minimum(here[1, STRAIGHT], leave[row - RUN, 0, STRAIGHT] + self._runs[row], out=here[1, STRAIGHT])
            for heading, order in ((RIGHT, slice(None)), (LEFT, slice(None, None, -1))):
                sums = self._sideways(row, heading)
                starts = np.minimum.accumulate((self._starts(row, heading) - sums)[:, order], axis=1)
                if (room := self._across[row, order]).any():
                    jointed = np.minimum.accumulate(np.where(room[RUN // 2 : -RUN // 2], starts[0, :-RUN], BARRED))
                    np.minimum(starts[1, RUN:], jointed, out=starts[1, RUN:])
                here[:, heading] = starts[:, order] + sums
            leave[row] = (self._settled(row)[:, :, None] + onward).min(axis=1)

    def _sideways(self, row: int, heading: int) -> Costs:
        """Running totals, whose difference is the cost of a sideways run."""
        return np.asarray(self._sums[row] if heading == RIGHT else -self._sums[row])

    def _starts(self, row: int, heading: int) -> Costs:
        return np.asarray((self._arrive[row, :, :RIGHT] + self._turns[:RIGHT, heading, None]).min(axis=1))

    def _settled(self, row: int) -> Costs:
        """The arrivals in a row. At a stop a new stretch starts, with no joint yet."""
        without, jointed = here = self._arrive[row]
        if row not in self._stops:
            return np.asarray(here)
        return np.stack([np.minimum(jointed, without + self._jointless), np.full_like(jointed, BARRED)])

    def corners(self) -> NDArray[np.intp]:
        row, heading = self._last, STRAIGHT
        column = int(self._settled(row)[0, heading].argmin())
        layer, points = self._unsettled(row, 0, heading, column), [(column, row)]
        while row > RUN:
            if heading >= RIGHT:
                layer, column = self._before_sideways(row, layer, heading, column)
                heading = int((self._arrive[row, layer, :RIGHT, column] + self._turns[:RIGHT, heading]).argmin())
            else:
                row, layer, column = self._before_step(row, layer, heading, column)
                heading = int((self._settled(row)[layer, :, column] + self._turns[:, heading]).argmin())
                layer = self._unsettled(row, layer, heading, column)
            points.append((column, row))
        path = np.array([point for point, _ in itertools.groupby(reversed(points))]) - RUN
        steps = np.diff(path, axis=0)
        bends = steps[:-1, 0] * steps[1:, 1] != steps[:-1, 1] * steps[1:, 0]
        return np.asarray(path[np.concatenate([[True], bends, [True]])])

    def _unsettled(self, row: int, layer: int, heading: int, column: int) -> int:
        without, jointed = self._arrive[row, :, heading, column]
        return int(jointed <= without + self._jointless) if row in self._stops else layer

    def _before_step(self, row: int, layer: int, heading: int, column: int) -> tuple[int, int, int]:
        if (layer, heading) == (1, STRAIGHT):
            by_joint = self._leave[row - RUN, 0, STRAIGHT, column] + self._runs[row, column]
            if by_joint <= self._arrive[row, layer, heading, column]:
                return row - RUN, 0, column
        return row - MOVES[heading][0], layer, column - MOVES[heading][1]

    def _before_sideways(self, row: int, layer: int, heading: int, column: int) -> tuple[int, int]:
        behind = np.arange(column, -1, -1) if heading == RIGHT else np.arange(column, self._cost.shape[1])
        starts = (self._starts(row, heading) - self._sideways(row, heading))[:, behind]
        sites = np.flatnonzero(self._across[row, behind[RUN // 2 :]] & bool(layer))
        starts[1 - layer, : sites[0] + RUN if len(sites) else None] = np.inf
        layer, index = divmod(int(starts.argmin()), len(behind))
        return layer, int(behind[index])
