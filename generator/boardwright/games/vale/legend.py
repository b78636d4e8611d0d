"""The rule sheet's picture of each kind of tile, drawn from the kit's own outlines."""

import math

import shapely

from boardwright.games.vale.grid import rotations
from boardwright.games.vale.mix import SHAPES
from boardwright.games.vale.tiles import Tile
from boardwright.geometry.shapes import moved
from boardwright.geometry.svg import svg_path
from boardwright.kit import Design, Part, Section

ROAD_NAMES = {
    "tile-duke-camp": "Duke's camp",
    "tile-kahn-camp": "Kahn's camp",
    "tile-ritual-site": "Ritual site",
    "tile-road": "Road",
}
# In pixels.
ABREAST, PITCH, TILE_WIDTH, LINE, SMOOTHING = 4, 132, 104, 18, 0.12
GROOVE = 'fill="none" stroke="#000" stroke-opacity=".55"'
"""The edge of a path that has its tile's colour."""


def legend(design: Design) -> tuple[Section, ...]:
    tiles = [part for part in design.parts if part.role == "tile"]
    road = [part for part in tiles if part.name in ROAD_NAMES]
    drawn = [part for part in tiles if part.name not in ROAD_NAMES]
    return (
        Section(
            "The tiles of the road",
            ("The road is broad and paved. It runs from one camp to the other, with the ritual site half way.",),
            _diagram(road),
            "These are laid before the game starts.",
        ),
        Section(
            "The tiles in the cloth bag",
            ("Paths are narrow. A path with an emblem in a clearing is a resource node, where the bags appear.",),
            _diagram(drawn),
            f"These {sum(part.quantity for part in drawn)} are drawn from the cloth bag as you explore.",
        ),
    )


def _diagram(parts: list[Part]) -> str:
    row = math.ceil(max(_in_pixels(part, part.footprint).bounds[3] for part in parts) * 2) + 3 * LINE
    width, height = PITCH * min(ABREAST, len(parts)), row * math.ceil(len(parts) / ABREAST)
    cells = []
    for index, part in enumerate(parts):
        down, across = divmod(index, ABREAST)
        middle = (row - 3 * LINE) / 2
        cells.append(
            f'<g transform="translate({(across + 0.5) * PITCH:g} {down * row + middle:g})">{_face(part)}'
            f'<text y="{middle + LINE:g}" font-weight="600">{_name(part)}</text>'
            f'<text y="{middle + 2 * LINE:g}">× {part.quantity}</text></g>'
        )
    label = ", ".join(f"{part.quantity} × {_name(part)}" for part in parts)
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" role="img" aria-label="{label}" font-size="14" '
        f'text-anchor="middle" fill="currentColor" fill-rule="evenodd">{"".join(cells)}</svg>'
    )


def _face(part: Part) -> str:
    assert part.flat
    land = part.relief.colour if part.relief else part.colour
    paths = part.inlay.colour if part.inlay else part.colour
    outline, sunk = (svg_path(_in_pixels(part, shape), 1) for shape in (part.flat.cut, part.flat.engrave))
    paint = GROOVE if paths == land else f'fill="{paths}"'
    return f'<path d="{outline}" fill="{land}"/><path d="{sunk}" {paint}/><path d="{outline}" {GROOVE}/>'


def _in_pixels(part: Part, shape: shapely.Geometry) -> shapely.Geometry:
    """A shape of that tile in pixels. The Kahn's camp is turned about, as it lies in the road."""
    rotated = moved(shape, angle=180 * (part.name == "tile-kahn-camp"))
    return shapely.transform(rotated, lambda points: points * TILE_WIDTH / part.size[0]).simplify(SMOOTHING)


def _name(part: Part) -> str:
    """The tile's name, by its exits. A name in a user's mix is their own text, which must not get into the SVG."""
    if part.name in ROAD_NAMES:
        return ROAD_NAMES[part.name]
    tile = part.recipe.description
    assert isinstance(tile, Tile)
    names = {rotations(exits, tile.sides): name for name, exits in SHAPES[tile.sides].items()}
    shape = names[rotations(tile.exits, tile.sides)].replace("-", " ")
    return f"Node, {shape}" if tile.kind == "node" else shape.capitalize()
