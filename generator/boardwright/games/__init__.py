"""The registry of games. Nothing outside this folder knows one by name."""

import importlib
from pathlib import Path
from typing import Any

from boardwright.games.game import Game

# Each module has a `GAME`. The first game's preset of the same name is the default where a command needs none.
GAMES = {
    "seven-stones": "boardwright.games.seven_stones.game",
    "vale": "boardwright.games.vale.game",
    "custom": "boardwright.games.custom.game",
}
DEFAULT_PRESET = next(iter(GAMES))
SPLIT, SPLIT_PRESET = "split", Path(__file__).with_name("split") / "preset.toml"
"""What a user's own model has for its game. It is no choice where a game is wanted."""


def load_game(name: str) -> Game[Any]:
    game: Game[Any] = importlib.import_module(f"{__name__}.{SPLIT}.game" if name == SPLIT else GAMES[name]).GAME
    return game
