"""Words and pictures that are sunk into a board: sized for their room, and always mended for the nozzle."""

import unicodedata

import shapely

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import quote
from boardwright.geometry.shapes import EMPTY, centre_of, moved
from boardwright.symbols import printability
from boardwright.symbols.cached import remember
from boardwright.symbols.geometry import kernel_safe, merged, scaled
from boardwright.symbols.model import Trace, UnusableError

SHORTEST_CAPITAL = 8
"""The least height of a capital, in nozzle widths. The eye of an e is then one line wide."""
COARSENESS = 0.03
"""How far simplifying may move an edge, in millimetres. Each edge is a face for the kernel to cut."""


def drawable(text: str) -> str:
    """The characters of the text that are drawn. Raises UnusableError where they would not read as typed."""
    from boardwright.symbols.fonts import default_font  # slow to import, and not needed for what the cache holds
    from boardwright.symbols.text import characters

    font, words = default_font(True), " ".join("".join(characters(text)).split())
    hint = "Use Latin, Greek or Cyrillic letters."
    for character in words.replace(" ", ""):
        if not font.has(character) or font.glyph(character)[0].is_empty:
            raise UnusableError(f"has {quote(character)}, which the font lacks.", hint)
        if unicodedata.bidirectional(character) in ("R", "AL", "AN"):
            raise UnusableError("is written from right to left, and letters are set from left to right.", hint)
        if unicodedata.category(character).startswith("M"):
            raise UnusableError(f"has a mark, U+{ord(character):04X}, that cannot be placed on its letter.", hint)
    return words


def line_of(text: str, cache: Cache = NO_CACHE) -> shapely.Geometry:
    """The text with capitals 1 tall, centred on the origin."""

    def trace() -> Trace:
        from boardwright.symbols.fonts import default_font
        from boardwright.symbols.text import lettering

        return Trace(centred(lettering(words, default_font(True))) if (words := drawable(text)) else EMPTY, "text")

    return remember(cache, ("line", text), trace).outline


def centred(outline: shapely.Geometry) -> shapely.Geometry:
    x, y = centre_of(outline)
    return moved(outline, -x, -y)


def scale_within(outline: shapely.Geometry, width: float, height: float) -> float:
    """The largest scale at which the outline is no wider and no higher than that."""
    left, bottom, right, top = outline.bounds
    return float(min(width / (right - left), height / (top - bottom)))


def engraving(outline: shapely.Geometry, scale: float, nozzle: float, cache: Cache = NO_CACHE) -> Trace:
    """The outline at that scale, leaving no ridge that is thinner than the nozzle. It has a note if that changed it."""

    def trace() -> Trace:
        drawn = merged([scaled(outline, scale).simplify(COARSENESS).buffer(0)])
        if not printability.thin_places(drawn, nozzle):
            return Trace(kernel_safe(drawn), "as drawn")
        result = kernel_safe(printability.mended(drawn, nozzle), COARSENESS / 2)
        return Trace(
            result, "mended", (f"has detail finer than a {nozzle:g} mm nozzle, which was thickened or dropped.",)
        )

    return remember(cache, ("engraving", outline, scale, nozzle), trace)
