"""An orthographic camera over a table, which is the plane z = 0."""

import functools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from boardwright.export.render.scene import Instance, batches


@dataclass(frozen=True)
class View:
    """A direction to look from, in degrees anticlockwise from the front of the table (-Y), and above it."""

    azimuth: float = 0
    elevation: float = 50

    @functools.cached_property
    def axes(self) -> np.ndarray:
        """The view's axes, as rows: to the right, down the picture, and towards the viewer."""
        around, above = math.radians(self.azimuth), math.radians(self.elevation)
        right = np.array([math.cos(around), math.sin(around), 0])
        back = np.array([math.sin(around) * math.cos(above), -math.cos(around) * math.cos(above), math.sin(above)])
        return np.array([right, np.cross(right, back), back])

    def bounds(self, instances: list[Instance]) -> tuple[np.ndarray, np.ndarray]:
        """The least and the greatest reach of the scene along each axis, in millimetres."""
        axes, ends = self.axes, []
        for instance, translations in batches(instances):
            points = transformed(instance.drawable.mesh.vertices, axes @ instance.rotation)
            places = transformed(translations, axes)
            ends += [points.min(axis=1) + places.min(axis=1), points.max(axis=1) + places.max(axis=1)]
        return np.min(ends, axis=0), np.max(ends, axis=0)


@dataclass(frozen=True)
class Camera:
    view: View
    scale: float
    """Pixels to a millimetre."""
    origin: tuple[float, float]
    """Where the scene's origin falls in the picture."""
    size: tuple[int, int]

    @classmethod
    def fitted(cls, view: View, low: np.ndarray, high: np.ndarray, size: tuple[int, int], margin: float) -> "Camera":
        """A camera centred on the given bounds, with at least `margin` pixels round them."""
        scale = float(((np.array(size) - 2 * margin) / (high - low)[:2]).min())
        x, y = (np.array(size) / 2 - scale * (low + high)[:2] / 2).tolist()
        return cls(view, scale, (x, y), size)

    def project(self, points: ArrayLike) -> np.ndarray:
        """The points in the picture: rows of x, y and nearness, all in pixels, with a column for each point."""
        return (
            transformed(np.reshape(points, (-1, 3)), self.scale * self.view.axes) + np.array([*self.origin, 0])[:, None]
        )

    def magnified(self, times: int) -> "Camera":
        (x, y), (width, height) = self.origin, self.size
        return Camera(self.view, self.scale * times, (x * times, y * times), (width * times, height * times))


def transformed(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """The matrix times each point, an axis to a row."""
    # A matrix product would wake BLAS's threads, which cost more than they save here.
    x, y, z = points.T.astype(float, order="C")
    return np.array([a * x + b * y + c * z for a, b, c in matrix])
