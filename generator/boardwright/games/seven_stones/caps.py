"""Press-in caps, which carry the symbols of plain towers and markers."""

import dataclasses
from collections.abc import Iterator

import shapely

from boardwright.games.seven_stones import pieces, tops
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.shapes import EMPTY
from boardwright.geometry.transforms import transform
from boardwright.kit import Part, Placement, Relief
from boardwright.parts import caps
from boardwright.parts.caps import ROLE, THICKNESS, Cap
from boardwright.symbols import Symbol

ADVICE = (
    "Press a cap into the top of each tower and marker, with no glue. To take one out, put a small flat screwdriver "
    "into the slot at the back of the piece, under the cap, and twist.",
)


def describe(settings: SevenStones, role: str, symbol: shapely.Geometry = EMPTY) -> Cap:
    """The cap for a tower or a marker. Both are as thick, so that one filament change serves a plate of them."""
    printing = settings.print
    thickness, relief = (
        printing.boundary_above(max(THICKNESS, printing.floor)),
        printing.whole_layers(settings.symbols.depth),
    )
    return caps.cap_for(tops.well_diameter(settings, role), thickness, symbol, relief, printing.clearance)


def bodies(settings: SevenStones) -> tuple[Part, Part]:
    """The one plain tower and the one plain marker."""
    size = settings.board.size
    return _body(settings, "tower", size * size), _body(settings, "marker", size)


def _body(settings: SevenStones, role: str, quantity: int = 1) -> Part:
    return dataclasses.replace(pieces.plain_part(settings, role, pieces.describe(settings, role)), quantity=quantity)


def cap_part(
    settings: SevenStones, role: str, symbol: Symbol, outline: shapely.Geometry, quantity: int, ink: str
) -> Part:
    """A symbol's cap for that role, in the symbol's colour, with the symbol itself in `ink`."""
    cap = describe(settings, role, outline)
    return dataclasses.replace(
        _part(settings, role, cap, f"{ROLE}-{role}-{symbol.slug}"),
        colour=symbol.colour,
        quantity=quantity,
        relief=None if outline.is_empty else Relief(cap.thickness, ink, "symbols"),
        plate_group=symbol.slug,
        details={"symbol": symbol.name},
        advice=ADVICE,
    )


def samples(settings: SevenStones) -> Iterator[Part]:
    """For the coupon: a tower, and a numbered cap for it at each of the coupon's clearances."""
    advice = (
        "Press each numbered cap into the tower, and prise it out through the slot with a small flat screwdriver. "
        "The right one goes in under a thumb, and stays when you tap the tower upside down.",
        "If its number is not that of the best joint, build the caps by themselves with it as print.clearance: "
        "the towers and markers are the same at any clearance.",
    )
    yield dataclasses.replace(_body(settings, "tower"), advice=advice)
    for name, printing in caps.trials(settings.print):
        tried = settings.model_copy(update={"print": printing})
        label = caps.label(printing.clearance, tried.faces["tower"])
        yield _part(tried, "tower", describe(tried, "tower", label), name)


def _part(settings: SevenStones, role: str, cap: Cap, name: str) -> Part:
    well = pieces.describe(settings, role).well
    seat = Placement(role, transform(z=well.floor)) if well else None
    part = caps.cap_part(name, cap, settings.faces[role], settings.tower.colour, seat)
    return dataclasses.replace(part, size_keys=(f"{role}.diameter",), called=f"{role} {ROLE}")
