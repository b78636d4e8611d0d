"""Each part as it looks from above, read from its mesh, so that flat pictures have the colours that will print."""

from typing import NamedTuple

import boardwright as bw
from boardwright.geometry.levels import FLUSH
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.svg import svg_path
from boardwright.geometry.top_view import covered, floors

MOST_FLOORS = 4
"""The largest floors show a part's pockets and engraving. Each takes a cut through the whole mesh."""


class Patch(NamedTuple):
    """An area of one colour, to be painted over the one before."""

    path: str
    colour: str


def top_view(part: bw.Part) -> list[Patch]:
    """All that stands above the bed, then above each floor and the filament change, and last the inlay.

    This loads the kernel, unless the mesh is in the cache.
    """
    mesh, relief = Mesh(*bw.part_mesh(part)), part.coloured_relief
    heights = sorted({0.0, *floors(mesh)[:MOST_FLOORS], *([round(relief.start, 3)] if relief else [])})
    colours = [relief.colour if relief and height > relief.start - FLUSH else part.colour for height in heights]
    areas = covered(mesh, (height + 2 * FLUSH for height in heights))
    if part.inlay:
        areas += covered(Mesh(*bw.part_mesh(part.inlay)), [0])
        colours.append(part.inlay.colour)
    return [Patch(svg_path(area, 2), colour) for area, colour in zip(areas, colours, strict=True) if not area.is_empty]


def outline_view(part: bw.Part) -> list[Patch]:
    """What stands in for `top_view` until the part has been shaped."""
    return [Patch(svg_path(part.footprint.simplify(0.1), 2), part.colour)]
