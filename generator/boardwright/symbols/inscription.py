"""Words and pictures that are sunk into a board: sized for their room, and always mended for the nozzle."""

import shapely

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import Key
from boardwright.geometry.shapes import EMPTY
from boardwright.symbols.cached import cached_trace
from boardwright.symbols.fitting import printability
from boardwright.symbols.fitting.verdict import survival, verdict_on
from boardwright.symbols.geometry import centred, kernel_safe, merged, scaled
from boardwright.symbols.model import Trace, UnusableError

SHORTEST_CAPITAL = 8
"""The least height of a capital, in nozzle widths. The eye of an e is then one line wide."""
COARSENESS = 0.03
"""How far simplifying may move an edge, in millimetres. Each edge is a face for the kernel to cut."""


def drawable(text: str) -> str:
    """The text with single spaces, or "" if none of it shows. Raises UnusableError if the font lacks any of it."""
    from boardwright.symbols.text.fonts import default_font  # not needed for what the cache holds
    from boardwright.symbols.text.outlines import character_name, tracked, undrawn

    font, words = default_font(True), " ".join(text.split())
    if character := undrawn(font.shape(words), font):
        hint = "Use Latin, Greek, Cyrillic, Hebrew or Arabic letters."
        raise UnusableError(f"has {character_name(character)}, which the font lacks.", hint)
    return words if tracked(words).glyphs else ""


def line_of(text: str, cache: Cache = NO_CACHE) -> shapely.Geometry:
    """The text with capitals 1 tall, centred on the origin."""

    def trace() -> Trace:
        from boardwright.symbols.text.fonts import default_font
        from boardwright.symbols.text.outlines import ink_of, tracked

        words = drawable(text)
        return Trace(centred(ink_of(tracked(words), default_font(True))) if words else EMPTY, "text")

    return cached_trace(cache, ("line", text), trace).outline


def line_for(setting: Key, text: str, cache: Cache) -> shapely.Geometry:
    """The `line_of` a setting's text. What the font lacks is refused in that setting's name."""
    try:
        return line_of(text, cache) if text else EMPTY
    except UnusableError as error:
        raise error.about(setting) from None


def engraving(outline: shapely.Geometry, scale: float, nozzle: float, cache: Cache = NO_CACHE) -> Trace:
    """The outline at that scale, leaving no ridge that is thinner than the nozzle. It has a note if that loses it."""

    def trace() -> Trace:
        drawn = merged([scaled(outline, scale).simplify(COARSENESS).buffer(0)])
        if not printability.thin_places(drawn, nozzle):
            return Trace(kernel_safe(drawn), "as drawn")
        result = kernel_safe(printability.mended(drawn, nozzle), COARSENESS / 2)
        if verdict_on(share := survival(drawn, result, nozzle)) != "lost":
            return Trace(result, "mended")
        note = f"is lost at this size ({int(100 * share)}% survives): its detail is finer than a {nozzle:g} mm nozzle."
        return Trace(result, "mended", (note,))

    return cached_trace(cache, ("engraving", outline, scale, nozzle), trace)
