"""The ink in a photograph or scan of a drawing, where the light is uneven and the paper is not white."""

import numpy as np
from PIL import Image

from boardwright.symbols.ink import Ink, rim

EVEN_PAGE = 6  # levels of 255 within which most of a drawn page's rim stays
GRID = 160  # pixels along the longer side at which the light is estimated
WIDEST_STROKE = 15  # of those pixels
DEEPEST_SHADOW = 0.45  # share of the light that is left in a shadow; anything darker is a filled area
FAINTEST_INK = 0.18  # share of the paper's light that the darkest ink must take
DUST = 1 / 160  # of the picture's longer side


def is_photo(image: Image.Image) -> bool:
    """Whether the picture is opaque, with a rim of many tones where a drawn page has one or two."""
    if np.asarray(image.getchannel("A")).min() < 255:
        return False
    edge = rim(np.asarray(image.convert("L"))).astype(int)
    low, high = np.quantile(edge, [0.05, 0.95])
    return bool(np.mean((edge <= low + EVEN_PAGE / 2) | (edge >= high - EVEN_PAGE / 2)) < 0.9)


def photo_ink(image: Image.Image, wish: str) -> Ink:
    """`wish` is "auto", "dark" or "light"."""
    from scipy import ndimage  # slow to import, and only photographs need it

    colours = np.asarray(image)[..., :3]
    darkest, middle, lightest = np.quantile(colours.mean(axis=2), [0.002, 0.5, 0.998])
    chalk = wish == "light" or (wish == "auto" and middle < 110 and lightest - middle > 2 * (middle - darkest))
    # The weakest channel shows a coloured pen as dark as a black one.
    tone = 255 - colours.max(axis=2) if chalk else colours.min(axis=2)
    tone = ndimage.gaussian_filter(tone.astype(np.float32), max(tone.shape) / 1000) + 1
    darkness = (1 - tone / _paper(tone)).clip(0, 1)

    marks, _ = ndimage.label(darkness > FAINTEST_INK)
    sizes = np.bincount(marks.ravel())
    wanted = sizes >= (DUST * max(tone.shape)) ** 2
    wanted[0] = False
    # What runs off the picture is the table or the sheet's edge, unless nothing else is there.
    inside = wanted.copy()
    inside[rim(marks)] = False
    kept = (inside if inside.any() else wanted)[marks]
    reading = f"{'light' if chalk else 'dark'} marks in a photo"
    if not kept.any():
        return Ink(np.zeros_like(darkness), reading)
    full = max(float(np.quantile(darkness[kept], 0.8)), 2 * FAINTEST_INK)
    return Ink((darkness / full).clip(0, 1) * ndimage.binary_dilation(kept, iterations=2), reading)


def _paper(tone: np.ndarray) -> np.ndarray:
    """How bright each pixel would be with nothing drawn on it."""
    from scipy import ndimage

    small = Image.fromarray(tone)
    small.thumbnail((GRID, GRID), Image.Resampling.BOX)
    # Closing wipes out strokes and follows the edge of a shadow, but takes a filled area for paper.
    local = ndimage.grey_closing(np.asarray(small), size=WIDEST_STROKE, mode="nearest")
    broad = _broad_light(local)
    filled = ndimage.binary_dilation(local < DEEPEST_SHADOW * broad, iterations=2)
    if filled.any() and not filled.all():
        nearest = ndimage.distance_transform_edt(filled, return_distances=False, return_indices=True)
        local = local[tuple(nearest)]
    return np.asarray(Image.fromarray(local).resize(tone.shape[::-1], Image.Resampling.BILINEAR))


def _broad_light(tone: np.ndarray) -> np.ndarray:
    """A smooth surface through the brighter pixels."""
    y, x = (axis.ravel() / GRID for axis in np.indices(tone.shape))
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=1)
    levels = tone.ravel()
    bright = levels >= DEEPEST_SHADOW * np.quantile(levels, 0.9)
    for _ in range(4):
        surface = terms @ np.linalg.lstsq(terms[bright], levels[bright])[0]
        bright = levels >= 0.85 * surface
    return surface.reshape(tone.shape)
