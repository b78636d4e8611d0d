"""A press-in cap, which carries the symbol of a plain piece."""

from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from boardwright import symbols
from boardwright.geometry.shapes import EMPTY, ROUNDNESS, round_footprint
from boardwright.kit import Artwork, Part, Placement, Recipe
from boardwright.parts.coupon import LABEL_HEIGHT, clearances
from boardwright.settings.tables import Print
from boardwright.symbols.geometry import reach, scaled

ROLE = "cap"
THICKNESS = 2.0
RIB = 0.15
"""The most that a rib stands out. Ribs take up that much of the clearance, and are crushed as the cap goes in."""
LEAST_CLEARANCE = 0.02
"""With less, the facets of a large cap would cross those of its well."""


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


def cap_for(well: float, thickness: float, symbol: shapely.Geometry, relief: float, clearance: float) -> Cap:
    """The cap for a well of that diameter. The clearance is the cap's, so any cap goes with any print of the piece."""
    clearance = max(clearance, LEAST_CLEARANCE)
    rib = min(RIB, clearance) if clearance > ROUNDNESS else 0
    return Cap(round(well - 2 * clearance, 6), thickness, symbol, 0 if symbol.is_empty else relief, rib)


def cap_part(name: str, cap: Cap, face: float, colour: str, fits: Placement | None) -> Part:
    """`face` is the diameter of the circle that holds the symbol."""
    return Part(
        name,
        ROLE,
        Recipe("boardwright.cad.caps:cap", cap),
        round_footprint(cap.diameter + 2 * cap.rib),
        round(cap.thickness + cap.relief, 6),
        colour,
        artwork=None if cap.symbol.is_empty else Artwork(face, cap.thickness),
        fits=fits,
    )


def trials(printing: Print) -> Iterator[tuple[str, Print]]:
    """For a coupon: the name of each sample cap, with the settings that it is made for."""
    for clearance in clearances(printing.clearance):
        yield f"{ROLE}-{clearance:.2f}", printing.model_copy(update={"clearance": clearance})


def label(clearance: float, face: float) -> shapely.Geometry:
    """The number on a sample cap."""
    number = symbols.text_outline(f"{clearance:.2f}".removeprefix("0"), LABEL_HEIGHT)
    return scaled(number, min(1, face / 2 / reach(number)))
