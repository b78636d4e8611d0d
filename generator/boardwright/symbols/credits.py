"""The lines of credit that a kit's guide gives."""

from collections.abc import Iterable

from boardwright.symbols import font_awesome
from boardwright.symbols.model import Symbol


def credit_lines(whole: str, symbols: Iterable[Symbol]) -> tuple[str, ...]:
    """The credit of a whole set, and then each symbol's, with no line twice."""
    lines = [whole, *(line for symbol in symbols for line in credits_for(symbol.name, symbol.credit))]
    return tuple(dict.fromkeys(filter(None, lines)))


def credits_for(name: str, credit: str) -> tuple[str, ...]:
    """Each line of one symbol's credit, after its name. Font Awesome's stands for all its icons."""
    return tuple(line if line == font_awesome.CREDIT else f"{name}: {line}" for line in credit.splitlines())
