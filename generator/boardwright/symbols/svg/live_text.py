"""Text in an SVG that has not been converted to paths."""

import copy
from dataclasses import replace

from boardwright.errors import quote
from boardwright.symbols.model import UnusableError
from boardwright.symbols.svg.document import Document, words_in
from boardwright.symbols.svg.render import render

SIDE = 700  # pixels at which the page is drawn to see whether a character shows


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
    """Whether it matters what stands in their place. The stand-ins are as wide as each other, and about an em."""
    first, second = (render(_replaced(document, characters, square), SIDE) for square in "■□")
    return first.tobytes() != second.tobytes()


def _replaced(document: Document, characters: str, stand_in: str) -> Document:
    root, table = copy.deepcopy(document.root), dict.fromkeys(map(ord, characters), stand_in)
    for element in (each for text in root.iter("text") for each in text.iter()):
        element.text, element.tail = ((words or "").translate(table) for words in (element.text, element.tail))
    return replace(document, root=root)
