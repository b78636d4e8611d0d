"""A kit's flat parts, laid out on sheets for a laser cutter."""

from dataclasses import dataclass

import shapely

from boardwright.errors import Argument, InputError, Key
from boardwright.geometry.shapes import corners, moved
from boardwright.kit import Part, Plan
from boardwright.packing.bed import Bed
from boardwright.packing.nesting import nest
from boardwright.printers.printer import Printer
from boardwright.settings.laser import Laser

DECIMALS = 3
"""Decimal places of a length in a file."""
_SHEET_KEYS = ("laser.sheet_width", "laser.sheet_height", "laser.margin")
_WITHOUT_SHEETS = ("Leave svg and dxf out of ", Argument("formats"))


@dataclass(frozen=True)
class Cutout:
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
    cutouts: tuple[Cutout, ...]

    def file(self, extension: str) -> str:
        return f"laser/{self.number:02d}.{extension}"


def require_cuttable(plan: Plan) -> None:
    """Refuses a kit with nothing flat, with an edited flat part, or with a part that no sheet holds."""
    _cuts(plan)


def lay_out(plan: Plan) -> tuple[Sheet, ...]:
    laser, room, cuts = _cuts(plan)
    layouts = nest([cut.convex_hull for _, cut, _ in cuts], [part.copies for part, _, _ in cuts], room, laser.gap)
    sheets = []
    for number, positions in enumerate(layouts, 1):
        # The nester centres what it can. In a corner, a part-filled sheet leaves one useful offcut.
        left, bottom, _, _ = shapely.total_bounds([moved(cuts[s.index][1], s.x, s.y, s.angle) for s in positions])
        cutouts = []
        for position in positions:
            part, cut, engrave = cuts[position.index]
            motion = (position.x - left + laser.margin, position.y - bottom + laser.margin, position.angle)
            cutouts.append(Cutout(part.name, moved(cut, *motion), moved(engrave, *motion)))
        sheets.append(Sheet(number, laser.sheet_width, laser.sheet_height, tuple(cutouts)))
    return tuple(sheets)


def laser_of(plan: Plan) -> Laser:
    laser = next((table for _, table in plan.settings if isinstance(table, Laser)), None)
    if laser is None or not any(part.flat for part in plan.parts):
        kit = "A split model" if plan.design.model else "This kit"
        raise InputError(f"{kit} has no flat parts for a laser cutter.", hint=(*_WITHOUT_SHEETS, "."))
    return laser


def _cuts(plan: Plan) -> tuple[Laser, Bed, list[tuple[Part, shapely.Polygon, shapely.Geometry]]]:
    laser = laser_of(plan)
    if edited := [part.name for part in plan.parts if part.flat and part.edited]:
        raise InputError(
            f"A laser sheet is drawn from the settings, and would not show the edit to {', '.join(edited)}.",
            hint=(*_WITHOUT_SHEETS, ", and build the sheets from the plan as it was before the edit."),
        )
    width, height, margin = laser.sheet_width, laser.sheet_height, Key("laser.margin", laser.margin)
    sheet = ("a sheet of ", Key("laser.sheet_width", width), " by ", Key("laser.sheet_height", height))
    if min(width, height) - 2 * laser.margin < 2:
        raise InputError(
            (margin, " leaves no room on ", *sheet, "."), _SHEET_KEYS, hint="Use a smaller margin or a larger sheet."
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
            size = f"{part.name} is {right - left:.1f} × {top - bottom:.1f} mm with its kerf"
            raise InputError(
                (f"{size}, too large for ", *sheet, " inside ", margin, "."),
                (*_SHEET_KEYS, *part.size_keys),
                hint=("Use a larger sheet", *(run for key in part.size_keys for run in (", or lower ", Key(key))), "."),
            )
    return laser, room, cuts
