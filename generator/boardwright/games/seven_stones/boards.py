"""Both boards as parts and assemblies."""

import dataclasses

from boardwright.cache import Cache
from boardwright.errors import listed
from boardwright.games.seven_stones.counterboard import counterboard_spec
from boardwright.games.seven_stones.gameboard import gameboard_spec
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.kit import Assembly, Design
from boardwright.packing.bed import Bed
from boardwright.parts.board_spec import BoardSpec
from boardwright.parts.boards import design_boards


def design(settings: SevenStones, bed: Bed | None, cache: Cache) -> tuple[Design, tuple[BoardSpec, BoardSpec]]:
    """The parts and assemblies of both boards, and the gameboard and the counterboard before they were cut."""
    specs = gameboard_spec(settings, cache), counterboard_spec(settings, bed, cache)
    kit = design_boards(specs, settings.board.colour, settings.split, settings.print, bed)
    first, second = kit.assemblies
    if settings.board.text and specs[0].preferred and not any(piece.label for piece in first.bodies):
        first = dataclasses.replace(first, advice=(*first.advice, *_lettered_quarters(first)))
    return dataclasses.replace(kit, assemblies=(first, second)), specs


def _lettered_quarters(board: Assembly) -> tuple[str, ...]:
    """What the text does to a board in quarters. The first quarter is at the back, so it is never lettered."""
    plain, *_ = names = [piece.part for piece in board.bodies]
    if not (lettered := [name for name in names if name != plain]):
        return ()
    where = "runs across a seam, so join" if len(lettered) > 1 else "is on one quarter, so keep"
    return (f"{names.count(plain)} of the four quarters are plain. The text {where} {listed(lettered)} at the front.",)
