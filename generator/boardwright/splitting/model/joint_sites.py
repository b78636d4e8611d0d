"""Where the material along a seam has room for a joint, and of what size."""

import functools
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
from boardwright.splitting.model.surface import CREASE, Surface

TAB_SIZES = ((5.0, 8.0, 2.0), (3.5, 6.0, 1.5), (2.5, 4.0, 1.05), (1.7, 3.2, 0.75), (1.2, 2.6, 0.55), (0.8, 2.2, 0.45))
"""Half the neck, the reach and the undercut of each dovetail."""
TEXTURE = 0.3
"""Steps up to this share of the thickness are a texture, which a dovetail may cut through if it must."""
FIRST_PROBES = 30
THINNEST = 0.55
"""The least thickness that takes a dovetail."""
LEVEL, UNEVEN, RAISED, NO_ROOM = range(4)
"""Grades of site. A raised one is off the bed, where the model itself needs supports."""


@dataclass(frozen=True)
class Joinery:
    """The joints that a model may have."""

    tabs: tuple[DovetailJoint, ...]
    """The largest first."""
    hidden: JointKind | None
    """The joint for material that is thick enough to hide it."""
    stated: bool
    """Whether the user asked for the hidden joint."""

    @classmethod
    def of(cls, joint: str, settings: JointSettings, printing: Print, cell: float) -> "Joinery":
        """`joint` is a kind or "auto". The walls allow for a map whose cells are `cell` wide."""
        wall = max(printing.wall, printing.nozzle + 0.75 * cell)
        sizes = [size for size in TAB_SIZES if 2 * size[0] >= 1.5 * printing.wall]
        tabs = tuple(DovetailJoint.sized(printing, *size, jaw=max(wall, 0.75 * size[1] - 1)) for size in sizes)
        hidden = (
            None if joint == DovetailJoint.name else JOINTS["bolt" if joint == "auto" else joint](settings, printing)
        )
        return cls(tabs, hidden, hidden is not None and joint != "auto")


def graded_sites(seam: Seam, kind: JointKind, surface: Surface) -> tuple[Points, NDArray[np.intp]]:
    """The points on a straight stretch where the material could take the joint, with the grade of each."""
    heights = surface.heights
    half = min(side.zone.bounds[3] for side in (kind.first, kind.second))
    step = max(heights.cell / 2, half / 6) if kind.pressed_down else heights.cell
    count = int((seam.length / 2 - half) // step)
    distances = seam.length / 2 + step * np.arange(-count, count + 1)
    points = seam.start + distances[:, None] * seam.along
    frame = np.array([seam.across, (-seam.across[1], seam.across[0])])
    grades = np.zeros(len(points), np.intp)
    # A few probes rule out most sites before all are spent on the rest.
    probes = _probes(kind.first.zone, kind.second.zone, kind.second.removed, heights.cell)
    for most in (FIRST_PROBES, np.inf):
        if not len(points):
            break
        cut, wall = (each[:: 1 + int(len(each) // most)] @ frame for each in probes)
        cells = heights.index(points[:, None] + np.concatenate([cut, wall]))
        if kind.pressed_down:
            grades = _tab_grades(surface, cells, len(cut), kind.printing.floor)
        else:
            thick = (heights.bottom.take(cells) <= ON_BED) & (heights.base.take(cells) >= kind.roof - 1e-3)
            grades = np.where(thick.all(axis=1), LEVEL, NO_ROOM)
        points, grades = points[grades < NO_ROOM], grades[grades < NO_ROOM]
    return points, grades


def _tab_grades(surface: Surface, cells: NDArray[np.intp], cut: int, floor: float) -> NDArray[np.intp]:
    """`cells` has a row for each site: first the `cut` that the socket takes, then those of the walls round it."""
    heights = surface.heights
    top, bottom, base = (each.take(cells) for each in (heights.top, heights.bottom, heights.base))
    highest, lowest, underside = top[:, :cut].max(axis=1), base.min(axis=1), bottom.max(axis=1)
    firm = lowest - underside >= THINNEST
    level = (highest - lowest <= CREASE) & (lowest >= floor - ON_BED)
    smooth = surface.clear.take(cells).min(axis=1) > heights.cell
    uneven = smooth & (top == base).all(axis=1) | (highest - lowest <= TEXTURE * (highest - underside))
    on_bed = underside <= ON_BED
    raised = uneven & (smooth | (underside - bottom[:, :cut].min(axis=1) <= CREASE))
    return np.select([firm & on_bed & level, firm & on_bed & uneven, firm & raised], [LEVEL, UNEVEN, RAISED], NO_ROOM)


@functools.lru_cache(maxsize=64)
def _probes(first: shapely.Polygon, second: shapely.Polygon, socket: shapely.Polygon, cell: float) -> Sequence[Points]:
    """Points that cover a joint's socket, and points that cover both sides' zones. X runs into the second side."""
    zones = shapely.union(moved(first, angle=180), second)
    # The seam may be in the face of a wall, which is no part of the socket.
    cut = shapely.clip_by_rect(socket.buffer(cell / 2, join_style="mitre"), 0.75 * cell, -100, 100, 100)
    return [_covering(area, cell) for area in (cut, zones)]


def _covering(area: shapely.Geometry, cell: float) -> Points:
    if area.is_empty:
        return np.zeros((0, 2))
    left, front, right, back = area.bounds
    grid = np.mgrid[left:right:cell, front:back:cell].reshape(2, -1).T
    rim = shapely.get_coordinates(shapely.segmentize(area.boundary, cell))
    return np.concatenate([rim, grid[shapely.contains_xy(area, *grid.T)]])
