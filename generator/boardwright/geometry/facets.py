"""From the flat facets of a solid to its faces: those on one surface are joined, and their edges follow its curve."""

import cmath
import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np

from boardwright.geometry.graphs import components
from boardwright.geometry.shapes import ROUNDNESS
from boardwright.geometry.surfaces import (
    Cone,
    Edge,
    Face,
    Surface,
    Vertex,
    bearings,
    common_point,
    lies_on,
    vertex_at,
)
from boardwright.geometry.wavefront import SNAP

SLIDE = 4 * ROUNDNESS
"""How far a vertex may go to reach its true surfaces. It runs along them where they cross at a slight angle."""
CURVE_POINTS = 17
"""Points through which a spline follows the edge where a cone is cut off."""


@dataclass(frozen=True)
class Facet:
    key: Hashable
    """Facets that have one key and share an edge are one face."""
    surface: Surface
    loops: list[list[Vertex]]


def join_facets(facets: list[Facet]) -> tuple[list[Face], list[Vertex]]:
    """The faces, and the vertices at which the true surfaces do not meet as the facets do. The faces hold if none."""
    owner = _owners(facets)
    following: dict[int, dict[Vertex, Vertex]] = defaultdict(dict)
    around: dict[Vertex, list[Surface]] = defaultdict(list)
    for (start, end), face in sorted(owner.items()):
        if face != owner[end, start]:
            following[face][start] = end
            around[start].append(facets[face].surface)
    corners = {vertex: _true_corner(vertex, surfaces) for vertex, surfaces in around.items() if len(surfaces) > 2}
    unfit = [vertex for vertex, corner in corners.items() if not corner]
    edges: dict[tuple[Vertex, Vertex], Edge] = {}
    faces = []
    for face, steps in sorted(following.items()):
        loops = [list(_paths(loop, [vertex in corners for vertex in loop])) for loop in _loops(steps)]
        for path in itertools.chain(*loops):
            if (path[0], path[1]) not in edges:
                surfaces = [facets[face].surface, facets[owner[path[1], path[0]]].surface]
                edge = _true_edge(path, corners.get(path[0]) or path[0], corners.get(path[-1]) or path[-1], surfaces)
                unfit += [] if edge else [path[len(path) // 2]]
                edge = edge or Edge((path[0], path[-1]))
                edges[path[0], path[1]], edges[path[-1], path[-2]] = edge, edge.reversed()
        faces.append(Face(facets[face].surface, [[edges[path[0], path[1]] for path in loop] for loop in loops]))
    return faces, unfit


def _pairs(loop: list[Vertex]) -> Iterator[tuple[Vertex, Vertex]]:
    return zip(loop, loop[1:] + loop[:1], strict=True)


def _groups(count: int, links: list[tuple[int, int]]) -> list[int]:
    """For each of `count` things, the lowest of those that `links` join it to."""
    lowest: list[int] = components(count, *np.array(links, np.int64).reshape(-1, 2).T).tolist()
    return lowest


def _owners(facets: list[Facet]) -> dict[tuple[Vertex, Vertex], int]:
    """For each side of each edge that has a length, the first facet of the face on that side."""
    sides = [[pair for loop in facet.loops for pair in _pairs(loop)] for facet in facets]
    vertices = list(dict.fromkeys(start for start, _ in itertools.chain(*sides)))
    number = {vertex: index for index, vertex in enumerate(vertices)}
    short = [(number[a], number[b]) for a, b in itertools.chain(*sides) if a != b and math.dist(a, b) < SNAP]
    welded = {vertex: vertices[group] for vertex, group in zip(vertices, _groups(len(vertices), short), strict=True)}
    owner: dict[tuple[Vertex, Vertex], int] = {}
    for index, pairs in enumerate(sides):
        edges = {(welded[a], welded[b]) for a, b in pairs}
        owner |= {(a, b): index for a, b in edges if (b, a) not in edges}
    links = [(index, owner[b, a]) for (a, b), index in owner.items() if facets[index].key == facets[owner[b, a]].key]
    face = _groups(len(facets), links)
    return {edge: face[index] for edge, index in owner.items()}


def _loops(following: dict[Vertex, Vertex]) -> Iterator[list[Vertex]]:
    """The closed loops, each from its least vertex."""
    left = dict(following)
    while left:
        loop = [min(left)]
        while (vertex := left.pop(loop[-1])) != loop[0]:
            loop.append(vertex)
        yield loop


def _paths(loop: list[Vertex], is_corner: list[bool]) -> Iterator[list[Vertex]]:
    """The loop's stretches from corner to corner. A whole circle is one."""
    starts = np.flatnonzero(is_corner).tolist() or [0]
    for start, end in itertools.pairwise([*starts, starts[0] + len(loop)]):
        yield [loop[index % len(loop)] for index in range(start, end + 1)]


def _true_corner(vertex: Vertex, surfaces: list[Surface]) -> Vertex | None:
    if not any(isinstance(surface, Cone) for surface in surfaces):
        return vertex
    return common_point(surfaces, vertex, SLIDE) or common_point(surfaces, vertex, SLIDE, level=False)


def _true_edge(path: list[Vertex], start: Vertex, end: Vertex, surfaces: list[Surface]) -> Edge | None:
    """The edge between two surfaces that `path` stands for, unless moving its ends has turned it about."""
    first, last = np.subtract(start, path[0]), np.subtract(end, path[-1])
    along = np.diff(path, axis=0)
    lengths = np.linalg.norm(along, axis=1)
    if lengths.sum() - first @ along[0] / lengths[0] + last @ along[-1] / lengths[-1] < SNAP:
        return None
    cone = next((surface for surface in surfaces if isinstance(surface, Cone)), None)
    if cone and all(vertex[2] == start[2] == end[2] for vertex in path):
        return _level_arc(cone, path, start, end)
    x, y, z = (np.add(start, end) / 2).tolist()
    if not cone or lies_on(surfaces, (x, y, z)):
        return Edge((start, end))
    known = np.append(0, lengths.cumsum()) / lengths.sum()
    shares = np.linspace(0, 1, CURVE_POINTS)[1:-1]
    guesses = np.stack([np.interp(shares, known, axis) for axis in np.transpose(path)], axis=1)
    guesses += first + np.outer(shares, last - first)
    points = [common_point(surfaces, (x, y, z), SLIDE, level=False) for x, y, z in guesses.tolist()]
    return Edge((start, *filter(None, points), end)) if all(points) else None


def _level_arc(cone: Cone, path: list[Vertex], start: Vertex, end: Vertex) -> Edge:
    first, *_, last = bearings([start, *path, end], cone.centre)
    whole = path[0] == path[-1]
    if whole:
        # The circles of one cone have to start on one line, which is its seam.
        first, last = 0, math.copysign(math.tau, last - first)
    radius, z = cone.radius(start[2]), start[2]
    points = [vertex_at(cone.centre + cmath.rect(radius, angle), z) for angle in np.linspace(first, last, 4)[:-1]]
    return Edge((*points, points[0]) if whole else (start, *points[1:], end), cone.centre)
