"""Telling a photographed drawing from what else is in the frame: the table, the sheet's edge, a finger."""

import numpy as np
import shapely
from scipy import ndimage

from boardwright.symbols.pixels.ink import corners, rim

# Shares of the picture's shorter side.
TABLE_CONTACT = 0.2  # along which a table meets the frame
THINNEST_TABLE = 0.03
GRAIN = 0.02  # of wood or cloth
BORDER = 0.06
NEAR = 0.12

SMALLEST_SHEET = 0.1  # of the picture's area


def table_in(marks: np.ndarray) -> np.ndarray:
    """The broad areas that fill a corner of the frame, with a margin. A stroke that runs into one is no part of it."""
    table = np.zeros_like(marks)
    if not corners(marks).any():
        return table
    side = min(marks.shape)
    areas, _ = ndimage.label(_broad(marks, THINNEST_TABLE))
    for area in set(corners(areas)) - {0, areas[len(areas) // 2, areas.shape[1] // 2]}:
        if np.count_nonzero(rim(areas) == area) >= TABLE_CONTACT * side and _is_convex(areas != area):
            table |= areas == area
    return ndimage.maximum_filter(table, round(THINNEST_TABLE * side / 2) | 1)


def drawing_among(labels: np.ndarray, wanted: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, bool]:
    """Which of the `wanted` marks are the drawing, and whether something that might be part of it is left out."""
    side = min(labels.shape)
    touching = np.zeros_like(wanted)
    touching[rim(labels)] = True
    if table.any():
        touching[labels[ndimage.maximum_filter(table, 3)]] = True
    kept = wanted & ~touching
    # What keeps to the border is a sliver of the table, or the shadow of the sheet's edge.
    within = ndimage.minimum_filter(~table, 2 * round(BORDER * side) + 1, mode="constant")
    reaches_in = np.bincount(labels[within], minlength=len(wanted)) > 0.1 * np.bincount(labels.ravel())
    doubtful = np.flatnonzero(wanted & touching & reaches_in).tolist()
    if not doubtful:
        return kept, False
    inner = kept[labels]
    middles = [shapely.Point(np.divide(labels.shape, 2))]
    middles += [shapely.Point(ndimage.center_of_mass(inner))] if inner.any() else []
    for label in doubtful:
        kept[label] = hull_of(labels == label).intersects(middles).any()
    if not kept.any():
        return wanted & reaches_in, False
    drawing = kept[labels]
    # Where the drawing itself meets the frame, the crop is close and all of it is near.
    near = ndimage.maximum_filter(drawing, 2 * round(NEAR * side) + 1) | rim(drawing).any()
    for label in (label for label in doubtful if not kept[label]):
        mark = labels == label
        kept[label] = (near & mark).any() and _width(mark) <= 2 * _width(drawing)
    return kept, not kept[doubtful].all()


def sheet_in(marks: np.ndarray, opposite: np.ndarray) -> np.ndarray | None:
    """Where the largest mark is, if it has the few straight sides of a sheet and something is drawn on it.

    What is drawn shows as holes in it, or as marks of the `opposite` kind.
    """
    labels, count = ndimage.label(_broad(marks, GRAIN))
    if not count:
        return None
    whole = ndimage.binary_fill_holes(labels == 1 + np.argmax(np.bincount(labels.ravel())[1:]))
    if whole.mean() < SMALLEST_SHEET:
        return None
    mark, hull = whole & marks & ~(opposite & ndimage.minimum_filter(whole, 7)), hull_of(whole)
    corners = len(hull.simplify(0.012 * hull.length / np.pi).exterior.coords) - 1
    is_oblong = corners <= 6 and hull.area > 0.87 * hull.minimum_rotated_rectangle.area
    is_cut_oblong = corners <= 8 and rim(mark).mean() > 0.2
    is_sheet = whole.sum() > 0.95 * hull.area and (is_oblong or is_cut_oblong)
    return whole if is_sheet and 0.6 < mark.sum() / whole.sum() < 0.998 else None


def hull_of(mask: np.ndarray) -> shapely.Polygon:
    """The convex hull, in rows and columns."""
    rows = np.flatnonzero(mask.any(axis=1))
    first, last = mask[rows].argmax(axis=1), mask.shape[1] - mask[rows, ::-1].argmax(axis=1)
    return shapely.multipoints(np.stack([np.tile(rows, 2), np.concatenate([first, last])], axis=1)).convex_hull


def _is_convex(mask: np.ndarray) -> bool:
    """True of the part of a sheet that is in the frame, and false of the paper round a drawing."""
    return bool(mask.sum() > 0.92 * hull_of(mask).area)


def _broad(mask: np.ndarray, share: float) -> np.ndarray:
    return ndimage.grey_opening(mask, round(share * min(mask.shape)) | 1, mode="nearest")


def _width(mask: np.ndarray) -> float:
    """The mean width of a mask's strokes."""
    return 2 * mask.sum() / max(np.count_nonzero(np.diff(mask, axis=0)) + np.count_nonzero(np.diff(mask, axis=1)), 1)
