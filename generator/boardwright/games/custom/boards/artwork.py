"""A plain board's artwork: read from its picture, and mended for the nozzle."""

import math

import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError, Key, Message
from boardwright.games.custom.boards.board import Board
from boardwright.games.custom.boards.outlines import width_of
from boardwright.games.custom.boards.settings import LARGEST
from boardwright.symbols.emblem import Emblem, read_emblem
from boardwright.symbols.fitting.verdict import survival, verdict_on
from boardwright.symbols.geometry import scaled
from boardwright.symbols.inscription import engraving
from boardwright.symbols.model import UnusableError
from boardwright.symbols.pixels.ink import LIGHT_PAINT

THICKENED = 1.15
"""Artwork that mending makes this much bolder comes with a warning."""
ENLARGEMENTS = (1.5, 2, 3, 5)
PAGE, LINES = 0.8, 0.35
"""Light paint that fills more of its box than the first is a page, if the dark paint fills less than the second."""


def read_artwork(board: Board, cache: Cache) -> Emblem:
    """The artwork. A drawing that is cropped to its outermost line would otherwise be read as light on dark."""
    key, ink = board.key("artwork", board.table.resolved("artwork")), board.table.ink
    art = read_emblem(key, cache, large=True, ink=ink)
    if ink == "auto" and art.reading == LIGHT_PAINT and _fullness(art) > PAGE:
        dark = read_emblem(key, cache, large=True, ink="dark")
        return dark if _fullness(dark) < LINES else art
    return art


def _fullness(art: Emblem) -> float:
    return float(art.outline.area / art.outline.envelope.area)


def printable(
    board: Board, artwork: shapely.Geometry, scale: float, cache: Cache
) -> tuple[shapely.Geometry, tuple[str, ...]]:
    """The artwork at that scale, mended for the nozzle, with a warning if that shows. What would be lost is refused."""
    key, nozzle = board.key("artwork", board.table.artwork), board.printing.nozzle
    try:
        trace = engraving(artwork, scale, nozzle, cache)
    except UnusableError as error:
        raise error.about(key) from None
    if trace.notes:
        raise InputError(
            (key, " ", trace.notes[0]),
            hint=("Use ", *_wide_enough(board, artwork, scale, cache), "a finer nozzle or a bolder picture."),
        )
    drawn = scaled(artwork, scale)
    if trace.reading == "as drawn" or (
        trace.outline.area < THICKENED * drawn.area and verdict_on(survival(drawn, trace.outline, nozzle)) == "good"
    ):
        return trace.outline, ()
    note = Message(
        board.key("artwork"),
        f" has detail finer than a {nozzle:g} mm nozzle, which is made bolder or left out. To keep it, use a larger ",
        board.key("width"),
        ", a finer nozzle or a bolder picture.",
    )
    return trace.outline, (note,)


def _wide_enough(board: Board, artwork: shapely.Geometry, scale: float, cache: Cache) -> tuple[str | Key, ...]:
    """A size at which the artwork survives, as it begins a list of ways out, or nothing."""
    width, depth = board.table.resolved("width"), board.table.depth
    _, front, _, back = artwork.bounds
    longest = max(width, depth or width * (back - front) / width_of(artwork))
    for times in (times for times in ENLARGEMENTS if times * longest <= LARGEST):
        if not engraving(artwork, times * scale, board.printing.nozzle, cache).notes:
            deeper = (" with ", board.key("depth", math.ceil(times * depth))) if depth else ()
            return board.key("width", math.ceil(times * width)), *deeper, ", "
    return ()
