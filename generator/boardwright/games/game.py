"""What a game gives to the shared pipeline."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from boardwright.settings.tables import Settings

if TYPE_CHECKING:
    from boardwright.cache import Cache
    from boardwright.kit import Design
    from boardwright.layout.bed import Bed

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Section:
    """Part of a rule sheet, as plain text."""

    heading: str
    paragraphs: tuple[str, ...]
    diagram: str = ""
    """An SVG element, drawn by the game from numbers alone: it never holds a user's words."""
    caption: str = ""


@dataclass(frozen=True)
class Game(Generic[S]):
    title: str
    credit: str
    settings: type[S]
    design: "Callable[[S, Bed | None, Cache], Design]"
    rules: Callable[[S], tuple[Section, ...]]
    coupon: "Callable[[S], Design] | None" = None
    simulate: Callable[[S, int, int, str], Mapping[str, object]] | None = None
    """Takes the settings, a number of games, a seed and what becomes of misfits; gives figures by name."""
