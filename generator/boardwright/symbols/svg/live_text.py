"""Text in an SVG that has not been converted to paths."""

import copy
from dataclasses import replace

from boardwright.errors import quote
from boardwright.symbols.model import UnusableError
from boardwright.symbols.svg.document import Document, words_in
from boardwright.symbols.svg.render import render

SIDE = 700  # pixels at which the page is drawn to see whether a character shows
_STAND_INS = (("0", "1"), ("■", "□"))
"""Each pair is of one width, so the text round it stays put. The digits are taller, and the squares wider."""


def text_notes(document: Document) -> list[str]:
    """How the picture's text will differ from what its author saw. Text that shows, and cannot be drawn, is refused."""
    root = document.root
    live, flowed = words_in(root, "text"), words_in(root, "flowRoot") + words_in(root, "foreignObject")
    to_paths = "convert the text to paths in a drawing program"
    notes = [f"has flowed text, {quote(flowed)}, which is not drawn. To keep it, {to_paths}."] if flowed else []
    if not live:
        return notes
    from boardwright.symbols.text.fonts import DEFAULT_FAMILY, default_font

    lacking = "".join(c for c in dict.fromkeys(live) if not default_font(bold=False).has(c))
    if lacking and _shows(document, lacking):
        raise UnusableError(f"has live text with {quote(lacking)}, which {DEFAULT_FAMILY} lacks.", f"First {to_paths}.")
    if live := live.translate(dict.fromkeys(map(ord, lacking))).strip():
        notes.append(f"has live text, {quote(live)}, which is drawn in {DEFAULT_FAMILY}. For its own font, {to_paths}.")
    return notes


def _shows(document: Document, characters: str) -> bool:
    """Whether it matters what stands in their place."""

    def drawn(stand_in: str) -> bytes:
        return render(_replaced(document, characters, stand_in), SIDE).tobytes()

    return any(drawn(first) != drawn(second) for first, second in _STAND_INS)


def _replaced(document: Document, characters: str, stand_in: str) -> Document:
    root, table = copy.deepcopy(document.root), dict.fromkeys(map(ord, characters), stand_in)
    for element in (each for text in root.iter("text") for each in text.iter()):
        element.text, element.tail = ((words or "").translate(table) for words in (element.text, element.tail))
    return replace(document, root=root)
