"""The paper in a photograph: its colour under uneven light, and how far each pixel is from it."""

import numpy as np
from PIL import Image
from scipy import ndimage

from boardwright.symbols.pixels.ink import rim

GRID = 160  # pixels along the longer side at which the light is estimated
WIDEST_STROKE = 15  # of those pixels
DEEPEST_SHADOW = 0.45  # share of the light that is left in a shadow; anything darker is a filled area
PALEST_FILL = 0.8  # share of the light that is left under the palest filled area
OTHER_HUE = 0.3  # by which a filled area takes more from one channel than from another. A shadow takes from all
BLACK = 12  # levels that are added to every channel, since the darkest hold mostly noise
NOISY = 40  # levels under which a channel of coloured paper says little


class Paper:
    """`colours` is RGB. A `mode` of "dark" or "light" says which of the rim's colours is the paper."""

    def __init__(self, colours: np.ndarray, mode: str = "auto") -> None:
        blur = max(colours.shape) / 1000
        levels = ndimage.gaussian_filter(colours.astype(np.float32), (blur, blur, 0))
        small = np.stack([shrunk(levels[..., channel], GRID) for channel in range(3)], axis=2)
        usual = np.median(rim(small), axis=0)
        lift = np.maximum(BLACK, min(NOISY, usual.max() / 2) - usual / 2).astype(np.float32)
        light = _broad_light(small + lift, mode)
        self._small = (small + lift) / light
        self._shares = [(levels[..., each] + lift[each]) / _enlarged(light[..., each], levels) for each in range(3)]

    def tone(self, is_light: bool) -> np.ndarray:
        """1 for paper out of the shadows, and less for a dark mark, or for a light one."""
        # The channel that differs most shows a coloured pen as strongly as a black one.
        return 1 / np.maximum.reduce(self._shares) if is_light else np.minimum.reduce(self._shares)

    def contrast(self, is_light: bool) -> np.ndarray:
        """For each pixel from 0 to 1, how much darker, or lighter, it is than the paper there would be."""
        tone = self.tone(is_light)
        # Closing wipes out strokes and follows the edge of a shadow, but takes a filled area for paper.
        local = ndimage.grey_closing(_without_bright_strokes(shrunk(tone, GRID)), size=WIDEST_STROKE, mode="nearest")
        filled = ndimage.binary_dilation(self._filled(local, is_light), iterations=2)
        if filled.any() and not filled.all():
            local = local[tuple(ndimage.distance_transform_edt(filled, return_distances=False, return_indices=True))]
        if is_light:  # the paper between two dark strokes is no light mark
            local = np.minimum(local, 1)
        return (1 - tone / _enlarged(local, tone)).clip(0, 1)

    def _filled(self, local: np.ndarray, is_light: bool) -> np.ndarray:
        pale = local < PALEST_FILL
        hue = 1 - self._small.min(axis=2) / self._small.max(axis=2)
        filled = (local < DEEPEST_SHADOW) | (pale & (hue > OTHER_HUE))
        # A shadow comes in from outside the picture, or has a soft edge.
        areas, count = ndimage.label(pale)
        # The whole of a step shows only from its middle, which may be a pixel outside the area.
        steps = ndimage.maximum_filter(ndimage.morphological_gradient(local, 3), 3)
        edge = pale & ~ndimage.binary_erosion(pale)
        for area in range(1, count + 1):
            inside = areas == area
            step = np.median(steps[edge & inside])
            is_sharp = step > 0.7 * (1 - np.median(local[inside]))
            touch = rim(inside).mean()
            is_figure = touch < 0.05 or np.median(hue[inside]) > OTHER_HUE * 2 / 3
            is_figure |= ndimage.binary_fill_holes(inside).sum() > 1.2 * inside.sum()
            if (is_sharp and is_figure) or (touch == 0 and is_light) or filled[inside].mean() > 0.5:
                filled |= inside
        return filled


def _without_bright_strokes(tone: np.ndarray) -> np.ndarray:
    """The tone less bright strokes, between which paper would pass for a mark. A broad bright area is lit paper."""
    bright = tone > 1.1
    lit = ndimage.grey_opening(ndimage.grey_closing(bright, WIDEST_STROKE // 3), WIDEST_STROKE)
    return np.where(bright & ~ndimage.maximum_filter(lit, WIDEST_STROKE // 3), np.float32(1), tone)


def shrunk(levels: np.ndarray, side: int) -> np.ndarray:
    small = Image.fromarray(levels)
    small.thumbnail((side, side), Image.Resampling.BOX, reducing_gap=None)
    return np.asarray(small)


def _enlarged(small: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.asarray(Image.fromarray(small).resize(like.shape[1::-1], Image.Resampling.BILINEAR))


def _rim_colour(levels: np.ndarray, mode: str) -> np.ndarray:
    """The likeliest colour of the paper. Both it and `levels` are logarithms."""
    edge = rim(levels)
    shares = (np.abs(edge[:, None] - edge[None, ::4]).max(axis=2) < 0.2).mean(axis=1)
    usual = edge[np.argmax(shares)]
    lighter = (edge - usual).mean(axis=1)
    # A bold drawing that is cropped close can fill most of the rim, and still leaves the corners.
    corners = levels[[0, 0, -1, -1], [0, -1, 0, -1]]
    step = -np.log(DEEPEST_SHADOW)
    if mode != "light" and np.count_nonzero((corners - usual).mean(axis=1) > step) >= 3:
        return np.median(corners, axis=0)
    others = shares * ((-lighter if mode == "light" else lighter) > step)
    return edge[np.argmax(others)] if mode != "auto" and others.max() > 0.05 else usual


def _broad_light(colours: np.ndarray, mode: str) -> np.ndarray:
    """A smooth surface through the pixels that are like most of the rim."""
    shape = colours.shape[:2]
    y, x = (axis.ravel() / max(shape) for axis in np.indices(shape))
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=1)
    levels = np.log(colours.reshape(-1, 3))
    surface = _rim_colour(np.log(colours), mode)
    for used, tolerance in ((1, 0.25), (3, 0.2), (3, 0.2), (3, 0.15), (6, 0.15), (6, 0.12), (6, 0.12)):
        near = np.abs(levels - surface).max(axis=1) < tolerance
        if near.sum() > 10 * used:
            surface = terms[:, :used] @ np.linalg.lstsq(terms[near, :used], levels[near])[0]
    return np.exp(np.broadcast_to(surface, levels.shape).clip(0, 6)).reshape(colours.shape).astype(np.float32)
