"""A letter, number or word as an outline."""

import functools
import unicodedata

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from boardwright.errors import InputError
from boardwright.symbols.fonts import DEFAULT_FAMILY, Font, default_font
from boardwright.symbols.geometry import EMPTY, is_kernel_safe, kernel_safe, merged, polygons, scaled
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
        raise InputError(f"{DEFAULT_FAMILY} {error}") from None


@functools.lru_cache(maxsize=1024)
def _text_outline(text: str, height: float, bold: bool) -> BaseGeometry:
    line = _in_a_row([_sized_glyph(character, height, bold) for character in _characters(text)], TRACKING * height)
    if line.is_empty:
        return EMPTY
    left, bottom, right, top = line.bounds
    centred = affinity.translate(line, -(left + right) / 2, -(bottom + top) / 2)
    return centred if is_kernel_safe(centred) else kernel_safe(centred)


@functools.lru_cache(maxsize=1024)
def _sized_glyph(character: str, height: float, bold: bool) -> tuple[BaseGeometry, float]:
    outline, advance = default_font(bold).glyph(character)
    return kernel_safe(scaled(outline, height)), advance * height


def lettering(text: str, font: Font, underline: bool = False) -> BaseGeometry:
    """The text with capitals 1 tall. An underline tells 6 from 9 on a piece that can be turned."""
    line = _in_a_row([font.glyph(character) for character in _characters(text)], TRACKING)
    if line.is_empty:
        raise UnusableError("draws nothing for that text. Use letters or digits.")
    if not underline:
        return line
    left, bottom, right, _ = line.bounds
    top = bottom - UNDERLINE_GAP
    return merged([line, shapely.box(left, top - UNDERLINE_WEIGHT, right, top)])


def _characters(text: str) -> list[str]:
    # Joiners and emoji selectors come with pasted text, and are not drawn.
    composed = unicodedata.normalize("NFC", text)
    return [c for c in composed if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f"]


def _in_a_row(glyphs: list[tuple[BaseGeometry, float]], tracking: float) -> BaseGeometry:
    parts, pen = [], 0.0
    for outline, advance in glyphs:
        parts += polygons(affinity.translate(outline, pen))
        pen += advance + tracking if advance else 0
    row = shapely.MultiPolygon(parts)
    return row if row.is_valid else merged(parts)
