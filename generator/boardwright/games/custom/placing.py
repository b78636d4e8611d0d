"""Tokens on their boards: whether they fit, and the places where they start."""

import bisect
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.errors import Aside, InputError, Key, Message, quote
from boardwright.games.custom.boards.layout import Layout
from boardwright.games.custom.limits import boards_for, key
from boardwright.games.custom.settings import Custom
from boardwright.games.custom.token_settings import SMALLEST_TOKEN
from boardwright.geometry.shapes import ROUNDNESS, least_width, moved
from boardwright.kit import Part
from boardwright.settings.declare import NONE
from boardwright.symbols.geometry import scaled

Tokens = Mapping[str, Sequence[Part]]
"""The tokens that each table makes, by its name."""
ANGLES = (0, 30, 15, 45, *range(5, 180, 5))
"""The angles at which a token is tried in a socket, the tidiest first."""


@dataclass(frozen=True)
class Start:
    part: Part
    board: str
    place: str
    angle: float


def check_fit(settings: Custom, tokens: Tokens, layouts: Mapping[str, Layout]) -> Iterator[str]:
    """Refuses a token that fits none of the sockets that it is meant for, and warns of one too wide for its cells."""
    for name, parts in tokens.items():
        table = settings.tokens[name]
        boards = {board: layouts[board] for board in boards_for(table, settings) if layouts[board].places}
        sockets = {board: layout.socket for board, layout in boards.items() if layout.socket}
        for part in parts if sockets else ():
            if all(_angle(part, socket, settings.print.clearance) is None for socket in sockets.values()):
                raise _misfit(name, parts, *max(sockets.items(), key=lambda each: each[1].area), settings)
        widest = max(max(part.size[:2]) if table.shape == "symbol" else table.size for part in parts)
        pitch = max((layout.board.table.resolved("pitch") for layout in boards.values()), default=math.inf)
        if not sockets and widest > pitch + ROUNDNESS:
            yield Message(
                key(name, table, "size"),
                f" is more than the {pitch:g} mm from one place to the next, so neighbours will not fit. Use ",
                Key(f"tokens.{name}.size", pitch),
                " or less, or ",
                Key(f"tokens.{name}.board", NONE),
                " if it is not played on the board.",
            )


def starts(settings: Custom, tokens: Tokens, layouts: Mapping[str, Layout]) -> tuple[list[Start], list[str]]:
    """The copies that stand on a board as the game begins, and warnings. Only the preview depends on them."""
    found: list[Start] = []
    warnings: list[str] = []
    for name, parts in tokens.items():
        table = settings.tokens[name]
        board = _board_of(name, parts, settings, layouts) if table.places else ""
        known = layouts[board].places if board else {}
        taken = {start.place for start in found if start.board == board}
        free = [place for place in dict.fromkeys(table.places) if place in known and place not in taken]
        copies = (part for part in parts for _ in range(part.quantity))
        for part, place in zip(copies, free, strict=False):
            socket = layouts[board].socket
            found.append(Start(part, board, place, (socket and _angle(part, socket, settings.print.clearance)) or 0))
        if missed := Counter(table.places) - Counter(free):
            start, names = Key(f"tokens.{name}.start"), list(known)
            why = f"is taken, or is not among {names[0]} to {names[-1]}" if board else "is on no board with places"
            words = f" has {quote(next(iter(missed)))}, which {why}, so the preview shows that token beside the board. "
            warnings.append(Aside(start, words, "Change the places, or use ", Key(start.name, NONE), "."))
    return found, warnings


def _board_of(name: str, parts: Sequence[Part], settings: Custom, layouts: Mapping[str, Layout]) -> str:
    """The first of the token's boards that has places which take it, or ""."""
    for board in boards_for(settings.tokens[name], settings):
        socket, clearance = layouts[board].socket, settings.print.clearance
        if layouts[board].places and (not socket or all(_angle(part, socket, clearance) is not None for part in parts)):
            return board
    return ""


def _angle(part: Part, socket: shapely.Polygon, clearance: float, scale: float = 1) -> float | None:
    """An angle at which the token goes into the socket with that clearance on every side, if there is one."""
    room = socket.buffer(ROUNDNESS - clearance, join_style="mitre")
    outline = scaled((part.flat.cut if part.flat else part.footprint).convex_hull, scale)
    return next((angle for angle in ANGLES if room.covers(moved(outline, angle=angle))), None)


def _misfit(name: str, parts: Sequence[Part], board: str, socket: shapely.Polygon, settings: Custom) -> InputError:
    table, clearance = settings.tokens[name], settings.print.clearance
    sizes = np.arange(int(table.size * 10), 10 * SMALLEST_TOKEN - 1, -1) / 10
    # A symbol's margin does not shrink with it.
    spare = 1 if table.shape == "symbol" else 0

    def fits(size: float) -> bool:
        return all(_angle(part, socket, clearance, (size + spare) / table.size) is not None for part in parts)

    largest = sizes[bisect.bisect_left(sizes, True, key=fits) :].tolist()
    smaller = (Key(f"tokens.{name}.size", largest[0]), " or less, ") if largest else ()
    return InputError(
        (
            key(name, table, "size"),
            f" does not fit the {round(least_width(socket), 1):g} mm sockets of the board {quote(board)}, "
            f"with {clearance:g} mm of play on each side.",
        ),
        hint=(
            "Use ",
            *smaller,
            "a larger ",
            Key(f"boards.{board}.{'socket_size' if settings.boards[board].socket_size else 'pitch'}"),
            ", or ",
            Key(f"tokens.{name}.board", NONE),
            " if it is not meant for them.",
        ),
    )
