"""The whole kit of a game of one's own, from its settings and a bed."""

import dataclasses

from boardwright.cache import Cache
from boardwright.games.custom import placing
from boardwright.games.custom.boards.design import design_custom_boards
from boardwright.games.custom.boards.layout import layout_of
from boardwright.games.custom.faces import symbols_of
from boardwright.games.custom.limits import refuse_too_many
from boardwright.games.custom.settings import Custom
from boardwright.games.custom.table import set_table
from boardwright.games.custom.tokens import ROLE, cap_samples, design_tokens
from boardwright.kit import Design
from boardwright.packing.bed import Bed
from boardwright.parts.coupon import design_joint_coupon
from boardwright.reading.files import slugs


def design(settings: Custom, bed: Bed | None, cache: Cache) -> Design:
    symbols = {name: symbols_of(name, settings, cache) for name in settings.wanted}
    refuse_too_many({name: table.count * len(symbols[name].symbols) for name, table in settings.wanted.items()})
    stems = slugs(list(symbols), "kind")
    made = {
        name: design_tokens(name, stem, symbols[name], settings, cache)
        for name, stem in zip(symbols, stems, strict=True)
    }
    tokens = {name: [part for part in each.parts if part.role == ROLE] for name, each in made.items()}
    layouts = {name: layout_of(name, table, settings.print, cache) for name, table in settings.boards.items()}
    warnings = list(placing.judge(settings, tokens, layouts))
    starts, misplaced = placing.starts(settings, tokens, layouts)
    boards = design_custom_boards(settings.boards, settings.split, settings.print, bed, cache)
    designs = [boards, *made.values()]
    whole = dataclasses.replace(
        boards,
        parts=tuple(part for each in designs for part in each.parts),
        credits=tuple(dict.fromkeys(line for each in designs for line in each.credits)),
        warnings=tuple(dict.fromkeys([*(line for each in designs for line in each.warnings), *warnings, *misplaced])),
        has_fine_detail=any(each.has_fine_detail for each in designs),
    )
    return dataclasses.replace(whole, table=tuple(set_table(whole, layouts, tokens, starts)))


def coupon(settings: Custom) -> Design:
    colours = [board.colour for board in settings.boards.values()] + [
        token.colour for token in settings.wanted.values()
    ]
    return design_joint_coupon(settings.split, settings.print, colours[0], cap_samples(settings))
