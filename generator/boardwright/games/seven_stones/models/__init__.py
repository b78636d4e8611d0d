"""Seven Stones as CadQuery objects, each lying as it prints.

    from boardwright.games.seven_stones import models

    board = models.gameboard(size=9, pitch=28)
    tall = models.tower(height=24, symbol="dragon")

The keywords are a preset's keys. In their place a model takes a description, such as `part.recipe.description`.
"""

import os

import cadquery as cq

from boardwright.cad import boards as shared
from boardwright.cad import caps
from boardwright.games.library.descriptions import checked_solid
from boardwright.games.library.keywords import Length
from boardwright.games.library.symbol import AUTO, Picture
from boardwright.games.seven_stones.models import described, solids
from boardwright.games.seven_stones.models.described import BOLT, CAP, COUNTERBOARD, GAMEBOARD, INLAY, MARKER, TOWER
from boardwright.games.seven_stones.pieces import Piece
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.joints.bolt import Bolt
from boardwright.parts.caps import Cap
from boardwright.parts.slab import Slab

__all__ = [
    "Bolt",
    "Cap",
    "Piece",
    "board_quarter",
    "bolt",
    "cap",
    "counterboard",
    "counterboard_dark_half",
    "counterboard_light_half",
    "gameboard",
    "inlay",
    "marker",
    "tower",
]

_DEFAULT = SevenStones()


@GAMEBOARD.model(Slab)
def gameboard(
    board: Slab | None = None,
    *,
    size: int = _DEFAULT.board.size,
    pitch: Length = _DEFAULT.board.pitch,
    border: Length = _DEFAULT.board.border,
    socket_depth: Length = _DEFAULT.board.socket_depth,
    socket_play: Length = _DEFAULT.board.socket_play,
    floor: Length = _DEFAULT.board.floor,
    frame_height: Length = _DEFAULT.board.frame_height,
    tower_diameter: Length = _DEFAULT.tower.diameter,
    text: str = _DEFAULT.board.text,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """The whole gameboard, face up, centred on the origin."""
    return _given(board) if board else shared.slab(described.gameboard(locals())[0].slab)


@GAMEBOARD.model(Slab)
def board_quarter(
    quarter: Slab | None = None,
    *,
    size: int = _DEFAULT.board.size,
    pitch: Length = _DEFAULT.board.pitch,
    border: Length = _DEFAULT.board.border,
    socket_depth: Length = _DEFAULT.board.socket_depth,
    socket_play: Length = _DEFAULT.board.socket_play,
    floor: Length = _DEFAULT.board.floor,
    frame_height: Length = _DEFAULT.board.frame_height,
    tower_diameter: Length = _DEFAULT.tower.diameter,
    joint: str = _DEFAULT.split.joint,
    screw: str = _DEFAULT.split.screw,
    bolt_width: Length = _DEFAULT.split.bolt_width,
    bolt_length: Length = _DEFAULT.split.bolt_length,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """One of the gameboard's four identical quarters, with its sides of the joints."""
    return _given(quarter) if quarter else shared.slab(described.quarter(locals()))


@COUNTERBOARD.model(Slab)
def counterboard(
    board: Slab | None = None,
    *,
    size: int = _DEFAULT.board.size,
    pitch: Length = AUTO,
    border: Length = AUTO,
    socket_depth: Length = _DEFAULT.counterboard.socket_depth,
    socket_play: Length = _DEFAULT.board.socket_play,
    floor: Length = _DEFAULT.board.floor,
    frame_height: Length = _DEFAULT.board.frame_height,
    marker_diameter: Length = _DEFAULT.marker.diameter,
    light_emblem: str | os.PathLike[str] = _DEFAULT.counterboard.light_emblem,
    dark_emblem: str | os.PathLike[str] = _DEFAULT.counterboard.dark_emblem,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """The whole counterboard, face up, centred on the origin, with its dark end towards +Y."""
    return _given(board) if board else shared.slab(described.counterboard(locals())[0].slab)


@COUNTERBOARD.model(Slab)
def counterboard_light_half(
    half: Slab | None = None,
    *,
    size: int = _DEFAULT.board.size,
    pitch: Length = AUTO,
    border: Length = AUTO,
    socket_depth: Length = _DEFAULT.counterboard.socket_depth,
    socket_play: Length = _DEFAULT.board.socket_play,
    floor: Length = _DEFAULT.board.floor,
    frame_height: Length = _DEFAULT.board.frame_height,
    marker_diameter: Length = _DEFAULT.marker.diameter,
    light_emblem: str | os.PathLike[str] = _DEFAULT.counterboard.light_emblem,
    joint: str = _DEFAULT.split.joint,
    screw: str = _DEFAULT.split.screw,
    bolt_width: Length = _DEFAULT.split.bolt_width,
    bolt_length: Length = _DEFAULT.split.bolt_length,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """The counterboard's light rows and its middle row, with its sides of the joints."""
    return _given(half) if half else shared.slab(described.halves(locals())[0])


@COUNTERBOARD.model(Slab)
def counterboard_dark_half(
    half: Slab | None = None,
    *,
    size: int = _DEFAULT.board.size,
    pitch: Length = AUTO,
    border: Length = AUTO,
    socket_depth: Length = _DEFAULT.counterboard.socket_depth,
    socket_play: Length = _DEFAULT.board.socket_play,
    floor: Length = _DEFAULT.board.floor,
    frame_height: Length = _DEFAULT.board.frame_height,
    marker_diameter: Length = _DEFAULT.marker.diameter,
    dark_emblem: str | os.PathLike[str] = _DEFAULT.counterboard.dark_emblem,
    joint: str = _DEFAULT.split.joint,
    screw: str = _DEFAULT.split.screw,
    bolt_width: Length = _DEFAULT.split.bolt_width,
    bolt_length: Length = _DEFAULT.split.bolt_length,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """The counterboard's dark rows, with its sides of the joints."""
    return _given(half) if half else shared.slab(described.halves(locals())[1])


@BOLT.model(Bolt)
def bolt(
    description: Bolt | None = None,
    *,
    width: Length = _DEFAULT.split.bolt_width,
    length: Length = _DEFAULT.split.bolt_length,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """A printed bolt, lying along X."""
    return checked_solid(shared.bolt, described.bolt(locals()))


@TOWER.model(Piece)
def tower(
    piece: Piece | None = None,
    *,
    shape: str = _DEFAULT.tower.shape,
    diameter: Length = _DEFAULT.tower.diameter,
    height: Length = AUTO,
    symbol: Picture = AUTO,
    style: str = _DEFAULT.symbols.style,
    depth: Length = _DEFAULT.symbols.depth,
    mend: bool = _DEFAULT.symbols.mend,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """A battlemented tower or a low stone, with its symbol on top. With `style="cap"` it has a well for a `cap`."""
    return checked_solid(solids.tower, described.piece(locals(), "tower"))


@MARKER.model(Piece)
def marker(
    piece: Piece | None = None,
    *,
    shape: str = _DEFAULT.tower.shape,
    diameter: Length = _DEFAULT.marker.diameter,
    height: Length = _DEFAULT.marker.height,
    symbol: Picture = AUTO,
    style: str = _DEFAULT.symbols.style,
    depth: Length = _DEFAULT.symbols.depth,
    mend: bool = _DEFAULT.symbols.mend,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """A marker to go with towers of that `shape`, with a waist for the fingertips and its symbol on top."""
    return checked_solid(solids.marker, described.piece(locals(), "marker"))


@INLAY.model(Piece)
def inlay(
    piece: Piece | None = None,
    *,
    role: str = "tower",
    shape: str = _DEFAULT.tower.shape,
    diameter: Length = AUTO,
    height: Length = AUTO,
    symbol: Picture = AUTO,
    depth: Length = _DEFAULT.symbols.depth,
    mend: bool = _DEFAULT.symbols.mend,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
) -> cq.Workplane:
    """What fills the symbol of the `tower` or `marker` with the same arguments and `style="inlay"`."""
    return checked_solid(solids.inlay, described.inlaid_piece(locals()), one_solid=False)


@CAP.model(Cap)
def cap(
    description: Cap | None = None,
    *,
    role: str = "tower",
    shape: str = _DEFAULT.tower.shape,
    diameter: Length = AUTO,
    symbol: Picture = AUTO,
    depth: Length = _DEFAULT.symbols.depth,
    mend: bool = _DEFAULT.symbols.mend,
    nozzle: Length = _DEFAULT.print.nozzle,
    layer: Length = _DEFAULT.print.layer,
    first_layer: Length = _DEFAULT.print.first_layer,
    clearance: Length = _DEFAULT.print.clearance,
) -> cq.Workplane:
    """The press-in cap, symbol up, for the `tower` or `marker` with the same arguments and `style="cap"`."""
    return checked_solid(caps.cap, described.cap(locals()))


def _given(slab: Slab) -> cq.Workplane:
    return checked_solid(shared.slab, described.slab(slab))
