"""Which of Seven Stones' settings are behind a warning, and which have no effect in a kit."""

import math
from collections.abc import Sequence

from boardwright.errors import Key, listed, quote
from boardwright.games.game import Adviser, Faint, Unused
from boardwright.games.seven_stones import pieces
from boardwright.games.seven_stones.counterboard import counterboard_spec
from boardwright.games.seven_stones.faces import room_for
from boardwright.games.seven_stones.gameboard import gameboard_spec
from boardwright.games.seven_stones.limits import STANDS_ON
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.kit import Design, Part
from boardwright.packing.bed import Bed
from boardwright.parts.slab import Slab
from boardwright.settings.declare import NONE
from boardwright.settings.dotted import with_value
from boardwright.symbols.palette import legible_on

BOARDS = ("gameboard", "counterboard")
_NO_SHAPES = "the symbols are colours alone"


class SevenStonesAdviser(Adviser[SevenStones]):
    def faint(self, settings: SevenStones, faint: Sequence[Part], parts: Sequence[Part]) -> Faint | None:
        if all(part.role in BOARDS for part in faint):
            board, accent = settings.board, Key("board.accent_colour", legible_on([settings.board.colour]))
            keys = (Key("board.colour", board.colour), Key(accent.name, board.accent_colour))
            return Faint("two colours of the boards", keys, ("Use ", accent, ", or ", Key(accent.name, NONE), "."))
        if any("symbol" not in part.details for part in faint):
            return None
        names = list(dict.fromkeys(quote(part.details["symbol"]) for part in faint))
        own = _own_colours(settings)
        keys = (
            own or Key("tower.colour", settings.tower.colour),
            Key("symbols.colour", settings.symbols.colour or "auto"),
        )
        # On bodies of many colours, auto chooses an ink for each.
        ink = "auto" if own else legible_on(part.colour for part in parts if part.artwork)
        return Faint(
            f"two colours of the pieces with {listed(names)}",
            keys,
            ("Use ", Key("symbols.colour", ink) if ink else Key("symbols.style", "engraved"), "."),
        )

    def means_one_colour(self, settings: SevenStones) -> bool:
        # Among seven colours, one that happens to be the ink's is no choice of the user's.
        return settings.symbols.colour is not None and not _own_colours(settings)

    def steadier(self, settings: SevenStones, role: str, height: float, width: float) -> tuple[tuple[Key, ...], ...]:
        if role not in STANDS_ON:
            return ()
        printing = settings.print
        # The face is rounded to the nearest layer, and a raised symbol stands above it.
        face = height - max(0, pieces.describe(settings, role).relief)
        if printing.nearest_boundary(lower := math.floor(face + 1e-6)) > face + 1e-6:
            lower -= 1
        return (Key(f"{role}.height", lower),), (Key(f"{role}.diameter", width), *room_for(settings, role, width))

    def unused(
        self, key: str, settings: SevenStones, before: SevenStones, design: Design, bed: Bed | None
    ) -> Unused | None:
        if key == "board.floor":
            return _floor(settings, before, design)
        if key == "split.mode":
            return _mode(settings, bed)
        if key == "symbols.mend" and not design.has_fine_detail:
            return Unused("no symbol has detail that is too fine for the nozzle")
        if key == "tower.height" and before.tower.height is None:
            return _height(settings)
        return _colouring(key, settings, before, [part for part in design.parts if "symbol" in part.details])

    def in_layers(self, key: str, settings: SevenStones) -> object:
        match key:
            case "tower.height" | "marker.height" | "symbols.depth":
                depth = settings.print.whole_layers(settings.symbols.depth)
                return depth, [pieces.describe(settings, role) for role in STANDS_ON]
            case "board.floor" | "board.socket_depth" | "board.frame_height" | "counterboard.socket_depth":
                return gameboard_spec(settings).slab, counterboard_spec(settings).slab
        return None


def _own_colours(settings: SevenStones) -> Key | None:
    """The setting that puts each symbol on a body of its own colour, if one does."""
    if settings.symbols.style == "cap":
        return Key("symbols.style", "cap")
    return Key("print.by_colour", True) if settings.print.by_colour else None


def _colouring(key: str, settings: SevenStones, before: SevenStones, parts: Sequence[Part]) -> Unused | None:
    """Why a setting of the symbols' look does nothing. `parts` are those that carry the symbols."""
    capped, blank = settings.symbols.style == "cap", not any(part.artwork for part in parts)
    if key == "print.by_colour" and capped:
        return Unused("caps always have their symbols' colours, and a plate for each")
    if key == "symbols.style" and blank and "cap" not in (settings.symbols.style, before.symbols.style):
        return Unused(_NO_SHAPES)
    if blank and key in ("symbols.depth", "symbols.colour", "print.by_colour", *(() if capped else ("tower.colour",))):
        return Unused(_NO_SHAPES)
    if key == "symbols.colour" and not any(part.inlay or part.relief for part in parts):
        return Unused("engraved symbols have their pieces' colour", Key("symbols.style", "raised"))
    if key == "tower.colour" and settings.print.by_colour and not capped:
        colours = [part.colour for part in parts if part.inlay or part.relief]
        if pieces.inks(settings, colours) == pieces.inks(before, colours):
            by_colour = Key("print.by_colour", True)
            return Unused((by_colour, " gives each piece its symbol's colour"), Key(by_colour.name, False))
    return None


def _height(settings: SevenStones) -> Unused | None:
    """Why a height that replaces auto does nothing. Stating the usual one does something: it outlasts a new shape."""
    height, usual, printing = settings.tower.height, settings.tower.usual_height, settings.print
    if height == usual or printing.nearest_boundary(height) != printing.nearest_boundary(usual):
        return None
    return Unused(("it comes to the same number of layers at ", Key("print.layer", printing.layer)))


def _floor(settings: SevenStones, before: SevenStones, design: Design) -> Unused | None:
    slabs = (part.recipe.description for part in design.parts)
    thinnest = round(min(slab.thickness - slab.sockets.depth for slab in slabs if isinstance(slab, Slab)), 6)
    printing = settings.print
    if printing.boundary_above(settings.board.floor) > thinnest - 1e-6:
        return None
    need = "the joints need" if thinnest > printing.floor + 1e-6 else "four layers make"
    lowered = printing.boundary_above(before.board.floor) > thinnest + 1e-6
    return Unused(f"{need} a floor of {thinnest:g} mm", raised_to=thinnest if lowered else None)


def _mode(settings: SevenStones, bed: Bed | None) -> Unused | None:
    """Why split.mode does nothing in a kit with a split board."""
    if not bed:
        return None
    specs = (gameboard_spec(settings), counterboard_spec(with_value(settings, "split.mode", "auto"), bed))
    whole = [bed.fits(spec.slab.outline) for spec in specs]
    classic = [bool(spec.preferred and all(map(bed.fits, spec.preferred.regions))) for spec in specs]
    # "quarters" differs from "auto" for a board that fits whole, and "grid" for one that does not.
    wanted = settings.split.always_preferred
    differs = any(fits == wanted and can for fits, can in zip(whole, classic, strict=True))
    return None if differs else Unused("the boards are cut in that way on this bed in any case")
