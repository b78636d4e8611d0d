"""A kit's flat parts, laid out on sheets for a laser cutter."""

from dataclasses import dataclass

import shapely

from boardwright.errors import InputError
from boardwright.kit import Part, Plan
from boardwright.layout.bed import Bed
from boardwright.layout.nesting import nest
from boardwright.layout.shapes import corners, moved
from boardwright.printers.printer import Printer
from boardwright.settings.laser import Laser

DECIMALS = 3
"""Of a millimetre, in a file."""
_SHEET_KEYS = ("laser.sheet_width", "laser.sheet_height", "laser.margin")


@dataclass(frozen=True)
class Piece:
    """One copy of a part, in millimetres from the sheet's lower left corner, as seen from above."""

    part: str
    cut: shapely.Polygon
    """Where the middle of the beam runs: half the kerf outside the part."""
    engrave: shapely.Geometry


@dataclass(frozen=True)
class Sheet:
    number: int
    width: float
    height: float
    pieces: tuple[Piece, ...]

    def file(self, extension: str) -> str:
        return f"laser/{self.number:02d}.{extension}"


def require_cuttable(plan: Plan) -> None:
    """Refuses a kit with nothing flat, or with a part that no sheet holds."""
    _cuts(plan)


def lay_out(plan: Plan) -> tuple[Sheet, ...]:
    laser, room, cuts = _cuts(plan)
    layouts = nest([cut.convex_hull for _, cut, _ in cuts], [part.copies for part, _, _ in cuts], room, laser.gap)
    sheets = []
    for number, spots in enumerate(layouts, 1):
        # The nester centres what it can. In a corner, a part-filled sheet leaves one useful offcut.
        left, bottom, _, _ = shapely.total_bounds([moved(cuts[s.index][1], s.x, s.y, s.turn) for s in spots])
        pieces = []
        for spot in spots:
            part, cut, engrave = cuts[spot.index]
            motion = (spot.x - left + laser.margin, spot.y - bottom + laser.margin, spot.turn)
            pieces.append(Piece(part.name, moved(cut, *motion), moved(engrave, *motion)))
        sheets.append(Sheet(number, laser.sheet_width, laser.sheet_height, tuple(pieces)))
    return tuple(sheets)


def rings(shape: shapely.Geometry) -> list[list[tuple[float, float]]]:
    """The corners of each closed outline, rounded for a file. Holes come first, to be cut while the part is held."""
    outlines = reversed(shapely.get_rings(shapely.get_parts(shape)))
    return [[(round(x, DECIMALS) + 0.0, round(y, DECIMALS) + 0.0) for x, y in ring.coords[:-1]] for ring in outlines]


def laser_of(plan: Plan) -> Laser:
    laser = next((table for _, table in plan.settings if isinstance(table, Laser)), None)
    if laser is None or not any(part.flat for part in plan.parts):
        raise InputError(
            f"This kit of {plan.settings.game} has no flat parts for a laser cutter. Leave svg and dxf out of --format."
        )
    return laser


def _cuts(plan: Plan) -> tuple[Laser, Bed, list[tuple[Part, shapely.Polygon, shapely.Geometry]]]:
    laser = laser_of(plan)
    width, height = laser.sheet_width, laser.sheet_height
    sheet = f"a sheet of laser.sheet_width = {width:g} by laser.sheet_height = {height:g}"
    if min(width, height) - 2 * laser.margin < 2:
        raise InputError(
            f"laser.margin = {laser.margin:g} leaves no room on {sheet}. Use a smaller margin or a larger sheet.",
            _SHEET_KEYS,
        )
    room = Bed(Printer("the sheet", tuple(map(tuple, corners(shapely.box(0, 0, width, height))))), laser.margin)
    cuts = [
        (part, part.flat.cut.buffer(laser.kerf / 2, join_style="mitre"), part.flat.engrave)
        for part in plan.parts
        if part.flat
    ]
    for part, cut, _ in cuts:
        if not room.fits(cut):
            left, bottom, right, top = cut.bounds
            raise InputError(
                f"{part.name} is {right - left:.1f} × {top - bottom:.1f} mm with its kerf, too large for {sheet} "
                f"inside laser.margin = {laser.margin:g}. Use a larger sheet"
                f"{''.join(f', or lower {key}' for key in part.size_keys)}.",
                (*_SHEET_KEYS, *part.size_keys),
            )
    return laser, room, cuts
