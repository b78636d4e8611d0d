"""Colour art cut as a woodblock: the figure is ink, with holes for its features and grooves between its colours."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from boardwright.symbols.colour_art.masks import dilated, edge, filled, opened, share
from boardwright.symbols.colour_art.regions import Regions, merge

GROOVE = 0.05  # of the figure's diameter: a little over a 0.4 mm nozzle on a marker of 8.9 mm
CLEAR, SUBTLE = 20, 9  # differences of colour, in CIELAB, that get a groove: always, and in a figure with no others
STARK = 28  # and from which a patch within a hole is a feature of its own, and not its shading
PLAIN = 0.6  # length of all borders, in diameters, below which a figure has too few
LARGE = 0.12  # share of the figure from which an enclosed region is a part of it, and not a feature
PAPER = 93  # lightness from which an enclosed region is a hole at any size
MAX_CUTS = 60
MAX_OPENED = 0.1  # share of the silhouette that cuts may lay open to the outside
MAX_CROWDING = 0.6  # share of a groove that may lie close beside earlier cuts
MAX_CRUMBLING = 1.0  # ink that a cut may leave too thin to print, for each unit that it removes

# In grooves.
SPECK = 0.4  # a region smaller than a square this wide is not a feature
ISLAND = 0.8  # nor is an island in a hole that is smaller than a square this wide
SHORT = 1.2  # a border shorter than this gets no groove
RIM = 0.95  # the ink that is left along the figure's edge
CROSSING = 2  # the longest stretch of that rim which a cut may break
WALL = 0.8  # ink that is narrower between two cuts crumbles

Box = tuple[slice, ...]


@dataclass(frozen=True)
class _Cut:
    box: Box
    mask: np.ndarray
    salience: float
    is_line: bool


def features(shades: Regions, size: float) -> Regions:
    """The regions that are worth telling apart, in a figure `size` pixels across."""
    for contrast in (CLEAR, (CLEAR + SUBTLE) / 2, SUBTLE):
        regions = merge(shades, contrast, (SPECK * GROOVE * size) ** 2)
        if sum(border.length for others in regions.borders.values() for border in others.values()) > 2 * PLAIN * size:
            break
    return regions


def carve(regions: Regions, lightness: np.ndarray, size: float) -> np.ndarray:
    """The pixels to cut out of the figure. The most telling cuts come first, and none may crumble what is left."""
    groove = GROOVE * size
    figure = regions.labels > 0
    interior = ~dilated(~figure, RIM * groove)
    least = (1 - MAX_OPENED) * np.count_nonzero(filled(figure))
    ink = figure.copy()
    for cut in sorted(_cuts(regions, lightness, groove), key=lambda cut: -cut.salience)[:MAX_CUTS]:
        before = ink[cut.box].copy()
        if cut.is_line and share(dilated(figure[cut.box] & ~before, WALL * groove), cut.mask) > MAX_CROWDING:
            continue
        mask = _crossing(cut.mask & figure[cut.box], interior[cut.box], groove)
        ink[cut.box] = before & ~mask
        if np.count_nonzero(filled(ink)) < least:
            mask = opened(mask & interior[cut.box], groove / 2)
            ink[cut.box] = before & ~mask
        crumbled = opened(before, WALL * groove) & ~mask & ~opened(before & ~mask, WALL * groove)
        crumbles = np.count_nonzero(crumbled & interior[cut.box]) > MAX_CRUMBLING * np.count_nonzero(before & mask)
        if crumbles or np.count_nonzero(filled(ink)) < least:
            ink[cut.box] = before
    # Splinters that the cuts left; what was drawn thin is the picture's own.
    removed = figure & ~ink
    removed |= ink & interior & ~opened(ink, groove / 2) & dilated(removed, groove / 2)
    return removed | (~figure & dilated(removed, 3))


def _crossing(mask: np.ndarray, interior: np.ndarray, groove: float) -> np.ndarray:
    """A cut less the stretches that run along the figure's edge, which would eat its outline."""
    stretches, _ = ndimage.label(mask & ~interior)
    is_long = np.bincount(stretches.ravel()) > CROSSING * RIM * groove**2
    is_long[0] = False
    return opened(mask & ~is_long[stretches], groove / 2) if is_long.any() else mask


def _cuts(regions: Regions, lightness: np.ndarray, groove: float) -> Iterator[_Cut]:
    labels, borders = regions.labels, regions.borders
    margin = round(2.5 * groove)
    boxes = {region: _widened(box, margin) for region, box in enumerate(ndimage.find_objects(labels), 1) if box}
    # How far each pixel is from the edge of its region.
    inner = ndimage.minimum_filter(labels, 3) == ndimage.maximum_filter(labels, 3)
    depth = ndimage.distance_transform_edt(inner) + 1
    widths = {region: 2 * float(depth[box][labels[box] == region].max()) for region, box in boxes.items()}
    holes = _holes(regions, lightness, {region for region in boxes if widths[region] < groove}, groove)
    islands = {region for region in boxes if region not in holes and borders[region] and holes >= set(borders[region])}
    islands -= set(np.unique(labels[edge(labels > 0)]).tolist())
    for region, box in boxes.items():
        own = labels[box] == region
        if region in holes:
            salience = sum(border.length * border.contrast for border in borders[region].values())
            # A hole is widened outwards, to leave a whole groove round each island in it.
            inside = np.isin(labels[box], list(islands.intersection(borders[region])))
            moat = dilated(inside, groove) if inside.any() else dilated(own, max(0, groove - widths[region]) / 2)
            yield _Cut(box, (own | moat) & ~inside, salience, widths[region] < groove and not inside.any())
            continue
        for other, border in borders[region].items():
            # The groove comes out of the wider region, so that the narrower keeps its shape.
            if other in holes or (widths[other], other) < (widths[region], region) or border.length < SHORT * groove:
                continue
            wider = labels[box] == other
            if (line := own & ndimage.binary_dilation(wider)).any():
                mask = dilated(line, groove) & wider
                yield _Cut(box, mask, border.length * border.contrast, is_line=True)


def _holes(regions: Regions, lightness: np.ndarray, thin: set[int], groove: float) -> set[int]:
    """From the outside inwards, each feature is the opposite of what lies round it, as a pupil is of an eye."""
    labels, borders = regions.labels, regions.borders
    areas = np.bincount(labels.ravel())
    tones = np.bincount(labels.ravel(), lightness.ravel()) / areas.clip(1)
    outer_lengths = np.bincount(labels[ndimage.binary_dilation(labels == 0)], minlength=len(areas))
    inner_lengths = {region: sum(border.length for border in others.values()) for region, others in borders.items()}
    is_ink = {}
    for region in borders:
        is_large = areas[region] > LARGE * areas[1:].sum() and region not in thin and tones[region] < PAPER
        if is_large or outer_lengths[region] > min(3 * groove, inner_lengths[region] / 5) or not inner_lengths[region]:
            is_ink[region] = True
        elif tones[region] >= PAPER and region not in thin:
            is_ink[region] = False
    while waiting := [region for region in borders if region not in is_ink]:
        met = [region for region in waiting if any(other in is_ink for other in borders[region])]
        region = max(met or waiting, key=lambda region: inner_lengths[region])
        on_ink = sum(border.length for other, border in borders[region].items() if is_ink.get(other))
        on_holes = sum(border.length for other, border in borders[region].items() if is_ink.get(other) is False)
        stands_out = any(border.contrast > STARK for border in borders[region].values())
        is_ink[region] = on_holes >= on_ink and stands_out and areas[region] > (ISLAND * groove) ** 2
    return {region for region in borders if not is_ink[region]}


def _widened(box: Box, margin: int) -> Box:
    return tuple(slice(max(0, side.start - margin), side.stop + margin) for side in box)
