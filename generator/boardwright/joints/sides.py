"""What a joint does to each of its two pieces.

A side is described in its own frame: the origin on the seam, X into the piece, Z up from the bed.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import shapely

from boardwright.geometry.shapes import COINCIDENT, EMPTY, ROUNDNESS, Point, moved
from boardwright.settings.tables import Print

ROOT2 = math.sqrt(2)
UNDER_HOLE = 0.2
"""Added to the floor under a hole, whose mouth loses some of it to the bottom chamfer."""
OPENING = 1.0
"""How far a pocket reaches past a face that it opens."""
END_CLEARANCE = 1.0
"""Room beyond the end of a fastener, so that it cannot hold a seam open."""


@dataclass(frozen=True)
class Pocket:
    """A void along X whose roof, 45° or steeper, prints without supports. The roof starts at height `eaves`."""

    start: float
    end: float
    half_width: float
    eaves: float
    open_below: bool = False
    steepness: float = 1
    floor: float = 0
    """The height at which a level floor cuts off the lower corner of a closed pocket, if it does."""

    @property
    def ridge(self) -> float:
        return self.eaves + self.half_width * self.steepness

    @property
    def section(self) -> tuple[Point, ...]:
        """The (y, z) corners: a square on its corner, or a house whose walls run down through the underside."""
        half = self.half_width
        below: tuple[Point, ...] = ((0.0, self.eaves - half),)
        if self.open_below:
            below = ((-half, -OPENING), (half, -OPENING))
        elif (cut := self.floor - (self.eaves - half)) > 0:
            below = ((-cut, self.floor), (cut, self.floor))
        return ((half, self.eaves), (0.0, self.ridge), (-half, self.eaves), *below)

    def zone(self, wall: float) -> shapely.Polygon:
        """The pocket seen from above, with a wall round it."""
        return shapely.box(max(self.start, 0), -self.half_width - wall, self.end + wall, self.half_width + wall)


def diamond_hole(width: float, depth: float, printing: Print) -> Pocket:
    """A hole into the seam for a fastener of that width, as low as the floor under it allows."""
    half_diagonal = (width + 2 * printing.clearance) / ROOT2
    axis = math.ceil((printing.floor + UNDER_HOLE + half_diagonal) * 10) / 10
    return Pocket(-OPENING, depth, half_diagonal, axis)


@dataclass(frozen=True)
class JointSide:
    zone: shapely.Polygon
    """The area that must lie within the piece, and that belongs to this joint alone."""
    pockets: tuple[Pocket, ...] = ()
    trench: shapely.Polygon = EMPTY
    """A further area that must lie within the piece, but may cross another trench."""
    added: shapely.Polygon = EMPTY
    removed: shapely.Polygon = EMPTY


@dataclass(frozen=True)
class JointFeature:
    """One side of a joint in a piece, with its frame at (x, y) and turned by `angle` degrees."""

    side: JointSide
    x: float
    y: float
    angle: float

    def placed(self, shape: shapely.Geometry) -> shapely.Geometry:
        return moved(shape, self.x, self.y, self.angle)


def _opened(notch: shapely.Polygon) -> shapely.Polygon:
    """The notch, carried a little past its seam. On a slanting one, rounding would leave a hair across its mouth."""
    mouth = [y for x, y in notch.exterior.coords if abs(x) < COINCIDENT]
    return notch | shapely.box(-ROUNDNESS, min(mouth), 0, max(mouth)) if mouth else notch


def jointed_outline(region: shapely.Polygon, features: Iterable[JointFeature]) -> shapely.Polygon:
    """The outline of a piece: its region, with what its joints add and remove."""
    for feature in features:
        if not feature.side.added.is_empty:
            region = shapely.union(region, feature.placed(feature.side.added), grid_size=1e-6)
        if not feature.side.removed.is_empty:
            region = shapely.difference(region, feature.placed(_opened(feature.side.removed)), grid_size=1e-6)
    return shapely.orient_polygons(region.normalize().simplify(1e-5))
