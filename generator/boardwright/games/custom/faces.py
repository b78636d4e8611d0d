"""The symbols on the tokens: which they are, how much room each token has for one, and their colours."""

import dataclasses
import itertools

from boardwright.cache import Cache
from boardwright.errors import InputError, Key, quote
from boardwright.games.custom.blank import Blank
from boardwright.games.custom.limits import key
from boardwright.games.custom.settings import Custom
from boardwright.games.custom.token_settings import TokenTable
from boardwright.games.faces import Faces
from boardwright.geometry.shapes import EMPTY
from boardwright.reading.names import AS_TEXT, names_a_file
from boardwright.symbols import Symbol, SymbolSet, load_set
from boardwright.symbols.emblem import read_emblem
from boardwright.symbols.geometry import centred, reach, scaled
from boardwright.symbols.model import Paint
from boardwright.symbols.palette import INK, PALETTE, contrast
from boardwright.symbols.sets.credits import credit_lines

ROLE = "token"
WHITE = "#ffffff"
TALLEST_CAPITAL = 1.3
"""In radii of the face, so that 1, 8 and W stand equally tall on their tokens."""


def called(name: str) -> str:
    """A piece of that table, in a sentence."""
    return name if ROLE in name.casefold() else f"{name} {ROLE}"


def the_set(settings: Custom, cache: Cache) -> SymbolSet:
    if not any(table.each_symbol for table in settings.wanted.values()):
        raise InputError(
            "No token of this game is made for each symbol of a set.",
            ["symbols.set"],
            hint=("Give one ", Key(f"tokens.{next(iter(settings.tokens), 'coin')}.each_symbol", True), "."),
        )
    return load_set(settings.symbols.set, None, cache)


def symbols_of(name: str, settings: Custom, cache: Cache) -> SymbolSet:
    """A symbol for each part that a table makes, with all their credits as the set's. A bare token's has no outline."""
    table = settings.tokens[name]
    if table.each_symbol:
        found = the_set(settings, cache)
        return dataclasses.replace(found, credit="\n".join(credit_lines(found.credit, found.symbols)))
    colour = dict(zip(settings.tokens, itertools.cycle(PALETTE)))[name]
    if not table.has_symbol:
        return SymbolSet(name, "", (Symbol(name, "", table.colour, "", EMPTY),))
    emblem = read_emblem(key(name, table, "symbol"), cache)
    outline, words = emblem.outline, table.symbol.removeprefix(AS_TEXT)
    if outline.is_empty:
        raise InputError((key(name, table, "symbol"), " shows nothing."), hint=f"Give a picture, or {quote('none')}.")
    if emblem.is_text:
        from boardwright.symbols.text.outlines import underlined  # loads the fonts

        outline = centred(underlined(outline)) if _has_a_twin(words, settings) else outline
        outline = scaled(outline, min(1 / reach(outline), TALLEST_CAPITAL))
    symbol = Symbol(
        name if names_a_file(table.symbol) else words, "", colour, "", outline, emblem.is_text and len(words) > 1
    )
    return SymbolSet(name, "\n".join(emblem.credits), (symbol,), emblem.warnings)


def _has_a_twin(words: str, settings: Custom) -> bool:
    """Whether it is a number that reads as another token's when it is upside down, as 6 and 9 do."""
    turned = words.translate(str.maketrans("69", "96"))[::-1]
    others = {table.symbol.removeprefix(AS_TEXT) for table in settings.wanted.values()} - {words}
    return set(words) <= set("0689") and turned in others


def paint(table: TokenTable, symbol: Symbol, settings: Custom) -> Paint:
    """The filaments of what carries the symbol, which is the token or its cap, and of the symbol."""
    style = settings.style_of(table)
    # A piece with no shape on it has only its colour to be known by.
    is_own = style == "cap" or (table.each_symbol and (settings.print.by_colour or symbol.outline.is_empty))
    body = (style == "cap" and table.cap_colour) or (symbol.colour if is_own else table.colour)
    if style in ("engraved", "plain"):
        return Paint(body, body)
    usual = symbol.colour if style == "inlay" and table.each_symbol and not is_own else _dark_or_light(body)
    return Paint(body, table.symbol_colour or settings.symbols.colour or usual)


def _dark_or_light(body: str) -> str:
    return max((INK, WHITE), key=lambda ink: contrast(ink, body))


def _paints(settings: Custom, symbols: SymbolSet, name: str) -> list[Paint]:
    return [paint(settings.tokens[name], symbol, settings) for symbol in symbols.symbols]


FACES: Faces[Custom] = Faces(
    lambda settings: {
        name: Blank.of(settings, name).room for name, table in settings.wanted.items() if table.each_symbol
    },
    the_set,
    _paints,
    "tokens.{}.size".format,
    blank=Blank.of,
    called=called,
)
