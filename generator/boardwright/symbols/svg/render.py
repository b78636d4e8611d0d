"""A safe SVG document drawn as pixels."""

import functools
import io
import re
from typing import Any
from xml.etree.ElementTree import Element, tostring

import resvg_py
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from boardwright.processes import Worker
from boardwright.symbols.css.units import DPI
from boardwright.symbols.model import UnusableError
from boardwright.symbols.svg.document import SVG, Document
from boardwright.symbols.svg.limits import MAX_SECONDS
from boardwright.symbols.svg.size import stated_size, view_box

Window = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the page

_PAGE_SIDE = 4096  # the renderer rounds a page to whole pixels, which would distort one that is only a few across
# Without these, the time to draw is in proportion to the file's size.
_COSTLY = re.compile(r"url\(|href|dasharray(?!\W+none)|filter|<text")
_SMALL = 30_000  # characters
_FEW_LAYERS = 50  # each opacity is drawn on a layer of its own


def render(document: Document, side: int, window: Window | None = None) -> Image.Image:
    """The page, or a window on it, in RGBA with `side` pixels along its longer edge."""
    root = _sized(document.root, window)
    root.set("xmlns", SVG)
    options: dict[str, Any] = {"svg_string": tostring(root, "unicode"), "width": side, "height": side, "dpi": DPI}
    options["skip_system_fonts"] = True  # so that every machine draws the same
    if document.has_text:
        from boardwright.symbols.text.fonts import DEFAULT_FAMILY, default_font_file

        kinds = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
        options |= {f"{kind}_family": DEFAULT_FAMILY for kind in kinds}
        options["font_files"] = [str(default_font_file(bold)) for bold in (False, True)]
    return PngImageFile(io.BytesIO(_draw(options))).convert("RGBA")


def cropped(document: Document, window: Window) -> Document | None:
    """The picture with the window as its page, unless its page has no size."""
    return Document(_sized(document.root, window), document.notes) if _canvas_size(document.root) else None


def _sized(original: Element, window: Window | None) -> Element:
    root = Element("svg", original.attrib)
    root.extend(original)
    if page := _canvas_size(root):
        root.attrib |= {"width": repr(page[0]), "height": repr(page[1])}
        if window:
            return _framed(root, page, window)
    return root


def _canvas_size(root: Element) -> tuple[float, float] | None:
    """The size that the renderer is told."""
    width, height = stated_size(root)
    if not (box := view_box(root)):
        return (width, height) if width and height else None
    if not width:
        width, height = box[2:]
    longer = max(width, height)
    return _PAGE_SIDE * width / longer, _PAGE_SIDE * height / longer


def _framed(page: Element, size: tuple[float, float], window: Window) -> Element:
    # A new viewBox on the page itself would change what its percentages mean.
    left, top, right, bottom = (share * length for share, length in zip(window, size * 2, strict=True))
    frame = Element("svg", viewBox=f"{left} {top} {right - left} {bottom - top}")
    width, height = _canvas_size(frame) or size
    frame.attrib |= {"width": repr(width), "height": repr(height)}
    page.attrib |= {"x": "0", "y": "0"}
    frame.append(page)
    return frame


def _draw(options: dict[str, Any]) -> bytes:
    svg, draw = options["svg_string"], functools.partial(resvg_py.svg_to_bytes, **options)
    try:
        if len(svg) <= _SMALL and not _COSTLY.search(svg) and svg.count("opacity") <= _FEW_LAYERS:
            return draw()
        with Worker() as worker:  # where a crash or a hang harms nothing else
            return worker.call(draw, seconds=MAX_SECONDS)
    except TimeoutError:
        raise UnusableError(
            f"takes more than {MAX_SECONDS} seconds to draw.", "Remove its filters and patterns, or export it as a PNG."
        ) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the renderer is not an Exception
        reason = " ".join(str(error).split())[:100] or "the renderer stopped"
        raise UnusableError(
            f"cannot be drawn ({reason}).", "Save it again as plain SVG, or export it as a PNG."
        ) from None
