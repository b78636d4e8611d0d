"""The thin lines along a bitmap's edges that a screenshot or a web page's border leaves."""

import math

import numpy as np
from PIL import Image

from boardwright.symbols.pixels.ink import FAINT, rim_inset

THICKEST = 0.015  # of the longer side
WHOLE = 0.95  # share of an edge that such a line covers
DARK = 128  # levels below the page, from which a line could be meant as ink
_NOTE = 'has a thin line along its edge, as a screenshot may, which is left out. To keep it, choose the ink "dark".'


def without_edge_lines(image: Image.Image) -> tuple[Image.Image, tuple[str, ...]]:
    """Only lines that have bare page between them and a figure."""
    depth = math.ceil(THICKEST * max(image.size))
    if min(image.size) < 10 * depth or np.asarray(image.getchannel("A")).min() < 255:
        return image, ()
    tone = np.asarray(image.convert("L"), np.int16)
    inside = tone[depth:-depth, depth:-depth]
    page = np.median(inside[[0, -1]])
    if np.abs(inside - page).max() < 2 * FAINT:
        return image, ()
    cuts, darkest, inset = [], 0.0, rim_inset(tone)
    for side in (tone.T, tone, tone.T[::-1], tone[::-1]):
        shade = page - side[: 2 * depth, depth:-depth]
        is_line = np.mean(shade[:depth] > FAINT, axis=1) > WHOLE
        if abs(np.median(shade[inset])) < FAINT:  # or else a light line is the margin round a dark card
            is_line[:inset] = np.mean(np.abs(shade[:inset]) > FAINT, axis=1) > WHOLE
        is_clear = np.abs(shade[depth:]).max() < FAINT
        if is_line.any() and not is_clear:
            return image, ()
        # With one more row, for its blended edge.
        cuts.append(int(np.flatnonzero(is_line)[-1]) + 2 if is_line.any() else 0)
        darkest = max(darkest, np.median(shade[:depth], axis=1).max())
    left, top, right, bottom = cuts
    notes = (_NOTE,) if any(cuts) and darkest > DARK else ()
    return image.crop((left, top, image.width - right, image.height - bottom)), notes
