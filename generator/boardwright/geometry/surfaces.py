"""A solid's boundary as plain data: surfaces, and the faces and edges that lie on them."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boardwright.geometry.shapes import COINCIDENT

MOST_STEPS = 20
"""The most steps of Newton's method, which needs three or four where surfaces cross cleanly."""
EXACT = 1e-9

Vertex = tuple[float, float, float]


def vertex_at(place: complex, z: float) -> Vertex:
    return place.real, place.imag, z


def place_of(vertex: Vertex) -> complex:
    return complex(vertex[0], vertex[1])


@dataclass(frozen=True)
class Plane:
    normal: Vertex
    """Unit vector out of the solid."""
    point: Vertex

    def distance(self, point: Vertex) -> float:
        return sum(n * (a - b) for n, a, b in zip(self.normal, point, self.point, strict=True))

    def gradient(self, point: Vertex) -> Vertex:
        return self.normal


@dataclass(frozen=True)
class Cone:
    """An upright cone, or a cylinder if it has no slope."""

    centre: complex
    base: float
    """Radius at z = 0."""
    slope: float = 0
    """Radius gained for each unit of height."""
    convex: bool = True
    """Whether the solid lies on the side of the axis."""

    def radius(self, z: float) -> float:
        return self.base + self.slope * z

    def distance(self, point: Vertex) -> float:
        """Level distance away from the axis."""
        return abs(place_of(point) - self.centre) - self.radius(point[2])

    def gradient(self, point: Vertex) -> Vertex:
        spoke = place_of(point) - self.centre
        return vertex_at(spoke / abs(spoke), -self.slope)


Surface = Plane | Cone


@dataclass(frozen=True)
class Edge:
    points: tuple[Vertex, ...]
    """A line's two ends, or the points that a curve runs through, less than a half turn apart."""
    centre: complex | None = None
    """Centre of the edge's circle, if it is a level arc."""

    def reversed(self) -> "Edge":
        return Edge(self.points[::-1], self.centre)


@dataclass(frozen=True)
class Face:
    surface: Surface
    loops: list[list[Edge]]
    """Seen from outside the solid, the face lies to the left of each loop."""


def bearings(points: Sequence[Vertex], centre: complex) -> list[float]:
    """The angles of a path's points about an axis, with no jump of a full turn."""
    angles: list[float] = np.unwrap(np.angle([place_of(point) - centre for point in points])).tolist()
    return angles


def lies_on(surfaces: Sequence[Surface], point: Vertex) -> bool:
    return all(abs(surface.distance(point)) < COINCIDENT for surface in surfaces)


def common_point(surfaces: Sequence[Surface], near: Vertex, reach: float, level: bool = True) -> Vertex | None:
    """A point on all the surfaces within `reach` of `near`, and at the same height if `level`."""
    if level and (touching := _tangency(surfaces, near, reach)):
        return touching
    point, axes = near, 2 if level else 3
    for _ in range(MOST_STEPS):
        errors = np.array([surface.distance(point) for surface in surfaces])
        gradients = np.array([surface.gradient(point) for surface in surfaces])[:, :axes]
        step = np.linalg.lstsq(gradients, errors, rcond=COINCIDENT)[0]
        if abs(step).max() < EXACT:
            break
        dx, dy, dz = [*step.tolist(), 0][:3]
        point = point[0] - dx, point[1] - dy, point[2] - dz
    return point if lies_on(surfaces, point) and math.dist(point, near) <= reach else None


def _tangency(surfaces: Sequence[Surface], near: Vertex, reach: float) -> Vertex | None:
    """Where a cone touches its neighbour without crossing it, which Newton's method cannot settle on."""
    for cone, other in itertools.product([surface for surface in surfaces if isinstance(surface, Cone)], surfaces):
        across = other.centre - cone.centre if isinstance(other, Cone) else place_of(other.normal)
        for sign in (1, -1) if across else ():
            point = vertex_at(cone.centre + sign * cone.radius(near[2]) * across / abs(across), near[2])
            if math.dist(point, near) <= reach and lies_on(surfaces, point):
                return point
    return None
