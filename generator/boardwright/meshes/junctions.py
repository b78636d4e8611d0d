"""Parting a surface where it meets itself along an edge, so that every edge has two triangles."""

from collections.abc import Iterator

import numpy as np

from boardwright.geometry.graphs import Indices, components
from boardwright.meshes.surface import Surface
from boardwright.meshes.topology import Edges, groups

_TOGETHER = 1e-3
"""Faces within this angle, in radians, lie on one another."""


def parted(surface: Surface, edges: Edges) -> Surface:
    """The surface with no non-manifold edge. Each of its `edges` must be passed as often one way as the other."""
    crowded = np.flatnonzero(edges.uses[edges.numbers] > 2)
    if not len(crowded):
        return surface
    around = (crowded[each] for each in groups(edges.numbers[crowded]))
    chosen = np.array([pair for halves in around for pair in _paired(surface, edges, halves)])
    first, second = (np.append(plain, more) for plain, more in zip(edges.pairs, chosen.T, strict=True))
    # A half-edge's number is also that of the corner where it starts. Corners that meet over an edge are one vertex.
    corners = components(len(edges.starts), np.append(first, _next(first)), np.append(_next(second), second))
    split = Surface(surface.vertices[edges.starts], corners.reshape(-1, 3))
    after = Edges(split.faces)
    return _with_midpoints(split, chosen[after.uses[after.numbers[chosen[:, 0]]] > 2]).compact()


def _next(halves: Indices) -> Indices:
    return halves - halves % 3 + (halves + 1) % 3


def _paired(surface: Surface, edges: Edges, halves: Indices) -> Iterator[tuple[int, int]]:
    """The half-edges of one edge, in pairs: two of one patch, or else two with a wedge of material between them."""
    rest = []
    for same in (halves[each] for each in groups(edges.patches[halves // 3])):
        if len(same) == 2 and edges.rising[same].sum() == 1:
            yield same[0], same[1]
        else:
            rest += same.tolist()
    if not rest:
        return
    halves = np.array(rest)
    low, high = surface.vertices[sorted((edges.starts[rest[0]], edges.ends[rest[0]]))]
    axis = (high - low) / (np.linalg.norm(high - low) or 1)
    spokes = surface.vertices[edges.ends[_next(halves)]] - low
    across = np.cross(axis, np.eye(3)[np.abs(axis).argmin()])
    # Going round the axis, material starts at a face that runs against it, and ends at one that runs with it.
    ends = edges.rising[halves]
    angles = np.arctan2(spokes @ np.cross(axis, across), spokes @ across) + np.where(ends, -_TOGETHER, _TOGETHER)
    order = np.argsort(angles % (2 * np.pi))
    begun: list[int] = []
    for each in np.roll(order, -1 - np.cumsum(np.where(ends[order], -1, 1)).argmin()):
        if ends[each]:
            yield begun.pop(), halves[each]
        else:
            begun.append(halves[each])


def _with_midpoints(surface: Surface, pairs: Indices) -> Surface:
    """Where two pairs still share both ends of their edge, each gets a vertex of its own in the middle."""
    if not len(pairs):
        return surface
    starts = surface.faces.ravel()
    points = list(surface.vertices[starts[pairs]].mean(axis=1))
    middles = {int(half): len(surface.vertices) + number for number, pair in enumerate(pairs) for half in pair}
    fans, divided = [], np.unique(pairs // 3)
    for face in divided.tolist():
        halves = range(3 * face, 3 * face + 3)
        ring = [vertex for half in halves for vertex in (starts[half], middles.get(half)) if vertex is not None]
        centre = len(surface.vertices) + len(points)
        points.append(surface.vertices[surface.faces[face]].mean(axis=0))
        fans += [(centre, ring[corner - 1], ring[corner]) for corner in range(len(ring))]
    return Surface(np.vstack([surface.vertices, points]), np.vstack([np.delete(surface.faces, divided, axis=0), fans]))
