"""A picture's figure, cropped and brought to one size, so that it is measured alike in any file."""

from functools import cached_property

import numpy as np
from PIL import Image
from scipy import ndimage

from boardwright.symbols.colour_art import masks, woodcut
from boardwright.symbols.colour_art.regions import FLAT, Regions, roughness, segment, to_lab

SIDE = 320  # pixels along the figure's longer side
MARGIN = 2
NEAR = 9  # pixels across the square within which an edge of the ink shows a border
BACKDROP = 0.8  # share of the picture's edge along which a backdrop shows
SMOOTHING = 1.5  # pixels over which the steps of a cut are evened out


class Figure:
    """`art` has a transparent page, and `paint` is its cover, which is not empty.

    With `white_gaps`, what the paint encloses is white paint, as it may well be on a white page.
    """

    def __init__(self, art: Image.Image, paint: np.ndarray, white_gaps: bool) -> None:
        self._paint, self.has_white_gaps = paint, white_gaps
        rows, columns = (np.flatnonzero((paint > 0.5).any(axis=axis)) for axis in (1, 0))
        self._box = int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
        self._crop = self._box[2] - self._box[0], self._box[3] - self._box[1]
        width, height = (max(1, round(side * SIDE / max(self._crop))) for side in self._crop)
        self._size = width, height
        resampling = Image.Resampling.BOX if max(self._crop) > SIDE else Image.Resampling.BILINEAR
        colours = np.asarray(art.resize(self._size, resampling, self._box))[..., :3]
        self.rgb = np.pad(colours, ((MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)), mode="edge")
        self.mask = self.reduced(paint)
        if white_gaps:
            self.rgb[~self.mask] = 255
            self.mask = masks.filled(self.mask)
        self.lab = to_lab(self.rgb)
        self.roughness = roughness(self.lab)
        self.flat = self.mask & (self.roughness < FLAT)
        self.diameter = masks.diameter(self.mask)
        self.groove = woodcut.GROOVE * self.diameter

    def reduced(self, cover: np.ndarray) -> np.ndarray:
        """A cover of the whole picture, as a mask of the figure's size."""
        small = Image.fromarray((cover > 0.5).astype(np.float32)).resize(
            self._size, Image.Resampling.BILINEAR, self._box
        )
        return np.pad(np.asarray(small) > 0.4, MARGIN)

    @cached_property
    def regions(self) -> Regions:
        return woodcut.features(segment(self.lab, self.mask, self.flat), self.diameter)

    def borders_shown(self, ink: np.ndarray, near: int = NEAR) -> float:
        """The share of the borders between colours that an edge of this ink follows."""
        least = ndimage.minimum_filter(self.regions.labels, 3)
        borders = (least > 0) & (least != ndimage.maximum_filter(self.regions.labels, 3))
        return masks.share(ndimage.maximum_filter(masks.edge(ink), near), borders) if borders.any() else 1

    def outline_shown(self, ink: np.ndarray) -> float:
        """Intersection over union of the figure's silhouette and this ink's."""
        own, other = masks.filled(self.mask), masks.filled(ink)
        return masks.share(own & other, own | other)

    def woodcut(self) -> np.ndarray:
        """The cover of the whole picture, less the cuts."""
        return self._paint_less(woodcut.carve(self.regions, self.lab[..., 0], self.diameter))

    def closed(self, lines: np.ndarray) -> np.ndarray:
        """The cover of line art, with a line added wherever its colours meet the page without one."""
        interior = ~masks.dilated(~masks.filled(self.mask), self.groove / 2)
        return np.maximum(lines, self._paint_less(interior))

    def without_backdrop(self) -> np.ndarray | None:
        """The cover of all but a gradient or vignette that lies round the rest, if there is one."""
        labels = self.regions.labels
        perimeter = masks.edge(self.mask)
        backdrop = labels == np.bincount(labels[perimeter]).argmax()
        if masks.share(backdrop, perimeter) < BACKDROP or len(self.regions.borders) == 1:
            return None
        return self._paint_less(backdrop | ~self.mask)

    def _paint_less(self, cuts: np.ndarray) -> np.ndarray:
        spared = 1 - ndimage.gaussian_filter(cuts.astype(np.float32), SMOOTHING)[MARGIN:-MARGIN, MARGIN:-MARGIN]
        left, top, right, bottom = self._box
        enlarged = np.asarray(Image.fromarray(spared).resize(self._crop, Image.Resampling.BICUBIC))
        around = ((top, self._paint.shape[0] - bottom), (left, self._paint.shape[1] - right))
        return np.minimum(self._paint, np.pad(enlarged, around, mode="edge")).clip(0, 1)
