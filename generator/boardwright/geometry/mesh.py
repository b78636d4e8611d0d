"""A triangle mesh with shared vertices, as the kernel hands it to the exporters."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardwright.geometry.graphs import row_numbers


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: NDArray[np.float32]
    faces: NDArray[np.int32]

    @classmethod
    def from_triangles(cls, corners: NDArray[np.floating]) -> "Mesh":
        """Join equal corners, and order everything, so that one solid always gives the same bytes."""
        # Rounding gives one value to a corner that two faces computed separately; adding 0 turns -0 into 0.
        points = (np.round(corners.reshape(-1, 3).astype(float), 5) + 0.0).astype(np.float32)
        numbers, firsts = row_numbers(points)
        faces = numbers.astype(np.int32).reshape(-1, 3)
        # The pole of a cone or a sphere leaves a triangle with two equal corners.
        faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
        faces = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
        return cls(points[firsts], faces[np.lexsort(faces.T[::-1])])

    @classmethod
    def from_bytes(cls, data: bytes) -> "Mesh":
        count = int.from_bytes(data[:4], "little")
        vertices = np.frombuffer(data, "<f4", 3 * count, offset=4)
        faces = np.frombuffer(data, "<i4", offset=4 + vertices.nbytes)
        return cls(vertices.reshape(-1, 3), faces.reshape(-1, 3))

    def to_bytes(self) -> bytes:
        count = len(self.vertices).to_bytes(4, "little")
        return count + self.vertices.astype("<f4").tobytes() + self.faces.astype("<i4").tobytes()

    @property
    def triangles(self) -> NDArray[np.float32]:
        """Corners, indexed by face, corner and axis."""
        return self.vertices[self.faces]

    @property
    def is_closed(self) -> bool:
        """Whether every edge is passed once each way."""
        start = self.faces.astype(np.int64)
        end = np.roll(start, -1, axis=1)
        forward, backward = (np.sort(a * len(self.vertices) + b, axis=None) for a, b in ((start, end), (end, start)))
        return bool(np.diff(forward).all() and np.array_equal(forward, backward))
