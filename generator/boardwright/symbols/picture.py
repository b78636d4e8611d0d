"""A picture's file to the outline of its ink: draw it, find the ink, and follow the ink's edge."""

import contourpy
import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from boardwright.reading.files import decode
from boardwright.symbols import photo
from boardwright.symbols.bitmap import is_bitmap, read_bitmap
from boardwright.symbols.geometry import in_unit_circle, merged, polygons, without_specks
from boardwright.symbols.ink import FAINT, FULL_PAGE, Ink, find_ink, rim
from boardwright.symbols.model import Trace, UnusableError
from boardwright.symbols.svg_document import Document, read_document
from boardwright.symbols.svg_render import Window, render

# Pixels along the longer side. Blended edges place an outline to a fraction of a pixel, so bold art needs few.
DRAFT = 256
FINE = 1400
BOLD = 4  # pixels of ink, and of gap, for each pixel of edge, from which the draft is enough
SMALL_BITMAP = 64
MAX_RINGS = 2_000
MAX_VERTICES = 20_000
WOBBLE = 0.2  # pixels by which a traced edge strays from a straight one


def trace_picture(data: bytes, wish: str = "auto") -> Trace:
    ink, notes = _bitmap_ink(data, wish) if is_bitmap(data) else _svg_ink(_as_svg(data), wish)
    outline = _outline(ink.cover)
    if outline.is_empty:
        way_out = "Use a picture with a shape on its page." if wish == "auto" else f'Try another ink than "{wish}".'
        raise UnusableError(" It ".join([f"is empty: it has no ink. {way_out}", *notes]))
    return Trace(in_unit_circle(outline), ink.reading, notes)


def thumbnail(data: bytes, side: int) -> Image.Image:
    """The picture as a viewer shows it."""
    return read_bitmap(data, side) if is_bitmap(data) else render(_as_svg(data), side)


def _as_svg(data: bytes) -> Document:
    if not data.strip():
        raise UnusableError("is an empty file. Download or export it again.")
    if not decode(data[:4096]).lstrip().startswith("<"):
        raise UnusableError("is not an SVG, PNG or JPEG picture. Export it as one of those.")
    return read_document(data)


def _svg_ink(document: Document, wish: str) -> tuple[Ink, tuple[str, ...]]:
    draft = render(document, DRAFT)
    ink = find_ink(draft, wish)
    if _is_bold(ink.cover):
        return ink, document.notes
    return find_ink(render(document, FINE, _window(draft)), wish), document.notes


def _is_bold(cover: np.ndarray) -> bool:
    """Whether the ink is large, with no line or gap too fine for these pixels."""
    inked = cover > 0.5
    if max(np.count_nonzero(inked.any(axis=axis)) for axis in (0, 1)) < 0.6 * DRAFT:
        return False
    blended = (cover > 0.1) & (cover < 0.9)
    across, down = inked[:, 1:] != inked[:, :-1], inked[1:] != inked[:-1]
    by_edge = np.zeros_like(inked)
    by_edge[:, 1:] |= across
    by_edge[:, :-1] |= across
    by_edge[1:] |= down
    by_edge[:-1] |= down
    # A blended pixel away from any edge is a hairline, or a middle tone.
    unexplained = np.count_nonzero(blended & ~by_edge)
    edge = np.count_nonzero(across) + np.count_nonzero(down)
    return unexplained < 0.01 * edge and np.count_nonzero(inked) > BOLD * edge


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


def _bitmap_ink(data: bytes, wish: str) -> tuple[Ink, tuple[str, ...]]:
    image = read_bitmap(data, FINE)
    longer = max(image.size)
    if wish in ("auto", "dark", "light") and longer > SMALL_BITMAP and photo.is_photo(image):
        return photo.photo_ink(image, wish), ()
    ink = find_ink(image, wish)
    if ink.cover.min() > 0.5 and wish != "all":
        return Ink(np.zeros_like(ink.cover), ink.reading), ()
    is_crisp = not np.any((ink.cover > 0.1) & (ink.cover < 0.9))
    if is_crisp and longer <= SMALL_BITMAP:  # pixel art: its squares are meant
        return Ink(ink.cover.repeat(16, axis=0).repeat(16, axis=1), ink.reading), ()
    cover = ink.cover
    if is_crisp:
        from scipy import ndimage  # slow to import, and seldom needed

        cover = ndimage.gaussian_filter(cover, 0.7)  # or every stair of a slanted edge is traced
    if (factor := 2 * DRAFT // longer) > 1:
        size = (image.width * factor, image.height * factor)
        cover = np.asarray(Image.fromarray(cover).resize(size, Image.Resampling.BICUBIC))
    note = f"is only {longer} pixels across, so its outline is rough. Use a larger picture, or an SVG."
    return Ink(cover, ink.reading), (note,) if longer < SMALL_BITMAP else ()


def _outline(cover: np.ndarray) -> BaseGeometry:
    """The edge where pixels are half ink, in pixels, with y up."""
    inked = cover > 0.5
    # Each place where a row enters or leaves the ink is a vertex, so this refuses noise before any is made.
    _check_detail(0, np.count_nonzero(inked[:, 1:] != inked[:, :-1]) // 10)
    field = np.pad(cover[::-1], 1)
    # A level that no pixel has keeps the edge off the pixels' centres, where two rings could meet.
    contours = contourpy.contour_generator(z=field, fill_type="OuterOffset").filled(0.5001, 2)
    _check_detail(sum(len(offsets) - 1 for offsets in contours[1]) // 10, 0)
    rings = [map(_steadied, np.split(points, offsets[1:-1])) for points, offsets in zip(*contours, strict=True)]
    traced = without_specks(shapely.MultiPolygon([(outer, holes) for outer, *holes in rings]), 2)
    _check_detail(len(shapely.get_rings(shapely.get_parts(traced))), 0)
    parts = shapely.simplify(shapely.get_parts(traced), WOBBLE, preserve_topology=False)
    outline = shapely.MultiPolygon(polygons(shapely.geometrycollections(parts)))
    _check_detail(0, shapely.get_num_coordinates(outline))
    return outline if outline.is_valid else merged(shapely.make_valid(parts))


def _steadied(ring: np.ndarray) -> np.ndarray:
    """A closed ring with less of the pixel grid's jitter, which simplifying would keep as needless corners."""
    padded = np.concatenate([ring[-2:-1], ring, ring[1:2]])
    return (padded[:-2] + 2 * padded[1:-1] + padded[2:]) / 4


def _check_detail(rings: int, vertices: int) -> None:
    if rings > MAX_RINGS or vertices > MAX_VERTICES:
        raise UnusableError(
            f"has too much detail for a symbol: over {MAX_RINGS:,} islands and holes, or {MAX_VERTICES:,} corners. "
            "Use a bold picture in flat colours."
        )
