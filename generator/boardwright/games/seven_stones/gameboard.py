"""The gameboard, drawn in 2D."""

import math

import shapely

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import InputError, Key, Message
from boardwright.games.seven_stones import frame
from boardwright.games.seven_stones.settings import SevenStones
from boardwright.geometry.shapes import EMPTY, moved, rectangle
from boardwright.parts.board_spec import BoardSpec
from boardwright.parts.slab import BEVEL
from boardwright.settings.declare import NONE
from boardwright.settings.describe import declarations
from boardwright.splitting.cells import Cells
from boardwright.splitting.pinwheel import pinwheel
from boardwright.symbols.geometry import scale_within
from boardwright.symbols.inscription import SHORTEST_CAPITAL, engraving, line_for

LIP = 0.4
"""The chamfer round a socket's mouth."""
STUD = 0.7 * frame.STUD
_AS_TYPED = Message(
    Key("board.text"), " is engraved as it is typed. For a plain frame, use ", Key("board.text", ""), "."
)


def gameboard_spec(settings: SevenStones, cache: Cache = NO_CACHE) -> BoardSpec:
    """A framed field of sockets, with a stud wherever four cells meet, and any text at the front of the frame."""
    table, wall = settings.board, settings.print.wall
    socket = settings.tower.diameter + 2 * settings.socket_clearance
    cells = Cells(table.size, table.size, table.pitch, table.border, socket=socket)
    inner = cells.lines(table.size)[1:-1]
    # A chamfered mouth guides a tower in, where the wall beside a seam can spare it.
    lip = LIP if (table.pitch - socket) / 2 >= wall + 2 * LIP and table.socket_depth > 2 * LIP else 0
    studs = frame.studs(inner, inner, min(STUD * table.pitch, frame.corner_room(cells) - lip - wall))
    words = _words(settings, cells, frame.most_growth(cells, lip), cache)
    growth = frame.frame_growth(cells, wall, lip) if words.is_empty else frame.most_growth(cells, lip)
    side = table.size * table.pitch - 2 * growth
    slab = frame.framed(settings, cells, (rectangle(side, side) - studs) | words, table.socket_depth, lip)
    return BoardSpec(
        "gameboard",
        slab,
        "gameboard",
        cells,
        pinwheel(slab.outline, cells),
        Key("board.pitch", table.pitch),
        standing=("tower",),
        accent=frame.accent(settings, slab),
        warnings=(_AS_TYPED,) if table.text in (NONE, "auto", "false") else (),
    )


def _words(settings: SevenStones, cells: Cells, growth: float, cache: Cache) -> shapely.Geometry:
    """The text in its place, as large as a frame that has grown by `growth` allows."""
    text, nozzle = Key("board.text", settings.board.text), settings.print.nozzle
    if (line := line_for(text, settings.board.text, cache)).is_empty:
        return EMPTY
    margins = BEVEL + 2 * frame.RIM * nozzle
    length, breadth = cells.columns * cells.pitch - 2 * growth, cells.border + growth - margins
    least = SHORTEST_CAPITAL * nozzle
    capitals = min(scale_within(line, length, breadth), breadth)
    if capitals < least:
        _, bottom, right, top = line.bounds
        small = f" for letters {least:.3g} mm tall, the least that the nozzle can draw."
        border = math.ceil((least * max(1, top - bottom) + margins - growth) * 10 + 1e-6) / 10
        if 2 * right * least > length:
            fitting = math.floor(0.9 * len(settings.board.text) * length / (2 * right * least))
            raise InputError(
                (text, f" is too long on this frame{small}"), hint=f"Cut it to about {fitting} characters."
            )
        wider = ("Use ", Key("board.border", border), " or more.")
        in_range = border <= float(declarations(SevenStones)["board.border"].high or 0)
        hint = wider if in_range else "Use a finer nozzle, or leave the text out."
        raise InputError((text, f" has too narrow a frame{small}"), hint=hint)
    middle = BEVEL + frame.RIM * nozzle + breadth / 2 - cells.size[1] / 2
    return moved(engraving(line, round(capitals, 3), nozzle, cache).outline, y=middle)
