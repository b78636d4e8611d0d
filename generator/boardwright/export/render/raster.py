"""A z-buffer in numpy.

VTK, pyrender and F3D need a GL context from the system. Ray tracers do not, but Embree, the leanest, takes 0.2 s for
a million rays, and a smooth picture with shadows needs ten million. This draws a piece once and stamps its instances.

A sample is one integer: from the top, its nearness, the y and the x of its normal, and its colour's number. So the
greater sample is the visible one, and a whole sample is interpolated along a row by one multiplication.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from boardwright.export.render.camera import Camera, transformed
from boardwright.export.render.scene import Drawable, Instance, batches

COLOUR_BITS = 8
NORMAL_BITS = 14
NORMAL_X = COLOUR_BITS
NORMAL_Y = NORMAL_X + NORMAL_BITS
NEARNESS = NORMAL_Y + NORMAL_BITS
NEARNESS_BITS = 62 - NEARNESS
NORMAL_ZERO = 1 << (NORMAL_BITS - 1)
NORMAL_ONE = 0.98 * NORMAL_ZERO
"""The length of a unit normal: short of the field's range, so that rounding never carries into the next field."""
EMPTY = -(1 << 62)
BATCH = 1 << 16
"""Samples handled at once: few enough to stay in the processor's cache."""


@dataclass(frozen=True)
class Buffer:
    camera: Camera
    samples: np.ndarray
    colours: tuple[str, ...]
    """The colours, by number. The first is the table's."""
    far: float
    unit: float

    def nearness(self, samples: np.ndarray) -> np.ndarray:
        """The nearness of each sample, in the camera's pixels."""
        return (samples >> NEARNESS).astype(np.float32) * np.float32(self.unit) + np.float32(self.far)

    def heights(self, rows: slice) -> np.ndarray:
        """How far above the table each sample of these rows is, in millimetres."""
        _, rise, approach = (self.camera.view.axes[:, 2] / self.camera.scale).tolist()
        down = np.arange(len(self.samples), dtype=np.float32)[rows, None] + (0.5 - self.camera.origin[1])
        return rise * down + approach * self.nearness(self.samples[rows])


def rasterise(instances: list[Instance], camera: Camera, table: str = "") -> Buffer:
    """The scene, which must lie wholly in the camera's picture, on an endless table of that colour.

    With no colour, only the nearness is drawn, which is all that shadows need.
    """
    axes, (width, height) = camera.view.axes, camera.size
    upright = axes[:, 2]
    ground = (camera.origin[1] - np.arange(height) - 0.5) * upright[1] / upright[2]
    low, high = (camera.scale * end[2] for end in camera.view.bounds(instances))
    far = min(low, ground.min()) - 2
    unit = (max(high, ground.max()) + 2 - far) / (1 << NEARNESS_BITS)
    row = _pack((ground - far) / unit, *(NORMAL_ZERO + NORMAL_ONE * upright[:2, None]))
    samples = np.full((height, width), row[:, None])

    groups = batches(instances)
    colours = (table, *dict.fromkeys(colour for instance, _ in groups for colour in instance.colours))
    for instance, translations in groups:
        numbers = np.array([colours.index(colour, 1) for colour in instance.colours]) if table else None
        places = camera.project(translations)
        sprite, corner = _sprite(
            instance.drawable, axes @ instance.rotation, camera.scale, places[:2, 0] % 1, unit, numbers
        )
        places[:2] -= places[:2, :1] % 1
        for x, y, near in (places.T + corner).tolist():
            left, top = round(x), round(y)
            window = samples[top : top + sprite.shape[0], left : left + sprite.shape[1]]
            # A copy moves to a whole pixel along the table, so that it keeps its height.
            level = near + (y - top) * upright[1] / upright[2]
            np.maximum(window, sprite + (round((level - far) / unit) << NEARNESS), out=window)
    return Buffer(camera, samples, colours, float(far), float(unit))


def _sprite(
    drawable: Drawable, axes: np.ndarray, scale: float, nudge: np.ndarray, unit: float, numbers: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """The drawable alone, and where that picture's corner is from the drawable's origin.

    `numbers` are those of its colours. With none, the samples hold only their nearness.
    """
    mesh = drawable.mesh if numbers is None else drawable.surface.mesh
    points = transformed(mesh.vertices, scale * axes)
    points[:2] += nudge[:, None]
    corner = np.floor(points.min(axis=1)) - (0, 0, 1)
    x, y, near = points - corner[:, None]
    sprite = np.full((int(y.max()) + 1, int(x.max()) + 1), EMPTY)

    # From here on a pixel's centre is a whole number.
    x, y = x - 0.5, y - 0.5
    shown = _worth_drawing(x.take(mesh.faces.T), y.take(mesh.faces.T))
    downwards = (3 * shown[:, None] + np.argsort(y.take(mesh.faces[shown]), axis=1, kind="stable")).T
    vertices = mesh.faces.take(downwards)
    fields, colours = [near.take(vertices) / unit], np.zeros_like(shown)
    if numbers is not None:
        normals = drawable.surface.normals.reshape(-1, 3).take(downwards.ravel(), axis=0)
        fields += list((transformed(normals, NORMAL_ONE * axes[:2]) + NORMAL_ZERO).reshape(2, 3, -1))
        colours = numbers[drawable.surface.materials[shown]]
    _fill(sprite, x.take(vertices), y.take(vertices), fields, colours)
    return sprite, corner


def _worth_drawing(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The triangles that face the camera, less the many that lie between two rows or two columns of pixels."""
    wanted = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]) < -1e-9
    for first, second, third in (np.ceil(x), np.ceil(y)):
        wanted &= (first != second) | (first != third)
    return np.flatnonzero(wanted)


def _fill(sprite: np.ndarray, x: np.ndarray, y: np.ndarray, fields: list[np.ndarray], colours: np.ndarray) -> None:
    """Draw triangles into the sprite. Each array is indexed by corner, from the top, and by triangle."""
    triangle, row, left, length = _spans(x, y)
    (x1, x2), (y1, y2) = x[1:] - x[0], y[1:] - y[0]
    area = x1 * y2 - x2 * y1
    across, down = left - x[0][triangle], row - y[0][triangle]
    starts, slopes = [], []
    for field in fields:
        first, second = field[1:] - field[0]
        by_x, by_y = (first * y2 - second * y1) / area, (second * x1 - first * x2) / area
        starts.append(field[0][triangle] + by_x[triangle] * across + by_y[triangle] * down)
        slopes.append(by_x.clip(-(1 << NEARNESS_BITS), 1 << NEARNESS_BITS))

    ends = np.cumsum(length)
    before = ends - length
    step = _pack(*slopes)[triangle]
    # This may overflow, and the sum below wraps back by just as much.
    start = _pack(*starts) + colours[triangle] - step * before
    place = (row * sprite.shape[1] + left).astype(np.intp) - before
    cuts = dict.fromkeys(np.searchsorted(before, np.arange(0, length.sum() + BATCH, BATCH)).tolist())
    for batch in itertools.starmap(slice, itertools.pairwise(cuts)):
        count, lengths = np.arange(before[batch][0], ends[batch][-1]), length[batch]
        samples = start[batch].repeat(lengths) + step[batch].repeat(lengths) * count
        np.maximum.at(sprite.reshape(-1), place[batch].repeat(lengths) + count, samples)


def _spans(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Each run of pixels that a triangle covers in a row: the triangle, the row, the first column and the length."""
    rows = np.ceil(y).astype(np.intp)
    tops, heights = rows[:2].ravel(), np.diff(rows, axis=0).ravel()
    row = (np.arange(heights.sum()) + (tops - np.cumsum(heights) + heights).repeat(heights)).astype(float)

    def crossing(upper: list[int], lower: list[int]) -> np.ndarray:
        # Two triangles work out their common edge alike, so no pixel falls between them.
        slope = ((x[lower] - x[upper]) / (y[lower] - y[upper]).clip(1e-9)).ravel()
        return np.ceil((x[upper].ravel() - slope * y[upper].ravel()).repeat(heights) + slope.repeat(heights) * row)

    long, short = crossing([0, 0], [2, 2]), crossing([0, 1], [1, 2])
    kept = np.flatnonzero(long != short)
    long, short = long[kept], short[kept]
    triangle = np.tile(np.arange(x.shape[1]), 2).repeat(heights)[kept]
    return triangle, row[kept], np.minimum(long, short), np.abs(long - short).astype(np.intp)


def _pack(nearness: np.ndarray, *normal: np.ndarray) -> np.ndarray:
    packed = nearness.astype(np.int64) << NEARNESS
    for values, shift in zip(normal, (NORMAL_X, NORMAL_Y), strict=False):
        packed += values.astype(np.int64) << shift
    return packed
