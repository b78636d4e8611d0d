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


@dataclass(frozen=True, eq=False)
class Model:
    """Paint 0 is the body's. Paint 1 is for the `inlay`, and for whatever stands above `relief`."""

    body: Mesh
    inlay: Mesh | None = None
    relief: float | None = None

    @functools.cached_property
    def mesh(self) -> Mesh:
        if self.inlay is None:
            return self.body
        vertices = np.concatenate([self.body.vertices, self.inlay.vertices])
        return Mesh(vertices, np.concatenate([self.body.faces, self.inlay.faces + len(self.body.vertices)]))

    @functools.cached_property
    def paints(self) -> np.ndarray:
        second = np.arange(len(self.mesh.faces)) >= len(self.body.faces)
        if self.relief is not None:
            second |= self.mesh.vertices[:, 2][self.mesh.faces].max(axis=1) > self.relief + LEVEL
        return second.astype(np.intp)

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
    """A model in a scene, with a #rrggbb colour for each of its paints."""

    model: Model
    colours: tuple[str, str]
    transform: Matrix = IDENTITY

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
