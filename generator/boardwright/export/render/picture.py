"""From a scene to a picture."""

from PIL import Image, ImageChops

from boardwright.export.render.camera import Camera, View
from boardwright.export.render.lighting import facings, lighting, palette
from boardwright.export.render.raster import COLOUR_BITS, rasterise
from boardwright.export.render.scene import Instance
from boardwright.export.render.shadows import bands, exposure

SAMPLES = 2
"""Samples along each side of a pixel."""
MARGIN = 0.06
"""The margin round the scene, as a share of the picture's greatest height."""


def frame(instances: list[Instance], view: View, width: int, heights: tuple[int, int]) -> Camera:
    """A camera that holds the whole scene in a picture of this width, and a height within the range."""
    low, high = view.bounds(instances)
    (across, down, _), (least, most) = high - low, heights
    margin = max(2, MARGIN * most)
    height = min(max(round((width - 2 * margin) * down / across + 2 * margin), least), most)
    return Camera.fitted(view, low, high, (width, height), margin)


def render(instances: list[Instance], camera: Camera, table: str) -> Image.Image:
    """The scene on a table of the given #rrggbb colour. The camera comes from `frame`."""
    buffer = rasterise(instances, camera.magnified(SAMPLES), table)
    levels, colours = lighting(camera.view).level, palette(buffer.colours)
    lit = Image.new("RGBX", camera.size)
    for rows in bands(buffer.samples, SAMPLES):
        samples = buffer.samples[rows]
        pixels = colours.take(levels.take(facings(samples)) + (samples & ((1 << COLOUR_BITS) - 1)))
        band = Image.frombuffer("RGBX", pixels.shape[::-1], pixels, "raw", "RGBX", 0, 1)
        lit.paste(band.reduce(SAMPLES), (0, rows.start // SAMPLES))
    return ImageChops.multiply(lit.convert("RGB"), exposure(instances, camera, buffer).convert("RGB"))
