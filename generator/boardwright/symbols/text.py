"""A letter, number or word as an outline."""

import functools
import itertools
import unicodedata

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from boardwright.symbols.fonts import DEFAULT_FAMILY, Font, default_font
from boardwright.symbols.geometry import CLEARANCE, EMPTY, kernel_safe, merged, scaled
from boardwright.symbols.model import UnusableError

# In capital heights. Type is spaced for paper; a nozzle needs more room between letters.
TRACKING = 0.05
UNDERLINE_GAP = 0.13
UNDERLINE_WEIGHT = 0.16


def text_outline(text: str, height: float, *, bold: bool = True) -> BaseGeometry:
    """The text in the default font, with capitals `height` mm tall, centred on the origin and safe for the kernel."""
    try:
        return _text_outline(text, height, bold)
    except UnusableError as error:
        raise error.about(DEFAULT_FAMILY) from None


@functools.lru_cache(maxsize=1024)
def _text_outline(text: str, height: float, bold: bool) -> BaseGeometry:
    glyphs = _in_a_row([_sized_glyph(character, height, bold) for character in characters(text)], TRACKING * height)
    if not glyphs:
        return EMPTY
    # Each glyph is safe already, so only those that reach into each other's space need another look.
    apart = all(before.bounds[2] + CLEARANCE < after.bounds[0] for before, after in itertools.pairwise(glyphs))
    line = shapely.multipolygons(shapely.get_parts(glyphs)) if apart else kernel_safe(merged(glyphs))
    left, bottom, right, top = line.bounds
    return _moved(line, -(left + right) / 2, -(bottom + top) / 2)


@functools.lru_cache(maxsize=1024)
def _sized_glyph(character: str, height: float, bold: bool) -> tuple[BaseGeometry, float]:
    outline, advance = default_font(bold).glyph(character)
    return kernel_safe(scaled(outline, height)), advance * height


def lettering(text: str, font: Font, underline: bool = False) -> BaseGeometry:
    """The text with capitals 1 tall. An underline tells 6 from 9 on a piece that can be turned."""
    line = merged(_in_a_row([font.glyph(character) for character in characters(text)], TRACKING))
    if line.is_empty:
        raise UnusableError("draws nothing for that text.", "Use letters or digits.")
    if not underline:
        return line
    left, bottom, right, _ = line.bounds
    top = bottom - UNDERLINE_GAP
    return merged([line, shapely.box(left, top - UNDERLINE_WEIGHT, right, top)])


def characters(text: str) -> list[str]:
    """Those that are drawn. Joiners and emoji selectors, which come with pasted text, are not."""
    composed = unicodedata.normalize("NFC", text)
    return [c for c in composed if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f"]


def _in_a_row(glyphs: list[tuple[BaseGeometry, float]], tracking: float) -> list[BaseGeometry]:
    placed, pen = [], 0.0
    for outline, advance in glyphs:
        if not outline.is_empty:
            placed.append(_moved(outline, pen, 0))
        pen += advance + tracking if advance else 0
    return placed


def _moved(shape: BaseGeometry, right: float, up: float) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points + np.array([right, up]))
