"""The lines of credit that a kit's guide gives, and the notes that ask for them."""

from collections.abc import Iterable

from boardwright.symbols.model import ASK_CREDIT, KEPT_CREDIT, Symbol
from boardwright.symbols.sets import font_awesome


def unanswered(notes: Iterable[str], own: str | None, whole: str | None) -> list[str]:
    """A picture's notes, less what its `own` credit answers. The `whole` set's answers only the request for one."""
    if own:
        return [note for note in notes if ASK_CREDIT not in note and KEPT_CREDIT not in note]
    return [note.replace(f" {ASK_CREDIT}", "") if whole else note for note in notes]


def credit_lines(whole: str, symbols: Iterable[Symbol]) -> tuple[str, ...]:
    """The credit of a whole set, and then each symbol's, with no line twice."""
    lines = [whole, *(line for symbol in symbols for line in credits_for(symbol.name, symbol.credit))]
    return tuple(dict.fromkeys(filter(None, lines)))


def credits_for(name: str, credit: str) -> tuple[str, ...]:
    """Each line of one symbol's credit, after its name. Font Awesome's stands for all its icons."""
    return tuple(line if line == font_awesome.CREDIT else f"{name}: {line}" for line in credit.splitlines())
