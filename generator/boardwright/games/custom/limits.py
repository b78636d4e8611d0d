"""What a token's keys must agree on, and the sizes that its top and its symbol need."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from boardwright.errors import InputError, Key, Message, Words, did_you_mean, quote
from boardwright.games.custom.token_settings import MOST_TOKENS, TokenTable
from boardwright.settings.declare import NONE, is_none, key_name

if TYPE_CHECKING:
    from boardwright.games.custom.settings import Custom
    from boardwright.parts.tokens import Section

SMALLEST_ROOM = 8
"""The least width of a symbol, in nozzle widths."""


def key(name: str, table: TokenTable, field: str) -> Key:
    return Key(f"tokens.{name}.{field}", getattr(table, field))


def style_key(name: str, settings: "Custom") -> Key:
    table = settings.tokens[name]
    return key(name, table, "style") if table.style else Key("symbols.style", settings.symbols.style)


def boards_for(table: TokenTable, settings: "Custom") -> list[str]:
    """The names of the boards that a token may be played on."""
    if is_none(table.board):
        return []
    return [name for name in settings.boards if not table.board or key_name(name) == key_name(table.board)]


def section_of(table: TokenTable, settings: "Custom") -> "Section | None":
    from boardwright.parts import tokens  # loads shapely

    style, depth = settings.style_of(table), settings.symbols.depth
    return tokens.section(table.size, table.thickness, table.top, style, depth, settings.print)


def token_faults(settings: "Custom") -> Iterator[InputError]:
    for name in settings.wanted:
        if fault := _disagreement(name, settings) or too_small(name, settings):
            yield fault


def refuse_too_many(counts: dict[str, int]) -> None:
    """`counts` has the number of pieces that each table makes."""
    if (total := sum(counts.values())) > MOST_TOKENS:
        raise InputError(
            f"The game has {total} tokens, and the limit is {MOST_TOKENS}.",
            [largest := f"tokens.{max(counts, key=counts.__getitem__)}.count"],
            hint=("Lower ", Key(largest), ", and print its plates more than once."),
        )


def _disagreement(name: str, settings: "Custom") -> InputError | None:
    table = settings.tokens[name]

    def own(field: str, *value: object) -> Key:
        return Key(f"tokens.{name}.{field}", *value) if value else key(name, table, field)

    def fault(field: str, reason: Words, hint: Words, choices: tuple[str, ...] = ()) -> InputError:
        return InputError((own(field), " ", Message(*reason)), [own(field).name], hint=hint, choices=choices)

    style, one_symbol = settings.style_of(table), table.model_copy(update={"each_symbol": False}).has_symbol
    hint: Words
    if table.each_symbol and one_symbol:
        hint = ("Use ", own("symbol", NONE), ", or ", own("each_symbol", False), ".")
        return fault("symbol", ("is not used, as ", own("each_symbol"), " takes those of the set."), hint)
    if table.each_symbol and not settings.symbols.set:
        hint = (
            "Give ",
            Key("symbols.set"),
            ' a built-in set such as "shapes", a folder of pictures, or icons\' names.',
        )
        return fault("each_symbol", ("needs a set of symbols, and there is none.",), hint)
    if table.shape == "symbol" and not table.has_symbol:
        return fault("shape", ("has no symbol to follow.",), ("Give ", own("symbol", None), ", or another shape."))
    if table.shape == "symbol" and table.top == "dome":
        return fault("top", ("does not suit a symbol's own outline.",), ("Use ", own("top", "flat"), "."))
    if table.shape == "symbol" and style == "cap":
        return fault(
            "shape", ("has no room for a round cap.",), ("Use ", own("style", "raised"), ", or another shape.")
        )
    if table.shape != "symbol" and table.has_symbol and style == "plain":
        return fault(
            "style", ("would leave the symbol unused.",), ("Use ", own("shape", "symbol"), ", or another style.")
        )
    if table.board and not is_none(table.board) and not boards_for(table, settings):
        names = (*settings.boards, NONE)
        reason = (f"is not a board of this game.{did_you_mean(table.board, names)}",)
        return fault("board", reason, f"Use one of: {', '.join(map(quote, names))}.", names)
    return None


def too_small(name: str, settings: "Custom") -> InputError | None:
    table, printing = settings.tokens[name], settings.print
    style = settings.style_of(table)

    def has_room(tried: TokenTable) -> bool:
        if not (section := section_of(tried, settings)):
            return False
        room = section.room(tried.size, printing) if tried.has_symbol else tried.size - 2 * section.foot
        return room >= SMALLEST_ROOM * printing.nozzle

    def least(field: str, is_enough: Callable[[TokenTable], object]) -> Message:
        start = int(getattr(table, field) * 10) + 1
        values = (tenths / 10 for tenths in range(start, start + 400))
        value = next((each for each in values if is_enough(table.model_copy(update={field: each}))), None)
        return Message("Use ", Key(f"tokens.{name}.{field}", value), " or more.")

    wants = [key(name, table, "top")] * (table.top != "flat") + [style_key(name, settings)] * (style != "plain")
    needs = Message(*[run for want in wants for run in (" with ", want)][1:] or [Key("print.layer", printing.layer)])
    if not section_of(table, settings):
        thickness = key(name, table, "thickness")
        hint = least("thickness", lambda tried: section_of(tried, settings))
        return InputError((thickness, " is too thin for ", needs, "."), [thickness.name], hint=hint)
    if not has_room(table):
        size, what = key(name, table, "size"), "symbol" if table.has_symbol else "foot"
        reason = (size, f" leaves a {what} too small for a {printing.nozzle:g} mm nozzle.")
        return InputError(reason, hint=least("size", has_room))
    return None
