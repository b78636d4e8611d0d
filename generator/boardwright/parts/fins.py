"""Fins: the slivers that a seam leaves standing where it passes just inside a raised area."""

import dataclasses

import numpy as np
import shapely

from boardwright.geometry.shapes import COINCIDENT, ROUNDNESS, polygons
from boardwright.parts.slab import Boss, Recess, Slab
from boardwright.symbols.geometry import valid

SHORTEST = 3.0
"""A thin stretch that is shorter than this is the tip of a corner, and only prints a little rounder."""


def without_fins(piece: Slab, nozzle: float) -> Slab:
    """The piece with each sliver along its seams that the nozzle cannot lay cut down to the face beside it."""
    seams, width = piece.seam_lines, nozzle + 4 * ROUNDNESS

    def widened(recess: Recess) -> Recess:
        as_deep = [other.area for other in piece.recesses if other.depth >= recess.depth]
        fins = _fins(piece.outline - shapely.union_all(as_deep), seams, width)
        if not len(beside := fins[shapely.dwithin(fins, recess.area, COINCIDENT)]):
            return recess
        area = shapely.union_all([recess.area, *beside], grid_size=COINCIDENT / 20)
        return Recess(area.simplify(COINCIDENT), recess.depth)

    def narrowed(boss: Boss) -> Boss:
        fins = _fins(boss.area, seams, width)
        if not len(fins):
            return boss
        return Boss(boss.area - shapely.union_all(fins).buffer(ROUNDNESS, join_style="mitre"), boss.height)

    bosses = (boss for boss in map(narrowed, piece.bosses) if not boss.area.is_empty)
    return dataclasses.replace(piece, recesses=tuple(map(widened, piece.recesses)), bosses=tuple(bosses))


def _fins(standing: shapely.Geometry, seams: shapely.Geometry, width: float) -> np.ndarray:
    # Growing back a little further leaves no hairline along the edges of what is sturdy.
    sturdy = standing.buffer(-width / 2, join_style="mitre").buffer(width / 2 + ROUNDNESS, join_style="mitre")
    sturdy = valid(sturdy)  # mitres can cross where a gap closes
    # A fine line that only crosses a seam, as between two letters, is no work of the seam's.
    beside = seams.buffer(width + ROUNDNESS, cap_style="square", join_style="mitre")
    thin = np.array(polygons((standing - sturdy) & beside), dtype=object)
    return thin[(shapely.length(thin) / 2 > SHORTEST) & shapely.dwithin(thin, seams, ROUNDNESS)]
