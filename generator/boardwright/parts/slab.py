"""A board, or a piece of one, as a flat description: an outline, and what is cut into it or stands on it."""

import dataclasses
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import CHAMFER, CRUMB, EMPTY, Point, corners, disc, moved, polygons, rotation
from boardwright.joints.sides import ROOT2, JointFeature

BEVEL = 0.6
"""The chamfer on the top of a board's edges, but for its seams."""
LEAST_GRIP = 0.6
"""The height over which two pieces must meet for a joint through their whole thickness to hold."""
ON_EDGE = 1e-4
"""A point this close to an edge lies on it."""


@dataclass(frozen=True)
class Recess:
    """A pocket or a sunken area of any shape, `depth` below the slab's top. A hole in it is left standing."""

    area: shapely.Geometry
    depth: float


@dataclass(frozen=True)
class Boss:
    """An area that stands `height` above the slab's top, except where a recess or a socket is cut through it."""

    area: shapely.Geometry
    height: float


@dataclass(frozen=True)
class Sockets:
    """Round pockets, all alike, whose floors lie `depth` below the slab's top."""

    centres: tuple[Point, ...] = ()
    diameter: float = 0
    depth: float = 0
    lip: float = 0
    """The width of a chamfer round the mouth, in a face that lies `mouth` below the slab's top."""
    mouth: float = 0

    @property
    def bores(self) -> shapely.Geometry:
        """The area of the floors."""
        return shapely.union_all([disc(self.diameter, centre) for centre in self.centres])

    @property
    def area(self) -> shapely.Geometry:
        """The area of the mouths, with their lips."""
        return shapely.union_all([disc(self.diameter + 2 * self.lip, centre) for centre in self.centres])


@dataclass(frozen=True)
class Slab:
    outline: shapely.Polygon
    """The shape seen from above. Its holes go right through."""
    thickness: float
    """The height from the bed to the top, from which depths are measured."""
    sockets: Sockets = Sockets()
    recesses: tuple[Recess, ...] = ()
    seams: tuple[int, ...] = ()
    """The edges that meet another piece, and so have no bevel, numbered as `edges` lists them."""
    features: tuple[JointFeature, ...] = ()
    mark: Recess = Recess(EMPTY, 0)
    """Lettering that is cut upwards into the underside."""
    bosses: tuple[Boss, ...] = ()

    @property
    def height(self) -> float:
        """The height of the highest face, which is below the top in a piece that lies wholly within its pockets."""
        standing, pockets = self.outline, list(self.recesses)
        # Uniting hundreds of sockets is slow, and a corner that they all miss shows that the top is still there.
        if self.sockets.centres and (self.bosses or not self._has_bare_corner):
            pockets.append(Recess(self.sockets.bores, self.sockets.depth))
        for recess in sorted(pockets, key=lambda recess: -recess.depth):
            standing -= recess.area
            if standing.area < CRUMB:
                return self.thickness - recess.depth
        return self.thickness + max(
            (boss.height for boss in self.bosses if (boss.area & standing).area > CRUMB), default=0
        )

    @property
    def _has_bare_corner(self) -> bool:
        """Whether some corner of the outline lies outside every socket and recess."""
        points = shapely.points(corners(self.outline))
        covered = shapely.dwithin(shapely.multipoints(self.sockets.centres), points, self.sockets.diameter / 2)
        for recess in self.recesses:
            covered |= shapely.intersects(recess.area, points)
        return not covered.all()

    @property
    def deepest(self) -> float:
        """The depth of the lowest floor."""
        return max((self.sockets.depth, *(recess.depth for recess in self.recesses)))

    @property
    def seam_lines(self) -> shapely.Geometry:
        return shapely.MultiLineString(edges(self.outline)[list(self.seams)].tolist())

    def moved(self, x: float = 0, y: float = 0, angle: float = 0) -> "Slab":
        def points(*old: Point) -> tuple[Point, ...]:
            return tuple(map(tuple, ((np.reshape(old, (-1, 2)) @ rotation(angle) + (x, y)).round(9) + 0.0).tolist()))

        def recess(old: Recess) -> Recess:
            return Recess(moved(old.area, x, y, angle), old.depth)

        return dataclasses.replace(
            self,
            outline=moved(self.outline, x, y, angle),
            sockets=dataclasses.replace(self.sockets, centres=points(*self.sockets.centres)),
            recesses=tuple(map(recess, self.recesses)),
            features=tuple(
                JointFeature(f.side, *points((f.x, f.y))[0], (f.angle + angle) % 360) for f in self.features
            ),
            mark=recess(self.mark),
            bosses=tuple(Boss(moved(boss.area, x, y, angle), boss.height) for boss in self.bosses),
        )


def edges(outline: shapely.Polygon) -> np.ndarray:
    """Both ends of each edge: those of the exterior first, and then those of each hole."""
    rings = map(shapely.get_coordinates, shapely.get_rings(outline))
    return np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])


def edge_middles(outline: shapely.Polygon) -> np.ndarray:
    return np.asarray(edges(outline).mean(axis=1))


def piece_of(board: Slab, outline: shapely.Polygon, features: tuple[JointFeature, ...]) -> Slab:
    """What of `board` lies within `outline`, with its sides of the joints."""
    outline = _with_corners_of(board.outline, outline)
    seams = np.flatnonzero(~shapely.dwithin(board.outline.boundary, shapely.points(edge_middles(outline)), ON_EDGE))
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
    bosses = (Boss(_touching(boss.area & outline, outline), boss.height) for boss in board.bosses)
    return Slab(
        outline,
        board.thickness,
        dataclasses.replace(sockets, centres=tuple(map(tuple, touching.tolist()))),
        tuple(recess for recess in recesses if not recess.area.is_empty),
        tuple(seams.tolist()),
        features,
        bosses=tuple(boss for boss in bosses if not boss.area.is_empty),
    )


def _with_corners_of(board: shapely.Polygon, piece: shapely.Polygon) -> shapely.Polygon:
    """The piece with a vertex wherever a seam runs straight on into the board's edge, which alone is bevelled."""
    points = shapely.points(shapely.get_coordinates(board.simplify(ON_EDGE / 10)))
    points = points[shapely.dwithin(piece.boundary, points, ON_EDGE)]
    missing = points[~shapely.dwithin(shapely.extract_unique_points(piece), points, BEVEL)]
    return shapely.snap(piece, shapely.multipoints(missing), ON_EDGE) if len(missing) else piece


def _touching(area: shapely.Geometry, outline: shapely.Polygon) -> shapely.Geometry:
    return shapely.MultiPolygon([part for part in polygons(area) if (part & outline).area > CRUMB])


def fingerprint(slab: Slab) -> object:
    """A value that is equal for two slabs of the same shape, in the same place."""

    def within(area: shapely.Geometry) -> frozenset[tuple[float, ...]]:
        return _edge_set((area & slab.outline).simplify(1e-5))

    return (
        _edge_set(slab.outline),
        _rounded(edge_middles(slab.outline)[list(slab.seams)]),
        _rounded(np.array(slab.sockets.centres)),
        tuple((within(recess.area), recess.depth) for recess in slab.recesses),
        tuple((within(boss.area), boss.height) for boss in slab.bosses),
        frozenset((each.side, _rounded(np.array([(each.x, each.y, each.angle)]))) for each in slab.features),
    )


def _edge_set(area: shapely.Geometry) -> frozenset[tuple[float, ...]]:
    """Both ends of each edge, with the area to its left. Corners alone can be joined up in more than one way."""
    rings = shapely.get_rings(polygons(shapely.orient_polygons(area)) or EMPTY)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    return _rounded(np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]])


def _rounded(rows: np.ndarray) -> frozenset[tuple[float, ...]]:
    # The offset keeps a round figure such as 0.0625 away from the point where rounding tips over.
    return frozenset(map(tuple, np.round(rows + 1e-4 / 3, 3).tolist()))


def thickness_for_joints(slab: Slab, cover: float) -> float:
    """The least thickness that leaves `cover` between every joint's pockets and whatever is cut from above."""
    sockets = shapely.points(np.reshape(slab.sockets.centres, (-1, 2)))
    least = 0.0
    for feature in slab.features:
        for pocket in feature.side.pockets:
            ridge = feature.placed(shapely.LineString([(max(pocket.start, 0), 0), (pocket.end, 0)]))
            to_socket = shapely.distance(ridge, sockets).min(initial=np.inf) - slab.sockets.diameter / 2
            floors = [(0.0, 0.0), (to_socket, slab.sockets.depth)]
            floors += [(ridge.distance(recess.area), recess.depth) for recess in slab.recesses]
            # The roof falls as far as a floor lies to its side, and a sloping cover is thicker when measured upright.
            least = max(least, *(pocket.ridge + min(cover, cover * ROOT2 - aside) + depth for aside, depth in floors))
    return float(least)


def thickness_for_seams(slab: Slab, floor: float) -> float:
    """The least thickness that leaves a whole floor above the bottom chamfer, wherever a seam runs through a pocket."""
    seams, sockets = slab.seam_lines, slab.sockets
    depths = [recess.depth for recess in slab.recesses if shapely.dwithin(seams, recess.area, ON_EDGE)]
    if sockets.centres and shapely.dwithin(seams, shapely.multipoints(sockets.centres), sockets.diameter / 2):
        depths.append(sockets.depth)
    return CHAMFER + max(floor, LEAST_GRIP) + max(depths, default=0)
