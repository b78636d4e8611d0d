"""The ink of a figure in several colours: a woodcut, unless its dark paint already draws it."""

import numpy as np
from PIL import Image
from scipy import ndimage

from boardwright.symbols import woodcut
from boardwright.symbols.ink import Ink, find_ink
from boardwright.symbols.regions import segment, to_lab

SIDE = 360  # pixels along the figure's longer side
MARGIN = 2


def figure_ink(image: Image.Image, art: Image.Image, forced: bool) -> Ink:
    paint = find_ink(art, "all").cover
    box = Image.fromarray(paint > 0.5).getbbox()
    if box is None:
        return Ink(paint, "all paint")
    width, height = box[2] - box[0], box[3] - box[1]
    size = (max(1, round(width * SIDE / max(width, height))), max(1, round(height * SIDE / max(width, height))))

    def small(cover: np.ndarray) -> np.ndarray:
        return np.pad(np.asarray(Image.fromarray(cover).resize(size, Image.Resampling.BILINEAR, box)) > 0.5, MARGIN)

    figure = small(paint)
    rgb = np.asarray(
        art.resize(size, Image.Resampling.BOX if max(width, height) > SIDE else Image.Resampling.NEAREST, box)
    )[..., :3]
    lab = to_lab(np.pad(rgb, ((MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)), mode="edge"))
    across = woodcut.diameter(figure)
    regions = woodcut.features(segment(lab, figure), across)
    dark = find_ink(art, "dark")
    inked = small(dark.cover)
    outlined = ndimage.binary_fill_holes(inked).sum() / ndimage.binary_fill_holes(figure).sum()
    if not forced and outlined > 0.93 and _kept(regions.labels, inked) > 0.7:
        return dark
    cut = woodcut.carve(regions, lab[..., 0], across)
    smooth = ndimage.gaussian_filter(cut.astype(np.float32), 1.5)[MARGIN:-MARGIN, MARGIN:-MARGIN]
    spared = np.asarray(Image.fromarray(1 - smooth).resize((width, height), Image.Resampling.BICUBIC))
    cover = paint.copy()
    within = np.s_[box[1] : box[3], box[0] : box[2]]
    cover[within] = np.minimum(cover[within], spared).clip(0, 1)
    return Ink(cover, "colours as a woodcut")


def _kept(labels: np.ndarray, inked: np.ndarray) -> float:
    least = ndimage.minimum_filter(labels, 3)
    borders = (least > 0) & (least != ndimage.maximum_filter(labels, 3))
    near = ndimage.maximum_filter(inked, 9) & ~ndimage.minimum_filter(inked, 9)
    return float(near[borders].mean()) if borders.any() else 1.0
