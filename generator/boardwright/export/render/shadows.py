"""What keeps light from a surface: things between it and the sun, and higher things close by."""

import math

import numpy as np
from PIL import Image, ImageFilter

from boardwright.export.render.camera import Camera
from boardwright.export.render.lighting import facings, lighting, sun
from boardwright.export.render.raster import BATCH, Buffer, rasterise
from boardwright.export.render.scene import Instance

SUN_DETAIL = 0.8
"""Pixels of the sun's view to one of the picture."""
BIAS, PENUMBRA = 0.45, 0.7
"""How far below a thing its shadow begins, and how much further it is complete, in the sun's pixels."""
SLIP = 1.3
"""How far a point can be from where the sun's picture has it, in that picture's pixels."""
CREVICES = ((0.3, 1.5), (2.4, 8))
"""The reach of contact shade at a fine scale and a broad one: in millimetres, and its limit in pixels."""
HALF_SKY = 0.13
"""How much each of those darkens at most. At the foot of a tall wall they take, together, the light of half the sky."""


def exposure(instances: list[Instance], camera: Camera, buffer: Buffer) -> Image.Image:
    """The share of the light that reaches each pixel. `buffer` is the scene as a magnified `camera` sees it."""
    shade, heights = _cast_shadows(instances, camera, buffer)
    light = np.array(Image.fromarray(shade).filter(ImageFilter.BoxBlur(0.7)))
    reaches = [min(reach, pixels / camera.scale) for reach, pixels in CREVICES]
    surroundings = [_blurred(heights, reach * camera.scale) for reach in reaches]
    for rows in bands(light):
        open_sky = light[rows].astype(np.float32)
        for around, reach in zip(surroundings, reaches, strict=True):
            # A bank hides the sky by the square of the sine of its angle, so a low one shades only its own foot.
            sunk = np.square((around[rows] - heights[rows]).clip(0))
            open_sky *= 1 - HALF_SKY * sunk / (sunk + (0.4 * reach) ** 2)
        light[rows] = open_sky + 0.5
    return Image.fromarray(light).filter(ImageFilter.BoxBlur(0.4))


def bands(samples: np.ndarray, multiple: int = 1) -> list[slice]:
    """The rows in batches that stay in the processor's cache, each a whole `multiple` high."""
    rows = multiple * max(1, BATCH // (multiple * samples.shape[1]))
    return [slice(top, top + rows) for top in range(0, len(samples), rows)]


def _cast_shadows(instances: list[Instance], camera: Camera, buffer: Buffer) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel, its light from 0 to 255 and its height above the table.

    A point is in shadow if the sun's ray to it is stopped higher up. A level face has one height however coarse the
    sun's picture is, so it needs little bias, and a low step casts its shadow there.
    """
    times = buffer.camera.size[0] // camera.size[0]
    shade, heights = np.empty(camera.size[::-1], np.uint8), np.empty(camera.size[::-1], np.float32)
    seen, stopped = _from_the_sun(instances, camera)
    tables, axes = lighting(camera.view), camera.view.axes
    # From a point's place in the picture and its height, to its place in the sun's picture.
    to_sun = (seen.scale * seen.view.axes[:2] @ np.linalg.inv([axes[0], axes[1], (0, 0, 1)])).tolist()
    x, y = (
        ((np.arange(count) + 0.5 / times - origin) / camera.scale).astype(np.float32)
        for count, origin in zip(camera.size, camera.origin, strict=True)
    )
    for rows in bands(shade):
        block = slice(times * rows.start, times * rows.stop)
        fine, facing = buffer.heights(block), facings(np.ascontiguousarray(buffer.samples[block][::times, ::times]))
        # Heights are averaged, or the dark line beside an edge would be jagged.
        heights[rows] = Image.fromarray(fine).reduce(times)
        z = np.ascontiguousarray(fine[::times, ::times])
        u, v = (a * x + b * y[rows, None] + c * z for a, b, c in to_sun)
        column = (u + seen.origin[0]).clip(0, seen.size[0] - 1).astype(np.int32)
        row = (v + seen.origin[1]).clip(0, seen.size[1] - 1).astype(np.int32)
        below = seen.scale * (stopped.take(row * seen.size[0] + column) - z)
        hidden = ((below - BIAS - SLIP * tables.climb.take(facing)) / PENUMBRA).clip(0, 1)
        shade[rows] = 255 - 255 * hidden * tables.sunlit.take(facing)
    return shade, heights


def _from_the_sun(instances: list[Instance], camera: Camera) -> tuple[Camera, np.ndarray]:
    """The sun's camera, and the height at which each of its rays is stopped."""
    view, margin = sun(camera.view), 3
    low, high = view.bounds(instances)
    width, height = (math.ceil(side * SUN_DETAIL * camera.scale) + 2 * margin for side in (high - low)[:2])
    seen = Camera.fitted(view, low, high, (width, height), margin)
    stopped = rasterise(instances, seen).heights(slice(None))
    # Whatever lies beyond the sun's picture is looked up on its rim, and is in no shadow.
    stopped[[0, -1]] = stopped[:, [0, -1]] = -np.inf
    return seen, stopped


def _blurred(heights: np.ndarray, reach: float) -> np.ndarray:
    """Pillow blurs only whole numbers, so this shrinks the picture, averages neighbours and enlarges it again."""
    times = max(1, round(reach / 1.5))
    smooth = np.asarray(Image.fromarray(heights).reduce(times)) if times > 1 else heights
    for again in range(min(times, 3)):
        # What is lower in the picture is in front, and hides a surface more often than it shades it: lean upwards.
        smooth = np.pad(smooth, ((2, 0), (1, 1)) if again == 2 else 1, "edge")
        smooth = smooth[:-2] + smooth[1:-1] + smooth[2:]
        smooth = (smooth[:, :-2] + smooth[:, 1:-1] + smooth[:, 2:]) / 9
    if times == 1:
        return smooth
    height, width = heights.shape
    box = (0, 0, width / times, height / times)
    return np.asarray(Image.fromarray(smooth).resize((width, height), Image.Resampling.BILINEAR, box))
