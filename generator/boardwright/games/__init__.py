"""The registry of games. Nothing outside this folder knows one by name."""

import importlib
from typing import Any

from boardwright.games.game import Game

# Each module has a `GAME`. The first game's preset of the same name is the default where a command needs none.
GAMES = {
    "seven-stones": "boardwright.games.seven_stones.game",
    "vale": "boardwright.games.vale.game",
}
DEFAULT_PRESET = next(iter(GAMES))


def load_game(name: str) -> Game[Any]:
    game: Game[Any] = importlib.import_module(GAMES[name]).GAME
    return game
