"""Which reading suits a picture: its dark or light paint, or its colours as a woodcut."""

import math

import numpy as np
from PIL import Image

from boardwright.symbols.ink import FAINT, FULL_PAGE, Ink, find_ink
from boardwright.symbols.page import Page, find_page, lifted

WOODCUT = "woodcut"
GLANCE = 128  # pixels along the longer side at which colours are counted
SECOND_COLOUR = 0.004  # share of the paint from which a colour is meant


def choose_ink(image: Image.Image, wish: str) -> Ink:
    """The ink of an RGBA picture. `wish` is "woodcut", or any that `find_ink` takes."""
    if not is_colour_art(image, wish):
        return find_ink(image, wish)
    from boardwright.symbols.figure import figure_ink  # slow to import, and only colour art needs it

    page = _page(np.asarray(image))
    return figure_ink(image, lifted(image, page) if page else image, wish == WOODCUT)


def is_colour_art(image: Image.Image, wish: str) -> bool:
    """Whether a woodcut is wished for, or the choice is open and the paint has more than one colour."""
    if wish != "auto":
        return wish == WOODCUT
    step = math.ceil(max(image.size) / GLANCE)
    pixels = np.asarray(image)[::step, ::step].astype(np.int16)
    paint = _solid(pixels)
    if page := _page(pixels):
        paint &= page.distance(pixels) > page.tolerance
    # Only a pixel like its neighbours shows a colour of the paint, and not a blend of two.
    here, below, right = pixels[:-1, :-1], pixels[1:, :-1], pixels[:-1, 1:]
    flat = (np.abs(here - below) + np.abs(here - right)).sum(axis=2) < FAINT
    colours = here[flat & paint[:-1, :-1], :3]
    if not len(colours):
        return False
    return bool(np.mean(np.abs(colours - np.median(colours, axis=0)).max(axis=1) > FAINT) > SECOND_COLOUR)


def _solid(pixels: np.ndarray) -> np.ndarray:
    return pixels[..., 3] > 0.75 * max(pixels[..., 3].max(), 2 * FAINT)


def _page(pixels: np.ndarray) -> Page | None:
    return find_page(pixels) if _solid(pixels).mean() > FULL_PAGE else None
