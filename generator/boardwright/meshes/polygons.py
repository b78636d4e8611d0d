"""Triangles for a ring of vertices: a file's polygon, or the rim of a hole."""

import manifold3d
import numpy as np

from boardwright.geometry.graphs import Indices
from boardwright.meshes.surface import Points


def triangulated(vertices: Points, rings: Indices) -> Indices:
    """The triangles of flat polygons that all have one number of sides."""
    sides = rings.shape[1]
    fans = rings[:, [(0, corner, corner + 1) for corner in range(1, sides - 1)]]
    if sides == 3 or not np.isfinite(vertices[rings]).all():
        return fans.reshape(-1, 3)
    a, b, c = np.moveaxis(vertices[fans], 2, 0)
    normals = np.cross(b - a, c - a)
    # A fan folds over itself where its polygon is concave.
    for folded in np.flatnonzero(((normals * normals.sum(axis=1, keepdims=True)).sum(axis=2) <= 0).any(axis=1)):
        fans[folded] = rings[folded][flat_triangles(vertices[rings[folded]])]
    return fans.reshape(-1, 3)


def ring_normal(ring: Points) -> Points:
    """The ring's normal, whose length is the area that it encloses."""
    spokes = ring - ring[0]
    return np.cross(spokes[:-1], spokes[1:]).sum(axis=0) / 2


def flat_triangles(ring: Points) -> Indices:
    normal = ring_normal(ring)
    axis = int(np.abs(normal).argmax())
    across = [(axis + 1) % 3, (axis + 2) % 3][:: 1 if normal[axis] >= 0 else -1]
    return np.array(manifold3d.triangulate([np.ascontiguousarray((ring - ring[0])[:, across])]), np.int64)


def least_triangles(ring: Points) -> Indices:
    """The triangles of least area over a ring that is not flat, so that they follow an edge that the hole crosses."""
    count = len(ring)
    cost, apex = np.zeros((count, count)), np.zeros((count, count), int)
    for span in range(2, count):
        first = np.arange(count - span)[:, None]
        between, last = first + np.arange(1, span), first + span
        areas = np.linalg.norm(np.cross(ring[between] - ring[first], ring[last] - ring[first]), axis=2)
        totals = cost[first, between] + cost[between, last] + areas
        cost[first, last] = totals.min(axis=1, keepdims=True)
        apex[first, last] = first + 1 + totals.argmin(axis=1, keepdims=True)
    triangles, spans = [], [(0, count - 1)]
    while spans:
        start, end = spans.pop()
        if end - start > 1:
            triangles.append((start, middle := int(apex[start, end]), end))
            spans += [(start, middle), (middle, end)]
    return np.array(triangles)
