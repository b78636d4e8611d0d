"""Which of a picture's paint is the symbol."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

ONE_TONE = 64  # levels of 255 that paint may span and still be a single tone
FAINT = 24  # levels by which paint must differ from the page, or from nothing, to count
STRAY = 0.002  # share of the paint that may be of any tone: blended edges, noise
OPAQUE = 0.75  # share of full opacity from which paint is solid
FULL_PAGE = 0.98  # share of a picture that is solid where it has a page
# The readings that other code goes by.
ALL_PAINT, DARK_PAINT, LIGHT_PAINT, WOODCUT = "all paint", "dark paint", "light paint", "colours as a woodcut"
_REVERSED = 'is read as light paint on a dark page. If the dark paint is the symbol, set ink = "dark".'


@dataclass(frozen=True)
class Ink:
    """`cover` says for each pixel how much of it is ink, from 0 to 1. `reading` says in words what was taken.

    Each of `notes` completes a sentence that begins with the picture's name.
    """

    cover: np.ndarray
    reading: str
    notes: tuple[str, ...] = ()


def find_ink(image: Image.Image, mode: str) -> Ink:
    """The ink of an RGBA picture. `mode` is "auto", "all", "dark", "light" or a colour as #rrggbb."""
    alpha = np.asarray(image.getchannel("A"))
    # Icon sets often draw everything at one opacity below full.
    paint = alpha.astype(np.float32) / max(int(alpha.max()), FAINT * 2)
    solid = paint > OPAQUE
    if mode == "all" or not solid.any():
        return Ink(paint, ALL_PAINT)
    if mode.startswith("#"):
        return Ink(np.minimum(paint, _near(image, solid, mode)), f"paint near {mode}")
    tone = np.asarray(image.convert("L"))
    low, high = _tone_range(tone, solid)
    is_page = solid.mean() > FULL_PAGE
    if high - low <= ONE_TONE:
        if is_page:
            return _against_page(image, paint, mode)
        return Ink(paint, ALL_PAINT)
    light = (tone.astype(np.float32) - low) / (high - low)
    # A bold figure that is cropped close fills most of the rim, and still leaves the corners to the page.
    light_corners = np.count_nonzero((corners(light) > 0.75) & corners(solid))
    is_dark_page = is_page and np.median(rim(light)) < 0.5 and light_corners < 3
    if mode == "light" or (mode == "auto" and is_dark_page):
        notes = (_REVERSED,) if mode == "auto" and light_corners else ()
        return Ink(np.minimum(paint, light).clip(0, 1), LIGHT_PAINT, notes)
    return Ink(np.minimum(paint, 1 - light).clip(0, 1), DARK_PAINT)


def as_image(cover: np.ndarray) -> Image.Image:
    """A cover as black paint on a transparent page."""
    image = Image.new("RGBA", cover.shape[::-1])
    image.putalpha(Image.fromarray(np.uint8(255 * cover)))
    return image


def rim_inset(pixels: np.ndarray) -> int:
    return min(pixels.shape[:2]) // 200


def rim(pixels: np.ndarray) -> np.ndarray:
    """The pixels round the edge, a little way in, since the outermost are often only partly painted."""
    inset = rim_inset(pixels)
    return np.concatenate([pixels[inset], pixels[-1 - inset], pixels[:, inset], pixels[:, -1 - inset]])


def corners(pixels: np.ndarray) -> np.ndarray:
    """The four corners of the rim."""
    inset = rim_inset(pixels)
    return pixels[[inset, inset, -1 - inset, -1 - inset], [inset, -1 - inset] * 2]


def _tone_range(tone: np.ndarray, solid: np.ndarray) -> tuple[int, int]:
    shares = np.bincount(tone[solid], minlength=256).cumsum() / np.count_nonzero(solid)
    low, high = np.searchsorted(shares, [STRAY, 1 - STRAY])
    return int(low), int(high)


def _distance(image: Image.Image, colour: np.ndarray) -> np.ndarray:
    return np.abs(np.asarray(image, np.float32)[..., :3] - colour).max(axis=2)


def _near(image: Image.Image, solid: np.ndarray, colour: str) -> np.ndarray:
    distance = _distance(image, np.array(list(bytes.fromhex(colour[1:])), np.float32))
    nearest = float(np.quantile(distance[solid], STRAY))
    if nearest > 2 * ONE_TONE:
        return np.zeros_like(distance)
    return (1 - (distance - nearest) / (2 * ONE_TONE)).clip(0, 1)


def _against_page(image: Image.Image, paint: np.ndarray, mode: str) -> Ink:
    """For a page whose marks differ from it in hue and not in tone, or are very small."""
    page = np.median(rim(np.asarray(image))[:, :3], axis=0).astype(np.float32)
    distance = _distance(image, page) * (paint > OPAQUE)
    if distance.max() >= FAINT:
        return Ink(distance / distance.max(), "paint unlike the page")
    is_blank = page.min() > 255 - ONE_TONE and mode != "light"
    return Ink(paint * (not is_blank), ALL_PAINT)
