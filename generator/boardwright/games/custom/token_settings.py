"""A [tokens.NAME] table, and the [symbols] table that all tokens share."""

import re
from typing import Literal

from pydantic import field_validator

from boardwright.errors import BadValue
from boardwright.settings import declare
from boardwright.settings.declare import NONE, Table, choice, flag, is_auto, is_none, length, picture, symbol_set, text

MOST_TOKENS = 1000
SMALLEST_TOKEN = 6
_STYLES = (
    "raised: a filament change can colour it. engraved: sunk. inlay: level, from a second extruder. "
    "cap: raised on a press-in cap of its own colour."
)
_SYNONYMS = {"circle": "round", "disc": "round", "hex": "hexagon", "hexagonal": "hexagon"}


class TokenTable(Table):
    shape: Literal["round", "square", "hexagon", "symbol"] = choice(
        "round", "The token's outline. symbol: it follows the symbol's own."
    )
    size: float = length(
        22, SMALLEST_TOKEN, 200, "The width: a hexagon's across its flats, and a symbol's along its longer side."
    )
    thickness: float = length(
        4, 1.2, 40, "Height, rounded to whole layers. It includes a rim; with no rim, a raised symbol stands above it."
    )
    count: int = declare.count(1, 0, MOST_TOKENS, "How many to print, of each symbol if there are several.")
    colour: str = declare.colour("#e8e0cc", "Filament for the token.")
    symbol: str = picture(NONE, "A picture's file, an icon's name, words, or \"none\".")
    each_symbol: bool = flag(False, "Make a token for each symbol of symbols.set.")
    style: Literal["raised", "engraved", "inlay", "cap", "plain"] | None = choice(
        None, "How its symbol is made. Auto: as symbols.style. plain: the symbol gives only the token's outline."
    )
    symbol_colour: str | None = declare.colour(None, "Filament for the symbol. Auto: as symbols.colour.")
    cap_colour: str | None = declare.colour(None, "Filament for a cap. Auto: each symbol has a colour of its own.")
    top: Literal["flat", "rim", "dome"] = choice(
        "flat", "flat: level. rim: a raised edge that holds the next token, so that they stack. dome: like a Go stone."
    )
    board: str = text("", 'The board that it is played on, or "none" to be loose. Empty: any board.')
    start: str = text(
        "", 'The places where the preview stands them, such as "a1 c1 e1". The rest lie beside the board.'
    )

    @property
    def has_symbol(self) -> bool:
        return self.each_symbol or not (is_none(self.symbol) or self.symbol == "")

    @property
    def places(self) -> list[str]:
        return re.findall(r"[^\s,;]+", self.start.casefold())

    @field_validator("shape", mode="before")
    @classmethod
    def _by_any_name(cls, value: object) -> object:
        return _SYNONYMS.get(value.strip().casefold(), value) if isinstance(value, str) else value

    @field_validator("symbol", mode="before")
    @classmethod
    def _is_one_symbol(cls, value: object) -> object:
        if isinstance(value, list | tuple):
            raise BadValue("is a list.", "For a token of each, make them the set of symbols, and use each_symbol.")
        return NONE if is_auto(value) else value

    @field_validator("board", mode="before")
    @classmethod
    def _names_a_board(cls, value: object) -> object:
        return NONE if value is False else "" if is_auto(value) else value

    @field_validator("start", mode="before")
    @classmethod
    def _lists_places(cls, value: object) -> object:
        if isinstance(value, list | tuple):
            return " ".join(map(str, value))
        return "" if is_none(value) or is_auto(value) else value


class SymbolsTable(Table):
    set: str = symbol_set(
        "", 'For tokens with each_symbol: a built-in set, a folder of pictures, or icons by name: "cat,dog,fish".'
    )
    style: Literal["raised", "engraved", "inlay", "cap"] = choice("raised", _STYLES)
    depth: float = length(
        0.6, 0.2, 2, "How far a symbol stands out or is sunk, in whole layers. A thin token keeps four layers beneath."
    )
    colour: str | None = declare.colour(
        None, "Filament for all symbols. Auto: dark or light, whichever shows; an inlaid set keeps its own colours."
    )
    mend: bool = flag(True, "Thicken or drop what is too fine for the nozzle.")
