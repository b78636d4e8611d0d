"""A closed mesh as it is seen from above."""

from collections.abc import Iterable

import manifold3d
import numpy as np
import shapely

from boardwright.geometry.levels import FLUSH, projected_areas, split_at_level
from boardwright.geometry.mesh import Mesh

SKETCH = 0.05
"""How far a flat drawing may stray from the part, in millimetres."""


def covered(mesh: Mesh, heights: Iterable[float]) -> list[shapely.Geometry]:
    """For each height, the area of the bed that is covered by what is above it."""
    corners = mesh.triangles.astype(float)
    upward = corners[projected_areas(corners) > 0]
    tops = upward[:, :, 2].max(axis=1)
    return [_shadow(upward[tops > height], height) for height in heights]


def _shadow(upward: np.ndarray, height: float) -> shapely.Geometry:
    triangles, is_above = split_at_level(upward, height)
    shadow = manifold3d.CrossSection(list(triangles[is_above, :, :2])).simplify(SKETCH)
    return shapely.MultiPolygon([(rings[0], rings[1:]) for each in shadow.decompose() if (rings := each.to_polygons())])


def floors(mesh: Mesh) -> list[float]:
    """The heights of the level faces that look up, but for the top, with the largest area first."""
    corners = mesh.triangles.astype(float)
    areas, heights = projected_areas(corners), corners[:, :, 2]
    level = (np.ptp(heights, axis=1) < FLUSH) & (areas > 0) & (heights[:, 0] < heights.max() - FLUSH)
    found, which = np.unique(heights[level, 0].round(3), return_inverse=True)
    return list(map(float, found[np.argsort(-np.bincount(which, areas[level]))]))
