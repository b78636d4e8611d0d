"""The lines of credit that a kit's guide gives, and the notes that ask for them."""

from collections.abc import Iterable

from boardwright.symbols.model import Symbol
from boardwright.symbols.sets import font_awesome

# Parts of the notes on a picture's own credit line.
ASK = "If it is a credit, give its words as credit in set.toml."
KEPT = "which is left out of the symbol and kept as its credit."


def unanswered(notes: Iterable[str], own: str | None, whole: str | None) -> list[str]:
    """A picture's notes, given its `own` credit and that of the `whole` set, which may not be for this writing."""
    if own:
        return [note for note in notes if ASK not in note and KEPT not in note]
    return [note.replace(f" {ASK}", "") if whole else note for note in notes]


def credit_lines(whole: str, symbols: Iterable[Symbol]) -> tuple[str, ...]:
    """The credit of a whole set, and then each symbol's, with no line twice."""
    lines = [whole, *(line for symbol in symbols for line in credits_for(symbol.name, symbol.credit))]
    return tuple(dict.fromkeys(filter(None, lines)))


def credits_for(name: str, credit: str) -> tuple[str, ...]:
    """Each line of one symbol's credit, after its name. Font Awesome's stands for all its icons."""
    return tuple(line if line == font_awesome.CREDIT else f"{name}: {line}" for line in credit.splitlines())
