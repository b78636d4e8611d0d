"""A quick test that a piece fits the bed, for a search that asks thousands of times."""

import numpy as np
import shapely

from boardwright.geometry.shapes import polygons, rotation
from boardwright.packing.bed import Bed

_ROTATIONS = np.array([rotation(angle) for angle in (0, 90, 180, 270, *range(1, 90), *range(91, 180))])
RIGHT_ANGLES = 4


class BedFit:
    """Tries a piece only on the middle of the bed, so whatever it accepts, `Bed.fits` does too."""

    def __init__(self, bed: Bed) -> None:
        self.size, self.is_round = bed.size, bed.is_round
        self.area = float(bed.usable.area)
        self._usable = shapely.transform(bed.usable, lambda points: points - bed.centre)
        shapely.prepare(self._usable)
        rim = shapely.get_coordinates(self._usable)
        self._half = np.minimum(-rim.min(axis=0), rim.max(axis=0))
        self.span = 2 * float(np.hypot(*rim.T).max())

    def __call__(self, shape: shapely.Geometry, spare: float = 0) -> bool:
        """Whether each separate area of `shape` fits, with `spare` millimetres of its length and width to spare."""
        return all(self.holds(area, spare) for area in polygons(shape))

    def holds(self, shape: shapely.Geometry, spare: float = 0) -> bool:
        """Whether all of `shape` fits at once."""
        hull = shape.convex_hull
        if hull.area > self.area:
            return False
        points = shapely.get_coordinates(hull.buffer(spare / 2, quad_segs=2) if spare else hull)
        return self._at_any(points, _ROTATIONS[:RIGHT_ANGLES]) or self._at_any(points, _ROTATIONS[RIGHT_ANGLES:])

    def _at_any(self, points: np.ndarray, rotations: np.ndarray) -> bool:
        rotated = (points @ rotations).transpose(0, 2, 1).copy()
        low, high = rotated.min(axis=2), rotated.max(axis=2)
        room = (self._half - (high - low) / 2).min(axis=1)
        if not (inside := room >= 0).any():
            return False
        centred = (rotated - (low + high)[:, :, None] / 2)[inside]
        room = np.minimum(room[inside], self.span / 2 - np.sqrt((centred**2).sum(axis=1).max(axis=1)))
        placed = centred[room >= 0].transpose(0, 2, 1)
        # Corners are quick to test, and only a zone that pokes in between two of them needs more.
        placed = placed[shapely.intersects_xy(self._usable, placed[..., 0], placed[..., 1]).all(axis=1)]
        return any(self._usable.covers(shapely.polygons(ring)) for ring in placed)
