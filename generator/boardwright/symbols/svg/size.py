"""The size that an SVG states for its page."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from boardwright.symbols.css.units import PIXELS

Box = tuple[float, float, float, float]  # x, y, width and height
_LEAST, _MOST = 1e-9, 1e12  # a side outside these counts as not stated
_LENGTH = re.compile(r"\s*(\+?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*([a-z]*)\s*")


def _length(text: str) -> float:
    match = _LENGTH.fullmatch(text[:50].casefold())
    return float(match[1]) * PIXELS.get(match[2], 0) if match else 0


def stated_size(root: Element, length: Callable[[str], float] = _length) -> tuple[float, float]:
    """Width and height in pixels, with 0 for what is not stated. A viewBox gives either from the other."""
    sides = (length(root.get(key, "")) for key in ("width", "height"))
    width, height = (side if _LEAST < side < _MOST else 0 for side in sides)
    if box := view_box(root):
        return width or height * box[2] / box[3], height or width * box[3] / box[2]
    return width, height


def view_box(element: Element) -> Box | None:
    try:
        x, y, width, height = map(float, element.get("viewBox", "").replace(",", " ").split())
    except ValueError:
        return None
    return (x, y, width, height) if _LEAST < width < _MOST and _LEAST < height < _MOST else None
