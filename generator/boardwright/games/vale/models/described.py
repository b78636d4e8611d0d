"""From the arguments of a model, keywords or a description, to a description that can be built."""

import dataclasses
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral
from typing import Any

import shapely

from boardwright.errors import Argument, BadValue, InputError, quote, read_argument
from boardwright.games.library.descriptions import one_of, require, require_chamfer, warn, with_area, with_lengths
from boardwright.games.library.keywords import Keywords
from boardwright.games.library.symbol import AUTO, PICTURE_NOTE, fitted, is_auto
from boardwright.games.vale import limits
from boardwright.games.vale.emblems import own_emblem, upright
from boardwright.games.vale.figures import Figure
from boardwright.games.vale.grid import road_exits
from boardwright.games.vale.mix import ROAD_TILES, SHAPES, read_exits
from boardwright.games.vale.pieces import OVERHANG, Bag, Meeple
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.tiles import CORNER, LEAD, Tile, UnchosenExits, edge_length, emblem_room
from boardwright.geometry.shapes import disc
from boardwright.reading.numbers import parse_quantity
from boardwright.settings.limits import advise, enforce
from boardwright.settings.tables import WALL_LINES

TILES = {"path": ("path", ""), "node": ("node", "node"), **ROAD_TILES}
"""Each tile that a model can be asked for: its kind, and whose emblem it has."""
PLAYERS = ("duke", "kahn")
WORTHS = (1, 5)
MOST_SIDES = 360
SMALLEST_EMBLEM = 1.0
_ACROSS = "Include side 0 and a side opposite it."

TILE = Keywords(
    Vale,
    "tile.",
    "symbols.",
    "print.",
    kind=f"One of {', '.join(TILES)}.",
    exits="The sides that a path leaves by, numbered anticlockwise from 0 at +X. Auto: a curve for a path, a dead "
    "end for a node, and the road's own for its tiles.",
    symbol=f"The emblem in the clearing. {PICTURE_NOTE} Auto: Vale's own.",
)
MEEPLE = Keywords(Vale, "meeple.", "print.", side="duke: round, with a crown. kahn: square, with a helmet or horns.")
BAG = Keywords(Vale, "bag.", "print.", worth="1 for a sack, or 5 for a pentagon.")


def tile(arguments: Mapping[str, Any], name: str = "") -> Tile:
    """The tile of a call. A model that makes only one tile gives its `name`."""
    if (given := arguments["description"]) is None:
        return _tile_of_keywords(arguments, name or one_of("kind", arguments["kind"], TILES))
    return _checked_tile(given, name)


def _tile_of_keywords(arguments: Mapping[str, Any], name: str) -> Tile:
    settings, (kind, place) = TILE.settings(arguments), TILES[name]
    exits, symbol = arguments.get("exits", AUTO), arguments.get("symbol", AUTO)
    exits = _usual_exits(kind, settings.sides) if exits is None or is_auto(exits) else exits
    piece = _with_exits(settings.describe_tile(kind, ()), exits)
    if not _road_crosses(piece):
        raise InputError((Argument("exits", piece.exits), " does not cross the tile as a road does."), hint=_ACROSS)
    enforce(settings, limits.TILE_LIMITS)
    if piece.paved:
        enforce(settings, [limits.room_for_paving])
    if place:
        return _with_emblem(piece, place, symbol, settings.print.nozzle, settings.symbols.mend)
    if symbol is not None and not is_auto(symbol):
        raise InputError(
            (Argument("symbol"), f" needs a clearing to stand in, and a {kind} tile has none."),
            hint=("Leave it out, or use ", Argument("kind", "node"), "."),
        )
    return piece


def _checked_tile(given: Tile, name: str) -> Tile:
    kind = one_of("kind", given.kind, dict.fromkeys(kind for kind, _ in TILES.values()))
    kind, place = TILES[name] if name else (kind, "")
    sides = read_argument("sides", given.sides, parse_quantity)
    hint = "Use 4 for a square, or 6 for a hexagon."
    require(sides.is_integer() and 3 <= sides <= MOST_SIDES, given, "sides", "makes no polygon.", hint)
    require(not isinstance(given.trees, str), given, "trees", "is text.", "Use True or False.")
    piece: Tile = dataclasses.replace(with_area(given, "emblem"), kind=kind, sides=int(sides))
    piece = with_lengths(piece, may_be_zero=("path_depth", "wall"))
    # A description's default exits are a curve's, which suit neither a named tile nor a road.
    unchosen = isinstance(piece.exits, UnchosenExits) and (name or kind == "road")
    piece = _with_exits(piece, _usual_exits(kind, piece.sides) if unchosen else _each_once(piece), may_be_none=True)
    _check_tile_sizes(piece)
    if not _road_crosses(piece):
        warn(f"The Tile's exits do not follow its road, which is paved along X. {_ACROSS}")
    if piece.emblem.is_empty:
        return _with_emblem(piece, place, AUTO, piece.wall / WALL_LINES, mend=bool(piece.wall)) if place else piece
    if not (piece.ways & piece.outline).covers(piece.emblem):
        warn(
            "Some of the Tile's emblem lies on the land or past its edge, where it does not show. Scale it down about "
            "the origin, or give it as the keyword symbol, which is fitted."
        )
    return piece


def _check_tile_sizes(piece: Tile) -> None:
    least = 2 * (CORNER + LEAD)
    require(piece.size > least, piece, "size", "is too small for the tile's corners.", f"Use more than {least:g}.")
    require_chamfer(piece, "thickness")
    hint = f"Use less than its thickness, {piece.thickness:g}."
    require(piece.path_depth <= piece.thickness, piece, "path_depth", "is deeper than the tile.", hint)
    if piece.path_depth == piece.thickness:
        warn(f"The Tile's path_depth cuts right through it. {hint}")
    if piece.path_width >= (edge := edge_length(piece.sides, piece.size)):
        hint = f"Use less than {edge:.1f}, or a larger size."
        require(_can_be_drawn(piece), piece, "path_width", "is too wide for the tile's edge.", hint)
        warn(f"The Tile's path_width runs round the corners of its edge. {hint}")


def _can_be_drawn(piece: Tile) -> bool:
    """Whether paths that are wider than an edge leave some land, and have room for their bends."""
    try:
        return piece.path_width < piece.size and piece.ways.is_valid
    except (ValueError, shapely.errors.GEOSException):
        return False


def _road_crosses(piece: Tile) -> bool:
    return piece.kind != "road" or {0, piece.sides / 2} <= set(piece.exits)


def _each_once(piece: Tile) -> object:
    """A description's exits without repeats. As in a list, -1 is the last side."""
    if isinstance(piece.exits, str) or not isinstance(piece.exits, Iterable):
        return piece.exits
    typed = tuple(piece.exits)
    if not all(isinstance(side, Integral) and -piece.sides <= side < piece.sides for side in typed):
        return typed
    exits = tuple(sorted({int(side) % piece.sides for side in typed}))
    if sorted(typed) != list(exits):
        warn(f"The Tile's exits {typed} are taken as {exits}. Name each side once, from 0 to {piece.sides - 1}.")
    return exits


def _usual_exits(kind: str, sides: int) -> tuple[int, ...]:
    if kind == "path":
        return SHAPES[sides]["curve"]
    return road_exits(sides).get(kind, (0,))


def _with_exits(piece: Tile, given: object, may_be_none: bool = False) -> Tile:
    # A preset has no tile without exits, but a lone clearing is a sound solid.
    if may_be_none and isinstance(given, tuple) and not given:
        return dataclasses.replace(piece, exits=())

    def on_this_tile(typed: object) -> tuple[int, ...]:
        exits = read_exits(list(typed) if isinstance(typed, Iterable) and not isinstance(typed, str) else typed)
        if strays := [side for side in exits if not 0 <= side < piece.sides]:
            reason = f"has side {quote(strays[0])}, which a tile of {piece.sides} sides does not have."
            raise BadValue(reason, f"Use sides 0 to {piece.sides - 1}.")
        return exits

    return dataclasses.replace(piece, exits=read_argument("exits", given, on_this_tile))


def _with_emblem(piece: Tile, place: str, symbol: Any, nozzle: float, mend: bool) -> Tile:
    room = emblem_room(piece.size, piece.wall)
    require(room >= SMALLEST_EMBLEM, piece, "size", "leaves no room for an emblem.", "Use a larger one, or less wall.")
    outline = fitted(own_emblem(place) if is_auto(symbol) else symbol, "tile", room, nozzle, mend)
    return dataclasses.replace(piece, emblem=upright(place, outline))


def meeple(arguments: Mapping[str, Any], side: str = "") -> Meeple:
    """The meeple of a call. A model that makes only one side's gives that `side`."""
    if (given := arguments["description"]) is None:
        settings, side = MEEPLE.settings(arguments), side or one_of("side", arguments["side"], PLAYERS)
        enforce(settings, [partial(limit, side=side) for limit in limits.MEEPLE_LIMITS])
        return settings.describe_meeple(side)
    own = one_of("side", given.side, PLAYERS)
    piece: Meeple = dataclasses.replace(given, side=side or own)
    piece = with_lengths(piece, may_be_zero=("well_depth", "wall", "floor"), signed=("play",))
    if isinstance(piece, Figure):
        hint = "Give keywords in place of a Figure, from which its other sizes are worked out."
        require(piece.head_scale > 0, piece, "width", "leaves no room for a head within its walls.", hint)
        if piece.ledge < piece.lowest_ledge - 1e-6:
            warn(f"The Figure's ledge is too low for it to stack with its bags. Use {piece.lowest_ledge:.1f} or more.")
        return piece
    instead = "or give keywords in place of a Meeple, from which its other sizes are worked out."
    require_chamfer(piece, "crown")
    require(piece.shoulder > 0, piece, "play", "leaves no shoulder above the foot.", f"Use more than {-piece.rim:g}.")
    lowest = max(piece.crown + OVERHANG * piece.play, OVERHANG * piece.shoulder)
    hint = f"Use more than {lowest:g}, {instead}"
    require(piece.ledge > lowest, piece, "ledge", "is too low for its crown and its shoulder.", hint)
    # The body widens from the foot's width at the shoulder, which a high enough well lies above.
    rise = max(0, piece.ledge - piece.well_depth - piece.crown)
    inside = piece.outline.buffer(min(0, rise / OVERHANG - piece.shoulder))
    reason = f"is too narrow to hold a well_width of {piece.well_width:g}."
    require(inside.contains(disc(piece.well_width)), piece, "width", reason, f"Use a narrower well, {instead}")
    if piece.well_depth >= piece.ledge:
        warn(f"The Meeple's well has no floor. For one, use a well_depth of less than its ledge, {piece.ledge:g}.")
    return piece


def bag(arguments: Mapping[str, Any], worth: int = 0) -> Bag:
    """The bag of a call. A model that makes only one bag gives its `worth`."""
    if (given := arguments["description"]) is None:
        settings, worth = BAG.settings(arguments), worth or read_argument("worth", arguments["worth"], _worth)
        if worth == 5:
            enforce(settings, [limits.floor_under_the_five])
            for warning in advise(settings, limits.five_is_legible):
                warn(warning)
        return settings.describe_bag(worth)
    own = read_argument("worth", given.worth, _worth)
    piece: Bag = with_lengths(dataclasses.replace(given, worth=worth or own), may_be_zero=("mark", "nozzle"))
    require_chamfer(piece, "thickness")
    if piece.worth == 5 and piece.mark >= piece.thickness:
        warn(f"The Bag's 5 is cut right through. To sink it, use a mark of less than {piece.thickness:g}.")
    return piece


def _worth(value: object) -> int:
    if (worth := parse_quantity(value)) not in WORTHS:
        raise BadValue("is the worth of no bag.", "Use 1 or 5.", map(str, WORTHS))
    return int(worth)
