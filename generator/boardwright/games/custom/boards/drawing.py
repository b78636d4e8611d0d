"""A board as seen from above, and how one with a pattern of places is drawn."""

from dataclasses import dataclass

import shapely

from boardwright.cache import Cache
from boardwright.games.custom.boards import lettering, outlines
from boardwright.games.custom.boards.board import Board
from boardwright.games.custom.boards.lettering import MARGIN
from boardwright.games.custom.boards.patterns import Pattern, pattern_of
from boardwright.games.custom.boards.settings import SHAPES
from boardwright.geometry.shapes import EMPTY, moved
from boardwright.parts.slab import BEVEL

ROUND_FRONT = 0.38
"""How far across a round frame its text lies. Further out, there is less room for its ends."""
HEX_FRONT = 0.6
"""The most that the text in front of a honeycomb may span, as a share of its width."""
BARE_EDGE = 1.5
"""The least of the board that shows beyond its pattern."""


@dataclass(frozen=True)
class Drawing:
    outline: shapely.Polygon
    window: shapely.Geometry
    """The opening in the frame."""
    raised: shapely.Geometry
    """The pattern or the artwork."""
    lettering: shapely.Geometry
    """What is sunk into the frame, or raised on a board without one."""
    pattern: Pattern | None = None
    warnings: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()


def patterned(board: Board, cache: Cache) -> Drawing:
    """The pattern with its coordinates beside it and its text in front, and the outline round them all."""
    pattern, shape = pattern_of(board), board.table.shape
    outlines.require_size(board, pattern.ground)
    corners = "mitre" if shape == "rectangle" else "round"
    held = pattern.window.convex_hull.buffer(board.border, join_style=corners)
    held |= pattern.ground.convex_hull.buffer(BARE_EDGE, join_style=corners)
    frame = pattern.ground.bounds[1] - held.bounds[1]
    letters, front = EMPTY, pattern.ground.bounds[1]
    if board.table.resolved("coordinates"):
        letters = lettering.coordinates(board, pattern.labels, frame, cache)
        front = letters.bounds[1]
    length = outlines.width_of(pattern.ground) * (HEX_FRONT if board.table.pattern == "hex" else 1)
    # A circle or a hexagon leaves more frame in front of the pattern than the border asks for.
    room = front - (outlines.around(board, held, cache).outline if shape in SHAPES else held).bounds[1]
    if not (line := lettering.words(board, length, room, cache)).is_empty:
        share = ROUND_FRONT if shape == "round" else 0.5
        letters |= moved(line, y=front - max(MARGIN + line.bounds[3], share * (room - BEVEL)))
    if not letters.is_empty:
        held |= letters.convex_hull.buffer(MARGIN + BEVEL, join_style=corners)
    if shape == "rectangle":
        held = _evenly_framed(held, pattern.ground, both=bool(board.table.resolved("coordinates") and board.table.text))
    edge = outlines.around(board, held, cache)
    outlines.require_size(board, edge.outline)
    return Drawing(edge.outline, pattern.window, pattern.raised, letters, pattern, edge.warnings, edge.credits)


def _evenly_framed(held: shapely.Geometry, ground: shapely.Polygon, both: bool) -> shapely.Polygon:
    """A box with one width of frame all round. With `both` rows of lettering, only the ends are wider."""
    side, end = (max(abs(held.bounds[i] - ground.bounds[i]) for i in (axis, axis + 2)) for axis in (0, 1))
    side = side if both else max(side, end)
    end = max(side, end)
    _, _, right, back = ground.bounds
    return shapely.box(-right - side, -back - end, right + side, back + end)
