"""Which of a custom game's settings are behind a warning, and which have no effect in a kit."""

from collections.abc import Sequence

from boardwright.errors import Key, listed, quote
from boardwright.games.custom.settings import Custom
from boardwright.games.game import Adviser, Faint, Unused
from boardwright.kit import Design, Part
from boardwright.packing.bed import Bed
from boardwright.symbols.palette import legible_on

_COLOURED = ("raised", "inlay", "cap")


class CustomAdviser(Adviser[Custom]):
    def faint(self, settings: Custom, faint: Sequence[Part], parts: Sequence[Part]) -> Faint | None:
        if any("token" not in part.details for part in faint):
            return None
        names = list(dict.fromkeys(str(part.details["token"]) for part in faint))
        ink = legible_on(part.colour for part in parts if part.details.get("token") == names[0])
        change = Key(f"tokens.{names[0]}.symbol_colour", ink) if ink else Key(f"tokens.{names[0]}.style", "engraved")
        return Faint(f"two colours of {listed(map(quote, names))}", (), ("Use a value such as ", change, "."))

    def unused(self, key: str, settings: Custom, before: Custom, design: Design, bed: Bed | None) -> Unused | None:
        tables = settings.wanted.values()
        marked = [table for table in tables if settings.style_of(table) != "plain"]
        if key in ("symbols.set", "print.by_colour") and not any(table.each_symbol for table in tables):
            return Unused("no token is made for each symbol of a set")
        if key in ("symbols.style", "symbols.depth", "symbols.colour") and not marked:
            return Unused("no token has a symbol on it")
        if key == "symbols.style" and all(table.style for table in marked):
            return Unused("each token has a style of its own")
        if key == "symbols.colour" and all(t.symbol_colour or settings.style_of(t) not in _COLOURED for t in marked):
            return Unused("each symbol is engraved or has a colour of its own")
        if key == "symbols.mend" and not design.has_fine_detail:
            return Unused("no symbol has detail that is too fine for the nozzle")
        heading, name, field = [*key.split("."), "", ""][:3]
        if heading == "tokens" and field in ("style", "symbol_colour", "cap_colour") and name in settings.wanted:
            if not (table := settings.tokens[name]).has_symbol:
                return Unused("that token has no symbol")
            if field == "symbol_colour" and settings.style_of(table) not in _COLOURED:
                return Unused("its symbol has the token's colour", Key(f"tokens.{name}.style", "raised"))
            if field == "cap_colour" and settings.style_of(table) != "cap":
                return Unused("that token has no cap", Key(f"tokens.{name}.style", "cap"))
        return None
