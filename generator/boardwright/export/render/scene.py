"""What is drawn: meshes with their materials and normals, and instances of them."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boardwright.export.render.normals import corner_normals
from boardwright.geometry.levels import split_at_level
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.transforms import IDENTITY, Matrix

BODY, RELIEF, INLAY = 0, 1, -1


class Surface(NamedTuple):
    """Faces that each have one colour."""

    mesh: Mesh
    normals: np.ndarray
    """By face, corner and axis."""
    materials: np.ndarray
    """For each face, an index into `Instance.colours`."""


@dataclass(frozen=True, eq=False)
class Drawable:
    """A part's meshes, ready to draw. The `inlay`, and whatever stands above `relief`, have colours of their own."""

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
        materials = np.where(np.arange(len(mesh.faces)) < len(self.body.faces), BODY, INLAY)
        if self.relief is None:
            return Surface(mesh, normals, materials)
        carried = np.broadcast_to(materials[:, None, None], (len(materials), 3, 1))
        corners, is_raised = split_at_level(np.dstack([mesh.triangles, normals, carried]), self.relief)
        vertices = corners[:, :, :3].reshape(-1, 3)
        loose = Mesh(vertices, np.arange(len(vertices), dtype=np.int32).reshape(-1, 3))
        materials = corners[:, 0, 6].round().astype(np.intp)
        return Surface(loose, corners[:, :, 3:6], np.where(is_raised & (materials == BODY), RELIEF, materials))


@dataclass(frozen=True)
class Instance:
    """A drawable in a scene."""

    drawable: Drawable
    colours: tuple[str, ...]
    """As #rrggbb: the body's first, the relief's second, and the inlay's last."""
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
