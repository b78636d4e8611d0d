"""Naming the pieces of any layout as a grid's are named: A1 is the front left, and letters run across."""

from collections.abc import Sequence

import numpy as np
import shapely

from boardwright.splitting.labels import place_name


def places(shapes: Sequence[shapely.Polygon]) -> dict[int, str]:
    """Each shape's place, by its index, strip after strip. The strips are rows or columns, whichever are straighter."""
    bounds = shapely.bounds(shapes).reshape(-1, 2, 2)
    centres = bounds.mean(axis=1)

    def abreast(first: int, second: int, axis: int) -> bool:
        starts, ends = bounds[[first, second], :, axis].T
        return bool(ends.min() - starts.max() > 0.5 * (ends - starts).min())

    def strips(axis: int) -> list[list[int]]:
        found: list[list[int]] = []
        for index in np.argsort(centres[:, axis], kind="stable").tolist():
            if found and all(abreast(index, other, axis) for other in found[-1]):
                found[-1].append(index)
            else:
                found.append([index])
        return [sorted(strip, key=lambda index: centres[index, 1 - axis]) for strip in found]

    def crookedness(axis: int) -> tuple[float, int]:
        return sum(round(np.ptp(centres[strip, axis])) + len(shapes) * 10 for strip in strips(axis)), axis

    axis = min((1, 0), key=crookedness)
    return {
        index: place_name(*((along, number) if axis else (number, along)))
        for number, strip in enumerate(strips(axis))
        for along, index in enumerate(strip)
    }
