"""The parts that a [tokens.NAME] table makes."""

import dataclasses
import functools
import math
from collections.abc import Iterator

import numpy as np
import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError, quote
from boardwright.games.custom import faces
from boardwright.games.custom.limits import key, section_of
from boardwright.games.custom.settings import Custom
from boardwright.games.custom.token_settings import TokenTable
from boardwright.geometry.shapes import CHAMFER, EMPTY, disc, quarter_segments, rectangle, round_footprint
from boardwright.geometry.transforms import transform
from boardwright.kit import Artwork, Design, Flat, Inlay, Part, Placement, Recipe, Relief
from boardwright.parts import caps, tokens
from boardwright.symbols import Symbol, SymbolSet
from boardwright.symbols.geometry import reach

ROLE = "token"
MODELS = "boardwright.cad.tokens"
CORNER_SHARE = 0.08
"""The radius of a square's corners, as a share of its width. A hexagon's are as round."""
BARE_MARGIN = CHAMFER + 0.1
CAP_ADVICE = ("Press each cap into its token, with no glue. To take one out, push a pin through the hole underneath.",)


def design_tokens(name: str, stem: str, symbols: SymbolSet, settings: Custom, cache: Cache) -> Design:
    """The table's token for each of the symbols, and any caps. `stem` is its name as a file's."""
    table, cut = settings.tokens[name], _section(name, settings)
    parts: list[Part] = []
    warnings, is_fine = list(symbols.warnings), False
    # On its own outline each symbol has a size of its own.
    for some in [(each,) for each in symbols.symbols] if table.shape == "symbol" else [symbols.symbols]:
        growth = _growth(name, table, some[0]) if table.shape == "symbol" else 1
        sized = dataclasses.replace(faces.FACES, diameters=functools.partial(_rooms, name, growth))
        try:
            fitted = sized.fit(settings, dataclasses.replace(symbols, symbols=some), cache, alike=table.each_symbol)
        except InputError as error:
            raise error.amended(keys=() if table.each_symbol else [f"tokens.{name}.symbol"]) from None
        warnings, is_fine = [*warnings, *fitted.warnings], is_fine or fitted.has_fine_detail
        for symbol, outline in zip(some, fitted.outlines[name], strict=True):
            parts += _parts(name, "-".join(filter(None, (stem, symbol.slug))), symbol, outline, cut, settings)
    return Design(
        tuple(parts), credits=tuple(symbols.credit.splitlines()), warnings=tuple(warnings), has_fine_detail=is_fine
    )


def cap_samples(settings: Custom) -> Iterator[Part]:
    """For the coupon: the first token that takes a cap, and a numbered cap for it at each of the clearances."""
    if not (name := next((n for n, table in settings.wanted.items() if settings.style_of(table) == "cap"), None)):
        return
    table, cut = settings.tokens[name], _section(name, settings)
    advice = (
        "Press each numbered cap into the token, and push it out through the hole. The right one goes in under a "
        "thumb, and stays when you tap the token upside down.",
    )
    body = _body(name, ROLE, table, tokens.token(_outline(table), table.size, cut, EMPTY))
    yield dataclasses.replace(body, quantity=1, advice=advice, flat=None, called=ROLE)
    for sample, printing in caps.trials(settings.print):
        room = cut.room(table.size, printing)
        cap = _cap(sample, body, table, cut, caps.label(printing.clearance, room), printing.clearance, room)
        yield dataclasses.replace(cap, quantity=1, called=f"{ROLE} {caps.ROLE}")


def _section(name: str, settings: Custom) -> tokens.Section:
    cut = section_of(settings.tokens[name], settings)
    assert cut, "validation refuses a token that is too thin"
    return cut


def _rooms(name: str, growth: float, settings: Custom) -> dict[str, float]:
    table = settings.tokens[name]
    if table.shape == "symbol":
        return {name: growth * (table.size - 2 * _margin(table, settings))}
    return {name: faces.room(table, settings)}


def _margin(table: TokenTable, settings: Custom) -> float:
    """The distance from a symbol to the outline that follows it. A bare one is only made sturdy."""
    cut = section_of(table, settings)
    foot = cut.side[0][0] + settings.print.nozzle if cut else 0
    is_bare = settings.style_of(table) == "plain" and table.top == "flat"
    return max(BARE_MARGIN, settings.print.nozzle) if is_bare or not cut else max(cut.margin, foot)


def _growth(name: str, table: TokenTable, symbol: Symbol) -> float:
    """How much wider the symbol's circle is than its longer side."""
    if symbol.outline.is_empty:
        reason = (key(name, table, "shape"), f" has no outline to follow in {quote(symbol.name)}, a colour alone.")
        raise InputError(reason, hint="Use a set of pictures, or another shape.")
    return round(2 / float(np.ptp(np.reshape(symbol.outline.bounds, (2, 2)), axis=0).max()), 6)


def _outline(table: TokenTable) -> shapely.Polygon:
    corner = CORNER_SHARE * table.size
    if table.shape == "square":
        return rectangle(table.size, table.size, corner)
    if table.shape == "hexagon":
        radius, angles = (table.size / 2 - corner) / math.cos(math.pi / 6), np.radians(np.arange(30, 390, 60))
        core = shapely.Polygon(np.c_[np.cos(angles), np.sin(angles)] * radius)
        return shapely.orient_polygons(core.buffer(corner, quad_segs=max(6, quarter_segments(corner))))
    return disc(table.size)


def _parts(
    name: str, stem: str, symbol: Symbol, drawn: shapely.Geometry, cut: tokens.Section, settings: Custom
) -> Iterator[Part]:
    table = settings.tokens[name]
    style, paint = settings.style_of(table), faces.paint(table, symbol, settings)
    if table.shape == "symbol":
        outline = tokens.outline_round(drawn, _margin(table, settings), holes=table.top == "flat")
    else:
        outline = _outline(table)
    drawn = EMPTY if style == "plain" else drawn
    token = tokens.token(outline, table.size, cut, drawn)
    details = {"token": name} | ({"symbol": symbol.name} if table.has_symbol else {})
    part = dataclasses.replace(_body(name, f"{ROLE}-{stem}", table, token), flat=Flat(outline, drawn), details=details)
    is_marked, room = not drawn.is_empty, round(2 * reach(drawn) + 0.1, 2)
    if style == "cap":
        cap = _cap(f"{caps.ROLE}-{stem}", part, table, cut, drawn, settings.print.clearance, room)
        relief = Relief(cut.well, paint.ink, "symbols") if is_marked else None
        yield part
        yield dataclasses.replace(cap, colour=paint.body, relief=relief, details=details, advice=CAP_ADVICE)
        return
    raised = "symbols and rims" if cut.rim else "symbols"
    yield dataclasses.replace(
        part,
        colour=paint.body,
        artwork=Artwork(room, round(cut.face + min(cut.relief, 0), 6)) if is_marked else None,
        inlay=Inlay(symbol.name, Recipe(f"{MODELS}:inlay", token), paint.ink)
        if is_marked and style == "inlay"
        else None,
        relief=Relief(cut.face, paint.ink, raised) if is_marked and style == "raised" else None,
    )


def _body(name: str, part_name: str, table: TokenTable, token: tokens.Token) -> Part:
    shadow = shapely.Polygon(token.outline.exterior)
    return Part(
        part_name,
        ROLE,
        Recipe(f"{MODELS}:token", token),
        round_footprint(table.size) if table.shape == "round" else shadow,
        token.height,
        table.colour,
        table.count,
        size_keys=(f"tokens.{name}.size", f"tokens.{name}.thickness"),
        called=name if ROLE in name.casefold() else f"{name} {ROLE}",
    )


def _cap(
    name: str,
    host: Part,
    table: TokenTable,
    cut: tokens.Section,
    symbol: shapely.Geometry,
    clearance: float,
    room: float,
) -> Part:
    cap = caps.cap_for(tokens.well_diameter(table.size, cut), cut.well, symbol, cut.relief, clearance)
    seat = Placement(host.name, transform(z=cut.face - cut.well))
    part = caps.cap_part(name, cap, room, host.colour, seat)
    return dataclasses.replace(part, quantity=host.quantity, size_keys=host.size_keys)
