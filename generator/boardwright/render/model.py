"""A mesh made ready to draw: a paint for each face, and a normal for each corner."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from boardwright.mesh import Mesh
from boardwright.motion import IDENTITY, Matrix

CREASE = math.cos(math.radians(28))
"""Faces that meet more sharply than this keep their edge."""
LEVEL = 1e-3
SUNKEN = (0.85, 0.74)
"""The shades of a body's first floor below its top, and of deeper ones. Without them, wide, shallow paths vanish."""


@dataclass(frozen=True, eq=False)
class Model:
    """The `inlay`, and whatever stands above `relief`, take a second colour."""

    body: Mesh
    inlay: Mesh | None = None
    relief: float | None = None
    top: float | None = None
    """What counts as not sunken, for a piece of something that is taller elsewhere."""

    @functools.cached_property
    def mesh(self) -> Mesh:
        if self.inlay is None:
            return self.body
        vertices = np.concatenate([self.body.vertices, self.inlay.vertices])
        return Mesh(vertices, np.concatenate([self.body.faces, self.inlay.faces + len(self.body.vertices)]))

    @functools.cached_property
    def paints(self) -> np.ndarray:
        """For each face, its place in `Copy.paints`."""
        heights = self.mesh.vertices[:, 2][self.mesh.faces]
        low, high = heights.min(axis=1), heights.max(axis=1)
        top = self.relief or self.top or high.max()
        paints = np.zeros(len(heights), np.intp)
        floors = (high - low < LEVEL) & (high < top - LEVEL) & (self.normals[:, 0, 2] > 0)
        paints[floors] = 2 + (high[floors] < high[floors].max(initial=0) - LEVEL)
        paints[(low > top - LEVEL) & (high > top + LEVEL)] = paints[len(self.body.faces) :] = 1
        return paints

    @functools.cached_property
    def normals(self) -> np.ndarray:
        """Indexed by face, corner and axis: the mean, by area, of the faces that meet smoothly at that corner."""
        corners = self.mesh.triangles
        weighted = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        unit = _unit(weighted)
        normals = np.repeat(unit, 3, axis=0)
        # Level faces stay flat. They also hold the large fans, whose pairs of faces would be too many.
        sloped = np.flatnonzero(np.repeat(np.abs(unit[:, 2]) < 1 - 1e-6, 3))
        sloped = sloped[np.argsort(self.mesh.faces.ravel()[sloped], kind="stable")]
        _, first, count = np.unique(self.mesh.faces.ravel()[sloped], return_index=True, return_counts=True)
        partners = np.repeat(count, count)
        starts = np.cumsum(partners) - partners
        other = sloped[np.arange(partners.sum()) + np.repeat(np.repeat(first, count) - starts, partners)] // 3
        smooth = np.einsum("ij,ij->i", np.repeat(normals[sloped], partners, axis=0), unit.take(other, axis=0)) > CREASE
        normals[sloped] = _unit(np.add.reduceat(weighted.take(other, axis=0) * smooth[:, None], starts))
        return normals.reshape(-1, 3, 3)


@dataclass(frozen=True)
class Copy:
    """A model in a scene, with its body's colour and its second one, as #rrggbb."""

    model: Model
    colours: tuple[str, str]
    transform: Matrix = IDENTITY

    @property
    def paints(self) -> tuple[str, ...]:
        body = bytes.fromhex(self.colours[0][1:])
        return (*self.colours, *("#" + bytes(round(shade * value) for value in body).hex() for shade in SUNKEN))

    @property
    def turn(self) -> tuple[tuple[float, ...], ...]:
        return tuple(row[:3] for row in self.transform[:3])

    @property
    def shift(self) -> tuple[float, ...]:
        return tuple(row[3] for row in self.transform[:3])


def alike(copies: list[Copy]) -> list[tuple[Copy, np.ndarray]]:
    """One of each set of copies that differ only in where they stand, and the shifts of the whole set."""
    sets: dict[object, list[Copy]] = {}
    for copy in copies:
        sets.setdefault((copy.model, copy.colours, copy.turn), []).append(copy)
    return [(same[0], np.array([copy.shift for copy in same])) for same in sets.values()]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-20)[:, None]
