"""The straight lines that run right across a sheet: its ruling, its margin or its edge."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from boardwright.symbols.photos.paper import shrunk

SIDE = 400  # pixels along the longer side at which lines are looked for
WIDEST = 5  # of those pixels
FAINTEST = 0.05
WHOLE = 0.85  # of the way across the sheet
ANGLES = np.radians(np.arange(0, 180, 0.5))
PALE = 0.7  # of the pen's contrast
BORDER = 0.015  # of the longer side: the band along the sheet's edge
MANY = 9  # lines, from which the sheet is ruled. Noughts and crosses in a frame has eight


def without_ruling(contrast: np.ndarray, sheet: np.ndarray) -> tuple[np.ndarray, bool]:
    """The contrast less those lines, and whether they were nearly as strong as the pen."""
    small = shrunk(contrast, SIDE)
    levels, count = _line_levels(small, shrunk(sheet.astype(np.float32), SIDE) > 0.5)
    if not levels.any():
        return contrast, False
    level = np.asarray(Image.fromarray(levels).resize(contrast.shape[::-1], Image.Resampling.NEAREST))
    along = level > 0
    # A thin line is stronger at full size than it is in the small picture.
    peaks = ndimage.maximum_filter(contrast, round(2 * WIDEST * len(contrast) / len(small)) | 1)
    level = level * np.median(peaks[along] / level[along])
    is_ruled = count >= MANY and _runs_off(contrast > level / 2, along, sheet)
    others = contrast[~along & sheet & (contrast > 3 * FAINTEST)]
    if others.size < contrast.size / 2000:
        return contrast * ~(along & is_ruled), False
    is_pale = level < PALE * np.quantile(others, 0.9)
    dropped = along & (is_pale | is_ruled)
    if not dropped.any():
        return contrast, False
    width = np.mean(contrast[dropped] > level[dropped] / 2) * WIDEST * len(contrast) / len(small)
    bolder = ndimage.grey_opening(contrast, round(width) + 2)
    kept = np.where(dropped & (contrast < np.minimum(1.35 * level + FAINTEST, 1.01)), bolder, contrast)
    if is_ruled:
        kept *= ~_scraps(kept, along, float(np.quantile(others, 0.9)))
    return kept, bool((dropped & ~is_pale).sum() > dropped.sum() / 2)


def _runs_off(marks: np.ndarray, along: np.ndarray, sheet: np.ndarray) -> bool:
    """Whether the lines go on to the edge of the photo or the sheet. Those of a drawn grid stop short of it."""
    border = along & sheet & ~ndimage.minimum_filter(sheet, 2 * round(BORDER * max(sheet.shape)) + 1, mode="constant")
    return bool(border.any() and marks[border].mean() > marks[along & sheet].mean() / 4)


def _scraps(contrast: np.ndarray, along: np.ndarray, pen: float) -> np.ndarray:
    """What is left of the lines, where they bend or the light is poor: marks that keep to them, or are pale."""
    labels, count = ndimage.label(contrast > 3 * FAINTEST, np.ones((3, 3)))
    sizes = np.bincount(labels.ravel())
    keeps_to_line = np.bincount(labels[ndimage.maximum_filter(along, WIDEST)], minlength=count + 1) > 0.95 * sizes
    is_pale = np.bincount(labels[contrast > PALE * pen], minlength=count + 1) < 0.1 * sizes
    is_scrap = keeps_to_line | is_pale
    is_scrap[0] = False
    return is_scrap[labels]


def _line_levels(contrast: np.ndarray, sheet: np.ndarray) -> tuple[np.ndarray, int]:
    """For each pixel along a line, that line's usual contrast; and how many lines there are."""
    bold = ndimage.grey_opening(contrast, WIDEST)
    ridges = (contrast - bold > FAINTEST) & sheet
    levels = np.zeros_like(contrast)
    if not 2 * min(contrast.shape) / 3 < ridges.sum() < sheet.sum() / 3:
        return levels, 0
    thin = ndimage.binary_dilation(ridges) & sheet
    reach = int(np.hypot(*contrast.shape)) + 1
    found = _hough(thin, reach)
    chords = _hough(sheet & ((bold < 3 * FAINTEST) | thin), reach, every=7)
    peaks = ndimage.maximum_filter(contrast, 3)
    rows, columns = np.nonzero(thin)
    lines = (found >= WHOLE * chords) & (found >= 0.55 * min(contrast.shape))
    lines &= found == ndimage.maximum_filter(found, (9, 3))
    count = 0
    for angle, offset in np.argwhere(lines)[:500].tolist():
        normal = np.array([np.cos(ANGLES[angle]), np.sin(ANGLES[angle])])
        on = np.abs(columns * normal[0] + rows * normal[1] + reach - offset) < 1
        band = Image.new("F", contrast.shape[::-1])
        ends = [tuple((offset - reach) * normal + way * reach * normal[::-1] * (1, -1)) for way in (-1, 1)]
        ImageDraw.Draw(band).line(ends, float(np.median(peaks[rows[on], columns[on]])), WIDEST)
        count += bool(np.mean(levels[np.asarray(band) > 0] > 0) < 0.5)  # a line can be found twice
        levels = np.maximum(levels, np.asarray(band))
    return levels, count


def _hough(mask: np.ndarray, reach: int, every: int = 1) -> np.ndarray:
    """For each angle and offset, how many of the pixels lie on that line."""
    rows, columns = (axis.astype(np.float32) for axis in np.nonzero(mask))
    chosen = np.random.default_rng(0).permutation(len(rows))[::every]
    rows, columns = rows[chosen], columns[chosen]
    turns = zip(np.cos(ANGLES).tolist(), np.sin(ANGLES).tolist(), strict=True)
    offsets = ((columns * cos + rows * sin + (reach + 0.5)).astype(np.intp) for cos, sin in turns)
    votes = np.array([np.bincount(each, minlength=2 * reach + 1) for each in offsets], np.float32) * every
    return ndimage.uniform_filter1d(votes, 2 if every == 1 else 15, axis=1)
