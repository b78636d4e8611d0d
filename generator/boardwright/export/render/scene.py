"""What is drawn: meshes with their materials and normals, and instances of them."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boardwright.export.render.normals import corner_normals
from boardwright.geometry.levels import split_at_level
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.transforms import IDENTITY, Matrix


class Surface(NamedTuple):
    """Faces that each have one colour."""

    mesh: Mesh
    normals: np.ndarray
    """By face, corner and axis."""
    materials: np.ndarray
    """For each face, an index into `Instance.colours`."""


@dataclass(frozen=True, eq=False)
class Drawable:
    """A part's meshes, ready to draw. The `inlay`, and whatever stands above `relief`, take the accent colour."""

    body: Mesh
    inlay: Mesh | None = None
    relief: float | None = None

    @functools.cached_property
    def mesh(self) -> Mesh:
        """The body's faces, followed by the inlay's."""
        if self.inlay is None:
            return self.body
        vertices = np.concatenate([self.body.vertices, self.inlay.vertices])
        return Mesh(vertices, np.concatenate([self.body.faces, self.inlay.faces + len(self.body.vertices)]))

    @functools.cached_property
    def surface(self) -> Surface:
        mesh, normals = self.mesh, corner_normals(self.mesh)
        is_inlay = np.arange(len(mesh.faces)) >= len(self.body.faces)
        if self.relief is None:
            return Surface(mesh, normals, is_inlay.astype(np.intp))
        inlaid = np.broadcast_to(is_inlay[:, None, None], (len(is_inlay), 3, 1))
        corners, is_raised = split_at_level(np.dstack([mesh.triangles, normals, inlaid]), self.relief)
        vertices = corners[:, :, :3].reshape(-1, 3)
        loose = Mesh(vertices, np.arange(len(vertices), dtype=np.int32).reshape(-1, 3))
        return Surface(loose, corners[:, :, 3:6], (is_raised | (corners[:, 0, 6] > 0)).astype(np.intp))


@dataclass(frozen=True)
class Instance:
    """A drawable in a scene, with its body's colour and its accent colour, as #rrggbb."""

    drawable: Drawable
    colours: tuple[str, str]
    transform: Matrix = IDENTITY

    @property
    def rotation(self) -> tuple[tuple[float, ...], ...]:
        return tuple(row[:3] for row in self.transform[:3])

    @property
    def translation(self) -> tuple[float, ...]:
        return tuple(row[3] for row in self.transform[:3])


def batches(instances: list[Instance]) -> list[tuple[Instance, np.ndarray]]:
    """The instances that differ only by translation, each group as its first and the translations of them all."""
    groups: dict[object, list[Instance]] = {}
    for instance in instances:
        groups.setdefault((instance.drawable, instance.colours, instance.rotation), []).append(instance)
    return [(group[0], np.array([instance.translation for instance in group])) for group in groups.values()]
