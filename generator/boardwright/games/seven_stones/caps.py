"""Press-in caps, which carry the symbols of plain towers and markers."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from boardwright import symbols
from boardwright.games.seven_stones import pieces, tops
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.shapes import EMPTY, ROUNDNESS, round_footprint
from boardwright.geometry.transforms import transform
from boardwright.kit import Artwork, Part, Placement, Recipe, Relief
from boardwright.parts.coupon import LABEL_HEIGHT, clearances
from boardwright.symbols import Symbol
from boardwright.symbols.geometry import reach, scaled

ROLE = "cap"
THICKNESS = 2.0
RIB = 0.15
"""The most that a rib stands out. Ribs take up that much of the clearance, and are crushed as the cap goes in."""
LEAST_CLEARANCE = 0.02
"""With less, the facets of a large cap would cross those of its well."""
ADVICE = (
    "Press a cap into the top of each tower and marker, with no glue. To take one out, put a small flat screwdriver "
    "into the slot at the back of the piece, under the cap, and twist.",
)


@dataclass(frozen=True)
class Cap:
    """A disc with a raised symbol, and ribs round its edge that grip its well."""

    diameter: float
    """Diameter of the disc, without its ribs."""
    thickness: float = THICKNESS
    symbol: shapely.Geometry = EMPTY
    """The symbol's outline, in millimetres about the cap's axis."""
    relief: float = 0.8
    rib: float = RIB
    """How far the ribs stand out."""


def describe(settings: SevenStones, role: str, symbol: shapely.Geometry = EMPTY) -> Cap:
    """The cap for a tower or a marker. Both are as thick, so that one filament change serves a plate of them."""
    printing = settings.print
    clearance = max(printing.clearance, LEAST_CLEARANCE)
    return Cap(
        round(tops.well_diameter(settings, role) - 2 * clearance, 6),
        printing.boundary_above(max(THICKNESS, printing.floor)),
        symbol,
        0 if symbol.is_empty else printing.whole_layers(settings.symbols.depth),
        min(RIB, clearance) if clearance > ROUNDNESS else 0,
    )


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
    for clearance in clearances(settings.print.clearance):
        tried = settings.model_copy(update={"print": settings.print.model_copy(update={"clearance": clearance})})
        label = symbols.text_outline(f"{clearance:.2f}".removeprefix("0"), LABEL_HEIGHT)
        label = scaled(label, min(1, tried.faces["tower"] / 2 / reach(label)))
        yield _part(tried, "tower", describe(tried, "tower", label), f"{ROLE}-{clearance:.2f}")


def _part(settings: SevenStones, role: str, cap: Cap, name: str) -> Part:
    well = pieces.describe(settings, role).well
    return Part(
        name,
        ROLE,
        Recipe(f"{pieces.MODELS}:cap", cap),
        round_footprint(cap.diameter + 2 * cap.rib),
        round(cap.thickness + cap.relief, 6),
        settings.tower.colour,
        size_keys=(f"{role}.diameter",),
        called=f"{role} {ROLE}",
        artwork=None if cap.symbol.is_empty else Artwork(settings.faces[role], cap.thickness),
        fits=Placement(role, transform(z=well.floor)) if well else None,
    )
