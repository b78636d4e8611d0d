"""Which reading suits a picture: its dark or light paint, or its colours as a woodcut."""

import dataclasses
import math

import numpy as np
from PIL import Image, ImageFilter

from boardwright.symbols.pixels.ink import FAINT, FULL_PAGE, ONE_TONE, OPAQUE, Ink, corners, find_ink, rim
from boardwright.symbols.pixels.page import NOISE, Page, find_page

SAMPLE_SIDE = 128  # pixels along the longer side at which colours are counted
NEIGHBOUR = 1 / 256  # of the longer side: how far off a pixel is compared, to tell paint from a blended edge
SECOND_COLOUR = 0.002  # share of the paint from which a colour is meant
TINT = 0.04  # and from which a paler tone of the ink is
FRINGE = 0.05  # of the longer side: how far a blur or a shadow reaches
RIPPLE = 0.2  # of the ink's strength
TINY = 48  # pixels along the longer side, below which a paler tone cannot be told from a thin line
CARD = 0.95  # share of its box that a white card fills, rounded corners and all
DRAWN = 0.75  # share of a drawn picture in which neighbouring pixels are equal
SPRITE, SPRITE_COLOURS = 64, 24  # the most pixels along a side, and colours, of pixel art
SEE_THROUGH = 0.25  # share of the paint that is worth a note when it is too faint to be ink


def choose_ink(image: Image.Image, mode: str) -> Ink:
    """The ink of an RGBA picture. `mode` is "woodcut", or any that `find_ink` takes."""
    return _colour_ink(image, mode) if is_colour_art(image, mode) else plain_ink(image, mode)


def plain_ink(image: Image.Image, mode: str) -> Ink:
    """The ink of a picture that is no colour art."""
    ink = find_ink(image, mode)
    return dataclasses.replace(ink, notes=ink.notes + _see_through(image)) if mode == "auto" else ink


def is_colour_art(image: Image.Image, mode: str) -> bool:
    """Whether a woodcut is asked for, or the choice is open and the paint has more than one colour."""
    if mode != "auto":
        return mode == "woodcut"
    pixels, steps = _sample(image)
    paint = _solid(pixels)
    page = find_page(pixels) if paint.mean() > FULL_PAGE else None
    if page:
        paint &= page.distance(pixels) > page.tolerance
    colours = pixels[paint & (steps < NOISE), :3]
    if page is None and len(colours) < np.count_nonzero(paint) / 10:  # all grain, or all thin lines
        colours = pixels[paint, :3]
    if not len(colours):
        return False
    if np.mean(np.abs(colours - np.median(colours, axis=0)).max(axis=1) > FAINT) <= SECOND_COLOUR:
        return False
    return page is None or not _is_one_soft_ink(pixels[..., :3] - page.colour, steps, paint)


def _is_one_soft_ink(paints: np.ndarray, steps: np.ndarray, painted: np.ndarray) -> bool:
    """Whether all other colours are one ink fading into the page: its blur, or its shadow. The page is 0."""
    strength = np.linalg.norm(paints, axis=2)
    ink = np.median(paints[painted & (strength >= np.quantile(strength[painted], 0.9))], axis=0)
    tint = paints @ ink / max(ink @ ink, 1)
    is_grey = np.ptp(paints, axis=2) < FAINT
    is_other_hue = ~is_grey & (np.linalg.norm(paints - tint[..., None] * ink, axis=2) > 1.5 * FAINT)
    if np.mean(_in_patches(is_other_hue & (steps < NOISE))[painted]) > SECOND_COLOUR:
        return False
    if max(tint.shape) < TINY:
        return True
    inked = Image.fromarray((tint > 0.5).astype(np.uint8) * 255)
    is_near = np.asarray(inked.filter(ImageFilter.BoxBlur(FRINGE * max(tint.shape)))) > 0
    # A JPEG ripples all over each block that an edge crosses, which in a small picture is far from the ink.
    is_apart = ~is_near & ((strength > RIPPLE * np.linalg.norm(ink)) | _in_patches(painted & (steps <= 2)))
    is_own_area = (tint < 0.85) & (_in_patches(steps <= 1) | is_apart)
    return bool(np.mean(is_own_area[painted]) < TINT)


def _in_patches(mask: np.ndarray) -> np.ndarray:
    """The mask less its lone pixels, which noise makes by chance."""
    padded = np.pad(mask, 1)
    return mask & (padded[:-2, 1:-1] | padded[2:, 1:-1]) & (padded[1:-1, :-2] | padded[1:-1, 2:])


def is_drawn_art(image: Image.Image) -> bool:
    """Whether an opaque picture is colour art from a drawing program, however much of it touches the frame."""
    pixels, steps = _sample(image)
    page = find_page(pixels)
    if page is None:
        return bool(np.mean(steps == 0) > DRAWN) and is_colour_art(image, "auto")
    # Paper has grain and uneven light. A drawn page is one level, but for a JPEG's ringing beside the paint.
    distance = page.distance(rim(pixels))
    is_even = np.mean(distance[distance < ONE_TONE] <= 1) > 0.5 and np.mean(steps <= 2) > 0.5
    return bool(is_even) and is_colour_art(image, "auto")


def small_art_ink(image: Image.Image, mode: str, side: int) -> Ink | None:
    """The ink of small colour art at up to `side` pixels, where grooves have room. None for any other picture."""
    if (zoom := side // max(image.size)) < 2:
        return None
    if _is_sprite(image):
        image, zoom = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST), 1
    return _colour_ink(image, mode, zoom) if is_colour_art(image, mode) else None


def _is_sprite(image: Image.Image) -> bool:
    """Whether it is pixel art: small, in a few colours that are not all blends of two."""
    palette = image.getcolors(SPRITE_COLOURS) if max(image.size) <= SPRITE else None
    colours = np.array([colour for _, colour in palette or ()]).reshape(-1, 4)
    opaque = colours[colours[:, 3] > 0]
    if len(opaque) < 2 or opaque[:, 3].min() < 255:
        return False
    return bool(np.linalg.matrix_rank(opaque - opaque[0], tol=ONE_TONE) > 1)


def _colour_ink(image: Image.Image, mode: str, zoom: int = 1) -> Ink:
    from boardwright.symbols.colour_art.readings import read_colours  # slow to import, and only colour art needs it

    ink = read_colours(image, _page_under(image), mode == "woodcut", zoom)
    return dataclasses.replace(ink, notes=ink.notes + _see_through(image))


def _sample(image: Image.Image) -> tuple[np.ndarray, np.ndarray]:
    """A grid of the picture's pixels, and how far each differs from its neighbours."""
    stride, near = math.ceil(max(image.size) / SAMPLE_SIDE), math.ceil(max(image.size) * NEIGHBOUR)
    whole = np.asarray(image)
    rows, columns = (np.arange(0, side, stride) for side in whole.shape[:2])
    pixels = whole[::stride, ::stride].astype(np.int16)
    below = whole[(rows + near).clip(0, image.height - 1), ::stride]
    right = whole[::stride, (columns + near).clip(0, image.width - 1)]
    steps = np.maximum(np.abs(pixels - below), np.abs(pixels - right))
    return pixels, np.maximum.reduce([steps[..., channel] for channel in range(4)])


def _solid(pixels: np.ndarray) -> np.ndarray:
    return pixels[..., 3] > OPAQUE * max(pixels[..., 3].max(), 2 * FAINT)


def _page_under(image: Image.Image) -> Page | None:
    """A white card is a page wherever it lies. A coloured tile with round corners, or a scene's sky, is figure."""
    pixels = np.asarray(image)
    solid = _solid(pixels)
    left, top, right, bottom = Image.fromarray(solid).getbbox() or (0, 0, 1, 1)
    if solid[top:bottom, left:right].mean() < CARD or not (page := find_page(pixels[top:bottom, left:right])):
        return None
    showing = corners(solid) & (page.distance(corners(pixels)) < max(page.tolerance, FAINT))
    is_sheet = solid.mean() > FULL_PAGE and np.count_nonzero(showing) >= 3
    return page if is_sheet or page.colour.min() > 255 - NOISE else None


def _see_through(image: Image.Image) -> tuple[str, ...]:
    """A note on flat paint that is too faint to be ink. A soft shadow or a glow is not flat."""
    alpha = np.asarray(image.getchannel("A"))
    full = max(int(alpha.max()), 2 * FAINT)
    flat = alpha[:-2:2, :-2:2]
    flat = flat[(flat == alpha[2::2, :-2:2]) & (flat == alpha[:-2:2, 2::2]) & (flat >= FAINT)]
    if not len(flat) or (lost := np.mean(flat < full / 2)) < SEE_THROUGH:
        return ()
    return (
        f"has see-through paint, {lost:.0%} of all, which is left out under any ink. "
        "If that belongs to the symbol, make it opaque, or export the picture on a white page.",
    )
