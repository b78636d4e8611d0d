"""Lines of small writing above or below a figure, known by their look alone."""

import numpy as np
from PIL import Image

from boardwright.symbols.pixels.ink import FAINT, rim

TALLEST_LETTER = 0.055  # of the page's longer side. On a marker that is a nozzle's width
TALLEST_BLOCK = 0.16  # of the same: lines may touch
FIGURE = 4  # letters in the height of the smallest figure that writing can belong to
STROKES = 14  # that a row of a credit's longest line crosses: about nine letters
FEW_STROKES = 4
BLURRED = 200  # pixels along the longer side, up to which small letters may run together
Rows = tuple[int, int]


def may_have_small_print(image: Image.Image) -> bool:
    """A quick look at a draft, for a low and broken band of marks that stands apart from the rest."""
    marks = _marks(image)
    bands = _bands(marks)
    if len(bands) < 2:
        return False
    ends = (marks[slice(*band)] for band in (bands[0], bands[-1]))
    return any(len(end) <= TALLEST_BLOCK * max(marks.shape) and _strokes(end) >= FEW_STROKES for end in ends)


def has_blurred_print(image: Image.Image) -> bool:
    """Whether a small picture ends in what may be writing whose letters have run together: a long, uneven smudge."""
    if max(image.size) > BLURRED or len(bands := _bands(marks := _marks(image))) < 2:
        return False
    top, bottom = bands[-1]
    band = marks[top:bottom]
    is_long = np.count_nonzero(band.any(axis=0)) > 0.3 * image.width and len(band) <= TALLEST_BLOCK * max(image.size)
    pixels = np.asarray(image.convert("RGBa"), np.int16)
    strength = np.abs(pixels - np.median(rim(pixels), axis=0)).max(axis=2)
    # A row of dots reaches the ink's full strength, and a grey rule has one level.
    levels = strength[top:bottom][band] / strength.max()
    is_smudge = np.mean(levels < 0.8) > 0.6 and len(np.unique(levels)) > 4
    return bool(is_long and is_smudge and _strokes(band) >= FEW_STROKES)


def rows_of_figure(image: Image.Image) -> Rows | None:
    """The first row and the one past the last that are clear of the writing, if there is any."""
    marks = _marks(image)
    bands = _bands(marks)
    below = _lines_at_start(marks, bands[::-1])
    above = _lines_at_start(marks, bands[: len(bands) - below])
    if not (above or below):
        return None
    top = (bands[above - 1][1] + bands[above][0]) // 2 if above else 0
    bottom = (bands[-below - 1][1] + bands[-below][0] + 1) // 2 if below else len(marks)
    return top, bottom


def _marks(image: Image.Image) -> np.ndarray:
    alpha = np.asarray(image.getchannel("A"))
    if np.median(rim(alpha)) < 255:
        return alpha > alpha.max() // 4
    pixels = np.asarray(image)
    page = np.median(rim(pixels), axis=0).astype(np.int16)
    distance = np.maximum.reduce([np.abs(pixels[..., channel] - page[channel]) for channel in range(3)])
    return (distance > 2 * FAINT) & (alpha > 127)


def _bands(marks: np.ndarray) -> list[Rows]:
    """Each run of rows that have marks."""
    edges = np.flatnonzero(np.diff(marks.any(axis=1), prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _runs(marks: np.ndarray, axis: int) -> np.ndarray:
    return np.count_nonzero(np.diff(marks, axis=axis, prepend=False, append=False), axis=axis) // 2


def _strokes(band: np.ndarray) -> int:
    return int(_runs(band, 1).max())


def _lines_at_start(marks: np.ndarray, bands: list[Rows]) -> int:
    """How many of the first bands are a block of writing, beside a figure among the others."""
    side, count, tallest, longest = max(marks.shape), 0, 0.0, 0
    for index, (top, bottom) in enumerate(bands[:-1]):
        band = marks[top:bottom]
        if count and len(band) <= tallest / 4 and band.sum() < tallest**2:  # accents and dots
            continue
        if len(band) > TALLEST_BLOCK * side or not 0 < (letter := _letter_height(band)) <= TALLEST_LETTER * side:
            break
        count, tallest, longest = index + 1, max(tallest, letter), max(longest, _strokes(band))
    figure = max((bottom - top for top, bottom in bands[count:]), default=0)
    return count if longest >= STROKES and figure >= FIGURE * tallest else 0


def _letter_height(band: np.ndarray) -> float:
    """The height of a usual letter, or 0 if the marks are not like writing."""
    if _strokes(band) < FEW_STROKES:
        return 0
    from scipy import ndimage  # slow to import, and seldom needed

    if band.mean() > 0.7:  # a bar across the page, with the words in it
        band = ~band
    boxes = ndimage.find_objects(ndimage.label(band, np.ones((3, 3)))[0])
    height = float(np.quantile([rows.stop - rows.start for rows, _ in boxes], 0.75))
    # Dots, dashes, bars and grass have one stroke in a column, and most letters have two or three.
    runs = _runs(band, 0)
    return height if np.mean(runs[runs > 0] > 1) > 0.2 and not _repeats(band, height) else 0


def _repeats(band: np.ndarray, height: float) -> bool:
    """Whether the band is one ornament over and over."""
    columns = band.sum(axis=0)
    profile = np.trim_zeros(columns).astype(float)
    lags = range(max(round(height / 2), 2), len(profile) // 3)
    profile -= profile.mean()
    energy = profile @ profile / len(profile)
    return any(profile[lag:] @ profile[:-lag] / (len(profile) - lag) >= 0.8 * energy for lag in lags)
