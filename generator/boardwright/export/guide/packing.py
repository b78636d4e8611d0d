"""Pictures and captions for packing each box: its wells by letter, and the lid going on."""

import dataclasses
import itertools
import string
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from boardwright.export.pictures import Picture, Pixel, Renderer
from boardwright.export.render import View
from boardwright.geometry.transforms import compose, transform
from boardwright.kit import Plan, Storage
from boardwright.kit.storage import Manner

WELLS_VIEW, LID_VIEW = View(0, 72), View(24, 42)
WIDTH, HEIGHTS = 640, (240, 560)
AJAR = 0.45
"""How much of the lid's length is drawn out."""
HOW: dict[Manner, str] = {
    "upright": "upright, in a row",
    "on edge": "on edge, in a row",
    "stacked": "in a stack",
    "loose": "poured in loose",
}


@dataclass(frozen=True)
class Lettered:
    letter: str
    at: Pixel
    """Its place in the picture."""
    how: str
    holds: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class PackedBox:
    storage: Storage
    open: Picture
    wells: tuple[Lettered, ...]
    ajar: Picture


def packing(plan: Plan, renderer: Renderer) -> list[PackedBox]:
    return [_packed(storage, plan, renderer) for storage in plan.design.storage]


def _packed(storage: Storage, plan: Plan, renderer: Renderer) -> PackedBox:
    filled = renderer.copies([storage.box, *storage.contents])
    opened = renderer.draw(filled, WELLS_VIEW, WIDTH, HEIGHTS)
    out = transform(*AJAR * plan.part(storage.lid.part).size[0] * np.array(storage.opens))
    lid = dataclasses.replace(storage.lid, transform=compose(storage.lid.transform, out))
    ajar = renderer.draw(filled + renderer.copies([lid]), LID_VIEW, WIDTH, HEIGHTS)
    wells = tuple(
        Lettered(letter, opened.pixel(well.mouth), HOW[well.manner], well.holds)
        for letter, well in zip(_letters(), storage.wells, strict=False)
    )
    return PackedBox(storage, opened, wells, ajar)


def _letters() -> Iterator[str]:
    """A to Z, and then AA."""
    for count in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_uppercase, repeat=count))
