"""Seven Stones, as the registry sees it."""

from boardwright.games.game import Game
from boardwright.games.seven_stones.adviser import SevenStonesAdviser
from boardwright.games.seven_stones.design import coupon, design
from boardwright.games.seven_stones.faces import FACES
from boardwright.games.seven_stones.rules import CREDIT, rules
from boardwright.games.seven_stones.settings import SevenStones

GAME = Game(
    "Seven Stones",
    CREDIT,
    SevenStones,
    design,
    rules,
    coupon=coupon,
    faces=FACES,
    adviser=SevenStonesAdviser(),
    leading=("board.size", "board.pitch", "board.colour", "tower.colour", "symbols.style", "box.include"),
)
