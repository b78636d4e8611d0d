"""What the two boards share: a sunken playing face with sockets, in a frame that is a second colour."""

import math

import numpy as np
import shapely

from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.shapes import rectangle
from boardwright.kit import Relief
from boardwright.parts.slab import BEVEL, Recess, Slab, Sockets
from boardwright.settings.declare import NONE
from boardwright.splitting.cells import Cells

ROUNDEST_CORNER = 5.0
STUD = 0.17
"""The distance from a stud's centre to its points, as a share of the pitch."""
LEDGE = 0.15
"""The least of the playing face that shows between a socket and whatever is raised beside it."""
RIM = 1.25
"""What is left of the frame beside an engraving, in nozzle widths."""


def outline_of(cells: Cells) -> shapely.Polygon:
    return rectangle(*cells.size, min(*cells.borders, ROUNDEST_CORNER))


def framed(settings: SevenStones, cells: Cells, sunk: shapely.Geometry, depth: float, lip: float = 0) -> Slab:
    """The board whose playing face is `sunk`, with sockets `depth` below that."""
    printing = settings.print
    floor = printing.boundary_above(max(settings.board.floor, printing.floor))
    face = printing.boundary_above(floor + depth)
    top = printing.boundary_above(face + settings.board.frame_height)
    frame = round(top - face, 6)
    sockets = Sockets(cells.centres, cells.socket, round(top - floor, 6), lip, frame)
    return Slab(outline_of(cells), top, sockets, (Recess(sunk, frame),))


def accent(settings: SevenStones, slab: Slab) -> Relief | None:
    """The second colour of all that stands above the playing face."""
    colour = settings.board.accent_colour
    if colour in (NONE, settings.board.colour):
        return None
    return Relief(round(slab.thickness - slab.sockets.mouth, 6), colour, "frame")


def most_growth(cells: Cells, lip: float = 0) -> float:
    """How far the frame may reach into the cells, short of their sockets."""
    return round(max(0, (cells.pitch - cells.socket) / 2 - lip - LEDGE), 6)


def frame_growth(cells: Cells, wall: float, lip: float = 0) -> float:
    """How far the frame reaches into the cells, to be a whole wall inside its bevel."""
    return round(max(0, min(wall + BEVEL - cells.border, most_growth(cells, lip))), 6)


def corner_room(cells: Cells) -> float:
    """The distance from a corner of a cell to the sockets round it."""
    return cells.pitch / math.sqrt(2) - cells.socket / 2


def studs(xs: np.ndarray, ys: np.ndarray, reach: float) -> shapely.Geometry:
    if reach < 1:
        return shapely.Polygon()
    diamond = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * round(reach, 2)
    centres = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 1, 2)
    return shapely.multipolygons(shapely.polygons(centres + diamond))
