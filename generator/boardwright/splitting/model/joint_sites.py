"""Where the material along a seam has room for a joint, and of what size."""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.geometry.shapes import moved
from boardwright.joints.dovetail import DovetailJoint
from boardwright.joints.kind import JointKind
from boardwright.joints.registry import JOINTS, JointSettings
from boardwright.joints.seam import Seam
from boardwright.settings.tables import Print
from boardwright.splitting.model.height_map import ON_BED, Points
from boardwright.splitting.model.surface_map import CREASE, SurfaceMap

DOVETAIL_SIZES = (
    (5.0, 8.0, 2.0),
    (3.5, 6.0, 1.5),
    (2.5, 4.0, 1.05),
    (1.7, 3.2, 0.75),
    (1.2, 2.6, 0.55),
    (0.8, 2.2, 0.45),
)
"""Half the neck, the reach and the undercut of each dovetail."""
TEXTURE = 0.3
"""Steps up to this share of the thickness are a texture, which a dovetail may cut through if it must."""
FIRST_PROBES = 30
THINNEST = 0.55
"""The least thickness that takes a dovetail."""
LOW_NECK = 0.4
"""The share of a tail's height that its neck may come down to, in a groove or where it leaves its piece."""
LEVEL, IN_FEATURE, UNEVEN, IN_POCKET, SPOILING, RAISED, NO_ROOM = range(7)
"""Grades of site. One that is spoiling cuts a shallow feature's edge, and a raised one is off the bed."""


@dataclass(frozen=True)
class Joinery:
    """The joints that a model may have."""

    dovetails: tuple[DovetailJoint, ...]
    """The largest first."""
    hidden: JointKind | None
    """The joint for material that is thick enough to hide it."""
    stated: bool
    """Whether the user asked for the hidden joint."""

    @classmethod
    def of(cls, joint: str, settings: JointSettings, printing: Print, cell: float) -> "Joinery":
        """`joint` is a kind or "auto". The walls allow for a map whose cells are `cell` wide."""
        wall = max(printing.wall, printing.nozzle + 0.75 * cell)
        sizes = [size for size in DOVETAIL_SIZES if 2 * size[0] >= 1.5 * printing.wall]
        dovetails = tuple(DovetailJoint.sized(printing, *size, jaw=max(wall, 0.75 * size[1] - 1)) for size in sizes)
        hidden = (
            None if joint == DovetailJoint.name else JOINTS["bolt" if joint == "auto" else joint](settings, printing)
        )
        return cls(dovetails, hidden, hidden is not None and joint != "auto")

    def has_site(self, path: Points, surface: SurfaceMap) -> bool:
        """Whether the material takes any of the joints, either way round, anywhere along a path."""
        for start, end in itertools.pairwise(path):
            x, y = (end - start) / (length := math.dist(start, end))
            seam = Seam(0, 1, tuple(start), (x, y), (y, -x), length)
            for kind in filter(None, (*self.dovetails[::-1], self.hidden)):
                if any(len(graded_sites(way, kind, surface)[0]) for way in (seam, seam.flipped())):
                    return True
        return False


def graded_sites(seam: Seam, kind: JointKind, surface: SurfaceMap) -> tuple[Points, NDArray[np.intp]]:
    """The points on a straight stretch where the material could take the joint, with the grade of each."""
    heights = surface.heights
    half = min(side.zone.bounds[3] for side in (kind.first, kind.second))
    step = max(heights.cell / 2, half / 6) if kind.pressed_down else heights.cell
    count = int((seam.length / 2 - half) // step)
    distances = seam.length / 2 + step * np.arange(-count, count + 1)
    points = seam.start + distances[:, None] * seam.along
    grades = grades_at(points, np.array(seam.across), kind, surface)
    return points[grades < NO_ROOM], grades[grades < NO_ROOM]


def grades_at(points: Points, across: Points, kind: JointKind, surface: SurfaceMap) -> NDArray[np.intp]:
    """The grade of each point as a site for the joint, whose second side lies `across` from it."""
    heights, frame = surface.heights, np.array([across, (-across[1], across[0])])
    grades = np.zeros(len(points), np.intp)
    every = _probes(kind.first.zone, kind.second.zone, kind.second.removed, heights.cell)
    # A few probes rule out most sites before all are spent on the rest.
    for most in (FIRST_PROBES, np.inf):
        if not (left := grades < NO_ROOM).any():
            break
        probes = [each[:: 1 + int(len(each) // most)] for each in every]
        x, y = points[left].T[:, :, None]
        cells = [heights.index_xy(x + dx, y + dy) for dx, dy in ((each @ frame).T for each in probes)]
        if kind.pressed_down:
            grades[left] = _dovetail_grades(surface, cells, kind.printing.floor, probes, LOW_NECK * kind.overhang)
        else:
            both = np.concatenate(cells, axis=1)
            thick = (heights.bottom.take(both) <= ON_BED) & (heights.base.take(both) >= kind.roof - 1e-3)
            grades[left] = np.where(thick.all(axis=1), LEVEL, NO_ROOM)
    return grades


def _dovetail_grades(
    surface: SurfaceMap, cells: Sequence[NDArray[np.intp]], floor: float, probes: Sequence[Points], neck: float
) -> NDArray[np.intp]:
    """`cells` are those under the `probes`, with a row for each site. A groove may reach `neck` past the seam."""
    heights, (socket, jaws, root) = surface.heights, cells
    around = np.concatenate([socket, jaws], axis=1)
    top, base = heights.top.take(around), heights.base.take(around)
    highest, lowest = top[:, : socket.shape[1]].max(axis=1), base.min(axis=1)
    bottom = heights.bottom.take(np.concatenate([around, root], axis=1))
    underside, rooted = bottom.max(axis=1), heights.base.take(root).min(axis=1)
    least = np.maximum(THINNEST, LOW_NECK * (highest - underside))
    firm = np.minimum(lowest, rooted) - underside >= least

    in_feature = surface.features.take(socket).any(axis=1)
    level = (highest - lowest <= CREASE) & (np.minimum(lowest, rooted) >= floor - ON_BED)
    smooth = (surface.clear.take(around).min(axis=1) > heights.cell) & (top == base).all(axis=1)
    beyond = np.concatenate(probes[:2])[:, 0] >= neck
    grooved = (highest - base[:, beyond].min(axis=1) <= CREASE) & ~surface.features.take(around).any(axis=1)
    uneven = smooth | grooved | (highest - lowest <= TEXTURE * (highest - underside))
    hanging = ~smooth & (underside - bottom[:, : socket.shape[1]].min(axis=1) > CREASE)
    grades = {
        NO_ROOM: ~firm | ~uneven & ~level | hanging,
        RAISED: underside > ON_BED,
        IN_POCKET: level & in_feature & (rooted > highest + CREASE),
        IN_FEATURE: level & in_feature,
        LEVEL: level,
        SPOILING: in_feature,
    }
    return np.select(list(grades.values()), list(grades), UNEVEN)


@functools.lru_cache(maxsize=64)
def _probes(first: shapely.Polygon, second: shapely.Polygon, socket: shapely.Polygon, cell: float) -> Sequence[Points]:
    """Points that cover a joint's socket, its second side's zone and its first's. X runs into the second side."""
    # The seam may be in the face of a wall, which is no part of what lies on its other side.
    areas = (socket.buffer(cell / 2, join_style="mitre"), second, first)
    socket, second, first = (shapely.clip_by_rect(area, 0.75 * cell, -100, 100, 100) for area in areas)
    return [_covering(area, cell) for area in (socket, second, moved(first, angle=180))]


def _covering(area: shapely.Geometry, cell: float) -> Points:
    if area.is_empty:
        return np.zeros((0, 2))
    left, front, right, back = area.bounds
    grid = np.mgrid[left:right:cell, front:back:cell].reshape(2, -1).T
    rim = shapely.get_coordinates(shapely.segmentize(area.boundary, cell))
    return np.concatenate([rim, grid[shapely.contains_xy(area, *grid.T)]])
