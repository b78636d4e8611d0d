"""The two boards, drawn in 2D. The light player sits at the front of the counterboard, the dark one at the back."""

import dataclasses
import math

import numpy as np
import shapely

from boardwright.cache import Cache
from boardwright.errors import Key
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.shapes import disc, moved, rectangle
from boardwright.kit import Design
from boardwright.packing.bed import Bed
from boardwright.parts.boards import BoardSpec, design_boards
from boardwright.parts.slab import BEVEL, Recess, Slab, Sockets
from boardwright.splitting.cells import Cells
from boardwright.splitting.pinwheel import pinwheel

ROUNDEST_CORNER = 5.0
LIP = 0.4
STUD = 0.17
"""The distance from a stud's centre to its points, as a share of the pitch."""
SMALLEST_EMBLEM = 3.5
LEDGE = 0.15


def design(settings: SevenStones, bed: Bed | None, cache: Cache) -> tuple[Design, tuple[BoardSpec, BoardSpec]]:
    """The parts and assemblies of both boards, and the gameboard and the counterboard before they were cut."""
    specs = (
        dataclasses.replace(gameboard(settings), standing=("tower",)),
        dataclasses.replace(counterboard(settings), standing=("marker",)),
    )
    return design_boards(specs, settings.board.colour, settings.split, settings.print, bed), specs


def gameboard(settings: SevenStones) -> BoardSpec:
    """A framed field of sockets, with a stud wherever four cells meet."""
    table = settings.board
    cells = Cells(table.size, table.size, table.pitch, table.border)
    diameter = settings.tower.diameter + 2 * settings.socket_clearance
    inner = cells.lines(table.size)[1:-1]
    # A chamfered mouth guides a tower in, where the wall beside a seam can spare it.
    lip = LIP if (table.pitch - diameter) / 2 >= settings.print.wall + 2 * LIP and table.socket_depth > 2 * LIP else 0
    studs = _studs(inner, inner, min(0.7 * STUD * table.pitch, _room(cells, diameter + 2 * lip) - settings.print.wall))
    side = table.size * table.pitch - 2 * _frame_growth(cells, diameter + 2 * lip, settings.print.wall)
    field = rectangle(side, side) - studs
    slab = _slab(settings, cells, field, diameter, table.socket_depth, lip)
    quarters = pinwheel(slab.outline, cells)
    return BoardSpec("gameboard", slab, "gameboard", cells, quarters, Key("board.pitch", table.pitch))


def counterboard(settings: SevenStones) -> BoardSpec:
    """Two sunken halves between three raised rows: the middle and the ends.

    In one colour, the dark half is the studded one, and its end has moons where the light end has suns.
    """
    table, lanes, wall = settings.counterboard, settings.board.size, settings.print.wall
    cells = Cells(lanes, 2 * lanes + 1, table.pitch, table.border)
    diameter = settings.marker.diameter + 2 * settings.socket_clearance
    # A raised row keeps a whole wall beside its sockets, but stops short of those in the next row.
    band = min(max(table.pitch / 2, diameter / 2 + wall), table.pitch - diameter / 2 - LEDGE)
    xs, ys = cells.lines(cells.columns), cells.lines(cells.rows)
    reach = xs[-1] - _frame_growth(cells, diameter, wall)
    light = shapely.box(-reach, band - lanes * table.pitch, reach, -band)
    studs = _studs(xs[1:-1], ys[lanes + 2 : -2], min(STUD * table.pitch, _room(cells, diameter) - wall))
    sunk = [light, moved(light, angle=180) - studs]

    emblem, inset = _emblem_room(cells, diameter, wall)
    if emblem >= SMALLEST_EMBLEM:
        sunk += [moved(_sun(emblem), x, ys[0] + inset) for x in xs[1:-1]]
        sunk += [moved(_moon(emblem), x, ys[-1] - inset) for x in xs[1:-1]]
    slab = _slab(settings, cells, shapely.union_all(sunk), diameter, table.socket_depth, 0)
    # The light half has the middle row.
    halves = cells.cut(slab.outline, [lanes], [lanes + 1, lanes])
    named = halves and dataclasses.replace(halves, names=("light", "dark"), advice="", marked=False)
    return BoardSpec("counterboard", slab, "counterboard", cells, named, Key("counterboard.pitch", table.pitch))


def _slab(
    settings: SevenStones, cells: Cells, sunk: shapely.Geometry, diameter: float, depth: float, lip: float
) -> Slab:
    printing = settings.print
    floor = printing.boundary_above(max(settings.board.floor, printing.floor))
    face = printing.boundary_above(floor + depth)
    top = printing.boundary_above(face + settings.board.frame_height)
    frame = round(top - face, 6)
    sockets = Sockets(cells.centres, diameter, round(top - floor, 6), lip, frame)
    return Slab(rectangle(*cells.size, min(cells.border, ROUNDEST_CORNER)), top, sockets, (Recess(sunk, frame),))


def _frame_growth(cells: Cells, diameter: float, wall: float) -> float:
    """How far the frame reaches into the cells, short of their sockets, to be a whole wall inside its bevel."""
    return round(max(0, min(wall + BEVEL - cells.border, (cells.pitch - diameter) / 2 - LEDGE)), 6)


def _room(cells: Cells, diameter: float) -> float:
    """The distance from a corner of a cell to the sockets round it."""
    return cells.pitch / math.sqrt(2) - diameter / 2


def _studs(xs: np.ndarray, ys: np.ndarray, reach: float) -> shapely.Geometry:
    if reach < 1:
        return shapely.Polygon()
    diamond = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * round(reach, 2)
    centres = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 1, 2)
    return shapely.multipolygons(shapely.polygons(centres + diamond))


def _emblem_room(cells: Cells, diameter: float, wall: float) -> tuple[float, float]:
    """The widest emblem between two end sockets and the board's edge, and how far inside the cells its centre is."""
    insets = np.linspace(-cells.border, cells.pitch / 2, 101)
    to_socket = np.hypot(cells.pitch / 2, cells.pitch / 2 - insets) - diameter / 2
    radii = np.minimum(np.minimum(to_socket, cells.border + insets - BEVEL) - wall, 0.3 * cells.pitch)
    best = radii.argmax()
    return round(2 * float(radii[best]), 2), round(float(insets[best]), 2)


def _sun(width: float) -> shapely.Polygon:
    angles = (np.arange(16) + 1) * math.tau / 16
    radii = np.where(np.arange(16) % 2, 0.5, 0.33) * width
    return moved(shapely.Polygon(np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=1)), angle=22.5)


def _moon(width: float) -> shapely.Polygon:
    crescent = disc(width) - disc(0.8 * width, (0.3 * width, 0))
    return moved(crescent.simplify(0.015 * width), angle=35)
