"""A user's picture as it came, and its paints. It reaches the page only as pixels, even if it is an SVG."""

import io
import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from boardwright.errors import Refusal
from boardwright.studio.pictures.drawings import data_address

THUMBNAIL = 128
MOST_PAINTS, LEAST_SHARE = 7, 0.01
UNLIKE = 60
"""The distance in RGB beyond which two colours are different paints."""


@dataclass(frozen=True)
class Original:
    address: str
    paints: tuple[str, ...]
    """Its chief colours, the commonest first."""


def original(data: bytes) -> Original | None:
    """A user's picture in small, unless it cannot be read."""
    from boardwright.symbols.picture import thumbnail  # slow to import

    try:
        image = thumbnail(data, THUMBNAIL).convert("RGBA")
    except Refusal:
        return None
    file = io.BytesIO()
    image.save(file, "PNG")
    return Original(data_address(file.getvalue(), "image/png"), _paints(image))


def _paints(image: Image.Image) -> tuple[str, ...]:
    pixels = np.asarray(image).reshape(-1, 4)
    solid = pixels[pixels[:, 3] > pixels[:, 3].max() * 0.75, :3]
    shades = (solid // 32) @ (64, 8, 1)
    found: list[list[int]] = []
    for count, shade in sorted(zip(*np.unique(shades, return_counts=True)[::-1], strict=True), reverse=True):
        colour = [int(level) for level in np.median(solid[shades == shade], axis=0)]
        if count >= LEAST_SHARE * len(solid) and all(math.dist(colour, other) > UNLIKE for other in found):
            found.append(colour)
    return tuple(f"#{bytes(colour).hex()}" for colour in found[:MOST_PAINTS])
