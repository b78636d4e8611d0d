"""A game of one's own, as the registry sees it."""

from boardwright.games.custom.adviser import CustomAdviser
from boardwright.games.custom.design import coupon, design
from boardwright.games.custom.faces import FACES
from boardwright.games.custom.rules import rules
from boardwright.games.custom.settings import Custom
from boardwright.games.game import Game

_OF_A_BOARD = ("pattern", "columns", "rows", "radius", "artwork", "pitch", "width", "colour", "accent_colour")
_OF_A_TOKEN = ("shape", "size", "count", "colour", "symbol_colour", "symbol", "each_symbol")
LEADING = (
    "symbols.style",
    "box.include",
    *(f"boards.NAME.{key}" for key in _OF_A_BOARD),
    *(f"tokens.NAME.{key}" for key in _OF_A_TOKEN),
)
GAME = Game(
    "My game",
    "",
    Custom,
    design,
    rules,
    coupon=coupon,
    faces=FACES,
    adviser=CustomAdviser(),
    about=lambda settings: (settings.name, settings.credit),
    leading=LEADING,
)
