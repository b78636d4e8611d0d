"""A game of one's own, as the registry sees it."""

from boardwright.games.custom.adviser import CustomAdviser
from boardwright.games.custom.design import coupon, design
from boardwright.games.custom.faces import FACES
from boardwright.games.custom.rules import rules
from boardwright.games.custom.settings import Custom
from boardwright.games.game import Game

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
)
