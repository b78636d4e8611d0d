"""Symbols and sets as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from shapely.geometry.base import BaseGeometry

from boardwright.errors import Refusal

KEYS = ("symbols.set",)
Verdict = Literal["good", "simplified", "lost"]
RIM = 1.15
"""A preview draws a round piece this much wider than its face."""
# Parts of the notes on a picture's own credit line.
ASK_CREDIT = "If it is a credit, give its words as credit in set.toml."
KEPT_CREDIT = "which is left out of the symbol and kept as its credit."


class UnusableError(Refusal):
    """A picture, font or text that cannot be used."""


@dataclass(frozen=True)
class Symbol:
    """`outline` has y up and lies within the unit circle at the origin. It is empty for a colour alone."""

    name: str
    slug: str
    colour: str
    credit: str
    outline: BaseGeometry
    is_word: bool = False
    """Whether it is several letters, which need more of their detail than a picture does."""


@dataclass(frozen=True)
class Origin:
    """What a symbol was made from, for the preview: the picture's file, if any, and a few words on how it was read."""

    reading: str
    picture: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class SymbolSet:
    name: str
    credit: str
    symbols: tuple[Symbol, ...]
    warnings: tuple[str, ...] = ()
    origins: tuple[Origin, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class FittedSet:
    """For each face, an outline for each symbol: in millimetres, centred on the origin and safe for the kernel."""

    outlines: Mapping[str, tuple[BaseGeometry, ...]]
    warnings: tuple[str, ...] = ()
    verdicts: Mapping[str, tuple[Verdict, ...]] = field(default_factory=dict)
    """For each face, how much of each symbol survives on it."""
    has_fine_detail: bool = False
    """Whether any symbol, as it was drawn, is too fine for the nozzle anywhere."""


Pieces = Mapping[str, Sequence[tuple[float, BaseGeometry]]]
"""For each face and symbol: the diameter of the circle that it was fitted to, and its piece from above."""


@dataclass(frozen=True)
class Paint:
    """The filaments of a face and of the symbol on it."""

    body: str
    ink: str


@dataclass(frozen=True)
class Trace:
    """The ink as read, fitted to the unit circle. Each of `notes` completes a sentence that begins with a name."""

    outline: BaseGeometry
    reading: str
    notes: tuple[str, ...] = ()
    credit: str = ""
    """Who drew the picture, where the picture itself says so."""
    is_word: bool = False
