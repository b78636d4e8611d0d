"""Seven Stones as CadQuery objects. Each model takes its description, or uses the default.

    from boardwright.games.seven_stones import models

    board = models.gameboard()
    tall = models.tower(models.Piece(diameter=18, height=24))

The description of any part of a plan is `part.recipe.description`.
"""

import functools

import cadquery as cq
import shapely

from boardwright.cad import boards as shared
from boardwright.cad.solids import OVERSHOOT, cut, emboss, engrave, prisms, turned, workplane
from boardwright.games.seven_stones import boards, pieces
from boardwright.games.seven_stones.pieces import Piece
from boardwright.games.seven_stones.settings import CRENEL_DEPTH, SevenStones
from boardwright.layout.joinery import Bolt, choose_joinery
from boardwright.layout.shapes import CHAMFER, moved
from boardwright.layout.slab import Slab
from boardwright.layout.splitting import Blank, split_board
from boardwright.symbols import fit_set, load_set

__all__ = [
    "Bolt",
    "Piece",
    "board_quarter",
    "bolt",
    "counterboard",
    "counterboard_dark_half",
    "counterboard_light_half",
    "gameboard",
    "inlay",
    "marker",
    "tower",
]

CRENELS = 8
# Proportions, as shares of a piece's height or radius.
BASE, CROWN, WAIST, CRENEL_WIDTH = 0.17, 0.2, 0.36, 0.3
OVERHANG = 1.05
"""Rise for each unit of run under a crown: a little steeper than 45°, to need no supports."""

_DEFAULTS = SevenStones()


def gameboard(board: Slab | None = None) -> cq.Workplane:
    """The whole gameboard, face up, centred on the origin."""
    return shared.slab(board or boards.gameboard(_DEFAULTS).slab)


def board_quarter(quarter: Slab | None = None) -> cq.Workplane:
    """One of the gameboard's four identical quarters, with its bolt holes."""
    return shared.slab(quarter or _classic(boards.gameboard(_DEFAULTS))[0])


def counterboard(board: Slab | None = None) -> cq.Workplane:
    """The whole counterboard, face up, centred on the origin, with its dark end towards +Y."""
    return shared.slab(board or boards.counterboard(_DEFAULTS).slab)


def counterboard_light_half(half: Slab | None = None) -> cq.Workplane:
    """The counterboard's light rows and its middle row, with bolt holes."""
    return shared.slab(half or _classic(boards.counterboard(_DEFAULTS))[0])


def counterboard_dark_half(half: Slab | None = None) -> cq.Workplane:
    """The counterboard's dark rows, with bolt holes."""
    return shared.slab(half or _classic(boards.counterboard(_DEFAULTS))[1])


def bolt(description: Bolt | None = None) -> cq.Workplane:
    """A printed bolt, lying along X."""
    return shared.bolt(description or Bolt())


def tower(piece: Piece | None = None) -> cq.Workplane:
    """A tower: a stepped base, a tapering shaft and a battlemented crown, with its symbol on top."""
    piece = piece or _default_piece("tower")
    return _with_symbol(_tower_body(piece.diameter / 2, piece.height, _head(piece)), piece)


def marker(piece: Piece | None = None) -> cq.Workplane:
    """A marker, with a waist for the fingertips and its symbol on top."""
    piece = piece or _default_piece("marker")
    return _with_symbol(_marker_body(piece.diameter / 2, piece.height, _head(piece)), piece)


def inlay(piece: Piece | None = None) -> cq.Workplane:
    """What fills the symbol of an engraved tower or marker."""
    piece = piece or _default_piece("tower")
    return workplane(prisms(piece.symbol, piece.height - abs(piece.relief), piece.height))


def _classic(blank: Blank) -> list[Slab]:
    joinery = choose_joinery(_DEFAULTS.split, _DEFAULTS.print)
    return list(split_board(blank, "quarters", joinery, _DEFAULTS.print, None).slabs.values())


def _default_piece(role: str) -> Piece:
    fitted = fit_set(load_set(_DEFAULTS.symbols.set), {role: _DEFAULTS.faces[role]}, _DEFAULTS.print.nozzle)
    return pieces.describe(_DEFAULTS, role, fitted.outlines[role][0])


def _head(piece: Piece) -> float:
    """The height of the full-width top, which has room for a sunken symbol."""
    return max(CROWN * piece.height, CHAMFER - piece.relief)


def _with_symbol(body: cq.Shape, piece: Piece) -> cq.Workplane:
    if piece.symbol.is_empty or not piece.relief:
        return workplane(body.copy())
    if piece.raised:
        return workplane(emboss(body.copy(), piece.symbol, piece.height, piece.relief))
    return workplane(engrave(body.copy(), piece.symbol, piece.height, -piece.relief))


def _foot_and_waist(radius: float, height: float, head: float) -> tuple[list[tuple[float, float]], float]:
    base = BASE * height
    waist = min(WAIST * radius, (height - base - head) / 3)
    return [(radius - CHAMFER, 0), (radius, CHAMFER), (radius, base)], waist


@functools.lru_cache(maxsize=4)
def _tower_body(radius: float, height: float, crown: float) -> cq.Shape:
    foot, waist = _foot_and_waist(radius, height, crown)
    base, ledge = foot[-1][1], waist / 3
    plinth = [
        (radius - ledge, base + ledge / 2),
        (radius - ledge, base + ledge),
        (radius - 2.2 * ledge, base + 1.6 * ledge),
    ]
    corbel = [(radius - waist, height - crown - OVERHANG * waist), (radius, height - crown)]
    body = turned([*foot, *plinth, *corbel, (radius, height)])
    half_width = CRENEL_WIDTH * radius / 2
    crenel = shapely.box(radius - CRENEL_DEPTH, -half_width, radius + OVERSHOOT, half_width)
    crenels = shapely.MultiPolygon([moved(crenel, turn=(index + 0.5) * 360 / CRENELS) for index in range(CRENELS)])
    return cut(body, prisms(crenels, height - 0.625 * crown, height + OVERSHOOT))


@functools.lru_cache(maxsize=4)
def _marker_body(radius: float, height: float, head: float) -> cq.Shape:
    foot, waist = _foot_and_waist(radius, height, head)
    neck = [(radius - waist, foot[-1][1] + waist), (radius - waist, height - head - OVERHANG * waist)]
    return turned([*foot, *neck, (radius, height - head), (radius, height)])
