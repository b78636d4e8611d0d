"""Morphology on masks of pixels, with round brushes."""

import numpy as np
import shapely
from scipy import fft, ndimage


def dilated(mask: np.ndarray, distance: float) -> np.ndarray:
    return ndimage.distance_transform_edt(~mask) <= distance if distance and mask.any() else mask


def opened(mask: np.ndarray, width: float) -> np.ndarray:
    """The part of a mask that a disc of this width reaches."""
    return mask & dilated(~dilated(~mask, width / 2), width / 2 + 1)


def filled(mask: np.ndarray) -> np.ndarray:
    """The mask and all that it encloses. Its first pixel must lie outside it, in a margin that goes all round."""
    gaps, _ = ndimage.label(~mask)
    return gaps != gaps[0, 0]


def edge(mask: np.ndarray) -> np.ndarray:
    return mask & ~ndimage.binary_erosion(mask)


def hull(mask: np.ndarray) -> shapely.Geometry:
    return shapely.multipoints(np.argwhere(edge(mask))).convex_hull


def diameter(mask: np.ndarray) -> float:
    """Diameter of the smallest circle round a mask."""
    return 2 * float(shapely.minimum_bounding_radius(hull(mask))) + 1


def aligned(mask: np.ndarray, target: np.ndarray, reach: int) -> np.ndarray:
    """The mask, moved by up to `reach` along each axis to where it covers the greatest sum of `target`."""
    size = np.add(mask.shape, reach).tolist()
    overlaps = fft.irfft2(fft.rfft2(target, size) * fft.rfft2(mask, size).conj(), size)
    steps = np.arange(-reach, reach + 1)
    down, across = np.unravel_index(overlaps[np.ix_(steps, steps)].argmax(), (len(steps), len(steps)))
    return ndimage.shift(mask, (steps[down], steps[across]), order=0)


def share(part: np.ndarray, whole: np.ndarray) -> float:
    """How much of `whole` lies in `part`; 0 if there is none of it."""
    return int(np.count_nonzero(part & whole)) / max(1, int(np.count_nonzero(whole)))
