"""The whole kit of Seven Stones, from its settings and a bed."""

import dataclasses
import math
import random
from collections.abc import Iterator

from boardwright.cache import Cache
from boardwright.errors import Key, Message
from boardwright.games.seven_stones import boards, caps, pieces
from boardwright.games.seven_stones.faces import FACES, carriers
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.transforms import Matrix, compose, transform
from boardwright.kit import Design, Part, Placement
from boardwright.packing.bed import Bed
from boardwright.parts.board_spec import BoardSpec
from boardwright.parts.coupon import design_coupon
from boardwright.symbols.sets.credits import credit_lines

FINGER = 17.0
"""The room that a finger needs at a tower's open corner."""
TABLE_GAP = 16.0
"""The distance between the two boards in the preview."""


def design(settings: SevenStones, bed: Bed | None, cache: Cache) -> Design:
    size = settings.board.size
    kit, specs = boards.design(settings, bed, cache)
    symbols = FACES.symbols(settings, cache)
    fitted = FACES.fit(settings, symbols, cache)
    towers = carriers(settings, "tower", symbols, fitted.outlines["tower"], size)
    markers = carriers(settings, "marker", symbols, fitted.outlines["marker"], 1)
    bodies = caps.bodies(settings) if settings.symbols.style == "cap" else ()
    return dataclasses.replace(
        kit,
        parts=(*kit.parts, *bodies, *towers, *markers),
        table=tuple(_table(kit, specs, towers, markers)),
        credits=tuple(dict.fromkeys((*credit_lines(symbols.credit, symbols.symbols), *kit.credits))),
        symbol_count=size,
        has_fine_detail=fitted.has_fine_detail,
        warnings=(*_warnings(settings), *kit.warnings, *symbols.warnings, *fitted.warnings),
    )


def coupon(settings: SevenStones) -> Design:
    # The marker's socket is the smaller, and a printer misses both by the same amount.
    peg = pieces.plain_part(settings, "marker", pieces.describe(settings, "marker"))
    socket = settings.board.socket_play, settings.counterboard.socket_depth
    samples = caps.samples(settings) if settings.symbols.style == "cap" else ()
    return design_coupon(peg, *socket, settings.split, settings.print, samples)


def _warnings(settings: SevenStones) -> Iterator[str]:
    board, diameter = settings.board, settings.tower.diameter
    if (room := math.sqrt(2) * board.pitch - diameter) < FINGER:
        pitch = math.ceil((FINGER + diameter) / math.sqrt(2) * 10) / 10
        yield Message(
            f"There is {room:.1f} mm for a finger at a tower's open corner, and {FINGER:g} is comfortable. Use a ",
            Key("board.pitch"),
            f" of at least {pitch:g}, or narrower towers.",
        )
    if board.size % 2 == 0:
        size = Key("board.size", board.size)
        yield Message("With an even ", size, ", a game can end in a draw. An odd size always has a winner.")


def _table(
    kit: Design, specs: tuple[BoardSpec, BoardSpec], towers: list[Part], markers: list[Part]
) -> Iterator[Placement]:
    """The start of a game: the boards side by side, the towers shuffled, the markers on the middle row."""
    gameboard, counterboard = specs
    shuffled = [tower for tower in towers for _ in range(tower.quantity)]
    random.Random(7).shuffle(shuffled)
    middle_row = [(x, y) for x, y in counterboard.slab.sockets.centres if y == 0]
    beside = gameboard.slab.outline.bounds[2] - counterboard.slab.outline.bounds[0] + TABLE_GAP
    heights = {part.name: part.height for part in kit.parts}
    stands = ((0.0, shuffled, gameboard.slab.sockets.centres), (beside, markers, middle_row))
    for spec, assembly, (shift, standing, cells) in zip(specs, kit.assemblies, stands, strict=True):
        for piece in assembly.bodies:
            yield Placement(piece.part, compose(piece.transform, transform(shift)))
        floor = max(heights[piece.part] for piece in assembly.bodies) - spec.slab.sockets.depth
        for part, (x, y) in zip(standing, cells, strict=True):
            yield from _standing(part, transform(x + shift, y, floor))


def _standing(part: Part, place: Matrix) -> Iterator[Placement]:
    """The piece that shows this part's symbol: the part itself, or a body with the part as its cap."""
    if part.fits:
        yield Placement(part.fits.part, place)
    yield Placement(part.name, compose(part.fits.transform, place) if part.fits else place)
