"""How the views tell a model's pieces apart, and mark their joints. None of it is printed."""

import itertools

import numpy as np
import shapely

import boardwright as bw
from boardwright.geometry.shapes import transformed
from boardwright.joints.registry import KINDS
from boardwright.symbols.palette import legible_on

JOINT_COLOURS = dict(zip(KINDS, itertools.cycle(("#d9480f", "#9c36b5", "#f59f00", "#087f5b"))))
SHADES = (0, 0.36, 0.18, 0.54, 0.09, 0.45)
"""How far each shade is from the filament's colour, on the way to black or to white."""
TOUCHING = 2.0
"""Pieces within this many millimetres of each other are neighbours."""


def shades(plan: bw.Plan) -> dict[str, str]:
    """A colour for each piece of a split model, by its name, that none of its neighbours has."""
    colours = {}
    for assembly in plan.design.assemblies if plan.design.model else ():
        parts = [plan.part(piece.part) for piece in assembly.bodies]
        outlines = [transformed(plan.part(piece.part).footprint, piece.transform) for piece in assembly.bodies]
        chosen: list[float] = []
        for part, outline in zip(parts, outlines, strict=True):
            near = shapely.dwithin(outline, outlines[: len(chosen)], TOUCHING) if chosen else ()
            chosen.append(min(SHADES, key=list(itertools.compress(chosen, near)).count))
            colours[part.name] = _shaded(part.colour, chosen[-1])
    return colours


def _shaded(colour: str, share: float) -> str:
    start, end = (np.array(list(bytes.fromhex(each[1:]))) for each in (colour, legible_on([colour]) or "#000000"))
    return "#" + bytes((start + (end - start) * share).round().astype(int).tolist()).hex()
