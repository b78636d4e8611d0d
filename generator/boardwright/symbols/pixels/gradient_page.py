"""A picture without a page that passes from one hue to another, as an app's icon does."""

import numpy as np
from PIL import Image, ImageFilter

from boardwright.symbols.pixels.ink import FAINT, ONE_TONE, as_image, rim, rim_inset
from boardwright.symbols.pixels.page import NOISE, Page, without_page

OTHER_HUE = 0.1  # by which a channel's share of the light changes along the rim. Paper's never does
BARE = 0.3  # share of the picture in which the page shows
UNSURE = 0.1  # share that may be neither page nor figure
SMEAR = 3  # pixels from an edge
SECOND_COLOUR = 0.01  # share of the paint
_TONE_FIRST = np.array([[0.3, 0.59, 0.11], [-0.05, -0.1, 0.15], [0.15, -0.125, -0.025]], np.float32)  # Y, 0.3 CbCr


def without_gradient(image: Image.Image) -> Image.Image:
    """The picture with such a page made transparent, or as it is."""
    pixels = np.asarray(image)
    edge = rim(pixels).astype(np.float32)
    hues = (edge[:, :3] + FAINT) / (edge[:, :3] + FAINT).sum(axis=1, keepdims=True)  # or black's noise is a hue
    if edge[:, 3].min() < 255 or np.ptp(hues, axis=0).max() < OTHER_HUE:
        return image
    inset = rim_inset(pixels)
    inner = image.crop((inset, inset, image.width - inset, image.height - inset))
    colours = np.asarray(inner, np.float32)[..., :3]
    sides = colours[0], colours[-1], colours[:, 0], colours[:, -1]
    if max(np.abs(np.diff(side, axis=0)).max(initial=0) for side in sides) > 2 * NOISE:
        return image
    page = Page(_coons_patch(*sides), NOISE)
    distance = page.distance(colours)
    is_bare, is_paint = distance <= NOISE, distance > FAINT
    fits = is_bare.mean() > BARE and np.mean(~is_bare & ~is_paint) < min(UNSURE, is_paint.mean())
    if not fits:
        return image
    return _in_one_ink(colours, page, distance) or without_page(inner, page)


def _in_one_ink(colours: np.ndarray, page: Page, distance: np.ndarray) -> Image.Image | None:
    """The figure in black, if it has one colour. Its edge goes by tone, since a JPEG smears hue."""
    is_paint = distance > 2 * FAINT
    if not is_paint.any():
        return None
    ink = np.median(colours[distance >= np.quantile(distance[is_paint], 0.75)], axis=0)
    paint, full = (colours - page.colour) @ _TONE_FIRST.T, (ink - page.colour) @ _TONE_FIRST.T
    cover = ((paint * full).sum(axis=2) / (full * full).sum(axis=2).clip(FAINT**2)).clip(0, 1)
    around = np.asarray(Image.fromarray(np.uint8(255 * (cover > 0.5))).filter(ImageFilter.BoxBlur(SMEAR)))
    is_other = np.isin(around, (0, 255)) & (np.abs(colours - ink).max(axis=2) > ONE_TONE)
    if is_other[is_paint].mean() > SECOND_COLOUR:
        return None
    return as_image(cover)


def _coons_patch(top: np.ndarray, bottom: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The colours between four sides."""
    down = np.linspace(0, 1, len(left), dtype=np.float32)[:, None, None]
    across = np.linspace(0, 1, len(top), dtype=np.float32)[:, None]
    ruled = (1 - down) * top + down * bottom
    return ruled + (1 - across) * (left[:, None] - ruled[:, :1]) + across * (right[:, None] - ruled[:, -1:])
