"""The whole kit of Seven Stones, from its settings and a bed."""

import dataclasses
import math
import random
from collections.abc import Iterator

from boardwright.cache import Cache
from boardwright.games.seven_stones import boards, pieces
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.kit import Design, Part, Placement
from boardwright.layout.bed import Bed
from boardwright.layout.boards import BOLT, design_boards
from boardwright.layout.coupon import design_coupon
from boardwright.layout.splitting import Blank
from boardwright.motion import chain, move
from boardwright.symbols import fit_set, load_set

FINGER = 17.0
TABLE_GAP = 16.0


def design(settings: SevenStones, bed: Bed | None, cache: Cache) -> Design:
    size = settings.board.size
    blanks = (boards.gameboard(settings), boards.counterboard(settings))
    kit = design_boards(blanks, settings.board.colour, settings.split, settings.print, bed)
    symbols = load_set(settings.symbols.set, size, cache, "board.size")
    fitted = fit_set(symbols, settings.faces, settings.print.nozzle, mend=settings.symbols.mend, cache=cache)
    towers, markers = (
        [
            pieces.symbol_part(settings, role, symbol, outline, quantity)
            for symbol, outline in zip(symbols.symbols, fitted.outlines[role], strict=True)
        ]
        for role, quantity in (("tower", size), ("marker", 1))
    )
    credits = [symbols.credit, *(f"{symbol.name}: {symbol.credit}" for symbol in symbols.symbols if symbol.credit)]
    return dataclasses.replace(
        kit,
        parts=(*kit.parts, *towers, *markers),
        table=tuple(_table(kit, blanks, towers, markers)),
        credits=tuple(filter(None, credits)),
        warnings=(*_warnings(settings), *kit.warnings, *symbols.warnings, *fitted.warnings),
    )


def coupon(settings: SevenStones) -> Design:
    # The marker's socket is the smaller, and a printer misses both by the same amount.
    peg = pieces.plain_part(settings, "marker", pieces.describe(settings, "marker"))
    return design_coupon(
        peg, settings.board.socket_play, settings.counterboard.socket_depth, settings.split, settings.print
    )


def _warnings(settings: SevenStones) -> Iterator[str]:
    board, diameter = settings.board, settings.tower.diameter
    if (room := math.sqrt(2) * board.pitch - diameter) < FINGER:
        pitch = math.ceil((FINGER + diameter) / math.sqrt(2) * 10) / 10
        yield (
            f"There is {room:.1f} mm for a finger at a tower's open corner, and {FINGER:g} is comfortable. "
            f"Use a board.pitch of at least {pitch:g}, or narrower towers."
        )
    if board.size % 2 == 0:
        yield f"With an even board.size = {board.size}, a game can end in a draw. An odd size always has a winner."


def _table(kit: Design, blanks: tuple[Blank, Blank], towers: list[Part], markers: list[Part]) -> Iterator[Placement]:
    """The start of a game: the boards side by side, the towers shuffled, the markers on the middle row."""
    gameboard, counterboard = blanks
    shuffled = [tower for tower in towers for _ in range(tower.quantity)]
    random.Random(7).shuffle(shuffled)
    middle_row = [(x, y) for x, y in counterboard.cells.centres if y == 0]
    beside = (gameboard.cells.size[0] + counterboard.cells.size[0]) / 2 + TABLE_GAP
    stands = ((0.0, shuffled, gameboard.cells.centres), (beside, markers, middle_row))
    for blank, assembly, (shift, standing, cells) in zip(blanks, kit.assemblies, stands, strict=True):
        for piece in assembly.pieces:
            if piece.part != BOLT:
                yield Placement(piece.part, chain(piece.transform, move(shift)))
        floor = max(part.height for part in kit.parts if part.role == blank.name) - blank.slab.sockets.depth
        for part, (x, y) in zip(standing, cells, strict=True):
            yield Placement(part.name, move(x + shift, y, floor))
