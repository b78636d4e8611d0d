"""The counterboard, drawn in 2D. The light player sits at its front, and the dark one at its back."""

import dataclasses
from collections.abc import Callable

import numpy as np
import shapely

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import Key
from boardwright.games.seven_stones import frame
from boardwright.games.seven_stones.engravings import end_emblems, step_numbers
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.shapes import EMPTY, moved
from boardwright.joints.registry import choose_joint
from boardwright.packing.bed import Bed
from boardwright.parts.board_spec import BoardSpec
from boardwright.splitting.cells import Cells
from boardwright.splitting.plan import SplitPlan

LANE_LINE = 3
"""The width of the line between two lanes, in nozzle widths. A seam along it leaves a line on either piece."""
NARROWEST_BORDER, BORDER_STEP = 2.0, 0.5
"""How far, and in what steps, a border that is left to auto gives way to a small bed."""


def counterboard_spec(settings: SevenStones, bed: Bed | None = None, cache: Cache = NO_CACHE) -> BoardSpec:
    """Two sunken halves in lanes, between three raised rows: the middle and the ends.

    The dark half has the studs. The border has each half's step numbers, and each end's emblem, facing its player.
    """
    table, wall, cells = settings.counterboard, settings.print.wall, _cells(settings, bed)
    lanes, pitch, radius = cells.columns, cells.pitch, cells.socket / 2
    # A raised row keeps a whole wall beside its sockets, but stops short of those in the next row.
    band = min(max(pitch / 2, radius + wall), pitch - radius - frame.LEDGE)
    xs, ys = cells.lines(cells.columns), cells.lines(cells.rows)
    reach = xs[-1] - frame.frame_growth(cells, wall)
    half = shapely.box(-reach, band - lanes * pitch, reach, -band) - _lane_lines(cells, settings.print.nozzle)
    studs = frame.studs(xs[1:-1], ys[lanes + 2 : -2], min(frame.STUD * pitch, frame.corner_room(cells) - wall))
    numbers = step_numbers(cells, reach, settings.print.nozzle, cache)
    light = end_emblems(settings, "light_emblem", cells, cache)
    dark = end_emblems(settings, "dark_emblem", cells, cache)
    back = [moved(half, angle=180) - studs, moved(numbers, angle=180), moved(dark.outline, angle=180)]
    sunk = [half, numbers, light.outline, *back]
    slab = frame.framed(settings, cells, shapely.union_all(sunk), table.socket_depth)
    return BoardSpec(
        "counterboard",
        slab,
        "counterboard",
        cells,
        _halves(cells, slab.outline),
        Key("counterboard.pitch", pitch),
        standing=("marker",),
        accent=frame.accent(settings, slab),
        warnings=(*light.warnings, *dark.warnings),
        credits=(*light.credits, *dark.credits),
    )


def _cells(settings: SevenStones, bed: Bed | None) -> Cells:
    """The lattice. A border on auto narrows to keep the board, or else its halves, on the bed."""
    table, lanes = settings.counterboard, settings.board.size
    socket = settings.marker.diameter + 2 * settings.socket_clearance
    cells = Cells(lanes, 2 * lanes + 1, table.pitch, table.border, table.border, socket)
    if "border" in table.model_fields_set:
        return cells
    gameboard = lanes * settings.board.pitch + 2 * settings.board.border

    def room(width: float, depth: float) -> bool:
        if bed:
            return bed.fits_rectangle(width, depth)
        # A pitch that is stated was likely chosen to suit the gameboard's size.
        return "pitch" not in table.model_fields_set or max(width, depth) <= gameboard

    if not settings.split.always_preferred and (whole := _narrowed(cells, cells.rows, 2, room)):
        return whole
    if not (bed or settings.split.always_preferred):
        return cells
    needed = cells.border_for(choose_joint(settings.split, settings.print))
    cells = dataclasses.replace(cells, border=max(cells.border, needed))
    return (bed and _narrowed(cells, lanes + 1, 1, room)) or cells


def _narrowed(cells: Cells, rows: int, ends: int, room: Callable[[float, float], bool]) -> Cells | None:
    """The cells with the widest borders at which there is room for a piece of so many rows and ends, if any."""

    def fits(side: float, end: float) -> bool:
        return room(cells.columns * cells.pitch + 2 * side, rows * cells.pitch + ends * end)

    if fits(*cells.borders):
        return cells
    if not fits(NARROWEST_BORDER, NARROWEST_BORDER):
        return None
    sides, fronts = (
        [*np.arange(most, NARROWEST_BORDER, -BORDER_STEP).tolist(), NARROWEST_BORDER] for most in cells.borders
    )
    side = next(side for side in sides if fits(side, NARROWEST_BORDER))
    return dataclasses.replace(cells, border=side, end_border=next(end for end in fronts if fits(side, end)))


def _lane_lines(cells: Cells, nozzle: float) -> shapely.Geometry:
    width = round(min(LANE_LINE * nozzle, cells.pitch - cells.socket - 2 * frame.LEDGE), 6)
    if width < frame.RIM * nozzle:
        return EMPTY
    xs, reach = cells.lines(cells.columns)[1:-1], cells.size[1] / 2
    return shapely.multipolygons(shapely.box(xs - width / 2, -reach, xs + width / 2, reach))


def _halves(cells: Cells, outline: shapely.Polygon) -> SplitPlan | None:
    """The split in two. The light half has the middle row, so the shorter dark one takes any dovetails' tails."""
    if not (plan := cells.cut(outline, [cells.columns], [cells.columns + 1, cells.columns])):
        return None
    seams = tuple(seam.flipped() for seam in plan.seams)
    return dataclasses.replace(plan, seams=seams, names=("light", "dark"), advice="", marked=False)
