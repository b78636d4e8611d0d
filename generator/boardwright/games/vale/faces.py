"""The emblems as the symbols on a tile's face."""

from boardwright.games.faces import Faces
from boardwright.games.vale.emblems import load_emblems
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.tiles import emblem_room
from boardwright.symbols import SymbolSet
from boardwright.symbols.model import Paint


def _paints(settings: Vale, symbols: SymbolSet) -> list[Paint]:
    """An emblem is land that stands in a clearing."""
    clearing = settings.tile.colour if settings.path.style == "engraved" else settings.path.colour
    return [Paint(clearing, settings.tile.colour)] * len(symbols.symbols)


FACES: Faces[Vale] = Faces(
    lambda settings: {"tile": emblem_room(settings.tile.size, settings.wall)},
    lambda settings, cache: load_emblems(settings.symbols.set, cache).symbols,
    _paints,
    lambda role: "tile.size",
)
