"""How much of a picture survives the nozzle. Lengths are millimetres.

A picture is known by its edges. Thickening a line keeps them, and filling a gap takes them away, however little of the
area that changes.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from boardwright.geometry.shapes import polygons
from boardwright.symbols.model import Verdict

# The least that survives of what is good, and of what is simplified.
PICTURE = (0.9, 2 / 3)
WORD = (0.96, 0.8)  # its top and bottom edges survive long after its letters have run together

DRIFT = 0.62
"""How far an edge may move, in nozzle widths: a little more than a hairline's does when it is thickened."""
SWERVE = math.radians(35)
"""How far an edge may turn."""
SAMPLES = 3
"""Points on an edge within one drift."""


def verdict_on(share: float, is_word: bool = False) -> Verdict:
    good, simplified = WORD if is_word else PICTURE
    return "good" if share >= good else "simplified" if share >= simplified else "lost"


def survival(drawn: BaseGeometry, printed: BaseGeometry, nozzle: float) -> float:
    """The share of the drawn edges that are printed, times the share of the printed edges that were drawn.

    Two edges are the same where they run close together with the ink on the same side.
    """
    if printed.is_empty:
        return 0.0
    drift = DRIFT * nozzle
    before, after = _edges(drawn, drift / SAMPLES), _edges(printed, drift / SAMPLES)
    old, new = shapely.STRtree(after.middles).query(before.middles, "dwithin", distance=drift)
    same = (before.directions[old] * after.directions[new]).sum(axis=1) >= math.cos(SWERVE)
    return before.share(old[same]) * after.share(new[same])


class _Edges(NamedTuple):
    """A boundary in short stretches, each with the ink to its left."""

    middles: np.ndarray
    directions: np.ndarray
    lengths: np.ndarray

    def share(self, stretches: np.ndarray) -> float:
        return float(self.lengths[np.unique(stretches)].sum() / self.lengths.sum())


def _edges(shape: BaseGeometry, step: float) -> _Edges:
    rings = shapely.get_rings(shapely.orient_polygons(shapely.MultiPolygon(polygons(shape))).geoms)
    points, ring = shapely.get_coordinates(shapely.segmentize(rings, step), return_index=True)
    runs = np.diff(points, axis=0)
    lengths = np.hypot(*runs.T)
    real = (np.diff(ring) == 0) & (lengths > 0)
    return _Edges(shapely.points((points[:-1] + runs / 2)[real]), runs[real] / lengths[real, None], lengths[real])
