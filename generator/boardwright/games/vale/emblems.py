"""The four emblems: Vale's own, or a user's pictures in their place."""

import dataclasses
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError, Key, quote
from boardwright.geometry.shapes import moved
from boardwright.reading.names import slug
from boardwright.symbols import Symbol, SymbolSet, builtin_sets, load_set
from boardwright.symbols.model import Origin
from boardwright.symbols.sets.credits import credit_lines
from boardwright.symbols.sets.icon_list import is_list

PLACES = {"duke": "the Duke's camp", "kahn": "the Kahn's camp", "ritual": "the ritual site", "node": "the nodes"}
_WORDS = {"duke": "duke", "kahn": "kahn", "khan": "kahn", "ritual": "ritual", "node": "node", "resource": "node"}


@dataclass(frozen=True)
class Emblems:
    symbols: SymbolSet
    """The emblems in the order of their places."""
    credits: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()
    """Which of a user's pictures went where."""


def load_emblems(source: str, cache: Cache) -> Emblems:
    if not source:
        return Emblems(SymbolSet("Vale", "", tuple(map(own_emblem, PLACES))))
    given = load_set(source, len(PLACES) if source in builtin_sets() else None, cache, room=len(PLACES))
    chosen, warnings = _assign(given, by_name=not is_list(source))
    symbols = tuple(chosen.get(place) or own_emblem(place) for place in PLACES)
    origins = dict(zip(given.symbols, given.origins, strict=True))
    uses = ", ".join(f"{quote(chosen[place].name)} on {where}" for place, where in PLACES.items() if place in chosen)
    return Emblems(
        dataclasses.replace(
            given,
            symbols=symbols,
            warnings=(*given.warnings, *warnings),
            origins=tuple(origins.get(symbol, Origin("")) for symbol in symbols),
        ),
        credit_lines(given.credit, chosen.values()),
        (f"Your emblems are {uses}.",),
    )


def own_emblem(place: str) -> Symbol:
    return Symbol(place, place, "#000000", "", _OWN[place]())


def upright(place: str, emblem: shapely.Geometry) -> shapely.Geometry:
    """The emblem as its tile has it. The Kahn's camp lies turned about, at the far end of the road."""
    return moved(emblem, angle=180) if place == "kahn" else emblem


def places_of(names: Sequence[str], by_name: bool) -> list[str | None]:
    """The place of each symbol: by name where any is named for a place, or else in order."""
    if by_name and any(named := [place_named(name) for name in names]):
        return named
    return [*PLACES, *[None] * len(names)][: len(names)]


def place_named(name: str) -> str | None:
    words = (word.removesuffix("s") for word in re.findall("[a-z]+", slug(name, "")))
    return next((_WORDS[word] for word in words if word in _WORDS), None)


def _assign(given: SymbolSet, by_name: bool) -> tuple[dict[str, Symbol], tuple[str, ...]]:
    """The symbol for each place, with any warning."""
    chosen: dict[str, Symbol] = {}
    for symbol, place in zip(given.symbols, places_of([each.name for each in given.symbols], by_name), strict=True):
        if place:
            if place in chosen:
                raise InputError(
                    (
                        Key("symbols.set", given.name),
                        f" has both {quote(chosen[place].name)} and {quote(symbol.name)} for {PLACES[place]}.",
                    ),
                    hint="Remove or rename one.",
                )
            chosen[place] = symbol
    if plain := [symbol for symbol in chosen.values() if symbol.outline.is_empty]:
        raise InputError(
            (
                Key("symbols.set", given.name),
                f" has only a colour for {quote(plain[0].name)}, and an emblem needs a shape.",
            ),
            hint="Use a set of pictures or text.",
        )
    unused = ", ".join(quote(symbol.name) for symbol in given.symbols if symbol not in chosen.values())
    hint = "To choose, name pictures duke, kahn, ritual or node." if by_name else "List only four."
    return chosen, (f"Vale has four emblems, and does not use {unused}. {hint}",) if unused else ()


def _mirrored(*half: tuple[float, float]) -> shapely.Polygon:
    return shapely.Polygon([*half, *((-x, y) for x, y in reversed(half) if x)])


def _crown() -> shapely.Geometry:
    points = _mirrored((0.58, -0.3), (0.84, 0.42), (0.74, 0.48), (0.34, 0.1), (0.06, 0.8))
    return shapely.MultiPolygon([points, shapely.box(-0.58, -0.66, 0.58, -0.43)])


def _yurt() -> shapely.Geometry:
    roof = _mirrored((0.9, -0.02), (0.56, 0.34), (0.06, 0.54))
    pennant = shapely.Polygon([(-0.06, 0.5), (0.06, 0.5), (0.06, 0.66), (0.44, 0.79), (-0.06, 0.97)])
    walls = [shapely.box(sign * 0.17, -0.64, sign * 0.72, -0.15) for sign in (1, -1)]
    return shapely.union_all([roof, pennant, *walls])


def _stone_circle() -> shapely.Geometry:
    stone = shapely.Polygon([(0.62, -0.13), (0.96, -0.19), (0.96, 0.19), (0.62, 0.13)])
    star = [((0.17 if step % 2 else 0.5), step * math.tau / 8) for step in range(8)]
    altar = shapely.Polygon([(reach * math.cos(angle), reach * math.sin(angle)) for reach, angle in star])
    return shapely.MultiPolygon([altar, *(moved(stone, angle=(index + 0.5) * 45) for index in range(8))])


def _gem() -> shapely.Geometry:
    top = _mirrored((0.84, 0.27), (0.48, 0.68))
    middle = _mirrored((0.27, 0.14), (0.04, -0.72))
    flank = [(0.4, 0.14), (0.84, 0.14), (0.2, -0.62)]
    flanks = (shapely.Polygon([(sign * x, y) for x, y in flank]) for sign in (1, -1))
    return shapely.MultiPolygon([top, middle, *flanks])


_OWN = {"duke": _crown, "kahn": _yurt, "ritual": _stone_circle, "node": _gem}
