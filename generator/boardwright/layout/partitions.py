"""Which grids are worth trying on a bed: the fewest pieces first, then the fewest different ones, and no slivers."""

import functools
import itertools
import math
from collections.abc import Iterator

from boardwright.layout.bed import Bed
from boardwright.layout.cuts import Cells

Runs = tuple[int, ...]
"""The cells in each piece along one side of the board."""


def grids(cells: Cells, bed: Bed, overhang: float) -> Iterator[tuple[Runs, Runs]]:
    """Column widths and row depths whose largest piece fits, with tails that stick out by `overhang`.

    Pieces one cell wide come only after all grids without them.
    """
    counts = sorted(itertools.product(range(1, cells.columns + 1), range(1, cells.rows + 1)), key=math.prod)
    for narrowest in (2, 1):
        for _, same_count in itertools.groupby(counts[1:], key=math.prod):
            fitting = [
                (widths, depths)
                for across, up in same_count
                if bed.fits_rectangle(cells.columns / across * cells.pitch, cells.rows / up * cells.pitch)
                for widths, width in _options(cells.columns, across, narrowest, cells.pitch, cells.border, overhang)
                for depths, depth in _options(cells.rows, up, narrowest, cells.pitch, cells.border, overhang)
                if (narrowest == 2 or 1 in widths + depths) and bed.fits_rectangle(width, depth)
            ]
            yield from sorted(fitting, key=lambda grid: _rank(*grid))


def _rank(widths: Runs, depths: Runs) -> tuple[bool, int, float]:
    different = {frozenset([a, b]) for a in _kinds(widths) for b in _kinds(depths)}
    oblong = max(*widths, *depths) / min(*widths, *depths)
    return _lopsided(widths) or _lopsided(depths), len(different), oblong


def _kinds(runs: Runs) -> set[tuple[int, int]]:
    """Each different run, as its length and its number of borders."""
    return {(run, (index == 0) + (index == len(runs) - 1)) for index, run in enumerate(runs)}


def _lopsided(runs: Runs) -> bool:
    return max(runs) - min(runs) > 1 and 3 * min(runs) < 2 * max(runs)


@functools.lru_cache(maxsize=1024)
def _options(
    total: int, pieces: int, narrowest: int, pitch: float, border: float, overhang: float
) -> tuple[tuple[Runs, float], ...]:
    """Ways to share out the cells, each with its longest piece. A worse way is kept only if that is shorter."""

    def longest(runs: Runs) -> float:
        lengths = [run * pitch for run in runs]
        lengths[0] += border
        lengths[-1] += border
        # Tails that all point one way spare the last piece; tails that point outwards spare both ends.
        one_way = [length + overhang for length in lengths[:-1]] + lengths[-1:]
        middle = (len(runs) - 1) / 2
        outwards = [
            length + overhang * sum(0 <= j < len(runs) and abs(j - middle) >= abs(i - middle) for j in (i - 1, i + 1))
            for i, length in enumerate(lengths)
        ]
        return min(max(one_way), max(outwards))

    kept: list[tuple[Runs, float]] = []
    shares = (runs for runs in _shares(total, pieces) if min(runs) >= narrowest)
    for runs in sorted(shares, key=lambda r: (_lopsided(r), r.count(1), len(_kinds(r)), max(r) - min(r), r != r[::-1])):
        if not kept or longest(runs) < kept[-1][1]:
            kept.append((runs, longest(runs)))
    return tuple(kept)


def _shares(total: int, pieces: int) -> Iterator[Runs]:
    """Any two end pieces, with the rest shared evenly between them."""
    if pieces == 1:
        yield (total,)
        return
    inner = pieces - 2
    for first, last in itertools.product(range(math.ceil(total / pieces) + 1, 0, -1), repeat=2):
        rest = total - first - last
        if rest >= inner and (inner or not rest):
            each, over = divmod(rest, inner or 1)
            from_middle = sorted(range(inner), key=lambda index: abs(2 * index - inner + 1))
            longer = from_middle[:over] if (inner - over) % 2 == 0 else from_middle[inner - over :]
            yield (first, *(each + (index in longer) for index in range(inner)), last)
