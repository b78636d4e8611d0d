"""Lines and gaps about one pixel wide, of which no pixel need be half ink."""

import numpy as np

SOFTENING = 0.7  # pixels of blur that take the stairs out of a slanted edge
PEAK = 0.57  # what that blur leaves of a line one pixel wide
WIDE = 0.72  # and of one that is wide enough to need no help
FAINTEST = 0.45  # of such a line in full ink. Anything less is a pale guide, a seam between shapes or noise
PALEST = 0.4  # of full ink, in a line's darkest pixels
SHORTEST = 8  # pixels
ECHO = 12  # pixels from a bold edge within which a JPEG has ripples
LEVEL = 0.62  # of a line's own peak, at which its edge lies. A diagonal sags to three quarters between pixels


def with_faint_lines(cover: np.ndarray, has_seams: bool) -> np.ndarray:
    """A drawn SVG's cover with its strokes of under a pixel. A seam between two shapes can be a quarter of one."""
    reduction = 1.5 if has_seams else 5
    return np.maximum(cover, hairlines(cover, reduction)) if _has_faint_lines(cover, reduction) else cover


def _has_faint_lines(cover: np.ndarray, reduction: float) -> bool:
    """A quick look for partly inked pixels that lie beside no ink."""
    inner = cover[1:-1, 1:-1]
    rows, columns = np.divmod(
        np.flatnonzero((inner > FAINTEST / 2 / reduction) & (inner <= 0.5)), max(inner.shape[1], 1)
    )
    beside = np.maximum.reduce([cover[rows + down, columns + across] for down in range(3) for across in range(3)])
    return bool(np.count_nonzero(beside <= 0.5) >= 5 * SHORTEST)


def hairlines(cover: np.ndarray, reduction: float = 1, shortest: float = SHORTEST) -> np.ndarray:
    """The cover of the hairlines alone, each unbroken. `reduction` is by how much the picture was scaled down."""
    from scipy import ndimage  # slow to import, and seldom needed

    # Where pale lines meet they are broader than three pixels, and still no ink of their own.
    broad = ndimage.grey_opening(cover, 3)
    broad = np.where(ndimage.maximum_filter(broad > 0.5, 5), broad, ndimage.grey_opening(cover, 9))
    thin = ndimage.gaussian_filter(cover - broad, SOFTENING)
    enough = FAINTEST * PEAK / reduction
    if thin.max() < enough:
        return np.zeros_like(cover)
    labels, count = ndimage.label(thin > enough / 2, np.ones((3, 3)))
    # The tip of a bold shape is thin too, but short. A line has its strength along a third of its length or more.
    is_echo = ndimage.maximum_filter(broad > 0.5, 2 * ECHO + 1) & (thin < 1.5 * enough)
    is_wide = ndimage.maximum_filter(softened(cover) > WIDE, 5)
    # A broad, pale stroke, such as a watermark's, is as strong as a hairline once both are blurred.
    is_pale = ndimage.maximum_filter(cover - broad, 3) < PALEST / reduction
    strong = np.bincount(labels[(thin >= enough) & ~(is_echo | is_wide | is_pale)], minlength=count + 1)
    spans = [0, *(max(axis.stop - axis.start for axis in box) for box in ndimage.find_objects(labels))]
    is_line = (np.array(spans) >= shortest) & (3 * strong >= spans)
    peak = np.maximum(ndimage.maximum_filter(thin, 3), enough / 2)
    # Beside a line, the nearest peak is only its flank.
    peak = np.maximum(peak, LEVEL * ndimage.maximum_filter(thin, 5))
    # A crossing is twice as strong, and must not cut its own arms off.
    ridges = labels * (thin > 0.9 * peak)
    usual = np.bincount(ridges.ravel(), thin.ravel(), count + 1) / np.bincount(ridges.ravel(), None, count + 1).clip(1)
    peak = np.where(labels, np.minimum(peak, usual[labels].clip(enough / 2)), peak).astype(np.float32)
    share = 0.5 + (thin / peak - LEVEL) * 0.5 / (1 - LEVEL)
    return share.clip(0, 1) * ndimage.maximum_filter(is_line[labels], 3)


def softened(cover: np.ndarray) -> np.ndarray:
    from scipy import ndimage

    return ndimage.gaussian_filter(cover, SOFTENING)


def with_hairlines(body: np.ndarray, cover: np.ndarray, reduction: float) -> np.ndarray:
    """`body`, which may be softened, with the thinnest lines and gaps of `cover` unbroken."""
    from scipy import ndimage

    # The outermost pixels are often only partly painted, and are no line of their own.
    inner = np.pad(cover[1:-1, 1:-1], 1, mode="edge") if min(cover.shape) > 2 else cover
    lines, gaps = hairlines(np.minimum(cover, inner), reduction), hairlines(1 - np.maximum(cover, inner), reduction)
    if gaps.any():  # the paper between two close lines is no gap in the ink
        gaps *= ndimage.maximum_filter(ndimage.grey_opening(cover, 3), 5) > 0.5
    return np.minimum(np.maximum(body, lines), 1 - gaps)
