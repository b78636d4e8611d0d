"""A flat playing piece of any outline: its edge and top, and the room that they leave for a symbol."""

import math
from dataclasses import dataclass
from typing import Literal

import shapely

from boardwright.geometry.shapes import CHAMFER, EMPTY, disc, polygons
from boardwright.parts import caps
from boardwright.parts.slab import BEVEL, Recess
from boardwright.settings.tables import Print
from boardwright.symbols.geometry import kernel_safe

Top = Literal["flat", "rim", "dome"]
Side = tuple[tuple[float, float], ...]

THINNEST = 1.2
BEVEL_SHARE = 0.2
"""The most of a thin token's height that its top's bevel takes."""
RIM_SHARE, NARROWEST_RIM, WIDEST_RIM = 0.06, 1.0, 2.4
NEST = 0.6
"""How deep a token's foot sits in the rim of the one beneath."""
OVERHANG = 1.05
"""Rise for each unit of run under a foot: a little steeper than 45°, to need no supports."""
EQUATOR, DOME_STEPS = 0.3, 8
"""The height at which a domed token is widest, as a share of its own, and the facets from there to its top."""
CROWN, MARKED_CROWN = 0.25, 0.66
"""The width of the level top of a dome, as a share of the token's: bare, and with a symbol."""
MARGIN_SHARE = 0.05
"""The room round a symbol, as a share of the token's width."""
PUSH_HOLE = 3.0
"""The diameter of the hole under a cap, through which it is pushed out."""
CLOSINGS = (0.5, 1, 1.6, 2.5, 4, 6, 10, 16)
"""The radii that are tried in turn to join a symbol's islands into one body."""
CORE = 0.05
"""How far the joined symbol is grown, so that rounding cannot part it."""
SMOOTHING, CHORDS = 0.02, 6
SMALLEST_HOLE = 6.0
"""The area in mm² under which a hole in a symbol's outline is filled."""


@dataclass(frozen=True)
class Token:
    outline: shapely.Polygon
    side: Side
    """(inset, z) from the bed up to the top."""
    face: float
    """Height of the face that carries the symbol."""
    recesses: tuple[Recess, ...] = ()
    """What is sunk from the top: the inside of a rim, and the well and hole for a cap."""
    symbol: shapely.Geometry = EMPTY
    relief: float = 0
    """How far the symbol stands above the face; below zero, how deep it is sunk."""

    @property
    def top(self) -> float:
        return self.side[-1][1]

    @property
    def height(self) -> float:
        return round(max(self.top, self.face + (0 if self.symbol.is_empty else self.relief)), 6)


@dataclass(frozen=True)
class Section:
    """A token's heights and margins, which are the same whatever its outline and its symbol."""

    side: Side
    face: float
    relief: float
    rim: float
    """The rim's width, or 0."""
    margin: float
    """The distance from the outline to the room for a symbol, or to a cap's well."""
    well: float
    """How far below the face a cap sits, or 0."""

    @property
    def foot(self) -> float:
        """How far within the outline the token meets the bed."""
        return self.side[0][0]

    def room(self, width: float, printing: Print) -> float:
        """The diameter of the circle that holds the symbol, on a token of that width."""
        return round(width - 2 * self.margin - (2 * (printing.clearance + printing.wall) if self.well else 0), 6)


def section(width: float, thickness: float, top: Top, style: str, depth: float, printing: Print) -> Section | None:
    """The section of a token whose symbol is in that style, or has none for "plain". None if it is too thin for that.

    A sunken symbol is made shallower, and a rim narrower, before the token is given up.
    """
    height, relief = printing.nearest_boundary(thickness), printing.whole_layers(depth)
    proud = relief if style in ("raised", "cap") else 0
    # The foot of the next token stands on the symbol, or on the face if nothing is raised.
    face = round(height - printing.whole_layers(NEST) - proud, 6) if top == "rim" else height
    spare = round(face - printing.floor, 6)
    well = min(spare, printing.boundary_above(max(caps.THICKNESS, printing.floor))) if style == "cap" else 0
    sunk = min(relief, spare) if style in ("engraved", "inlay") else 0
    least = {"engraved": printing.layer, "inlay": printing.layer, "cap": max(THINNEST, printing.floor)}.get(style, 0)
    if spare < least - 1e-6:
        return None
    well = round(printing.boundary_above(well - printing.layer + 1e-3), 6) if well else 0
    margin, rim = max(MARGIN_SHARE * width, printing.wall), 0.0
    if top == "rim":
        gap = printing.clearance + printing.whole_layers(NEST)
        narrowest = max(NARROWEST_RIM, printing.wall)
        rim = min(max(RIM_SHARE * width, narrowest), WIDEST_RIM, (face - sunk - well) / OVERHANG - gap + margin / 2)
        rim = round(min(rim, face / OVERHANG - gap), 2)
        if rim < narrowest:
            return None
        side: Side = ((rim + gap, 0), (0, round(OVERHANG * (rim + gap), 6)), (0, height))
    elif top == "dome":
        side = _dome(width, height, CROWN if style == "plain" else MARKED_CROWN)
        margin = printing.wall
    else:
        bevel = round(min(BEVEL, BEVEL_SHARE * height), 6)
        side = ((CHAMFER, 0), (0, CHAMFER), (0, round(height - bevel, 6)), (bevel, height))
    return Section(side, face, proud or -sunk, rim, round(side[-1][0] + rim + margin, 6), well)


def _dome(width: float, height: float, crown: float) -> Side:
    """A lens: a foot that slopes out to the widest place, then a quarter of an ellipse."""
    run, equator = (1 - crown) * width / 2, max(CHAMFER, EQUATOR * height)
    foot = min(equator / OVERHANG, run / 2)
    # It stops short of level, where the last facet would be a sliver.
    angles = [0.45 * math.pi * step / DOME_STEPS for step in range(DOME_STEPS + 1)]
    across, up = run / (1 - math.cos(angles[-1])), (height - equator) / math.sin(angles[-1])
    curve = ((round(across * (1 - math.cos(each)), 6), round(equator + up * math.sin(each), 6)) for each in angles)
    return ((round(foot, 6), 0), *curve)


def token(outline: shapely.Polygon, width: float, section: Section, symbol: shapely.Geometry) -> Token:
    """The token, with its symbol unless that is for a cap. `width` is that of the largest circle within its outline."""
    top, recesses = section.side[-1][1], []
    if section.rim:
        inside = shapely.MultiPolygon(polygons(outline.buffer(-section.rim, join_style="mitre"), SMALLEST_HOLE))
        recesses.append(Recess(inside, round(top - section.face, 6)))
    if section.well:
        well = well_diameter(width, section)
        recesses.append(Recess(disc(well), round(top - section.face + section.well, 6)))
        recesses.append(Recess(disc(min(PUSH_HOLE, well / 3)), top))
        return Token(outline, section.side, section.face, tuple(recesses))
    return Token(outline, section.side, section.face, tuple(recesses), symbol, section.relief)


def well_diameter(width: float, section: Section) -> float:
    return round(width - 2 * section.margin, 6)


def outline_round(symbol: shapely.Geometry, margin: float, *, holes: bool) -> shapely.Polygon:
    """One body that follows the symbol at that distance, and is nowhere narrower than twice it."""
    for radius in CLOSINGS:
        cores = polygons(
            symbol.buffer(margin + radius, quad_segs=CHORDS).buffer(CORE - margin - radius, quad_segs=CHORDS)
        )
        if len(cores) == 1:
            break
    else:
        cores = [symbol.convex_hull.buffer(CORE, quad_segs=CHORDS)]
    # Grown from its core, it has no cusp for the chamfer underneath to undercut.
    body = cores[0].buffer(margin - CORE, quad_segs=CHORDS)
    body = shapely.Polygon(
        body.exterior, [r for r in body.interiors if holes and shapely.Polygon(r).area > SMALLEST_HOLE]
    )
    return max(polygons(kernel_safe(body, SMOOTHING)), key=lambda part: part.area)
