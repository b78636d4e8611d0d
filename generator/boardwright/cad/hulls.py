"""Convex solids, from the points that they hold."""

import cadquery as cq
import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from boardwright.cad.brep import solid_of
from boardwright.geometry.surfaces import Edge, Face, Plane

ROUNDING = 1e-8
"""A distance, or an area, that is only the error of arithmetic."""


def hull(points: NDArray[np.float64]) -> cq.Solid:
    """The convex hull, with one face for each of its planes."""
    faces = []
    for normal, corners in _facets(points):
        spokes = corners - corners.mean(axis=0)
        angles = np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0])
        ring = [tuple(corner) for corner in corners[np.argsort(angles)].tolist()]
        edges = [Edge(ends) for ends in zip(ring, [*ring[1:], ring[0]], strict=True)]
        faces.append(Face(Plane(tuple(normal.tolist()), ring[0]), [edges]))
    return solid_of(faces)


def _facets(points: NDArray[np.float64]) -> list[tuple[NDArray[np.float64], NDArray[np.float64]]]:
    """The outward normal of each of the hull's planes, and its corners in any order."""
    mesh = Manifold.hull_points(points).to_mesh64()  # SciPy's hull takes as long to import as a solid does to build
    vertices = np.asarray(mesh.vert_properties)
    first, second, third = vertices[np.asarray(mesh.tri_verts).T]
    normals = np.cross(second - first, third - first)
    sizes = np.linalg.norm(normals, axis=1)
    normals, origins = normals[sizes > ROUNDING] / sizes[sizes > ROUNDING, None], first[sizes > ROUNDING]
    touches = np.abs(normals @ vertices.T - (normals * origins).sum(axis=1, keepdims=True)) < ROUNDING
    planes, triangles = np.unique(touches, axis=0, return_index=True)
    # A point within a face or along an edge is on fewer than three planes.
    corners = planes & (planes.sum(axis=0) >= 3)
    return [(normal, vertices[on_it]) for normal, on_it in zip(normals[triangles], corners, strict=True)]
