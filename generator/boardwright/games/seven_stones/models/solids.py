"""The solids of towers and markers, each a pure function of its description."""

import functools

import cadquery as cq
import shapely

from boardwright.cad.solids import OVERSHOOT, cut, emboss, engrave, extrude, revolve, workplane
from boardwright.games.seven_stones.piece_settings import CRENEL_DEPTH
from boardwright.games.seven_stones.pieces import Piece
from boardwright.geometry.shapes import CHAMFER, moved

CRENELS = 8
# Proportions, as shares of a piece's height or radius.
BASE, CROWN, WAIST, CRENEL_WIDTH = 0.17, 0.2, 0.36, 0.3
OVERHANG = 1.05
"""Rise for each unit of run under a crown: a little steeper than 45°, to need no supports."""


def tower(piece: Piece) -> cq.Workplane:
    """A tower: a stepped base, a tapering shaft and a battlemented crown, with its symbol on top."""
    return _with_symbol(_tower_body(piece.diameter / 2, piece.height, _head_height(piece)), piece)


def marker(piece: Piece) -> cq.Workplane:
    """A marker, with a waist for the fingertips and its symbol on top."""
    return _with_symbol(_marker_body(piece.diameter / 2, piece.height, _head_height(piece)), piece)


def inlay(piece: Piece) -> cq.Workplane:
    """What fills the symbol of an engraved tower or marker."""
    return workplane(extrude(piece.symbol, piece.height - abs(piece.relief), piece.height))


def _head_height(piece: Piece) -> float:
    """The height of the full-width top, which has room for a sunken symbol."""
    head = max(CROWN * piece.height, CHAMFER - piece.relief)
    # A head that reached the base would turn the waist inside out.
    return head if head < (1 - BASE) * piece.height else (1 - CROWN) * piece.height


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
    body = revolve([*foot, *plinth, *corbel, (radius, height)])
    half_width = CRENEL_WIDTH * radius / 2
    crenel = shapely.box(radius - CRENEL_DEPTH, -half_width, radius + OVERSHOOT, half_width)
    crenels = shapely.MultiPolygon([moved(crenel, angle=(index + 0.5) * 360 / CRENELS) for index in range(CRENELS)])
    return cut(body, extrude(crenels, height - 0.625 * crown, height + OVERSHOOT))


@functools.lru_cache(maxsize=4)
def _marker_body(radius: float, height: float, head: float) -> cq.Shape:
    foot, waist = _foot_and_waist(radius, height, head)
    neck = [(radius - waist, foot[-1][1] + waist), (radius - waist, height - head - OVERHANG * waist)]
    return revolve([*foot, *neck, (radius, height - head), (radius, height)])
