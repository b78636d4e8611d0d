"""The walls of a model: which way they run, and the lines along which they stand."""

import numpy as np

from boardwright.geometry.mesh import Mesh
from boardwright.splitting.model.height_map import Points

MOST_LINES = 200


def grain_of(mesh: Mesh) -> float:
    """The heading, under 90°, that most of the model's walls run along or across; 0 if there is no such heading."""
    x, y, _ = _normals(mesh).T
    headings, areas = np.degrees(np.arctan2(y, x)) % 90, np.hypot(x, y)
    bins = np.rint(headings * 10).astype(int) % 900
    totals = np.bincount(bins, areas, 900)
    if (best := int(totals.argmax())) == 0 or totals[best] < max(0.1 * totals.sum(), 1.5 * totals[0]):
        return 0.0
    return round(float(np.average(headings[bins == best], weights=areas[bins == best])), 4)


def wall_lines(mesh: Mesh, heading: float) -> Points:
    """How far along `heading` the planes lie that have the most wall square to it."""
    way = np.array([np.cos(np.radians(heading)), np.sin(np.radians(heading)), 0])
    offsets = (mesh.vertices @ way)[mesh.faces]
    square = np.ptp(offsets, axis=1) < 1e-3
    lines, line = np.unique(offsets[square, 0].round(3), return_inverse=True)
    areas = np.bincount(line, np.abs(_normals(Mesh(mesh.vertices, mesh.faces[square])) @ way))
    return np.asarray(lines[np.argsort(-areas, kind="stable")[: min(MOST_LINES, (areas > 10).sum())]])


def _normals(mesh: Mesh) -> Points:
    corners = mesh.triangles.astype(float)
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
