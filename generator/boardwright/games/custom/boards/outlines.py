"""A board's outline: a shape of some size, a shape round what it must hold, or a picture's silhouette."""

import math

import numpy as np
import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError, Message
from boardwright.games.custom.boards.board import Board
from boardwright.games.custom.boards.fitting import largest_fit
from boardwright.games.custom.boards.settings import LARGEST, SHAPES
from boardwright.geometry.shapes import disc, hexagon, moved, polygons, quarter_segments, rectangle
from boardwright.symbols.emblem import Emblem, read_emblem
from boardwright.symbols.geometry import centred, kernel_safe, reach, scaled

CORNER, LEAST_CORNER = 4.0, 1.0
"""The radius of a rectangle's or a hexagon's corners: where the frame is wide enough, and at least."""
LIMB, LIMBS = 0.03, (3.0, 9.0)
"""The width of a silhouette's narrowest limb, as a share of its size, and its range. The widest holds a bolt."""
GROWTHS = (0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64)
"""How far a silhouette may be drawn outside its picture, as shares of the picture's size."""
KEPT = 0.98
"""The share of a picture that its silhouette must cover. The rest is tips and specks."""
SMOOTHNESS = 0.08


def regular(shape: str, width: float, depth: float, border: float) -> shapely.Polygon:
    """One of `SHAPES`, of that width. Only a rectangle has a depth of its own. A hexagon has a side at the front."""
    corner = _corner_radius(border)
    if shape == "rectangle":
        return rectangle(width, depth, corner)
    if shape == "round":
        return disc(width)
    core = moved(hexagon((width - 2 * corner) * math.sqrt(3) / 2), angle=90)
    return shapely.orient_polygons(core.buffer(corner, quad_segs=3 * quarter_segments(corner)))


def _corner_radius(border: float) -> float:
    return min(CORNER, max(border, LEAST_CORNER))


def around(board: Board, content: shapely.Geometry, cache: Cache) -> Emblem:
    """The board's shape, as small as holds the content. All but a picture are centred on the origin."""
    shape, points = board.table.shape, abs(shapely.get_coordinates(content))
    width, depth = (2 * points.max(axis=0)).round(6).tolist()
    if shape not in SHAPES:
        picture = read_outline(board, cache)
        # How much is smoothed away depends on the size, so that is found roughly first.
        size = 2 * max(width, depth)
        for _ in range(2):
            drawn = silhouette(board, picture, size)
            scale, (x, y) = largest_fit(content, drawn.outline)
            size = min(size / scale, 2 * LARGEST)
        outline = scaled(moved(drawn.outline, -x, -y), 1 / scale)
        return Emblem(outline, warnings=drawn.warnings, credits=drawn.credits)
    if shape == "round":
        width = 2 * reach(content)
    if shape == "hexagon":
        apothem = max(depth / 2, float((points @ (math.sqrt(3) / 2, 0.5)).max()))
        corner = _corner_radius(board.border)
        width = 4 * (apothem - corner) / math.sqrt(3) + 2 * corner
    return Emblem(regular(shape, round(width, 6), depth, board.border))


def read_outline(board: Board, cache: Cache) -> Emblem:
    """The picture that the table names as its outline."""
    key = board.key("outline", board.table.shape)
    picture = read_emblem(key, cache, large=True)
    if picture.outline.is_empty or (picture.is_text and len(board.table.shape) > 1):
        raise InputError(
            (key, " is neither a shape, a picture's file nor an icon's name."),
            hint=f'Use {", ".join(SHAPES)}, or a picture such as "map.svg".',
            choices=SHAPES,
        )
    return picture


def silhouette(board: Board, picture: Emblem, width: float) -> Emblem:
    """One sturdy area of that width with the picture's shape, centred on the origin and without holes."""
    ink = centred(scaled(picture.outline, width / width_of(picture.outline)))
    solid = _filled(ink).simplify(SMOOTHNESS / 2)
    for growth in GROWTHS:
        outline = wrapped(solid, growth * 2 * reach(solid))
        if (outline & solid).area >= KEPT * solid.area:
            break
    note = Message(
        board.key("outline"),
        " is in separate pieces or has thin parts, so the board's edge is drawn round them. "
        "For an exact edge, use a picture of one solid shape.",
    )
    outline = centred(scaled(outline, width / width_of(outline)))
    return Emblem(outline, warnings=(*picture.warnings, *[note] * bool(growth)), credits=picture.credits)


def wrapped(area: shapely.Geometry, margin: float) -> shapely.Polygon:
    """The largest piece of the area once that has grown by `margin`, without holes, narrow bays or narrow limbs."""
    limb = float(np.clip(2 * LIMB * reach(area), *LIMBS))
    bay = limb / 4 + margin
    closed = _filled(area.buffer(margin + bay)).buffer(-bay - limb / 2).buffer(limb / 2)
    pieces = polygons(kernel_safe(_filled(closed), SMOOTHNESS))
    return max(pieces, key=lambda piece: piece.area, default=shapely.Polygon())


def width_of(area: shapely.Geometry) -> float:
    left, _, right, _ = area.bounds
    return float(right - left)


def require_size(board: Board, outline: shapely.Geometry) -> None:
    width, depth = np.subtract(outline.bounds[2:], outline.bounds[:2])
    if max(width, depth) > LARGEST + 1e-3:
        others = "" if board.table.pattern == "plain" else " or fewer cells"
        others += "" if board.table.shape == "rectangle" else ", or a more compact outline"
        raise InputError(
            (board.size_key, f" makes a board of {width:.0f} × {depth:.0f} mm, and the limit is {LARGEST:g} a side."),
            hint=f"Use a smaller value{others}.",
        )


def _filled(area: shapely.Geometry) -> shapely.Geometry:
    return shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(area)])
