"""How bright a surface is for the way it faces, and the colour that results."""

import functools
from dataclasses import dataclass

import numpy as np

from boardwright.export.render.camera import View
from boardwright.export.render.raster import COLOUR_BITS, NORMAL_BITS, NORMAL_ONE, NORMAL_X, NORMAL_Y, NORMAL_ZERO

FACING_BITS = 8
LEVELS = 256
BRIGHTEST = 1.3
"""A level surface in full light has a brightness of 1, and shows its own colour."""
GAMMA = 2.2
SUN, SKY, FILL, GLEAM = 0.62, 0.34, 0.1, 0.16
SHEEN = 0.012
"""White light that the darkest colours reflect, so that black plastic still shows its shape."""
GRAZING = 0.1
"""The cosine of the angle past which the sun only grazes a surface."""


@dataclass(frozen=True)
class Lighting:
    """Tables that are indexed by `facings`."""

    level: np.ndarray
    sunlit: np.ndarray
    """The share of the displayed value that a shadow takes away."""
    climb: np.ndarray
    """How much the surface's height changes across a square of the sun's view, in sides of the square."""


def sun(view: View) -> View:
    """The sun's direction, over the viewer's left shoulder."""
    return View(view.azimuth - 68, 52)


def facings(samples: np.ndarray) -> np.ndarray:
    coarse, mask = NORMAL_BITS - FACING_BITS, (1 << FACING_BITS) - 1
    x, y = samples >> (NORMAL_X + coarse), samples >> (NORMAL_Y + coarse - FACING_BITS)
    return (x & mask) | (y & (mask << FACING_BITS))


@functools.lru_cache(maxsize=8)
def lighting(view: View) -> Lighting:
    steps = ((np.arange(1 << FACING_BITS) + 0.5) * (1 << (NORMAL_BITS - FACING_BITS)) - NORMAL_ZERO) / NORMAL_ONE
    x, y = (grid.ravel() for grid in np.meshgrid(steps, steps))
    z = np.sqrt((1 - x * x - y * y).clip(0))

    def towards(direction: np.ndarray) -> np.ndarray:
        a, b, c = view.axes @ direction / np.linalg.norm(direction)
        return a * x + b * y + c * z

    light, up = sun(view).axes[2], towards(np.array([0, 0, 1.0]))
    direct = SUN * towards(light).clip(0) + GLEAM * towards(light + view.axes[2]).clip(0, 1) ** 24
    total = direct + SKY * (0.55 + 0.45 * up) + FILL * towards(View(view.azimuth + 50, 15).axes[2]).clip(0)
    level = (total / total[up.argmax()] / BRIGHTEST * (LEVELS - 1)).round().clip(0, LEVELS - 1).astype(np.intp)
    sunlit = 1 - (1 - direct / total) ** (1 / GAMMA)
    climb = sum(
        np.abs(axis[2] - light[2] * towards(axis) / towards(light).clip(GRAZING)) for axis in sun(view).axes[:2]
    )
    return Lighting(level << COLOUR_BITS, sunlit.astype(np.float32), np.asarray(climb, np.float32))


def palette(colours: tuple[str, ...]) -> np.ndarray:
    """RGBX pixels, indexed by a `Lighting.level` plus a colour's number."""
    own = (np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255) ** GAMMA
    own[1:] += SHEEN * (1 - own[1:].max(axis=1, keepdims=True)) ** 8
    brightness = np.linspace(0, BRIGHTEST, LEVELS)[:, None, None]
    pixels = np.full((LEVELS, 1 << COLOUR_BITS, 4), 255, np.uint8)
    pixels[:, : len(colours), :3] = (255 * (own * brightness).clip(0, 1) ** (1 / GAMMA)).round()
    return pixels.view(np.uint32).ravel()
