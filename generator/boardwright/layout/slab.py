"""A board, or a piece of one, as a flat description: an outline and what is cut into it."""

import dataclasses
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.layout.joinery import ROOT2, Half
from boardwright.layout.shapes import EMPTY, corners, moved, rotation

BEVEL = 0.6
"""On the top of a board's outer edges."""


@dataclass(frozen=True)
class Recess:
    """An area that lies `depth` below the slab's top. A hole in it is left standing."""

    area: shapely.Geometry
    depth: float


@dataclass(frozen=True)
class Sockets:
    """Round pockets whose floors lie `depth` below the slab's top."""

    centres: tuple[tuple[float, float], ...]
    diameter: float
    depth: float
    lip: float = 0
    """The width of a chamfer round the mouth, which lies `mouth` below the slab's top."""
    mouth: float = 0


@dataclass(frozen=True)
class Fitting:
    """Half of a joint, with its frame at (x, y) and turned by `turn` degrees."""

    half: Half
    x: float
    y: float
    turn: float

    def placed(self, shape: shapely.Geometry) -> shapely.Geometry:
        return moved(shape, self.x, self.y, self.turn)


@dataclass(frozen=True)
class Slab:
    outline: shapely.Polygon
    thickness: float
    """From the bed to the top of the frame."""
    sockets: Sockets
    recesses: tuple[Recess, ...] = ()
    seams: tuple[int, ...] = ()
    """The edges of the outline that meet another piece, and so have no bevel."""
    fittings: tuple[Fitting, ...] = ()
    mark: Recess = Recess(EMPTY, 0)
    """Cut upwards into the underside."""

    @property
    def height(self) -> float:
        """Less than the thickness for a piece that lies wholly within a recess."""
        sunk = [recess.depth for recess in self.recesses if (self.outline - recess.area).area < 1e-6]
        return self.thickness - max(sunk, default=0)

    def moved(self, x: float = 0, y: float = 0, turn: float = 0) -> "Slab":
        def point(px: float, py: float) -> tuple[float, float]:
            tx, ty = (np.array([px, py]) @ rotation(turn) + (x, y)).round(9).tolist()
            return tx + 0.0, ty + 0.0

        def recess(old: Recess) -> Recess:
            return Recess(moved(old.area, x, y, turn), old.depth)

        return dataclasses.replace(
            self,
            outline=moved(self.outline, x, y, turn),
            sockets=dataclasses.replace(self.sockets, centres=tuple(point(*c) for c in self.sockets.centres)),
            recesses=tuple(map(recess, self.recesses)),
            fittings=tuple(Fitting(f.half, *point(f.x, f.y), (f.turn + turn) % 360) for f in self.fittings),
            mark=recess(self.mark),
        )


def piece_of(board: Slab, region: shapely.Polygon, fittings: tuple[Fitting, ...]) -> Slab:
    """What of `board` lies in `region`, with its halves of the joints."""
    outline = region
    for fitting in fittings:
        if not fitting.half.added.is_empty:
            outline = shapely.union(outline, fitting.placed(fitting.half.added), grid_size=1e-6)
        if not fitting.half.removed.is_empty:
            outline = shapely.difference(outline, fitting.placed(fitting.half.removed), grid_size=1e-6)
    outline = shapely.orient_polygons(shapely.Polygon(outline.exterior).normalize().simplify(1e-5))
    points = corners(outline)
    middles = shapely.points((points + np.roll(points, -1, axis=0)) / 2)
    seams = np.flatnonzero(~shapely.dwithin(board.outline.exterior, middles, 1e-4))

    sockets = board.sockets
    centres = np.reshape(sockets.centres, (-1, 2))
    left, front, right, back = outline.bounds
    radius = sockets.diameter / 2 + sockets.lip
    near = centres[
        ((centres > (left - radius, front - radius)) & (centres < (right + radius, back + radius))).all(axis=1)
    ]
    touching = near[shapely.dwithin(outline, shapely.points(near), radius)]
    # A recess is cut from a little beyond the outline, so that its walls do not graze the piece's sides.
    around = shapely.box(left - 1, front - 1, right + 1, back + 1)
    recesses = (Recess(_touching(recess.area & around, outline), recess.depth) for recess in board.recesses)
    return Slab(
        outline,
        board.thickness,
        dataclasses.replace(sockets, centres=tuple(map(tuple, touching.tolist()))),
        tuple(recess for recess in recesses if not recess.area.is_empty),
        tuple(seams.tolist()),
        fittings,
    )


def _touching(area: shapely.Geometry, outline: shapely.Polygon) -> shapely.Geometry:
    return shapely.MultiPolygon([part for part in shapely.get_parts(area) if (part & outline).area > 1e-6])


def likeness(slab: Slab) -> object:
    """Equal for two slabs of the same shape, in the same place."""

    def points(geometry: shapely.Geometry) -> frozenset[tuple[float, ...]]:
        return rounded(shapely.get_coordinates(geometry))

    def rounded(values: object) -> frozenset[tuple[float, ...]]:
        # The offset keeps a round figure such as 0.0625 away from the point where rounding tips over.
        return frozenset(map(tuple, np.round(np.add(values, 1e-4 / 3), 3).tolist()))  # type: ignore[call-overload]

    middles = (corners(slab.outline) + np.roll(corners(slab.outline), -1, axis=0)) / 2
    return (
        points(slab.outline),
        rounded(middles[list(slab.seams)]),
        rounded(slab.sockets.centres),
        tuple((points((recess.area & slab.outline).simplify(1e-5)), recess.depth) for recess in slab.recesses),
        frozenset((fitting.half, rounded([(fitting.x, fitting.y, fitting.turn)])) for fitting in slab.fittings),
    )


def thickness_for_joints(slab: Slab, cover: float) -> float:
    """The least thickness that leaves `cover` between every joint's tunnels and whatever is cut from above."""
    sockets = shapely.points(np.reshape(slab.sockets.centres, (-1, 2)))
    shallow = max((recess.depth for recess in slab.recesses), default=0)
    least = 0.0
    for fitting in slab.fittings:
        for tunnel in fitting.half.tunnels:
            ridge = fitting.placed(shapely.LineString([(max(tunnel.start, 0), 0), (tunnel.end, 0)]))
            aside = shapely.distance(ridge, sockets).min(initial=np.inf) - slab.sockets.diameter / 2
            # The roof falls as far as a socket lies to its side, and a sloping cover is thicker when measured upright.
            under_socket = tunnel.ridge + min(cover, cover * ROOT2 - aside)
            least = max(least, under_socket + slab.sockets.depth, tunnel.ridge + cover + shallow)
    return float(least)
