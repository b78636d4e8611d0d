"""The solids of towers and markers, each a pure function of its description."""

import dataclasses
from collections.abc import Callable

import cadquery as cq

from boardwright.cad.solids import emboss, engrave, extrude, workplane
from boardwright.games.seven_stones import tops
from boardwright.games.seven_stones.models import bodies
from boardwright.games.seven_stones.pieces import Piece
from boardwright.geometry.shapes import CHAMFER, EMPTY, disc
from boardwright.symbols.geometry import reach


def tower(piece: Piece) -> cq.Workplane:
    """A tower or a stone, with its symbol on top or a well for its cap."""
    if piece.shape == "stone":
        return _with_symbol(bodies.stone, tops.table_diameter(piece.diameter), piece)
    return _with_symbol(bodies.tower, tops.roof_diameter(piece.diameter, piece.wall, sunk=piece.sunk), piece)


def marker(piece: Piece) -> cq.Workplane:
    """A turret, or a stone on a stem to go with stones."""
    if piece.shape == "stone":
        return tower(piece)
    margin = tops.symbol_margin(piece.wall, sunk=piece.sunk)
    return _with_symbol(bodies.turret, piece.diameter - 2 * (piece.wall - margin), piece)


def inlay(piece: Piece) -> cq.Workplane:
    """What fills the symbol of an engraved tower or marker."""
    return workplane(extrude(piece.symbol, piece.height - abs(piece.relief), piece.height))


def _with_symbol(model: Callable[[Piece, float], cq.Shape], face: float, piece: Piece) -> cq.Workplane:
    """The model's body with the piece's symbol, on a face of that diameter or as much more as the symbol needs."""
    face = round(max(face, 2 * (reach(piece.symbol) + tops.EDGE)), 6)
    # Without the symbol in its description, one body serves all the symbols of a set.
    body = model(dataclasses.replace(piece, symbol=EMPTY, relief=min(0, piece.relief)), face)
    if piece.symbol.is_empty or not piece.relief:
        return workplane(body.copy())
    clear = disc(min(face, piece.diameter - 2 * CHAMFER))
    carve = emboss if piece.raised else engrave
    return workplane(carve(body.copy(), piece.symbol, piece.height, abs(piece.relief), clear))
