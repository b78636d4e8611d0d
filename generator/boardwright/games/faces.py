"""How a game's parts carry symbols. Its design and the preview of a set both go by this, so that they agree."""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

from shapely.geometry.base import BaseGeometry

from boardwright.cache import Cache
from boardwright.errors import Key
from boardwright.games.game import S
from boardwright.geometry.shapes import disc
from boardwright.reading.names import distinct
from boardwright.settings.describe import declared_in
from boardwright.settings.dotted import value_of, with_value
from boardwright.symbols import FittedSet, Symbol, SymbolSet, fit_set
from boardwright.symbols.model import RIM, Paint, Pieces


@dataclass(frozen=True)
class Places:
    """For a game in which each symbol stands for one thing."""

    titles: Mapping[str, str]
    """Each place in words, by the word that chooses it at the start of a symbol's name."""
    of: Callable[[Sequence[str], bool], Sequence[str | None]]
    """The place of each symbol, from their names, and whether names count or only their order."""
    named: Callable[[str], str | None]
    """The place that a name chooses, if any."""
    own: Callable[[str], Symbol]
    """What a place has while no symbol takes it."""


class Blank(Protocol):
    """A piece before it has its symbol. Two that are equal give the same pieces."""

    def diameter_for(self, symbol: Symbol) -> float:
        """The circle that this symbol is fitted to."""

    def outline_round(self, drawn: BaseGeometry) -> BaseGeometry:
        """The piece from above, given the symbol as it is printed."""


@dataclass(frozen=True)
class _Disc:
    diameter: float

    def diameter_for(self, symbol: Symbol) -> float:
        return self.diameter

    def outline_round(self, drawn: BaseGeometry) -> BaseGeometry:
        return disc(self.diameter * RIM)


@dataclass(frozen=True)
class Faces(Generic[S]):
    diameters: Callable[[S], Mapping[str, float]]
    """The diameter of each round face that carries a symbol, by the role of its part."""
    symbols: Callable[[S, Cache], SymbolSet]
    """The symbols that a kit with these settings has."""
    paints: Callable[[S, SymbolSet, str], Sequence[Paint]]
    """The filaments for each symbol of a set, on a role's face."""
    size_key: Callable[[str], str] | None = None
    """The setting that a role's face grows with."""
    room_for: Callable[[S, str, float], tuple[Key, ...]] = lambda settings, role, size: ()
    """The other values to set, so that there is room for a role's part at that size."""
    count: Callable[[S], int | None] = lambda settings: None
    """How many of a built-in set's symbols a kit takes, unless it takes all."""
    places: Places | None = None
    blank: Callable[[S, str], Blank] | None = None
    """A role's piece, in a game where pieces have shapes of their own."""
    called: Callable[[str], str] = str
    """A role's piece, as a warning names it."""

    def blanks(self, settings: S) -> dict[str, Blank]:
        """Each role's piece: the game's own, or else a disc round its face."""
        sizes = self.diameters(settings)
        return {role: self.blank(settings, role) if self.blank else _Disc(size) for role, size in sizes.items()}

    def diameters_for(self, settings: S, symbol: Symbol) -> Mapping[str, float]:
        """The circle that this symbol is fitted to on each role's piece."""
        return {role: blank.diameter_for(symbol) for role, blank in self.blanks(settings).items()}

    def fit(self, settings: S, symbols: SymbolSet, cache: Cache, *, alike: bool = True) -> FittedSet:
        usual = self.diameters(settings)
        roles = dict(zip(distinct([*map(self.called, usual)], " "), usual, strict=True))
        fits = []
        # All are fitted together, unless pieces follow their symbols' outlines.
        for diameters, run in itertools.groupby(symbols.symbols, functools.partial(self.diameters_for, settings)):
            some = tuple(run)
            fitted = fit_set(
                dataclasses.replace(symbols, symbols=some),
                {face: diameters[role] for face, role in roles.items()},
                settings.print.nozzle,
                mend=value_of(settings, "symbols.mend"),
                alike=alike,
                enlarge=self.size_key and functools.partial(self._larger, settings, self.size_key, some[0], roles),
                cache=cache,
            )
            fits.append(fitted)
        return FittedSet(
            {role: tuple(each for fit in fits for each in fit.outlines[face]) for face, role in roles.items()},
            tuple(warning for fit in fits for warning in fit.warnings),
            {role: tuple(each for fit in fits for each in fit.verdicts[face]) for face, role in roles.items()},
            any(fit.has_fine_detail for fit in fits),
        )

    def pieces(self, settings: S, symbols: SymbolSet, fitted: FittedSet) -> Pieces:
        """By role, each symbol's face diameter and the outline of its piece."""
        return {
            role: [
                (blank.diameter_for(symbol), blank.outline_round(drawn))
                for symbol, drawn in zip(symbols.symbols, fitted.outlines[role], strict=True)
            ]
            for role, blank in self.blanks(settings).items()
        }

    def _larger(
        self, settings: S, size_key: Callable[[str], str], symbol: Symbol, roles: Mapping[str, str], face: str
    ) -> Iterator[tuple[float, tuple[Key, ...]]]:
        key = size_key(role := roles[face])
        for size in range(int(value_of(settings, key)) + 1, int(declared_in(settings)[key].high or 0) + 1):
            diameter = self.diameters_for(with_value(settings, key, size), symbol)[role]
            yield diameter, (Key(key, size), *self.room_for(settings, role, size))
