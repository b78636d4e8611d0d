"""Convex solids, from the points that they hold."""

import cadquery as cq
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull

from boardwright.cad.brep import solid_of
from boardwright.geometry.surfaces import Edge, Face, Plane


def hull(points: NDArray[np.float64]) -> cq.Solid:
    """The convex hull, with one face for each of its planes."""
    found = ConvexHull(points)
    # The triangles that Qhull makes of one facet have exactly the same equation.
    planes, plane_of = np.unique(found.equations, axis=0, return_inverse=True)
    faces = []
    for index, normal in enumerate(planes[:, :3]):
        corners = points[np.unique(found.simplices[plane_of.ravel() == index])]
        spokes = corners - corners.mean(axis=0)
        angles = np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0])
        ring = [tuple(corner) for corner in corners[np.argsort(angles)].tolist()]
        edges = [Edge(ends) for ends in zip(ring, [*ring[1:], ring[0]], strict=True)]
        faces.append(Face(Plane(tuple(normal.tolist()), ring[0]), [edges]))
    return solid_of(faces)
