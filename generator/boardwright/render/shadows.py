"""What keeps light from a surface: things between it and the sun, and higher things close by."""

import math

import numpy as np
from PIL import Image, ImageFilter

from boardwright.render.camera import Camera
from boardwright.render.lighting import facings, lighting, sun
from boardwright.render.model import Copy
from boardwright.render.raster import BATCH, Buffer, rasterise

SUN_DETAIL = 0.6
"""Pixels of the sun's view to one of the picture."""
BIAS, PENUMBRA = 1.6, 3.0
"""In the sun's pixels: how far behind a thing its shadow begins, and how much further it is complete."""
CREVICES = ((0.5, 0.22), (2.5, 0.2), (9.0, 0.16))
"""Widths in millimetres, and how much a hollow of that width darkens at most."""


def exposure(copies: list[Copy], camera: Camera, buffer: Buffer) -> Image.Image:
    """White where nothing is in the way. `buffer` is the scene as a magnified `camera` sees it."""
    times = buffer.camera.size[0] // camera.size[0]
    samples = buffer.samples[::times, ::times]
    shade, heights = np.empty(samples.shape, np.uint8), np.empty(samples.shape, np.float32)
    seen, nearest = _from_the_sun(copies, camera)
    to_sun = (seen.scale * seen.view.axes @ camera.view.axes.T).astype(np.float32)
    upright = camera.view.axes[:, 2].astype(np.float32)
    x, y = (
        ((np.arange(count) + 0.5 / times - origin) / camera.scale).astype(np.float32)
        for count, origin in zip(camera.size, camera.origin, strict=True)
    )
    for rows in bands(samples):
        near, down = buffer.nearness(samples[rows]) / buffer.camera.scale, y[rows, None]
        heights[rows] = upright[1] * down + upright[2] * near
        u, v, w = (a * x + b * down + c * near for a, b, c in to_sun)
        column = (u + seen.origin[0]).clip(0, seen.size[0] - 1).astype(np.int32)
        row = (v + seen.origin[1]).clip(0, seen.size[1] - 1).astype(np.int32)
        hidden = ((nearest.take(row * seen.size[0] + column) - w - BIAS) / PENUMBRA).clip(0, 1)
        shade[rows] = 255 - 255 * hidden * lighting(camera.view).sunlit.take(facings(samples[rows]))

    light = np.array(Image.fromarray(shade).filter(ImageFilter.BoxBlur(1.2)))
    hollows = [(_blurred(heights, width * camera.scale), width, most) for width, most in CREVICES]
    for rows in bands(samples):
        open_sky = np.float32(1)
        for around, width, most in hollows:
            sunk = (around[rows] - heights[rows]).clip(0)
            open_sky = open_sky * (1 - most * sunk / (sunk + 0.25 * width))
        light[rows] = light[rows] * open_sky + 0.5
    return Image.fromarray(light).filter(ImageFilter.BoxBlur(0.5))


def bands(samples: np.ndarray) -> list[slice]:
    rows = max(1, BATCH // samples.shape[1])
    return [slice(top, top + rows) for top in range(0, len(samples), rows)]


def _from_the_sun(copies: list[Copy], camera: Camera) -> tuple[Camera, np.ndarray]:
    view, margin = sun(camera.view), 3
    low, high = view.bounds(copies)
    width, height = (math.ceil(side * SUN_DETAIL * camera.scale) + 2 * margin for side in (high - low)[:2])
    seen = Camera.fitted(view, low, high, (width, height), margin)
    buffer = rasterise(copies, seen, "")
    nearest = buffer.nearness(buffer.samples)
    # Whatever lies beyond the sun's picture is looked up on its rim, and is in no shadow.
    nearest[[0, -1]] = nearest[:, [0, -1]] = -np.inf
    return seen, nearest


def _blurred(heights: np.ndarray, reach: float) -> np.ndarray:
    picture = Image.fromarray(heights)
    coarse = picture.reduce(max(1, round(reach / 1.5)))
    smooth = np.pad(np.asarray(coarse), 1, "edge")
    smooth = smooth[:-2] + smooth[1:-1] + smooth[2:]
    smooth = (smooth[:, :-2] + smooth[:, 1:-1] + smooth[:, 2:]) / 9
    box = (0, 0, *(side / max(1, round(reach / 1.5)) for side in picture.size))
    return np.asarray(Image.fromarray(smooth).resize(picture.size, Image.Resampling.BILINEAR, box))
