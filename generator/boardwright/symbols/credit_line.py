"""A picture without the credit that a download site put beside it, and that credit's words."""

import copy
import re
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image, ImageChops

from boardwright.errors import quote
from boardwright.symbols.folder import printable
from boardwright.symbols.model import ASK_CREDIT, KEPT_CREDIT
from boardwright.symbols.pixels.ink import as_image
from boardwright.symbols.pixels.small_print import FIGURE, has_blurred_print, may_have_small_print, rows_of_figure
from boardwright.symbols.svg.document import Document
from boardwright.symbols.svg.render import Window, cropped, render

MOST_TEXTS = 8  # with more than these, the picture is a diagram or a page
LONGEST = 300  # characters
SHORTEST = 12  # characters of small writing that does not read as a credit
TALLEST_LINE = 0.08  # of the page's longer side
SIDE = 700  # pixels at which the page is drawn to measure its text
AUTOMATIC_MODES = ("auto", "woodcut")  # with any other ink, the user has said what belongs to the figure
_CREDIT = re.compile(
    r"\b(by|von|par|por|copyright|licen[cs]ed?|credits?|CC0|noun ?project|flaticon|freepik|vecteezy|icons8)\b"
    r"|©|\(c\)|www\.|https?:|\w\.(com|net|org|io)\b",
    re.IGNORECASE,
)
_TO_KEEP = 'To keep it, choose another ink, such as "dark".'
_Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class LeftOut:
    """The words of the writing that was cut from a picture, if they are a credit, and the notes on it."""

    credit: str = ""
    notes: tuple[str, ...] = ()


_UNREAD = LeftOut(notes=(f"has a line of small writing, which is left out. {ASK_CREDIT} {_TO_KEEP}",))


def bitmap_without_credit(image: Image.Image, mode: str) -> tuple[Image.Image, LeftOut]:
    if mode not in AUTOMATIC_MODES:
        return image, LeftOut()
    if rows := rows_of_figure(image):
        return image.crop((0, rows[0], image.width, rows[1])), _UNREAD
    if columns := rows_of_figure(image.transpose(Image.Transpose.TRANSPOSE)):  # as stock libraries write it
        return image.crop((columns[0], 0, columns[1], image.height)), _UNREAD
    if has_blurred_print(image):
        note = "ends in what may be a line of writing, which is traced with it. Crop that off, or use a larger picture."
        return image, LeftOut(notes=(note,))
    return image, LeftOut()


def cover_without_credit(cover: np.ndarray, mode: str) -> tuple[np.ndarray, LeftOut]:
    """For a scan or a photo, whose marks are known only once the paper is evened out."""
    if mode in AUTOMATIC_MODES and (rows := rows_of_figure(as_image(cover))):
        return cover[slice(*rows)], _UNREAD
    return cover, LeftOut()


def without_live_credit(document: Document, mode: str) -> tuple[Document, LeftOut]:
    """Text is a credit if it is small beside the rest of the picture, and reads as one or stands next to such text."""
    texts = {index: words for index, text in enumerate(document.root.iter("text")) if (words := _words(text))}
    credited = [index for index, words in texts.items() if _CREDIT.search(words)]
    is_automatic = mode in AUTOMATIC_MODES and len(" ".join(texts.values())) >= SHORTEST
    if not (credited or is_automatic) or len(texts) > MOST_TEXTS:
        return document, LeftOut()
    whole = render(document, SIDE)
    boxes = {index: _changed(whole, render(_without(document, [index]), SIDE)) for index in texts}
    lines = {index: _line_height(document, index, box) for index, box in boxes.items()}
    small = [index for index in texts if lines[index] <= TALLEST_LINE * SIDE]
    credited = [index for index in credited if index in small]
    dropped = [index for index in small if any(_are_neighbours(boxes[index], boxes[each]) for each in credited)]
    dropped = dropped or (small if is_automatic else [])
    if not dropped:
        return document, LeftOut()
    rest = _without(document, dropped)
    drawn = render(rest, SIDE)
    figure = _changed(drawn, Image.new("RGBA", drawn.size, drawn.getpixel((1, 1)))) or (0, 0, 0, 0)
    if max(figure[2] - figure[0], figure[3] - figure[1]) <= FIGURE * max(lines[index] for index in dropped):
        return document, LeftOut()
    words = " ".join(texts[index] for index in dropped)[:LONGEST]
    if credited:
        return rest, _as_credit(words)
    is_apart = all(box and (box[1] >= figure[3] or box[3] <= figure[1]) for box in map(boxes.get, dropped))
    if not is_apart or len(words) < SHORTEST:
        return document, LeftOut()
    return rest, LeftOut(
        notes=(f"has a line of small writing, {quote(words)}, which is left out. {ASK_CREDIT} {_TO_KEEP}",)
    )


def without_drawn_credit(
    document: Document, draft: Image.Image, window: Window | None, mode: str
) -> tuple[Document, LeftOut] | None:
    """For a credit that was converted to paths. `draft` is the page drawn small, and `window` the part in use."""
    if mode not in AUTOMATIC_MODES:
        return None
    if window and (part := cropped(document, window)):
        document, draft = part, render(part, max(draft.size))
    if not may_have_small_print(draft):
        return None
    image = render(document, 2 * SIDE)
    if not (rows := rows_of_figure(image)):
        return None
    if not (rest := cropped(document, (0, rows[0] / image.height, 1, rows[1] / image.height))):
        note = "has a line of small writing, which is traced with it. To leave that out, give the SVG a viewBox."
        return document, LeftOut(notes=(note,))
    # Inkscape keeps the words of converted text as its label.
    labels = (printable(" ".join(each.get("aria-label", "").split())) for each in document.root.iter())
    words = " ".join(filter(_CREDIT.search, labels))[:LONGEST]
    return rest, _as_credit(words) if words else _UNREAD


def _as_credit(words: str) -> LeftOut:
    return LeftOut(words, (f"has a credit line, {quote(words)}, {KEPT_CREDIT}",))


def _is_line(span: Element) -> bool:
    return "y" in span.attrib or "dy" in span.attrib


def _words(text: Element) -> str:
    def spelled(element: Element) -> str:
        inside = (f"{' ' * _is_line(child)}{spelled(child)}{child.tail or ''}" for child in element)
        return (element.text or "") + "".join(inside)

    return printable(" ".join(spelled(text).split()))


def _without(document: Document, indices: list[int]) -> Document:
    root = copy.deepcopy(document.root)
    for index, text in enumerate(list(root.iter("text"))):
        if index in indices:
            text.clear()
    return replace(document, root=root)


def _changed(before: Image.Image, after: Image.Image) -> _Box | None:
    if before.size != after.size:  # a page of no stated size is as large as what is on it
        return 0, after.height, *before.size
    return ImageChops.difference(before, after).getbbox(alpha_only=False)


def _line_height(document: Document, index: int, box: _Box | None) -> float:
    """In pixels. It is 0 for text that lies off the page."""
    text = list(document.root.iter("text"))[index]
    lines = sum(map(_is_line, text)) + bool((text.text or "").strip())
    return min(box[2] - box[0], box[3] - box[1]) / max(lines, 1) if box else 0


def _are_neighbours(one: _Box | None, other: _Box | None) -> bool:
    if not (one and other):
        return not one
    return max(one[1], other[1]) - min(one[3], other[3]) <= min(one[3] - one[1], other[3] - other[1])
