"""A figure divided into regions of one colour, where shading and gradients count as one."""

import heapq
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

# Differences of colour, as distances in CIELAB.
FLAT = 7  # across three pixels, where there is no edge
SHADE = 7  # between two colours of the palette
MAX_SHADES = 40
LINE = 15  # of lightness, by which a line too thin to have a flat middle differs from both its sides
SEED = 5  # pixels of one shade from which a region grows

_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]], np.float32)
_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]], np.float32)


@dataclass(frozen=True)
class Border:
    """`length` counts pairs of neighbouring pixels, and `contrast` is the mean difference of colour between them."""

    length: float
    contrast: float

    def __add__(self, other: "Border") -> "Border":
        length = self.length + other.length
        return Border(length, (self.length * self.contrast + other.length * other.contrast) / length)


@dataclass(frozen=True)
class Regions:
    """`labels` numbers each pixel's region from 1, with 0 outside. `borders[a][b]` lies between regions a and b."""

    labels: np.ndarray
    borders: dict[int, dict[int, Border]]


def to_lab(rgb: np.ndarray) -> np.ndarray:
    levels = np.arange(256, dtype=np.float32) / 255
    linear = np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92)
    xyz = linear[rgb] @ _XYZ.T
    return np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116) @ _LAB.T - np.array([16, 0, 0], np.float32)


def roughness(lab: np.ndarray) -> np.ndarray:
    """How far the colours differ across the three by three pixels round each."""
    spread = ndimage.maximum_filter(lab, (3, 3, 1)) - ndimage.minimum_filter(lab, (3, 3, 1))
    return np.linalg.norm(spread, axis=2)


def segment(lab: np.ndarray, figure: np.ndarray, flat: np.ndarray) -> Regions:
    """A region for each patch of one shade. Blended pixels go to the nearest patch."""
    shades = np.zeros(figure.shape, int)
    shades[flat] = _shades(lab[flat])
    lines = figure & ~flat & (ndimage.black_tophat(np.where(figure, lab[..., 0], 100), 5) > LINE)
    shades[lines] = shades.max() + 1
    labels = np.zeros(figure.shape, int)
    for shade in range(1, shades.max() + 1):
        patches, _ = ndimage.label(shades == shade, np.ones((3, 3)))
        labels += (patches + labels.max()) * (patches > 0)
    seeds = (flat | lines) & (np.bincount(labels.ravel()) >= SEED)[labels]
    if not seeds.any():
        return Regions(figure.astype(int), {1: {}})
    nearest = tuple(ndimage.distance_transform_edt(~seeds, return_distances=False, return_indices=True))
    labels = labels[nearest] * figure
    return Regions(labels, _borders(labels, lab[nearest]))


def merge(regions: Regions, contrast: float, speck: float) -> Regions:
    """Join neighbours that differ by less than `contrast`, and each region under `speck` to the one most like it."""
    borders = {region: dict(others) for region, others in regions.borders.items()}
    areas = np.bincount(regions.labels.ravel())
    owner = np.arange(len(areas))
    queue = [(border.contrast, a, b) for a in borders for b, border in borders[a].items() if a < b]
    heapq.heapify(queue)
    while queue:
        step, a, b = heapq.heappop(queue)
        is_current = b in borders.get(a, ()) and borders[a][b].contrast == step
        if not is_current or (step >= contrast and min(areas[a], areas[b]) >= speck):
            continue
        kept, gone = (a, b) if areas[a] >= areas[b] else (b, a)
        areas[kept] += areas[gone]
        owner[owner == gone] = kept
        for other, border in borders.pop(gone).items():
            del borders[other][gone]
            if other != kept:
                joined = border + borders[kept][other] if other in borders[kept] else border
                borders[kept][other] = borders[other][kept] = joined
                heapq.heappush(queue, (joined.contrast, kept, other))
    return Regions(owner[regions.labels], borders)


def _shades(colours: np.ndarray) -> np.ndarray:
    """For each colour, the number from 1 of the nearest in a palette of the commonest."""
    cells = np.rint(colours / 2).astype(int) @ [1 << 16, 1 << 8, 1]
    _, first, cell_of, counts = np.unique(cells, return_index=True, return_inverse=True, return_counts=True)
    distinct = colours[first]
    shade, distance = np.zeros(len(distinct), int), np.full(len(distinct), np.inf)
    for number in range(1, MAX_SHADES + 1):
        if not (unmatched := counts * (distance > SHADE)).any():
            break
        to_new = np.linalg.norm(distinct - distinct[unmatched.argmax()], axis=1)
        shade[to_new < distance] = number
        distance = np.minimum(distance, to_new)
    return shade[cell_of]


def _borders(labels: np.ndarray, lab: np.ndarray) -> dict[int, dict[int, Border]]:
    pairs, steps = [], []
    for one, other in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        across = (labels[one] != labels[other]) & (labels[one] > 0) & (labels[other] > 0)
        pairs.append(np.sort([labels[one][across], labels[other][across]], axis=0).T)
        steps.append(np.linalg.norm(lab[one][across] - lab[other][across], axis=1))
    distinct, pair_of, lengths = np.unique(np.concatenate(pairs), axis=0, return_inverse=True, return_counts=True)
    contrasts = np.bincount(pair_of.ravel(), np.concatenate(steps)) / lengths
    borders: dict[int, dict[int, Border]] = {region: {} for region in np.unique(labels[labels > 0]).tolist()}
    for (a, b), length, contrast in zip(distinct.tolist(), lengths.tolist(), contrasts.tolist(), strict=True):
        borders[a][b] = borders[b][a] = Border(length, contrast)
    return borders
