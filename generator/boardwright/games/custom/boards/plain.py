"""A plain board: its outline, a frame that follows it, and its artwork as large as fits."""

import math

import numpy as np
import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError
from boardwright.games.custom.boards import lettering, outlines
from boardwright.games.custom.boards.artwork import printable, read_artwork
from boardwright.games.custom.boards.board import Board
from boardwright.games.custom.boards.drawing import Drawing
from boardwright.games.custom.boards.fitting import largest_fit
from boardwright.games.custom.boards.lettering import MARGIN
from boardwright.games.custom.boards.settings import SHAPES
from boardwright.geometry.shapes import EMPTY, centre_of, disc, moved, polygons
from boardwright.parts.slab import BEVEL
from boardwright.symbols.emblem import Emblem
from boardwright.symbols.geometry import centred, kernel_safe, scale_within, scaled

AIR = 0.035
"""The room between the artwork and the frame, as a share of the board's width."""
TEXT_LENGTH = {"rectangle": 0.85, "round": 1.3, "hexagon": 0.44}
"""The greatest length of the text on each shape, as a share of the board's width."""
PLAQUE_LENGTHS = (0.6, 0.4, 0.25, 0.15, 0.0)
"""The same shares that are tried in turn on a silhouette. The last refuses the text."""
SMALLEST_FACE = 10.0


def plain(board: Board, cache: Cache) -> Drawing:
    table, width = board.table, board.table.resolved("width")
    if table.depth and table.shape != "rectangle":
        raise InputError(
            (board.key("depth", table.depth), " is for a rectangle. Any other outline has its own proportions."),
            hint='Remove it or set it to "auto".',
            choices=["auto"],
        )
    art = read_artwork(board, cache)
    air, fit = max(AIR * width, MARGIN), None
    if table.shape in SHAPES:
        line = lettering.words(board, TEXT_LENGTH[table.shape] * width, board.border, cache)
        band = board.border if line.is_empty else max(board.border, 2 * (line.bounds[3] + MARGIN) + BEVEL)
        depth = table.depth or _depth_for(board, art.outline, band + air)
        edge = Emblem(outlines.regular(table.shape, width, depth, board.border))
        window = _inset(table.shape, edge.outline, band)
        middle = -edge.outline.bounds[1] - (band + BEVEL) / 2
        line = lettering.bent(line, middle) if table.shape == "round" and table.text else moved(line, y=-middle)
    else:
        picture = outlines.read_outline(board, cache)
        if picture.outline.equals_exact(art.outline, 0):
            edge, fit = _own_outline(board, picture, board.border + air / 2)
        else:
            edge = outlines.silhouette(board, picture, width)
        window, line = _framed_with_plaque(board, edge.outline, cache)
    outlines.require_size(board, edge.outline)
    room = window if art.outline.is_empty else window.buffer(-air, join_style="mitre")
    if room.buffer(-SMALLEST_FACE / 2).is_empty:
        raise _no_face(board)
    notes: tuple[str, ...] = ()
    raised = EMPTY
    if not art.outline.is_empty:
        if not fit or table.text:
            fit = _in_box(art.outline, room) if table.shape == "rectangle" else largest_fit(art.outline, room)
        raised, notes = printable(board, art.outline, fit[0], cache)
        raised = moved(raised, *fit[1])
    warnings = tuple(dict.fromkeys((*edge.warnings, *art.warnings, *notes)))
    return Drawing(edge.outline, window, raised, line, None, warnings, (*edge.credits, *art.credits))


def _depth_for(board: Board, artwork: shapely.Geometry, margin: float) -> float:
    """The depth of a rectangle that has the same margin all round the artwork."""
    width = board.table.resolved("width")
    if artwork.is_empty:
        return float(width)
    _, front, _, back = artwork.bounds
    depth = (width - 2 * margin) * (back - front) / outlines.width_of(artwork) + 2 * margin
    # Tracing leaves a square picture a hair from square.
    depth = width if math.isclose(depth, width, rel_tol=0.004) else round(depth, 1)
    return float(max(depth, board.least("depth"), 2 * margin + 1.1 * SMALLEST_FACE))


def _inset(shape: str, outline: shapely.Polygon, band: float) -> shapely.Geometry:
    if shape != "round":
        return outline.buffer(-band, join_style="mitre").simplify(1e-6)
    diameter = outlines.width_of(outline) - 2 * band
    return disc(diameter) if diameter > 0 else EMPTY


def _in_box(artwork: shapely.Geometry, room: shapely.Geometry) -> tuple[float, tuple[float, float]]:
    scale = scale_within(artwork, 2 * room.bounds[2], 2 * room.bounds[3])
    x, y = centre_of(artwork)
    return scale, (-scale * x, -scale * y)


def _own_outline(board: Board, picture: Emblem, margin: float) -> tuple[Emblem, tuple[float, tuple[float, float]]]:
    """An outline that follows the artwork at a distance, as a sticker's does, with the artwork's scale and shift."""
    width = board.table.resolved("width")
    if width - 2 * margin < SMALLEST_FACE:
        raise _no_face(board)
    for growth in outlines.GROWTHS:
        away = margin + growth * (width - 2 * margin) / 2
        scale = (width - 2 * away) / outlines.width_of(picture.outline)
        ink = centred(scaled(picture.outline, scale))
        if (outline := outlines.wrapped(ink, away)).covers(ink):
            x, y = centre_of(picture.outline)
            return Emblem(outline, credits=picture.credits), (scale, (-scale * x, -scale * y))
    raise InputError(
        (board.key("outline", board.table.shape), " is in pieces too far apart to make one board."),
        hint='Use "rectangle".',
        choices=SHAPES,
    )


def _framed_with_plaque(
    board: Board, outline: shapely.Polygon, cache: Cache
) -> tuple[shapely.Geometry, shapely.Geometry]:
    """The opening in a frame that follows a silhouette, and the text on a plaque as near the front as it fits."""
    window, line = outline.buffer(-board.border), EMPTY
    left, front, right, back = outline.bounds
    xs, ys = (each.ravel() for each in np.meshgrid(np.linspace(left, right, 81), np.linspace(front, back, 161)))
    inside = outline.buffer(-BEVEL - MARGIN)
    shapely.prepare(inside)
    for share in PLAQUE_LENGTHS:
        if (line := lettering.words(board, share * (right - left), board.border, cache)).is_empty:
            break
        _, _, x, y = line.bounds
        if len(fits := np.flatnonzero(shapely.covers(inside, shapely.box(xs - x, ys - y, xs + x, ys + y)))):
            best = fits[(ys[fits] + abs(xs[fits]) / 4).argmin()]
            line = moved(line, xs[best], ys[best])
            window -= line.envelope.buffer(MARGIN)
            break
    # A limb that is hardly wider than its two frames is all frame.
    window = window.buffer(-MARGIN).buffer(MARGIN)
    return shapely.MultiPolygon(polygons(kernel_safe(window, outlines.SMOOTHNESS), SMALLEST_FACE**2)), line


def _no_face(board: Board) -> InputError:
    return InputError(
        (board.size_key, " leaves no face inside ", board.key("border", board.table.border), "."),
        hint=f"Use a larger board or a narrower frame{', or leave the text out' * bool(board.table.text)}.",
    )
