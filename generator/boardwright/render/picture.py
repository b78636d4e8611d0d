"""From a scene to a picture."""

import numpy as np
from PIL import Image, ImageChops

from boardwright.render.camera import Camera, View
from boardwright.render.lighting import facings, lighting, palette
from boardwright.render.model import Copy
from boardwright.render.raster import COLOUR_BITS, rasterise
from boardwright.render.shadows import bands, exposure

SAMPLES = 2
"""Along each side of a pixel."""
MARGIN = 0.06
"""Round the scene, as a share of the picture's greatest height."""


def frame(copies: list[Copy], view: View, width: int, heights: tuple[int, int]) -> Camera:
    """A camera that holds the whole scene in a picture of this width, and a height within the range."""
    low, high = view.bounds(copies)
    (across, down, _), (least, most) = high - low, heights
    margin = max(2, MARGIN * most)
    height = min(max(round((width - 2 * margin) * down / across + 2 * margin), least), most)
    return Camera.fitted(view, low, high, (width, height), margin)


def render(copies: list[Copy], camera: Camera, table: str) -> Image.Image:
    """The scene on a table of the given #rrggbb colour. The camera comes from `frame`."""
    buffer = rasterise(copies, camera.magnified(SAMPLES), table)
    levels, colours = lighting(camera.view).level, palette(buffer.colours)
    pixels = np.empty(buffer.samples.shape, np.uint32)
    for rows in bands(pixels):
        samples = buffer.samples[rows]
        pixels[rows] = colours.take(levels.take(facings(samples)) + (samples & ((1 << COLOUR_BITS) - 1)))
    lit = Image.frombuffer("RGBX", buffer.camera.size, pixels, "raw", "RGBX", 0, 1).reduce(SAMPLES).convert("RGB")
    light, glint = exposure(copies, camera, buffer)
    return ImageChops.add(ImageChops.multiply(lit, light.convert("RGB")), glint.convert("RGB"))
