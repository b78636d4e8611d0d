"""Plates as the guide draws them: seen from above on the user's bed, with identical ones together."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.export.instructions.plates import PlateLabel, plate_labels
from boardwright.geometry.svg import svg_path
from boardwright.kit import Part, Placement, Plan, Plate, plate_file

TAG_SHARE = 1 / 14
"""The tallest number on a plate, as a share of the bed's width."""


@dataclass(frozen=True)
class DrawnPart:
    """A part on a plate. SVG's y runs down the page, so every y in here is negated."""

    part: Part
    matrix: str
    tag: tuple[float, float]
    tag_size: float


@dataclass(frozen=True)
class PlateDrawing:
    numbers: tuple[int, ...]
    plate: Plate
    parts_drawn: tuple[DrawnPart, ...]
    contents: tuple[tuple[Part, int], ...]
    label: PlateLabel
    grams: float

    @property
    def files(self) -> list[str]:
        return [plate_file(number) for number in self.numbers]


def drawings(plan: Plan, formats: tuple[str, ...], grams: Mapping[str, float]) -> list[PlateDrawing]:
    """`grams` is for one copy of each part."""
    if not plan.printer:
        return []
    parts = {part.name: part for part in plan.parts}
    tallest = TAG_SHARE * max(x for x, _ in plan.printer.bed)
    rooms = {name: shapely.maximum_inscribed_circle(part.footprint, 0.2) for name, part in parts.items()}
    numbers: dict[Plate, list[int]] = {}
    for number, plate in enumerate(plan.plates, 1):
        numbers.setdefault(plate, []).append(number)
    found, labels = [], plate_labels(plan, formats)
    for plate, same in numbers.items():
        contents = tuple((parts[name], count) for name, count in Counter(item.part for item in plate.items).items())
        # A number hides a symbol, so of the copies that can be known by theirs only the first has one.
        firsts = {item.part: item for item in reversed(plate.items) if _shows_symbol(parts[item.part])}
        parts_drawn = tuple(
            _drawn(item, parts[item.part], rooms[item.part], tallest if firsts.get(item.part, item) is item else 0)
            for item in plate.items
        )
        weight = sum(grams[item.part] for item in plate.items)
        found.append(PlateDrawing(tuple(same), plate, parts_drawn, contents, labels[same[0] - 1], weight))
    return found


def outline(shape: shapely.Geometry | Iterable[tuple[float, float]]) -> str:
    """An SVG path."""
    area = shape if isinstance(shape, shapely.Geometry) else shapely.Polygon(shape)
    return svg_path(area.simplify(0.03), 2)


def _shows_symbol(part: Part) -> bool:
    return bool(part.artwork and (part.inlay or part.coloured_relief))


def _drawn(item: Placement, part: Part, room: shapely.LineString, tallest: float) -> DrawnPart:
    (a, c, _, x), (b, d, _, y), *_ = item.transform
    tag_x, tag_y = np.array([[a, c], [b, d]]) @ room.coords[0] + (x, y)
    matrix = " ".join(f"{round(cell, 4) + 0.0:g}" for cell in (a, -b, -c, d, x, -y))
    return DrawnPart(part, matrix, (round(tag_x, 1), round(-tag_y, 1)), round(min(tallest, 1.2 * room.length), 1))
