"""The two common shapes of a bed, and the sizes that a bed may have."""

import math

from boardwright.printers.printer import Printer, Ring

SMALLEST_SIDE, LARGEST_SIDE = 20, 5000
LOWEST, HIGHEST = 1, 10_000
ROUND_POINTS = 72  # a multiple of four puts a corner at each end of both axes, so the bounding box is exact
DECIMALS = 4


def rectangle(width: float, depth: float, left: float = 0.0, front: float = 0.0) -> Ring:
    return (left, front), (left + width, front), (left + width, front + depth), (left, front + depth)


def ellipse(width: float, depth: float) -> Ring:
    """A polygon within the ellipse, with its bounding box at the origin."""

    def along(size: float, share: float) -> float:
        if abs(share) == 1:
            return size if share > 0 else 0.0
        towards_centre = math.trunc(size / 2 * share * 10**DECIMALS) / 10**DECIMALS
        return round(size / 2 + towards_centre, DECIMALS + 1)

    angles = (math.tau * step / ROUND_POINTS for step in range(ROUND_POINTS))
    return tuple((along(width, math.cos(angle)), along(depth, math.sin(angle))) for angle in angles)


def extent(ring: Ring) -> tuple[float, float]:
    xs, ys = zip(*ring, strict=True)
    return max(xs) - min(xs), max(ys) - min(ys)


def size_fault(width: float, depth: float, height: float | None) -> str | None:
    """Why no printer has this size, or nothing where one may."""
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (width, depth)):
        return f"gives a bed of {width:g} x {depth:g} mm, and a side must be {SMALLEST_SIDE} to {LARGEST_SIDE} mm"
    if height is not None and not LOWEST <= height <= HIGHEST:
        return f"gives a height of {height:g} mm, and it must be {LOWEST} to {HIGHEST} mm"
    return None


def describe_bed(printer: Printer) -> str:
    """The bed in a few words, such as "250 x 210 mm" or "round, 200 mm across"."""
    width, depth = extent(printer.bed)
    if printer.bed == ellipse(width, width):
        return f"round, {width:g} mm across"
    size = f"{width:g} x {depth:g} mm"
    return size if set(printer.bed) == set(rectangle(width, depth)) else f"shaped, within {size}"
