"""A picture's file to the outline of its ink: draw it, find the ink, and follow the ink's edge."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from boardwright.errors import Refusal
from boardwright.reading.files import decode
from boardwright.symbols.colour_art.choice import choose_ink, is_colour_art, is_drawn_art, plain_ink, small_art_ink
from boardwright.symbols.credit_line import (
    AUTOMATIC_MODES,
    LeftOut,
    bitmap_without_credit,
    cover_without_credit,
    without_drawn_credit,
    without_live_credit,
)
from boardwright.symbols.folder import FORMATS
from boardwright.symbols.geometry import in_unit_circle, without_specks
from boardwright.symbols.model import Trace, UnusableError
from boardwright.symbols.photos.detection import DUST, is_photo
from boardwright.symbols.pixels.bitmap import identify, is_bitmap, read_bitmap
from boardwright.symbols.pixels.contour import outline_of
from boardwright.symbols.pixels.edge_lines import without_edge_lines
from boardwright.symbols.pixels.gradient_page import without_gradient
from boardwright.symbols.pixels.hairlines import softened, with_faint_lines, with_hairlines
from boardwright.symbols.pixels.ink import ALL_PAINT, FAINT, FULL_PAGE, WOODCUT, Ink, rim
from boardwright.symbols.svg.document import Document, read_document
from boardwright.symbols.svg.live_text import text_notes
from boardwright.symbols.svg.render import Window, render

# Pixels along the longer side. Blended edges place an outline to a fraction of a pixel, so bold art needs few.
DRAFT = 256
MEDIUM = 700
FINE = 1400
BOLD = 5  # pixels of ink for each pixel of edge, from which a drawing is fine enough
SMALL_BITMAP = 64
PIXEL_ART_ZOOM = 16
DUST_SHARE = 0.002  # of all the ink


def trace_picture(data: bytes, mode: str = "auto", large: bool = False) -> Trace:
    """`large` is for an outline that will be several times the size of a playing piece."""
    ink, left_out = _bitmap_ink(data, mode) if is_bitmap(data) else _svg_ink(_as_svg(data), mode, large)
    outline = outline_of(ink.cover)
    if is_bitmap(data):  # one speck on a scan would widen the enclosing circle, and shrink the symbol
        outline = without_specks(outline, min((DUST * max(ink.cover.shape)) ** 2, DUST_SHARE * outline.area))
    notes = (*left_out.notes, *ink.notes)
    if outline.is_empty:
        hint = "Use a picture with a shape on its page." if mode == "auto" else f'Try another ink than "{mode}".'
        raise UnusableError("is empty: it has no ink.", " It ".join([hint, *notes]))
    return Trace(in_unit_circle(outline), ink.reading, notes, left_out.credit)


def thumbnail(data: bytes, side: int) -> Image.Image:
    """The picture as a viewer shows it."""
    return read_bitmap(data, side) if is_bitmap(data) else render(_as_svg(data), side)


def _as_svg(data: bytes) -> Document:
    if not data.strip():
        raise UnusableError("is an empty file.", "Download or export it again.")
    try:
        is_markup = decode(data).lstrip().startswith("<")
    except Refusal:
        is_markup = False
    if not is_markup:
        raise UnusableError(f"is not an {FORMATS} picture, or is damaged.", "Export it as one of those.")
    return read_document(data)


def _svg_ink(document: Document, mode: str, large: bool) -> tuple[Ink, LeftOut]:
    document, left_out = without_live_credit(document, mode)
    notes = (*document.notes, *text_notes(document))
    draft = render(document, DRAFT)
    if not left_out.notes and (found := without_drawn_credit(document, draft, _window(draft), mode)):
        document, left_out = found
        draft = render(document, DRAFT)
    ink = _drawn_ink(document, draft, mode, large)
    return replace(ink, notes=(*notes, *ink.notes)), left_out


def _drawn_ink(document: Document, draft: Image.Image, mode: str, large: bool) -> Ink:
    if is_colour_art(draft, mode):
        return choose_ink(without_gradient(render(document, FINE if large else MEDIUM, _window(draft))), mode)
    ink = plain_ink(draft, mode)
    for side in (FINE,) if large else (MEDIUM, FINE):
        if not large and _is_resolved(ink.cover):
            return ink
        ink = choose_ink(render(document, side, _window(draft)), mode)
    if _has_false_lines(draft, mode):
        return ink
    return replace(ink, cover=with_faint_lines(ink.cover, has_seams=ink.reading != ALL_PAINT))


def _has_false_lines(image: Image.Image, mode: str) -> bool:
    """Whether one paint is taken from among several, where the blend of two others can pass for a hairline."""
    return mode not in ("auto", "all") and is_colour_art(image, "auto")


def _is_resolved(cover: np.ndarray) -> bool:
    """Whether the ink is large and bold, with no line, gap or tip too fine for these pixels."""
    inked = cover > 0.5
    if max(np.count_nonzero(inked.any(axis=axis)) for axis in (0, 1)) < 0.6 * max(cover.shape):
        return False
    edge = _with_neighbours(inked) & _with_neighbours(~inked, beyond=True)
    # A blended pixel away from any edge is a hairline, a needle's point or a middle tone.
    unexplained = (cover > 0.05) & (cover < 0.95) & ~edge
    return bool(not unexplained.any() and np.count_nonzero(inked) > BOLD * np.count_nonzero(edge & inked))


def _with_neighbours(mask: np.ndarray, beyond: bool = False) -> np.ndarray:
    padded = np.pad(mask, 1, constant_values=beyond)
    wide = padded[:, :-2] | padded[:, 1:-1] | padded[:, 2:]
    return wide[:-2] | wide[1:-1] | wide[2:]


def _window(draft: Image.Image) -> Window | None:
    """The part of the page to draw again, where the picture takes up little of it."""
    pixels = np.asarray(draft).astype(np.int16)
    marked = pixels[..., 3] > 0
    if marked.mean() > FULL_PAGE:
        marked = np.abs(pixels - np.median(rim(pixels), axis=0))[..., :3].max(axis=2) >= FAINT / 4
    box = Image.fromarray(marked).getbbox()
    if box is None or (extent := max(box[2] - box[0], box[3] - box[1])) > DRAFT / 2:
        return None
    margin = 2 + extent / 10
    left, top, right, bottom = (
        ((np.add(box, [-margin, -margin, margin, margin])) / (draft.size * 2)).clip(0, 1).tolist()
    )
    return left, top, right, bottom


def _bitmap_ink(data: bytes, mode: str) -> tuple[Ink, LeftOut]:
    image = read_bitmap(data, FINE)
    reduction = math.sqrt(identify(data)[1] / (image.width * image.height))
    notes: tuple[str, ...] = ()
    if mode in AUTOMATIC_MODES and max(image.size) > SMALL_BITMAP:
        image, notes = without_edge_lines(without_gradient(image))
    may_be_photo = mode in ("auto", "dark", "light") and max(image.size) > SMALL_BITMAP
    if may_be_photo and is_photo(image) and not is_drawn_art(image):
        from boardwright.symbols.photos.marks import photo_ink  # slow to import

        ink = photo_ink(image, mode)
        cover, left_out = cover_without_credit(ink.cover, mode)
        ink = replace(ink, cover=cover)
    else:
        image, left_out = bitmap_without_credit(image, mode)
        ink = _flat_ink(image, mode, reduction)
    return replace(ink, notes=(*notes, *ink.notes)), left_out


def _flat_ink(image: Image.Image, mode: str, reduction: float) -> Ink:
    longer = max(image.size)
    note = f"is only {longer} pixels across, so its outline is rough. Use a larger picture, or an SVG."
    notes = (note,) if longer < SMALL_BITMAP else ()
    if small := small_art_ink(image, mode, 2 * DRAFT):
        return replace(small, notes=(*notes, *small.notes))
    ink = choose_ink(image, mode)
    if ink.cover.min() > 0.5 and mode != "all":
        return Ink(np.zeros_like(ink.cover), ink.reading)
    is_crisp = not np.any((ink.cover > 0.1) & (ink.cover < 0.9))
    if is_crisp and longer <= SMALL_BITMAP:  # pixel art: its squares are meant
        return replace(ink, cover=ink.cover.repeat(PIXEL_ART_ZOOM, axis=0).repeat(PIXEL_ART_ZOOM, axis=1))
    cover = softened(ink.cover) if is_crisp else ink.cover
    # A woodcut's grooves are as wide as they are meant to be.
    if ink.reading != WOODCUT and not _has_false_lines(image, mode):
        cover = with_hairlines(cover, ink.cover, reduction)
    if (factor := 2 * DRAFT // longer) > 1:
        size = (image.width * factor, image.height * factor)
        cover = np.asarray(Image.fromarray(cover).resize(size, Image.Resampling.BICUBIC))
    return Ink(cover, ink.reading, (*notes, *ink.notes))
