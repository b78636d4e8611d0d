"""Symbols one at a time, as they will print on a game's faces, whether or not they make a whole set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from boardwright.cache import Cache
from boardwright.errors import Key, quote
from boardwright.games import load_game
from boardwright.games.faces import Blank, Places
from boardwright.settings.describe import declarations
from boardwright.settings.dotted import value_of, with_value
from boardwright.settings.tables import Settings
from boardwright.symbols.fitting.face import fit_face
from boardwright.symbols.model import Paint, Symbol, SymbolSet, UnusableError, Verdict
from boardwright.symbols.palette import PALETTE

_ANY_SHAPE = shapely.box(-0.5, -0.5, 0.5, 0.5)


@dataclass(frozen=True)
class Proof:
    """A symbol on one piece, from above, in millimetres."""

    outline: BaseGeometry
    verdict: Verdict
    diameter: float
    """The diameter of the circle that it was fitted to."""
    piece: BaseGeometry


@dataclass(frozen=True)
class Press:
    """All that decides the shape in which a symbol is printed."""

    blanks: tuple[tuple[str, Blank], ...]
    nozzle: float
    mend: bool

    def proofs(self, symbol: Symbol) -> dict[str, Proof]:
        """The symbol on each piece, by the piece's role."""
        try:
            return {role: self._proof(symbol, blank) for role, blank in self.blanks}
        except UnusableError as error:
            raise error.about(quote(symbol.name)) from None

    def _proof(self, symbol: Symbol, blank: Blank) -> Proof:
        diameter = blank.diameter_for(symbol)
        fit = fit_face(symbol.outline, diameter, self.nozzle, self.mend, Cache.open(), symbol.is_word)
        return Proof(fit.outline, fit.verdict, diameter, blank.outline_round(fit.outline))


class Proofs:
    """What a game with these settings does with symbols. No set is read."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._faces = settings, load_game(settings.game).faces
        self.diameters: Mapping[str, float] = self._faces.diameters(settings) if self._faces else {}
        """The diameter of the symbols, by role. It is empty where no part carries a symbol of the set."""
        self.count = self._faces.count(settings) if self._faces else None
        self.places: Places | None = self._faces.places if self._faces else None
        mend = bool(self.diameters) and value_of(settings, "symbols.mend")
        blanks = self._faces.blanks(settings) if self._faces else {}
        self.press = Press(tuple(blanks.items()), settings.print.nozzle, mend)
        self.shows_colour = self._shows_colour(settings)
        """Whether a symbol's own colour is printed."""
        self.to_show_colour = () if self.shows_colour else tuple(self._ways_to_colour())
        """Where it is not, the values that would each make it so."""

    def paints(self, symbols: Sequence[tuple[str, bool]]) -> list[dict[str, Paint]]:
        """The filaments on each face, for a set of symbols that each have a colour, and a shape or none."""
        return self._paints(self._settings, symbols)

    def _paints(self, settings: Settings, symbols: Sequence[tuple[str, bool]]) -> list[dict[str, Paint]]:
        stand_ins = (
            Symbol("", "", colour, "", _ANY_SHAPE if drawn else shapely.Polygon()) for colour, drawn in symbols
        )
        whole = SymbolSet("", "", tuple(stand_ins))
        by_role = {role: self._faces.paints(settings, whole, role) for role in self.diameters} if self._faces else {}
        return [{role: paints[index] for role, paints in by_role.items()} for index in range(len(symbols))]

    def _shows_colour(self, settings: Settings) -> bool:
        return self._paints(settings, [(PALETTE[0], True)]) != self._paints(settings, [(PALETTE[1], True)])

    def _ways_to_colour(self) -> Iterator[Key]:
        style = declarations(type(self._settings)).get("symbols.style")
        tries = [
            Key("print.by_colour", True),
            *(Key("symbols.style", each) for each in (style.choices if style else ())),
        ]
        return (key for key in tries if self._shows_colour(with_value(self._settings, key.name, key.value)))
