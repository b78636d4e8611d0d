"""A board's coordinates and text, sized for the nozzle and put in their places."""

from collections.abc import Sequence

import numpy as np
import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError
from boardwright.games.custom.boards.board import Board
from boardwright.games.custom.boards.patterns import Label
from boardwright.geometry.shapes import EMPTY, moved
from boardwright.symbols.geometry import kernel_safe
from boardwright.symbols.inscription import SHORTEST_CAPITAL, engraving, line_for, line_of

MARGIN = 2.0
"""The room on each side of any lettering."""
CAPITALS, TALLEST = 5.0, 12.0
"""The usual height of a capital, and the most that it grows to in a wide frame."""
SHARE = 0.4
"""The height of a capital in a wide frame, as a share of the frame's width, and at most of the pitch."""


def coordinates(board: Board, labels: Sequence[Label], frame: float, cache: Cache) -> shapely.Geometry:
    """The labels, in the middle of a frame of that width, or of one just wide enough for them."""
    pitch, nozzle = board.table.resolved("pitch"), board.printing.nozzle
    height = round(max(min(_capitals(board.border), SHARE * pitch), SHORTEST_CAPITAL * nozzle), 2)
    glyphs = {}
    for text in {label.text for label in labels}:
        glyph = engraving(line_of(text.upper(), cache), height, nozzle, cache).outline
        glyphs[text] = moved(glyph, y=height / 2 - glyph.bounds[3])  # Q and J hang below the line
    corner = np.array([max(glyph.bounds[2] for glyph in glyphs.values()), height / 2])
    if (needed := 2 * max(corner) + MARGIN) > pitch:
        raise InputError(
            (board.key("coordinates", True), f" has no room for letters that a {nozzle:g} mm nozzle can draw."),
            hint=("Use ", board.key("pitch", float(np.ceil(needed * 1.3))), " or more, or a finer nozzle."),
        )
    placed = []
    for label in labels:
        away = max(frame / 2, MARGIN + float(corner @ np.abs(label.outwards)))
        placed.append(moved(glyphs[label.text], *np.add(label.edge, np.multiply(label.outwards, away)).round(6)))
    return shapely.union_all(placed)


def words(board: Board, length: float, frame: float, cache: Cache) -> shapely.Geometry:
    """The board's text for a frame of that width, centred on the origin and at most that long. It may be empty."""
    text, nozzle = board.key("text", board.table.text), board.printing.nozzle
    if (line := line_for(text, board.table.text, cache)).is_empty:
        return EMPTY
    least, longest = SHORTEST_CAPITAL * nozzle, length / (2 * line.bounds[2])
    if longest < least:
        fitting = int(0.9 * len(board.table.text) * longest / least)
        raise InputError(
            (text, f" is too long on this board for letters {least:.3g} mm tall, the least that the nozzle can draw."),
            hint=f"Cut it to about {fitting} characters." if fitting > 1 else "Leave it out, or use a larger board.",
        )
    return engraving(line, round(min(max(_capitals(frame), least), longest), 3), nozzle, cache).outline


def bent(line: shapely.Geometry, radius: float) -> shapely.Geometry:
    """Words with their middle along the front of a circle about the origin, and their tops towards its centre."""

    def onto_circle(points: np.ndarray) -> np.ndarray:
        angles = points[:, 0] / radius
        return np.asarray(np.c_[np.sin(angles), -np.cos(angles)] * (radius - points[:, 1:]))

    return kernel_safe(shapely.transform(line.segmentize(MARGIN), onto_circle))


def _capitals(frame: float) -> float:
    return min(max(CAPITALS, SHARE * frame), TALLEST)
