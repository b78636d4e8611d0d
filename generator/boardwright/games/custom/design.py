"""The whole kit of a game of one's own, from its settings and a bed."""

import dataclasses
import itertools
from collections.abc import Mapping

from boardwright.cache import Cache
from boardwright.errors import InputError, Key
from boardwright.games.custom import placing
from boardwright.games.custom.boards.design import design_custom_boards
from boardwright.games.custom.boards.layout import layout_of
from boardwright.games.custom.faces import ROLE, symbols_of
from boardwright.games.custom.limits import refuse_too_many
from boardwright.games.custom.rules import rules_warnings
from boardwright.games.custom.scene import set_table
from boardwright.games.custom.settings import Custom
from boardwright.games.custom.tokens import cap_samples, design_tokens
from boardwright.kit import Design
from boardwright.packing.bed import Bed
from boardwright.parts.coupon import design_joint_coupon, design_jointless_coupon
from boardwright.reading.names import distinct, slugs
from boardwright.symbols import SymbolSet


def design(settings: Custom, bed: Bed | None, cache: Cache) -> Design:
    symbols = {name: symbols_of(name, settings, cache) for name in settings.wanted}
    refuse_too_many({name: table.count * len(symbols[name].symbols) for name, table in settings.wanted.items()})
    made = {name: design_tokens(name, stems, symbols[name], settings, cache) for name, stems in _stems(symbols).items()}
    tokens = {name: [part for part in each.parts if part.role == ROLE] for name, each in made.items()}
    layouts = {name: layout_of(name, table, settings.print, cache) for name, table in settings.boards.items()}
    warnings = [*placing.check_fit(settings, tokens, layouts), *rules_warnings(settings)]
    starts, misplaced = placing.starts(settings, tokens, layouts)
    boards = design_custom_boards(layouts, settings.split, settings.print, bed)
    designs = [boards, *made.values()]
    whole = dataclasses.replace(
        boards,
        parts=tuple(part for each in designs for part in each.parts),
        credits=tuple(dict.fromkeys(line for each in designs for line in each.credits)),
        warnings=tuple(dict.fromkeys([*(line for each in designs for line in each.warnings), *warnings, *misplaced])),
        has_fine_detail=any(each.has_fine_detail for each in designs),
    )
    return dataclasses.replace(whole, table=tuple(set_table(whole, layouts, tokens, starts)))


def _stems(symbols: Mapping[str, SymbolSet]) -> dict[str, list[str]]:
    """For each table, what its parts' names end with. [tokens.coin-cat] and the cat of [tokens.coin] must differ."""
    tables = zip(slugs(list(symbols), "kind"), symbols.values(), strict=True)
    wanted = ["-".join(filter(None, (stem, symbol.slug))) for stem, own in tables for symbol in own.symbols]
    stems = iter(distinct(wanted, "-"))
    return {name: list(itertools.islice(stems, len(own.symbols))) for name, own in symbols.items()}


def coupon(settings: Custom) -> Design:
    caps = tuple(cap_samples(settings))
    if board := next(iter(settings.boards.values()), None):
        return design_joint_coupon(settings.split, settings.print, board.colour, caps)
    if not caps and not settings.box.include:
        raise InputError(
            "This game has no board and no caps, so it has no fit for a coupon to test.",
            hint=("Build the kit itself, or try the lid of its box with ", Key("box.include", True), "."),
        )
    return design_jointless_coupon(caps)
