"""How to play Seven Stones."""

from boardwright.games.seven_stones.settings import SevenStones
from boardwright.kit import Section

CREDIT = (
    "Seven Stones is a two-player game published on Printables under CC BY-NC-SA, and was inspired by the app Sevn. "
    "These models and this wording of the rules are Boardwright's own."
)

POSITION = ("..#..", "..#..", ".####", "#####", "####.")
"""A small board part-way through a game, with a # for each tower."""
_CELL = 44


def rules(settings: SevenStones) -> tuple[Section, ...]:
    size, piece = settings.board.size, settings.tower.shape
    ties = (
        f"There is no tie: {size} {piece}s cannot be shared evenly, and nor can {size} markers."
        if size % 2
        else "A marker that ends on the middle row counts for nobody. If both sides then hold as many, it is a draw."
    )
    return (
        Section(
            "The aim",
            (
                f"Two players take {piece}s in turn. Each {piece} that you take pulls the marker with its symbol one "
                "step towards you. End the game with more markers on your side than your opponent has.",
            ),
        ),
        Section(
            "Setting up",
            (
                f"Mix the {size * size} {piece}s, {size} of each symbol, and fill the gameboard with them at random.",
                "Lay the counterboard between you, with an end towards each player. The dark player has the studded "
                f"half, and the light player the plain one. Put the {size} markers on the raised middle row, one to a "
                "lane, in any order.",
                f"Agree who starts. Our ruling, if you cannot: one hides a {piece} in a fist, and the other starts if "
                "they pick that hand.",
            ),
        ),
        Section(
            f"Free {piece}s",
            (
                f"Only a free {piece} can be taken. It is free when one of its corners is open: the two sides that "
                "meet at that corner both have no neighbour. The board's edge counts as no neighbour, so at the start "
                f"just the four {piece}s in the board's corners are free.",
            ),
            _diagram(),
            f"The ticked {piece}s are free. The second from the top is not, as its open sides are opposite.",
        ),
        Section(
            "A turn",
            (
                f"Choose one symbol, and take one or more of its free {piece}s off the board. You may leave some of "
                "them, but you may not pass.",
                f"Then move that symbol's marker along its lane towards your own end, one step for each {piece} that "
                "you took. A marker at step 1 on your opponent's side, moved three steps, crosses the middle row and "
                "stops at step 2 on yours.",
                f"Our ruling: take only {piece}s that were free when your turn began. One that you free by taking "
                "another stays on the board, and your opponent has the first chance at it.",
            ),
        ),
        Section(
            "Winning",
            (
                f"Bring a marker to your end row, which takes all {size} {piece}s of its symbol, and you win at once.",
                "Otherwise play until the board is empty. Whoever then has more markers on their half wins, however "
                f"far each has come. {ties}",
                "A player may resign at any time. The loser decides who starts the next game."
                + " Our ruling: after a draw, whoever went second starts." * (size % 2 == 0),
            ),
        ),
    )


def is_free(towers: set[tuple[int, int]], x: int, y: int) -> bool:
    return any((x + dx, y) not in towers for dx in (1, -1)) and any((x, y + dy) not in towers for dy in (1, -1))


def _diagram() -> str:
    towers = {(x, y) for y, row in enumerate(POSITION) for x, cell in enumerate(row) if cell == "#"}
    width, height = len(POSITION[0]) * _CELL, len(POSITION) * _CELL
    shapes = [f'<rect width="{width}" height="{height}" rx="8" fill="#eceae4"/>']
    for y, row in enumerate(POSITION):
        for x in range(len(row)):
            cx, cy = (x + 0.5) * _CELL, (y + 0.5) * _CELL
            free = (x, y) in towers and is_free(towers, x, y)
            paint = 'fill="none" stroke="#b9b5aa" stroke-dasharray="3 3"'
            if (x, y) in towers:
                paint = f'fill="{"#00795c" if free else "#8b8d92"}"'
            shapes.append(f'<circle cx="{cx:g}" cy="{cy:g}" r="16" {paint}/>')
            if free:
                shapes.append(f'<path d="M{cx - 7:g} {cy:g}l5 6 9-12" fill="none" stroke="#fff" stroke-width="3"/>')
    return f'<svg viewBox="0 0 {width} {height}" width="{width}" role="img">{"".join(shapes)}</svg>'
