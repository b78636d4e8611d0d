"""Triangles as a file gives them, and the limits on what is read."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardwright.errors import Refusal
from boardwright.geometry.graphs import Indices
from boardwright.reading.files import MIB

MAX_BYTES = 256 * MIB
MAX_TRIANGLES = 1_000_000
AGAIN = "Download or export it again."

Points = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Surface:
    """Triangles in a file's own coordinates. They need not be closed, nor share their vertices."""

    vertices: Points
    faces: Indices

    @classmethod
    def of_corners(cls, corners: NDArray[np.floating]) -> "Surface":
        points = corners.reshape(-1, 3).astype(float)
        return cls(points, np.arange(len(points)).reshape(-1, 3))

    @property
    def normals(self) -> Points:
        """Each triangle's normal, as long as its area."""
        a, b, c = self.vertices[self.faces.T]
        return np.cross(b - a, c - a) / 2

    @property
    def areas(self) -> Points:
        return np.linalg.norm(self.normals, axis=1)

    def with_faces(self, faces: Indices) -> "Surface":
        return Surface(self.vertices, faces)

    def compact(self) -> "Surface":
        """The surface without the vertices that no triangle uses."""
        used, faces = np.unique(self.faces, return_inverse=True)
        return Surface(self.vertices[used], faces.reshape(-1, 3))


@dataclass(frozen=True)
class Item:
    """One object of a file: what is solid, and the negative volumes that are taken from it."""

    solids: tuple[Surface, ...]
    negatives: tuple[Surface, ...] = ()


@dataclass(frozen=True)
class Contents:
    """What a file holds to print."""

    items: tuple[Item, ...]
    unit: float | None = None
    """Millimetres in the file's unit, if it names one."""
    warnings: tuple[str, ...] = ()
    """Each is the rest of a sentence that starts with the file's name."""


def limit_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise Refusal(
            f"has more than the limit of {MAX_TRIANGLES:,} triangles.",
            "Export it more coarsely, or reduce it with a slicer's Simplify model.",
        )


def place(point: Points) -> str:
    """A point for a message."""
    return ", ".join(f"{axis} = {round(float(value), 4) + 0.0:.6g}" for axis, value in zip("xyz", point, strict=True))
