"""A mesh and its plain measures. They have trimesh's names, but loading that takes as long as checking a kit."""

import functools
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardwright.geometry.graphs import components, row_numbers

HEADER = 80
_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


@dataclass(frozen=True, eq=False)
class Triangles:
    vertices: NDArray[np.float64]
    faces: NDArray[np.int64]
    metadata: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_stl(cls, data: bytes) -> "Triangles | None":
        """The mesh with equal corners joined and nothing repaired, or None if the data is no whole binary STL."""
        count = int.from_bytes(data[HEADER : HEADER + 4], "little")
        if not count or len(data) != HEADER + 4 + count * _RECORD.itemsize:
            return None
        corners = np.frombuffer(data, _RECORD, offset=HEADER + 4)["corners"].reshape(-1, 3)
        if not (np.abs(corners) < 1e5).all():
            return None
        numbers, firsts = row_numbers(corners)
        return cls(corners[firsts].astype(float), numbers.reshape(-1, 3), {"header": data[:HEADER]})

    @functools.cached_property
    def bounds(self) -> NDArray[np.float64]:
        return np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])

    @property
    def extents(self) -> NDArray[np.float64]:
        return np.asarray(self.bounds[1] - self.bounds[0])

    @functools.cached_property
    def triangles(self) -> NDArray[np.float64]:
        return self.vertices[self.faces]

    @property
    def area(self) -> float:
        return float(np.linalg.norm(self._crosses, axis=1).sum() / 2)

    @functools.cached_property
    def face_normals(self) -> NDArray[np.float64]:
        """Unit normals, and zero for a triangle with no area."""
        lengths = np.linalg.norm(self._crosses, axis=1, keepdims=True)
        return np.asarray(self._crosses / np.where(lengths > 1e-12, lengths, np.inf))

    @property
    def body_count(self) -> int:
        roots = components(len(self.vertices), self.faces[:, :2].ravel(), self.faces[:, 1:].ravel())
        return len(np.unique(roots))

    @functools.cached_property
    def _crosses(self) -> NDArray[np.float64]:
        a, b, c = self.vertices[self.faces.T]
        return np.cross(b - a, c - a)
