"""The parts that a [tokens.NAME] table makes."""

import dataclasses
import math
from collections.abc import Iterator, Sequence

import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError
from boardwright.games.custom import faces
from boardwright.games.custom.blank import Blank
from boardwright.games.custom.faces import ROLE
from boardwright.games.custom.settings import Custom
from boardwright.geometry.shapes import EMPTY, round_footprint
from boardwright.geometry.transforms import transform
from boardwright.kit import Artwork, Design, Flat, Inlay, Part, Placement, Recipe, Relief
from boardwright.parts import caps, tokens
from boardwright.symbols import Symbol, SymbolSet
from boardwright.symbols.geometry import reach

MODELS = "boardwright.cad.tokens"
CAP_ADVICE = ("Press each cap into its token, with no glue. To take one out, push a pin through the hole underneath.",)


def design_tokens(name: str, stems: Sequence[str], symbols: SymbolSet, settings: Custom, cache: Cache) -> Design:
    """The table's token for each of the symbols, and any caps. `stems` has each one's name as a file's."""
    blank = Blank.of(settings, name)
    try:
        fitted = dataclasses.replace(faces.FACES, diameters=lambda _: {name: blank.room}).fit(settings, symbols, cache)
    except InputError as error:
        raise error.amended(keys=() if blank.table.each_symbol else [f"tokens.{name}.symbol"]) from None
    parts = (
        part
        for stem, symbol, outline in zip(stems, symbols.symbols, fitted.outlines[name], strict=True)
        for part in _parts(blank, stem, symbol, outline, settings)
    )
    credits, warnings = tuple(symbols.credit.splitlines()), (*symbols.warnings, *fitted.warnings)
    return Design(tuple(parts), credits=credits, warnings=warnings, has_fine_detail=fitted.has_fine_detail)


def cap_samples(settings: Custom) -> Iterator[Part]:
    """For the coupon: the first token that takes a cap, and a numbered cap for it at each of the clearances."""
    if not (name := next((n for n, table in settings.wanted.items() if settings.style_of(table) == "cap"), None)):
        return
    blank = Blank.of(settings, name)
    advice = (
        "Press each numbered cap into the token, and push it out through the hole. The right one goes in under a "
        "thumb, and stays when you tap the token upside down.",
    )
    body = _body(blank, ROLE, tokens.token(blank.outline_round(EMPTY), blank.table.size, blank.section, EMPTY))
    body = dataclasses.replace(body, quantity=1, advice=advice, called=ROLE)
    yield body
    for sample, printing in caps.trials(settings.print):
        label = caps.label(printing.clearance, blank.section.room(blank.table.size, printing))
        yield dataclasses.replace(_cap(blank, sample, body, label, printing.clearance), called=f"{ROLE} {caps.ROLE}")


def _parts(blank: Blank, stem: str, symbol: Symbol, drawn: shapely.Geometry, settings: Custom) -> Iterator[Part]:
    table, section, outline = blank.table, blank.section, blank.outline_round(drawn)
    style, paint = settings.style_of(table), faces.paint(table, symbol, settings)
    drawn = EMPTY if style == "plain" else drawn
    token = tokens.token(outline, table.size, section, drawn)
    details = {"token": blank.name} | ({"symbol": symbol.name} if table.has_symbol else {})
    part = dataclasses.replace(_body(blank, f"{ROLE}-{stem}", token), flat=Flat(outline, drawn), details=details)
    if style == "cap":
        cap = _cap(blank, f"{caps.ROLE}-{stem}", part, drawn, settings.print.clearance)
        relief = None if drawn.is_empty else Relief(section.well, paint.ink, "symbols")
        yield part
        yield dataclasses.replace(cap, colour=paint.body, relief=relief, details=details, advice=CAP_ADVICE)
    elif drawn.is_empty:
        yield dataclasses.replace(part, colour=paint.body)
    else:
        raised = "symbols and rims" if section.rim else "symbols"
        yield dataclasses.replace(
            part,
            colour=paint.body,
            artwork=Artwork(_span(drawn), round(section.face + min(section.relief, 0), 6)),
            inlay=Inlay(symbol.name, Recipe(f"{MODELS}:inlay", token), paint.ink) if style == "inlay" else None,
            relief=Relief(section.face, paint.ink, raised) if style == "raised" else None,
        )


def _span(symbol: shapely.Geometry) -> float:
    """The diameter of a circle about the token's axis that holds the symbol."""
    return math.ceil(20 * reach(symbol) + 0.5) / 10


def _body(blank: Blank, name: str, token: tokens.Token) -> Part:
    table = blank.table
    return Part(
        name,
        ROLE,
        Recipe(f"{MODELS}:token", token),
        round_footprint(table.size) if table.shape == "round" else shapely.Polygon(token.outline.exterior),
        token.height,
        table.colour,
        table.count,
        size_keys=(f"tokens.{blank.name}.size",),
        height_keys=(f"tokens.{blank.name}.thickness",),
        called=faces.called(blank.name),
    )


def _cap(blank: Blank, name: str, host: Part, symbol: shapely.Geometry, clearance: float) -> Part:
    section = blank.section
    cap = caps.cap_for(tokens.well_diameter(blank.table.size, section), section.well, symbol, section.relief, clearance)
    seat = Placement(host.name, transform(z=section.face - section.well))
    part = caps.cap_part(name, cap, _span(symbol), host.colour, seat)
    return dataclasses.replace(part, quantity=host.quantity, size_keys=host.size_keys)
