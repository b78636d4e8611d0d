"""The plain page that a picture is drawn on, and the picture without it."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from boardwright.symbols.pixels.ink import FAINT, ONE_TONE, OPAQUE, corners, rim

NOISE = 8  # levels of 255 by which a plain page may stray from its colour
BARE = 0.97  # share of the rim that is near one colour where no paint reaches it
SEAMS = 8  # steps along the rim, from which it has a pattern
SHOWING = 0.4  # share of the rim on which a page shows, where the picture is cropped to its figure


@dataclass(frozen=True)
class Page:
    """`colour` is one for all pixels, or one for each.

    `tolerance` takes in the page's own pattern, such as a grid or the checks that stand for transparency.
    """

    colour: np.ndarray
    tolerance: float

    @property
    def is_white(self) -> bool:
        return bool(self.colour.min() > 255 - FAINT)

    def distance(self, pixels: np.ndarray) -> np.ndarray:
        red, green, blue = (np.abs(pixels[..., channel] - self.colour[..., channel]) for channel in range(3))
        return np.maximum(np.maximum(red, green), blue)


def find_page(pixels: np.ndarray) -> Page | None:
    """The page of an opaque picture, or None if it is a gradient or painted from edge to edge."""
    edge = rim(pixels)[:, :3].astype(np.float32)
    sample = edge[:: max(1, len(edge) // 100)]
    alike = np.abs(sample[:, None] - sample).max(axis=2) <= NOISE
    page = Page(np.median(sample[alike[alike.sum(axis=1).argmax()]], axis=0), NOISE)
    distance = page.distance(edge)
    if np.mean(distance < ONE_TONE) > BARE:
        spread = float(np.quantile(distance, 0.9))
        is_gradient = spread > FAINT and np.count_nonzero(np.abs(np.diff(distance)) > NOISE) < SEAMS
        return None if is_gradient else Page(page.colour, NOISE + spread)
    if not page.is_white and np.count_nonzero(corners(pixels).min(axis=1) > 255 - NOISE) >= 3:  # cropped close
        return Page(np.full(3, 255, np.float32), NOISE)
    return page if np.mean(distance <= NOISE) > SHOWING else None


def without_page(image: Image.Image, page: Page) -> Image.Image:
    """The picture with its page made transparent."""
    from scipy import ndimage  # slow to import, and only colour art needs it

    pixels = np.array(image)
    distance = page.distance(pixels) * (pixels[..., 3] > 255 * OPAQUE)
    # An edge lies halfway between the page and the paint beside it. This also drops a JPEG's ringing.
    reach = 2 * max(2, round(max(image.size) / 250)) + 1
    beside = ndimage.maximum_filter(distance, reach)
    alpha = distance / np.maximum(beside, 2 * page.tolerance)
    # Pale paint beside dark is no such blend, if the page is not near.
    alpha[ndimage.minimum_filter(distance, reach) > page.tolerance] = 1
    # What is faint and thin is ringing too.
    body = ndimage.maximum_filter(ndimage.minimum_filter(alpha > 0.5, reach), reach + 2)
    alpha *= body | (beside > ONE_TONE)
    pixels[..., 3] = np.rint(alpha * 255)
    return Image.fromarray(pixels)
