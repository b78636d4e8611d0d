"""Which symbols players could mistake for each other, on round pieces that stand at any angle."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from boardwright.geometry.graphs import components

ALIKE = 0.85  # ink in common, as a share of the ink of either
RINGS = 24
SPOKES = 120


def _overlaps(outlines: Sequence[BaseGeometry], radius: float) -> np.ndarray:
    """For each pair, the share of their ink that they have in common when one is turned to match best."""
    radii = (np.arange(RINGS) + 0.5) / RINGS
    points = radius * radii[:, None] * np.exp(2j * np.pi * np.arange(SPOKES) / SPOKES)
    inked = np.array([shapely.contains_xy(outline, points.real, points.imag) for outline in outlines])
    # On a polar grid a turn is a shift, so one transform tries every angle. Outer samples stand for more area.
    spectra = np.fft.rfft(inked * np.sqrt(radii)[:, None])
    common = np.fft.irfft(np.einsum("ark,brk->abk", spectra, spectra.conj()), SPOKES).max(axis=2)
    areas = common.diagonal()
    return common / np.maximum(areas[:, None] + areas - common, 1e-9)


def alike_groups(outlines: Sequence[BaseGeometry], radius: float) -> list[list[int]]:
    """The positions of the outlines that look alike, in groups of two or more."""
    alike = _overlaps(outlines, radius).round(6) >= ALIKE
    roots = components(len(outlines), *np.nonzero(alike))
    # `np.unique` would load `numpy.ma`, which nothing else in a plan or a cached build needs.
    groups = (np.flatnonzero(roots == root).tolist() for root in sorted(set(roots.tolist())))
    return [group for group in groups if len(group) > 1]
