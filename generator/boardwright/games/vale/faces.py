"""The emblems as the symbols on a tile's face."""

from boardwright.games.faces import Faces, Places
from boardwright.games.vale.emblems import PLACES, load_emblems, own_emblem, place_named, places_of
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.tiles import emblem_room
from boardwright.symbols import SymbolSet
from boardwright.symbols.model import Paint


def _paints(settings: Vale, symbols: SymbolSet, role: str) -> list[Paint]:
    """An emblem is land that stands in a clearing."""
    clearing = settings.tile.colour if settings.path.style == "engraved" else settings.path.colour
    return [Paint(clearing, settings.tile.colour)] * len(symbols.symbols)


FACES: Faces[Vale] = Faces(
    lambda settings: {"tile": emblem_room(settings.tile.size, settings.wall)},
    lambda settings, cache: load_emblems(settings.symbols.set, cache).symbols,
    _paints,
    lambda role: "tile.size",
    count=lambda settings: len(PLACES),
    places=Places(PLACES, places_of, place_named, own_emblem),
)
