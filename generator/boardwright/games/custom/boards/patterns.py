"""The patterns that have places to play on, each centred on the origin."""

import math
import string
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.errors import InputError, Key
from boardwright.games.custom.boards.board import Board
from boardwright.geometry.shapes import EMPTY, Point, disc, hexagon, moved, rectangle
from boardwright.splitting.cells import Cells
from boardwright.symbols.palette import lightness

GO_LETTERS = string.ascii_lowercase.replace("i", "")
LINE, BOLDER = 1.0, 1.5
"""The width of a line, and how many times that the outermost ones are."""
STAR = 0.2
"""The diameter of a star point, as a share of the pitch."""
SHELF = 0.2
"""From the outermost line to the frame, as a share of the pitch. A stone on that line rests on both, and lies level."""
KEYLINE = 1.2
"""The strip of the face between a pattern and its frame, and the width of the collar round a socket."""
HEX_WALL = 2.0


@dataclass(frozen=True)
class Place:
    """Where a token stands: the middle of a square or a socket, or a crossing."""

    x: float
    y: float
    drop: float = 0
    """How far below the board's top the token rests."""


@dataclass(frozen=True)
class Label:
    """A coordinate, which goes beyond the `edge` of the pattern in the direction `outwards`."""

    text: str
    edge: Point
    outwards: Point


@dataclass(frozen=True)
class Pattern:
    places: dict[str, Place]
    raised: shapely.Geometry
    """What stands on the face, before any sockets are cut through it."""
    window: shapely.Polygon
    """The opening in the frame."""
    ground: shapely.Polygon
    """All that the pattern and its tokens cover."""
    burnt: shapely.Geometry
    """What a laser makes dark."""
    labels: tuple[Label, ...]
    socket: shapely.Polygon | None = None
    """One socket, about the origin."""


def pattern_of(board: Board) -> Pattern:
    return {"checker": _checker, "lines": _lines, "sockets": _sockets, "hex": _hex}[board.table.pattern](board)


def lattice(board: Board) -> Cells:
    """A cell round each place of a square pattern."""
    columns, rows, pitch = map(board.table.resolved, ("columns", "rows", "pitch"))
    return Cells(columns, rows, pitch, 0)


def _checker(board: Board) -> Pattern:
    cells, table = lattice(board), board.table
    is_dark = [sum(divmod(number, cells.columns)) % 2 == 0 for number in range(len(cells.centres))]
    raises_dark = lightness(board.accent_colour) <= lightness(table.colour)
    xs, ys = cells.lines(cells.columns), cells.lines(cells.rows)
    squares = shapely.box(xs[:-1], ys[:-1, None], xs[1:], ys[1:, None]).ravel()
    is_raised = np.equal(is_dark, raises_dark)
    places = [Place(*centre, 0 if up else board.relief) for centre, up in zip(cells.centres, is_raised, strict=True)]
    window = _grown(rectangle(*cells.size), _keyline(board))
    return Pattern(
        _named(cells, places),
        shapely.multipolygons(squares[is_raised]) if is_raised.any() else EMPTY,
        window,
        window,
        shapely.multipolygons(squares[is_dark]),
        _labels(cells, window),
    )


def _lines(board: Board) -> Pattern:
    cells, nozzle = lattice(board), board.printing.nozzle
    for key, count in (("columns", cells.columns), ("rows", cells.rows)):
        if count < 2:
            raise InputError((board.key(key, count), " makes no grid of lines."), hint="Use 2 or more.")
    line = board.table.line_width or max(LINE, board.printing.wall)
    least, most = round(1.1 * nozzle, 2), round(cells.pitch / 4, 2)
    if not least <= line <= most:
        fault = f"too fine for a {nozzle:g} mm nozzle" if line < least else f"too wide at a pitch of {cells.pitch:g} mm"
        raise InputError(
            (board.key("line_width", line), f" is {fault}."), hint=f"Use a value from {least:g} to {most:g} mm."
        )
    xs, ys = (cells.lines(count)[:-1] + cells.pitch / 2 for count in (cells.columns, cells.rows))
    half = line / 2
    between = shapely.box(xs[:-1] + half, ys[:-1, None] + half, xs[1:] - half, ys[1:, None] - half)
    grid = _grown(shapely.box(xs[0], ys[0], xs[-1], ys[-1]), (BOLDER - 0.5) * line)
    marked = star_points(cells.columns, cells.rows) if board.table.resolved("star_points") else []
    stars = [disc(max(STAR * cells.pitch, 2.5 * line), (xs[column], ys[row])) for column, row in marked]
    raised = shapely.union_all([grid - shapely.multipolygons(between.ravel()), *stars])
    window = _grown(grid, max(SHELF * cells.pitch - line, _keyline(board)))
    if not board.table.border:
        raised |= _grown(window, max(LINE, board.printing.wall)) - window
    ground = (rectangle(*cells.size) | window | raised).envelope
    places = _named(cells, [Place(*centre) for centre in cells.centres], GO_LETTERS)
    return Pattern(places, raised, window, ground, raised, _labels(cells, ground, GO_LETTERS))


def star_points(columns: int, rows: int) -> list[tuple[int, int]]:
    """The column and row of each, from 0: nine on 19 lines, and five on 13 or 9."""
    shorter = min(columns, rows)
    inset = 3 if shorter > 11 else 2
    across, up = ([inset, count - 1 - inset] if shorter > 6 else [] for count in (columns, rows))
    middle = [(columns // 2, rows // 2)] if columns % 2 and rows % 2 and shorter > 4 and shorter != 7 else []
    sides = [(x, rows // 2) for x in across] + [(columns // 2, y) for y in up] if middle and shorter > 15 else []
    return [(x, y) for x in across for y in up] + middle + sides


def _sockets(board: Board) -> Pattern:
    cells, collar = lattice(board), _keyline(board)
    size = _socket_size(board, 3 * collar)
    places = [Place(x, y, board.socket_depth) for x, y in cells.centres]
    collars = shapely.union_all([disc(size + 2 * collar, centre) for centre in cells.centres])
    # Collars too close for the nozzle to part are one plate.
    is_parted = cells.pitch - size - 2 * collar >= board.printing.wall - 1e-6
    window = _grown(rectangle(*cells.size), collar)
    return Pattern(
        _named(cells, places),
        collars if is_parted else rectangle(*cells.size),
        window,
        window,
        collars - shapely.union_all([disc(size, centre) for centre in cells.centres]),
        _labels(cells, window),
        disc(size),
    )


def _hex(board: Board) -> Pattern:
    """Rows run from left to right, and each letter names a line that leans to the left, as in Havannah."""
    radius, pitch = board.table.resolved("radius"), board.table.resolved("pitch")
    size = _socket_size(board, max(HEX_WALL, 2 * board.printing.wall))
    rise, span = pitch * math.sqrt(3) / 2, range(2 * radius + 1)
    cells = {
        (column, row): (round((column - (row + radius) / 2) * pitch, 9), round((row - radius) * rise, 9))
        for row in span
        for column in span
        if abs(column - row) <= radius
    }
    # Each cell with the whole of its walls, which it shares with its neighbours.
    walled = 2 * pitch - size
    comb = shapely.union_all([moved(hexagon(walled), *centre) for centre in cells.values()]).simplify(1e-6)
    window = _grown(comb, _keyline(board))
    reach = walled / 2 + _keyline(board)

    def label(text: str, cell: tuple[int, int], way: Point) -> Label:
        x, y = np.add(cells[cell], np.multiply(way, reach)).tolist()
        return Label(text, (x, y), way)

    letters = string.ascii_lowercase
    labels = [label(str(row + 1), (max(0, row - radius), row), (-1, 0)) for row in span]
    labels += [label(letters[column], (column, max(0, column - radius)), (0.5, -rise / pitch)) for column in span]
    places = {f"{letters[column]}{row + 1}": Place(*at, board.socket_depth) for (column, row), at in cells.items()}
    walls = comb - shapely.MultiPolygon([moved(hexagon(size), *centre) for centre in cells.values()])
    return Pattern(places, comb, window, window, walls, tuple(labels), hexagon(size))


def _socket_size(board: Board, usual_wall: float) -> float:
    """The width of a socket. The wall between two is thick enough for a seam to run along it."""
    pitch, stated, wall = board.table.resolved("pitch"), board.table.socket_size, 2 * board.printing.wall
    size = stated or max(round(pitch - usual_wall, 6), board.least("socket_size"))
    if size > pitch - wall + 1e-6:
        wider, smaller = board.key("pitch", round(size + wall, 2)), round(pitch - wall, 2)
        ways: tuple[str | Key, ...] = (" or more",)
        if smaller >= board.least("socket_size"):
            ways += (", or ", board.key("socket_size", smaller), " or less")
        raise InputError(
            (
                board.key("socket_size", size),
                f" leaves less than {wall:g} mm of wall at ",
                board.key("pitch", pitch),
                ".",
            ),
            hint=("Use ", wider, *ways, "."),
        )
    return float(size)


def _keyline(board: Board) -> float:
    return max(KEYLINE, board.printing.wall)


def _grown(area: shapely.Polygon, by: float) -> shapely.Polygon:
    return area.buffer(by, join_style="mitre")


def _named(cells: Cells, places: list[Place], letters: str = string.ascii_lowercase) -> dict[str, Place]:
    names = (f"{letter}{row + 1}" for row in range(cells.rows) for letter in letters[: cells.columns])
    return dict(zip(names, places, strict=True))


def _labels(cells: Cells, ground: shapely.Polygon, letters: str = string.ascii_lowercase) -> tuple[Label, ...]:
    """Letters at the front and the back, and numbers on both sides."""
    _, _, right, back = ground.bounds
    columns, rows = cells.centres[: cells.columns], cells.centres[:: cells.columns]
    labels = []
    for side in (-1, 1):
        labels += [Label(letters[number], (x, side * back), (0, side)) for number, (x, _) in enumerate(columns)]
        labels += [Label(str(number), (side * right, y), (side, 0)) for number, (_, y) in enumerate(rows, 1)]
    return tuple(labels)
