"""Plates as the guide draws them: seen from above on the user's bed, with identical ones together."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.export import plate_file
from boardwright.kit import Part, Placement, Plan, Plate
from boardwright.settings.tables import Print

TAG_SHARE = 1 / 14
"""The tallest number on a plate, as a share of the bed's width."""


@dataclass(frozen=True)
class Change:
    """A filament change, by the first layer that is printed in the new filament."""

    above: float
    layer: int
    """Counted from 1, as slicers show it."""
    height: float
    """Of that layer's top, as slicers show it."""
    colours: tuple[str, ...]


@dataclass(frozen=True)
class Spot:
    """A part on a plate. SVG's y runs down the page, so every y in here is negated."""

    part: Part
    matrix: str
    tag: tuple[float, float]
    tag_size: float


@dataclass(frozen=True)
class Sheet:
    numbers: tuple[int, ...]
    plate: Plate
    spots: tuple[Spot, ...]
    contents: tuple[tuple[Part, int], ...]
    change: Change | None
    grams: float

    @property
    def files(self) -> list[str]:
        return [plate_file(number) for number in self.numbers]


def sheets(plan: Plan, grams: Mapping[str, float]) -> list[Sheet]:
    """`grams` is for one copy of each part."""
    if not plan.printer:
        return []
    parts = {part.name: part for part in plan.parts}
    tallest = TAG_SHARE * max(x for x, _ in plan.printer.bed)
    rooms = {name: shapely.maximum_inscribed_circle(part.footprint, 0.2) for name, part in parts.items()}
    numbers: dict[Plate, list[int]] = {}
    for number, plate in enumerate(plan.plates, 1):
        numbers.setdefault(plate, []).append(number)
    found = []
    for plate, same in numbers.items():
        contents = tuple((parts[name], count) for name, count in Counter(item.part for item in plate.items).items())
        spots = tuple(_spot(item, parts[item.part], rooms[item.part], tallest) for item in plate.items)
        height = plate.filament_change
        change = change_above(height, [part for part, _ in contents], plan.settings.print) if height else None
        found.append(Sheet(tuple(same), plate, spots, contents, change, sum(grams[item.part] for item in plate.items)))
    return found


def change_above(height: float, parts: Iterable[Part], printing: Print) -> Change:
    layers_below = 1 + round((height - printing.first_layer) / printing.layer)
    colours = tuple(dict.fromkeys(part.relief.colour for part in parts if part.relief))
    return Change(height, layers_below + 1, round(height + printing.layer, 6), colours)


def outline(shape: shapely.Polygon | Iterable[tuple[float, float]]) -> str:
    """An SVG path."""
    rings = shapely.get_rings(shapely.Polygon(shape).simplify(0.03))
    return "".join("M" + " ".join(f"{x:.2f} {0 - y:.2f}" for x, y in ring.coords[:-1]) + "Z" for ring in rings)


def _spot(item: Placement, part: Part, room: shapely.LineString, tallest: float) -> Spot:
    (a, c, _, x), (b, d, _, y), *_ = item.transform
    tag_x, tag_y = np.array([[a, c], [b, d]]) @ room.coords[0] + (x, y)
    matrix = " ".join(f"{round(cell, 4) + 0.0:g}" for cell in (a, -b, -c, d, x, -y))
    return Spot(part, matrix, (round(tag_x, 1), round(-tag_y, 1)), round(min(tallest, 1.2 * room.length), 1))
