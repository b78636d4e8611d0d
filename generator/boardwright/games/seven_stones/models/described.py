"""From the arguments of a model, keywords or a description, to a description that can be built."""

import dataclasses
from collections.abc import Mapping
from functools import partial
from typing import Any

import shapely

from boardwright.errors import Argument, InputError
from boardwright.games.library.descriptions import (
    SHORTEST,
    one_of,
    require,
    require_chamfer,
    warn,
    with_area,
    with_lengths,
)
from boardwright.games.library.keywords import Keywords
from boardwright.games.library.symbol import PICTURE_NOTE, Picture, built_in, fitted, is_auto
from boardwright.games.seven_stones import caps, pieces
from boardwright.games.seven_stones.counterboard import counterboard_spec
from boardwright.games.seven_stones.gameboard import gameboard_spec
from boardwright.games.seven_stones.limits import room_for_a_symbol, wall_between_sockets
from boardwright.games.seven_stones.pieces import Piece
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.shapes import CHAMFER, ROUNDNESS
from boardwright.joints.bolt import Bolt
from boardwright.parts.board_spec import BoardSpec
from boardwright.parts.boards import preferred_pieces
from boardwright.parts.caps import Cap
from boardwright.parts.slab import Slab
from boardwright.settings.limits import enforce
from boardwright.symbols.geometry import reach

_SYMBOL = f"{PICTURE_NOTE} Auto: the first of the default set."
THINNEST_BOLT, SHORTEST_BOLT = 5 * CHAMFER, round(3 * CHAMFER + SHORTEST, 6)
"""The least sizes that leave room for a bolt's chamfers and tapered ends."""

GAMEBOARD = Keywords(SevenStones, "board.", "split.", "print.")
COUNTERBOARD = Keywords(SevenStones, "counterboard.", "board.", "split.", "print.")
BOLT = Keywords(SevenStones, "split.bolt_", "print.")
TOWER = Keywords(SevenStones, "tower.", "symbols.", "print.", symbol=_SYMBOL)
MARKER = Keywords(SevenStones, "marker.", "tower.", "symbols.", "print.", symbol=_SYMBOL)
INLAY = Keywords(
    SevenStones,
    "tower.",
    "symbols.",
    "print.",
    role="The piece that takes the inlay: tower or marker.",
    diameter="The piece's diameter. Auto: the default for its role.",
    height="The piece's height. Auto: the default for its role.",
    symbol=_SYMBOL,
)
CAP = Keywords(
    SevenStones,
    "tower.",
    "symbols.",
    "print.",
    role="The piece that takes the cap: tower or marker.",
    diameter="The piece's diameter. Auto: the default for its role.",
    symbol=_SYMBOL,
)
_PIECES = {"tower": TOWER, "marker": MARKER}


def gameboard(arguments: Mapping[str, Any]) -> tuple[BoardSpec, SevenStones]:
    settings = GAMEBOARD.settings(arguments)
    enforce(settings, [partial(wall_between_sockets, role="tower")])
    return gameboard_spec(settings), settings


def counterboard(arguments: Mapping[str, Any]) -> tuple[BoardSpec, SevenStones]:
    settings = COUNTERBOARD.settings(arguments).with_auto_pitch()
    enforce(settings, [partial(wall_between_sockets, role="marker")])
    board = counterboard_spec(settings)
    for warning in board.warnings:
        warn(warning)
    return board, settings


def quarter(arguments: Mapping[str, Any]) -> Slab:
    board, settings = gameboard(arguments)
    first, *others = preferred_pieces(board, settings.split, settings.print)
    if others:
        warn(
            "The quarters of this board are not alike, as their joints give way to each other, and this is the first. "
            'For the others, plan a kit with split.mode = "quarters".'
        )
    return first


def halves(arguments: Mapping[str, Any]) -> list[Slab]:
    """The counterboard's light half and its dark half."""
    board, settings = counterboard({**arguments, "mode": "quarters"})
    return preferred_pieces(board, settings.split, settings.print)


def slab(given: Slab) -> Slab:
    checked: Slab = with_lengths(given)
    reason = "leaves no floor under its pockets."
    require(checked.thickness > checked.deepest, checked, "thickness", reason, f"Use more than {checked.deepest:g}.")
    return checked


def bolt(arguments: Mapping[str, Any]) -> Bolt:
    if (given := arguments["description"]) is None:
        settings = BOLT.settings(arguments)
        return Bolt(settings.split.bolt_width, settings.split.bolt_length).in_whole_layers(settings.print)
    checked: Bolt = with_lengths(given)
    for field, least in (("width", THINNEST_BOLT), ("length", SHORTEST_BOLT)):
        reason = "is too little for its tapered ends."
        require(getattr(checked, field) >= least, checked, field, reason, f"Use at least {least:g}.")
    return checked


def piece(arguments: Mapping[str, Any], role: str) -> Piece:
    """The tower or the marker of a call."""
    if (given := arguments["piece"]) is not None:
        return _checked_piece(given)
    settings, symbol = _PIECES[role].settings(arguments), arguments["symbol"]
    if settings.symbols.style != "cap":
        return pieces.describe(settings, role, _outline(settings, role, symbol))
    if not (symbol is None or is_auto(symbol)):
        raise InputError(
            (f"A {role} with ", Argument("style", "cap"), " is plain, and takes no ", Argument("symbol"), "."),
            hint="Give the symbol to cap().",
        )
    enforce(settings, [partial(room_for_a_symbol, role=role)])
    return pieces.describe(settings, role)


def _outline(settings: SevenStones, role: str, symbol: Picture) -> shapely.Geometry:
    if symbol is not None:
        enforce(settings, [partial(room_for_a_symbol, role=role)])
    picture = built_in(settings.symbols.set, 0) if is_auto(symbol) else symbol
    return fitted(picture, role, settings.faces[role], settings.print.nozzle, settings.symbols.mend)


def _for_role(arguments: Mapping[str, Any], style: str) -> tuple[dict[str, Any], str]:
    """The arguments of the piece that an inlay or a cap is for, and that piece's role."""
    chosen = {name: value for name, value in arguments.items() if name == "symbol" or not is_auto(value)}
    return chosen | {"style": style}, one_of("role", arguments["role"], _PIECES)


def cap(arguments: Mapping[str, Any]) -> Cap:
    if (given := arguments["description"]) is not None:
        checked: Cap = with_lengths(with_area(given, "symbol"), may_be_zero=("relief", "rib"))
        require_chamfer(checked, "diameter", 2 * CHAMFER)
        require_chamfer(checked, "thickness", CHAMFER + checked.rib)
        hint = f"Keep it within {checked.diameter / 2:g} mm of the origin, or give it as the keyword symbol."
        require(reach(checked.symbol) < checked.diameter / 2, checked, "symbol", "reaches past its face.", hint)
        return checked
    chosen, role = _for_role(arguments, "cap")
    settings = _PIECES[role].settings(chosen)
    enforce(settings, [partial(room_for_a_symbol, role=role)])
    return caps.describe(settings, role, _outline(settings, role, chosen["symbol"]))


def inlaid_piece(arguments: Mapping[str, Any]) -> Piece:
    """The tower or the marker whose inlay a call asks for."""
    inlaid = piece(*_for_role(arguments, "inlay"))
    if inlaid.symbol.is_empty:
        raise InputError(("A piece without a ", Argument("symbol"), " has no inlay."), hint="Give it one.")
    require(inlaid.relief, inlaid, "relief", "leaves nothing to fill.", "Use a value below 0.")
    if inlaid.raised:
        warn(f"This Piece's symbol is raised. The inlay fits the same piece with relief={-inlaid.relief:g}.")
    return inlaid


def _checked_piece(given: Piece) -> Piece:
    checked: Piece = with_lengths(with_area(given, "symbol"), signed=("relief",))
    checked = dataclasses.replace(checked, shape=one_of("shape", checked.shape, ("tower", "stone")))
    require_chamfer(checked, "diameter", 2 * CHAMFER)
    require_chamfer(checked, "height")
    plain = checked.symbol.is_empty or not checked.well
    require(plain, checked, "symbol", "has no face to stand on, as there is a well.", "Give the symbol to cap().")
    hint = f"Use more than {-checked.height:g}, or a taller piece."
    require(-checked.relief < checked.height, checked, "relief", "cuts through the piece.", hint)
    if reach(checked.symbol) > (radius := checked.diameter / 2) + ROUNDNESS:
        warn(
            f"The Piece's symbol reaches past its face. Keep it within {radius:g} mm of the origin, or give it as the "
            "keyword symbol, which is fitted."
        )
    return checked
