"""A closed mesh as it is seen from above."""

from collections.abc import Iterable

import manifold3d
import numpy as np
import shapely

from boardwright.geometry.levels import FLUSH
from boardwright.geometry.mesh import Mesh

SKETCH = 0.05
"""How far a flat drawing may stray from the part, in millimetres."""


def covered(mesh: Mesh, heights: Iterable[float]) -> list[shapely.Geometry]:
    """For each height, the area of the bed that is covered by what is above it."""
    solid = manifold3d.Manifold(manifold3d.Mesh(mesh.vertices.copy(), mesh.faces.astype("u4")))
    shadows = (solid.trim_by_plane((0, 0, 1), height).project().simplify(SKETCH) for height in heights)
    return [
        shapely.MultiPolygon([(rings[0], rings[1:]) for each in shadow.decompose() if (rings := each.to_polygons())])
        for shadow in shadows
    ]


def floors(mesh: Mesh) -> list[float]:
    """The heights of the level faces that look up, but for the top, with the largest area first."""
    corners = mesh.triangles.astype(float)
    (x1, y1), (x2, y2) = (corners[:, 1:, :2] - corners[:, :1, :2]).transpose(1, 2, 0)
    areas, heights = x1 * y2 - x2 * y1, corners[:, :, 2]
    level = (np.ptp(heights, axis=1) < FLUSH) & (areas > 0) & (heights[:, 0] < heights.max() - FLUSH)
    found, which = np.unique(heights[level, 0].round(3), return_inverse=True)
    return list(map(float, found[np.argsort(-np.bincount(which, areas[level]))]))
