"""The symbols on the towers and markers: which they are, their colours, and the pieces that give them more room."""

import math
from collections.abc import Sequence

import shapely

from boardwright.cache import Cache
from boardwright.errors import Key
from boardwright.games.faces import Faces
from boardwright.games.seven_stones import caps, pieces
from boardwright.games.seven_stones.limits import STANDS_ON
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.kit import Part
from boardwright.symbols import SymbolSet, load_set
from boardwright.symbols.model import Paint


def symbols(settings: SevenStones, cache: Cache) -> SymbolSet:
    return load_set(settings.symbols.set, settings.board.size, cache, "board.size")


def carriers(
    settings: SevenStones, role: str, symbols: SymbolSet, outlines: Sequence[shapely.Geometry], quantity: int
) -> list[Part]:
    """For each symbol, the part that shows it: the piece itself, or its cap."""
    carrier = caps.cap_part if settings.symbols.style == "cap" else pieces.symbol_part
    inks = pieces.inks(settings, [symbol.colour for symbol in symbols.symbols])
    return [
        carrier(settings, role, symbol, outline, quantity, inks[symbol.colour])
        for symbol, outline in zip(symbols.symbols, outlines, strict=True)
    ]


def paints(settings: SevenStones, symbols: SymbolSet, role: str) -> list[Paint]:
    parts = carriers(settings, role, symbols, [symbol.outline for symbol in symbols.symbols], 1)
    return [Paint(part.colour, (part.inlay or part.relief or part).colour) for part in parts]


def room_for(settings: SevenStones, role: str, diameter: float) -> tuple[Key, ...]:
    """The pitch to set for pieces of that diameter, if the present one is too small."""
    table = STANDS_ON[role]
    pitch = math.ceil(diameter + 2 * settings.socket_clearance + settings.wall)
    return (Key(f"{table}.pitch", pitch),) if pitch > getattr(settings, table).pitch else ()


FACES = Faces(
    lambda settings: settings.faces,
    symbols,
    paints,
    "{}.diameter".format,
    room_for,
    lambda settings: settings.board.size,
)
