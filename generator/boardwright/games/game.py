"""What a game gives to the shared pipeline."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from boardwright.errors import Key, Words
from boardwright.kit import Design, Part, Section
from boardwright.settings.declare import Table
from boardwright.settings.tables import Settings

if TYPE_CHECKING:
    from boardwright.cache import Cache
    from boardwright.games.faces import Faces
    from boardwright.games.mix import Mix
    from boardwright.packing.bed import Bed

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Simulation(Generic[S]):
    """A game played at random, to judge a preset."""

    options: type[Table]
    """The ways to play, each declared as a setting with `choice`."""
    run: Callable[[S, int, int, Any], Mapping[str, object]]
    """A function from the settings, a number of games, a seed and the options to figures by name."""


@dataclass(frozen=True)
class Unused:
    """Why a setting changes nothing."""

    reason: Words
    """The words that follow "has no effect, as"."""
    unless: Key | None = None
    """Another setting, at a value that would give this one its effect."""
    raised_to: float | None = None
    """The value that is used in its place, where that does change the kit."""


@dataclass(frozen=True)
class Faint:
    """A game's words for second colours that are too near their bodies'."""

    what: str
    """What will not be seen, as it follows "The"."""
    keys: tuple[Key, ...]
    """The settings that chose the colours."""
    hint: Words


class Adviser(Generic[S]):
    """What a game knows that the warnings of every kit need. Without it they are given in general words."""

    def faint(self, settings: S, faint: Sequence[Part], parts: Sequence[Part]) -> Faint | None:
        """The words for the `faint` ones among the parts."""
        return None

    def means_one_colour(self, settings: S) -> bool:
        """Whether a relief in just its body's colour is on purpose, to show by its height alone."""
        return True

    def steadier(self, settings: S, role: str, height: float, width: float) -> tuple[tuple[Key, ...], ...]:
        """The ways to bring a role's parts down to that height or out to that width, each as the values to set."""
        return ()

    def warnings(self, settings: S, parts: Sequence[Part]) -> Iterator[str]:
        """The game's own warnings about the parts that are to be printed."""
        return iter(())

    def unused(self, key: str, settings: S, before: S, design: Design, bed: "Bed | None") -> Unused | None:
        """Why the whole game's design is the same as with `before`, which differs only in that key, if it is."""
        return None

    def in_layers(self, key: str, settings: S) -> object:
        """All that a key decides, if it is a height that is rounded to whole layers. Otherwise None."""
        return None


@dataclass(frozen=True)
class Game(Generic[S]):
    title: str
    credit: str
    settings: type[S]
    design: "Callable[[S, Bed | None, Cache], Design]"
    rules: Callable[[S], tuple[Section, ...]]
    coupon: "Callable[[S], Design] | None" = None
    simulation: Simulation[S] | None = None
    faces: "Faces[S] | None" = None
    adviser: Adviser[S] = field(default_factory=Adviser)
    legend: Callable[[Design], tuple[Section, ...]] = lambda design: ()
    """Sections that picture the kit's own parts, to follow the first section of the rules."""
    leading: tuple[str, ...] = ()
    """The few keys that a form shows first. It folds the rest away."""
    mix: "Mix | None" = None
    about: Callable[[S], tuple[str, str]] | None = None
    """The title and the credit, where each preset is a game of its own."""
