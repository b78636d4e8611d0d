"""Towers and markers, as descriptions and as parts."""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from boardwright.games.seven_stones import tops
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.shapes import EMPTY, round_footprint
from boardwright.kit import Artwork, Inlay, Part, Recipe, Relief
from boardwright.symbols import Symbol
from boardwright.symbols.palette import INK, LEGIBLE, contrast, legible_on

MODELS = "boardwright.games.seven_stones.models.solids"
LIGHT_INK = "#ffffff"
CLEAR = 2 * LEGIBLE
"""The contrast at which an ink is good enough that a better one is not worth another spool."""
GRIP = 1.2
"""The height of unbroken wall round a cap."""
SLOT_DEPTH = 1.0


@dataclass(frozen=True)
class Well:
    """The round pocket for a cap, with a slot that runs under the cap's edge to prise it out."""

    diameter: float
    floor: float
    """Height of the face on which the cap sits."""
    slot_floor: float


@dataclass(frozen=True)
class Piece:
    """A round playing piece with a symbol on top, or a well for a cap."""

    diameter: float
    height: float
    """Height of the face that carries the symbol, and of the battlements round it."""
    symbol: shapely.Geometry = EMPTY
    """The symbol's outline, in millimetres about the piece's axis, upright when seen from above."""
    relief: float = 0.8
    """How far the symbol stands above the face; below zero, how deep it is sunk."""
    shape: str = "tower"
    """The family that the piece belongs to: "tower" or "stone"."""
    wall: float = 0.8
    """The thinnest wall that the nozzle lays well."""
    floor: float = 0.8
    """The thinnest floor that the layers make well."""
    well: Well | None = None

    @property
    def raised(self) -> bool:
        return self.relief > 0 and not self.symbol.is_empty

    @property
    def sunk(self) -> bool:
        return self.relief < 0


def describe(settings: SevenStones, role: str, symbol: shapely.Geometry = EMPTY) -> Piece:
    """The tower or the marker. Its face is on a layer boundary, so that a filament change colours the symbol alone."""
    table, printing = getattr(settings, role), settings.print
    height = printing.nearest_boundary(table.height)
    body = Piece(table.diameter, height, EMPTY, 0, settings.tower.shape, settings.wall, printing.floor)
    if settings.symbols.style == "cap":
        return dataclasses.replace(body, well=_well(settings, role, body))
    depth = printing.whole_layers(settings.symbols.depth)
    return dataclasses.replace(body, symbol=symbol, relief=-depth if settings.symbols.sunk else depth)


def _well(settings: SevenStones, role: str, body: Piece) -> Well:
    printing = settings.print
    crenels = tops.crenel_depth(body.diameter, body.height) if body.shape == "tower" else 0
    floor = printing.nearest_boundary(body.height - crenels - GRIP)
    return Well(tops.well_diameter(settings, role), floor, round(floor - printing.whole_layers(SLOT_DEPTH), 6))


def plain_part(settings: SevenStones, role: str, piece: Piece) -> Part:
    return Part(
        role,
        role,
        Recipe(f"{MODELS}:{role}", piece),
        round_footprint(piece.diameter),
        piece.height + piece.relief * piece.raised,
        settings.tower.colour,
        size_keys=(f"{role}.diameter",),
        height_keys=(f"{role}.height",),
    )


def symbol_part(
    settings: SevenStones, role: str, symbol: Symbol, outline: shapely.Geometry, quantity: int, ink: str
) -> Part:
    """The tower or the marker of a symbol. `ink` is the symbol's filament on a body of the symbol's own colour."""
    piece = describe(settings, role, outline)
    part = dataclasses.replace(
        plain_part(settings, role, piece),
        name=f"{role}-{symbol.slug}",
        quantity=quantity,
        details={"symbol": symbol.name},
    )
    # A piece with no symbol has only its colour to be known by.
    if settings.print.by_colour or outline.is_empty:
        part = dataclasses.replace(part, colour=symbol.colour, plate_group=symbol.slug)
    else:
        ink = settings.symbols.colour or (symbol.colour if settings.inlaid else _ink_on(part.colour))
    if outline.is_empty:
        return part
    return dataclasses.replace(
        part,
        artwork=Artwork(settings.faces[role], round(piece.height + min(piece.relief, 0), 6)),
        inlay=Inlay(symbol.name, Recipe(f"{MODELS}:inlay", piece), ink) if settings.inlaid else None,
        relief=Relief(piece.height, ink, "symbols") if piece.raised else None,
    )


def inks(settings: SevenStones, bodies: Sequence[str]) -> dict[str, str]:
    """The filament for a symbol on a body of its own colour, by that colour.

    Left to itself it is dark or light. Caps and inlays take the towers' filament instead, where that shows.
    """
    enough = {"cap": CLEAR, "inlay": LEGIBLE}.get(settings.symbols.style, math.inf)
    # A body that is all but black saves buying a second black.
    dark = next((body for body in bodies if contrast(body, INK, full_vision=True) < LEGIBLE), INK)

    def ink(body: str) -> str:
        if contrast(settings.tower.colour, body) >= enough:
            return settings.tower.colour
        return max((dark, LIGHT_INK), key=lambda colour: contrast(colour, body))

    return {body: settings.symbols.colour or ink(body) for body in bodies}


def _ink_on(body: str) -> str:
    return INK if contrast(INK, body) >= LEGIBLE else legible_on([body]) or INK
