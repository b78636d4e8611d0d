"""The walls of a model: which way they run, and the lines along which they stand."""

import numpy as np

from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import rotation
from boardwright.splitting.model.height_map import Points


def grain_of(mesh: Mesh) -> float:
    """The heading, under 90°, that most of the model's walls run along or across; 0 if there is no such heading."""
    corners = mesh.triangles.astype(float)
    x, y, _ = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).T
    headings, areas = np.degrees(np.arctan2(y, x)) % 90, np.hypot(x, y)
    bins = np.rint(headings * 10).astype(int) % 900
    totals = np.bincount(bins, areas, 900)
    if (best := int(totals.argmax())) == 0 or totals[best] < max(0.1 * totals.sum(), 1.5 * totals[0]):
        return 0.0
    return round(float(np.average(headings[bins == best], weights=areas[bins == best])), 4)


def wall_lines(mesh: Mesh, heading: float, least: float) -> Points:
    """How far along `heading` the planes lie that have at least that length of wall square to it."""
    x, y = np.moveaxis((mesh.vertices[:, :2] @ rotation(-heading))[mesh.faces], 2, 0)
    square = np.ptp(x, axis=1) < 1e-3
    lines, line = np.unique(x[square, 0].round(3), return_inverse=True)
    # Two triangles make each stretch of a wall.
    return np.asarray(lines[np.bincount(line, np.ptp(y[square], axis=1)) / 2 >= least])
