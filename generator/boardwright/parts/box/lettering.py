"""Words for a lid: in lines, as large as the room allows, and only if they will print and read as typed."""

import textwrap
import unicodedata

import shapely

from boardwright.geometry.shapes import EMPTY, centre_of, moved
from boardwright.symbols.fitting.printability import mended, thin_ink
from boardwright.symbols.geometry import kernel_safe
from boardwright.symbols.inscription import drawable
from boardwright.symbols.model import UnusableError
from boardwright.symbols.text.fonts import default_font
from boardwright.symbols.text.outlines import TRACKING, ink_of, on_baseline, tracked
from boardwright.symbols.text.runs import direction_mark

MOST_CHARACTERS = 120
TALLEST, SHORTEST = 16.0, 11.0
"""The height of capitals: at most in millimetres, and at least in nozzle widths."""
LEADING = 1.6
"""The least distance between lines, in capital heights. It keeps an accent clear of a descender."""
BETWEEN_LINES = 0.04
"""What is left between the lines' ink, in capital heights, where stacked marks need more than that."""
AIRY = 0.86
"""The share of the room that the words take, where they can spare the rest."""
EXTRA_LINE = 0.9
"""One more line must make the letters larger by more than this takes away."""
FEWER = "Use fewer or shorter words."


def lettering(text: str, panel: shapely.Polygon, nozzle: float) -> shapely.Geometry:
    """The text in the panel, as near to the origin as it can be. Raises UnusableError if it cannot go there."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    if len(words) > MOST_CHARACTERS:
        raise UnusableError(f"is more than the {MOST_CHARACTERS} characters that a lid takes.", FEWER)
    if not drawable(words):
        return EMPTY
    _, lowest, _, highest = ink_of(tracked(words), default_font(True)).bounds
    leading = max(LEADING, highest - lowest + BETWEEN_LINES)
    left, front, right, back = (0, 0, 0, 0) if panel.is_empty else panel.bounds

    def size(lines: list[str]) -> float:
        return min((right - left) / max(map(_width, lines)), (back - front) / (leading * len(lines)))

    wraps = (textwrap.wrap(words, most, break_long_words=False) for most in range(len(words), 0, -1))
    ways = [list(lines) for lines in dict.fromkeys(map(tuple, wraps))]
    least = SHORTEST * nozzle
    if not (legible := [lines for lines in ways if size(lines) >= least]):
        raise UnusableError(
            f"does not fit on the lid in letters {least:.3g} mm tall, the least that the nozzle can draw.", FEWER
        )
    lines = max(legible, key=lambda lines: min(TALLEST, AIRY * size(lines)) * EXTRA_LINE ** len(lines))
    height = round(max(least, min(TALLEST, AIRY * size(lines))), 1)
    ink = _typeset([direction_mark(words) + line for line in lines], height, leading)
    if thin_ink(ink, nozzle) and thin_ink(ink := kernel_safe(mended(ink, nozzle)), nozzle):
        raise UnusableError("has lines that are too fine for the nozzle.", "Use plain letters.")
    x, y = centre_of(ink)
    return moved(ink, min(-x, right - ink.bounds[2]), -y)


def _width(line: str) -> float:
    """In capital heights."""
    space = tracked(" ").advance + TRACKING
    return sum(tracked(word).advance + TRACKING + space for word in line.split(" ")) - space


def _typeset(lines: list[str], height: float, leading: float) -> shapely.Geometry:
    """The lines centred one under another, on evenly spaced baselines."""
    outlines = [outline for line in lines if not (outline := on_baseline(line, height)).is_empty]
    placed = [moved(line, -centre_of(line)[0], -leading * number * height) for number, line in enumerate(outlines)]
    return placed[0] if len(placed) == 1 else kernel_safe(shapely.union_all(placed))
