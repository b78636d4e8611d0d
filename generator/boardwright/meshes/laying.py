"""Which way up a body prints: flat, and on the side that leaves least in the air."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.geometry.shapes import least_width
from boardwright.meshes.surface import Points, Surface
from boardwright.meshes.topology import Edges

SIDES = {
    "bottom": (0, 0, -1),
    "top": (0, 0, 1),
    "front": (0, -1, 0),
    "back": (0, 1, 0),
    "left": (-1, 0, 0),
    "right": (1, 0, 0),
}
"""The sides of a model as its file has it, and the way that each faces."""
DOWN = np.array(SIDES["bottom"], float)
ON_BED = 0.1
FLATTEST = math.cos(math.radians(44))
"""The downward part of the normal of the flattest face that needs no support."""
PLATE = 2
"""A body that is this many times as wide as it is thick must lie flat, whatever that leaves in the air."""
MOST_FACES = 8
"""How many of the largest flat faces are tried on the bed."""
CARVING = 20.0
"""A side has more on it than the other if its outline is this many millimetres longer."""


@dataclass(frozen=True, eq=False)
class Pose:
    """A body lying with the direction `down`, in its own coordinates, towards the bed."""

    down: Points
    height: float
    contact: float
    """The area that lies on the bed."""
    overhang: float
    """The area, seen from below, that is laid on air."""


class Poses:
    """The ways that a body could lie."""

    def __init__(self, surface: Surface) -> None:
        self._surface, self._normals = surface, surface.normals
        self._areas = np.linalg.norm(self._normals, axis=1)

    def on(self, down: Points) -> Pose:
        depths, facing = self._surface.vertices @ down, self._normals @ down
        flat = np.flatnonzero(facing > FLATTEST * self._areas)
        on_bed = depths[self._surface.faces[flat]].min(axis=1) > depths.max() - ON_BED
        return Pose(down, np.ptp(depths), facing[flat[on_bed]].sum(), facing[flat[~on_bed]].sum())

    def best(self, given: Points, headroom: float, low_enough: float) -> Pose:
        """The pose on `given`, unless another is clearly better. One that is `low_enough` need not be flat.

        None is taller than `headroom`, unless all are.
        """
        poses = [self.on(down) for down in self._directions(given)]
        if poses[0].height <= low_enough and poses[0].contact and poses[0].overhang < 1:
            return poses[0]
        thinnest = min(poses, key=lambda pose: pose.height)
        if least_width(_hull(self._surface.vertices @ rotation_onto(thinnest.down).T)) > PLATE * thinnest.height:
            poses = [pose for pose in poses if pose.height < 1.5 * thinnest.height]
        poses = [pose for pose in poses if pose.height <= headroom] or [thinnest]
        least = min(pose.overhang for pose in poses)
        poses = [pose for pose in poses if pose.overhang <= 1.25 * least + 1]
        widest = max(poses, key=lambda pose: round(pose.contact, 1))
        nearest = max(poses, key=lambda pose: pose.down @ given)
        # A face that is nearly down is meant to be. Of two that are far from it, the wider is the underside.
        is_meant = nearest.down @ given > FLATTEST and nearest.contact >= widest.contact / 2
        chosen = nearest if is_meant else widest
        alike = (pose for pose in poses if pose.down @ chosen.down > 0.999)
        return min(alike, key=lambda pose: round(pose.height, 2))

    def _directions(self, given: Points) -> list[Points]:
        """The normals of the largest faces, the axes, and for a body with no flat face, the way that it is thinnest."""
        units = self._normals / np.maximum(self._areas, 1e-30)[:, None]
        cells = np.unique((np.rint(units * 200) + 200) @ (1, 401, 401**2), return_inverse=True)[1]
        faces = []
        for cell in np.argsort(-np.bincount(cells, self._areas), kind="stable")[:MOST_FACES]:
            largest = units[np.where(cells == cell, self._areas, -1).argmax()]
            faces.append(self._normals[units @ largest > 1 - 1e-7].sum(axis=0))
        broadest = np.linalg.eigh(units.T @ self._normals)[1][:, -1]
        ways = [given]
        # Of two sides that are alike, the first is taken. Many programs have Y up, so that -Y is the underside.
        for way in (*-np.eye(3)[::-1], *faces, broadest):
            if (length := np.linalg.norm(way)) and np.abs(np.array(ways) @ way / length).max() < 1 - 1e-11:
                ways.append(way / length)
        return [sense * way + 0.0 for way in ways for sense in (1, -1)]


def rotation_onto(down: Points) -> Points:
    """The least rotation that points that direction down. What is upside down is turned over sideways, as a page is."""
    axis, cos = np.cross(down, DOWN), float(down @ DOWN)
    if cos < -0.99:
        over = np.diag([-1.0, 1.0, -1.0])
        return rotation_onto(over @ down) @ over
    cross = np.cross(np.eye(3), axis)
    return np.eye(3) + cross + cross @ cross / (1 + cos)


def squaring(points: Points) -> float:
    """The angle about Z, in degrees, that brings a body which lies askew into line with the axes."""
    outline = _hull(points)
    rectangle = shapely.oriented_envelope(outline)
    if rectangle.area >= 0.98 * outline.envelope.area:
        return 0.0
    x, y = np.diff(shapely.get_coordinates(rectangle)[:2], axis=0)[0]
    return 45 - (math.degrees(math.atan2(y, x)) + 45) % 90


def in_words(down: Points, spin: float) -> str:
    """How a body was turned, in words that follow "was"; empty if it was not."""
    side = max(SIDES, key=lambda name: down @ SIDES[name])
    x, y, z = down.round(3) + 0.0
    angle = math.degrees(math.acos(np.clip(down @ DOWN, -1, 1)))
    if down @ SIDES[side] < 1 - 1e-9:
        laid = f"tilted by {angle:.3g}°, onto the side that faces ({x:g}, {y:g}, {z:g}) in the file"
    elif side == "bottom":
        laid = ""
    else:
        axis = f"{'+' if sum(SIDES[side]) > 0 else '-'}{'XYZ'[np.abs(down).argmax()]}"
        laid = f"turned {'over' if side == 'top' else 'by 90°'}, onto its {side} ({axis} in the file)"
    return ", and ".join(filter(None, (laid, f"turned by {spin:.3g}° about Z to lie square" if spin else "")))


def looks_face_down(surface: Surface) -> bool:
    """Whether a body is carved on the side that it lies on, and plain on top. Sloping grooves print either way up."""
    heights, areas = surface.vertices[surface.faces, 2], surface.areas
    under, top = ((np.abs(heights - level) < 1e-3).all(axis=1) for level in (heights.min(), heights.max()))
    return bool(areas[top].sum() > areas[under].sum() and _rim(surface, under) > _rim(surface, top) + CARVING)


def _rim(surface: Surface, chosen: NDArray[np.bool_]) -> float:
    """The length of the outline of these triangles."""
    edges = Edges(surface.faces[chosen])
    outer = edges.uses[edges.numbers] == 1
    sides = surface.vertices[edges.starts[outer]] - surface.vertices[edges.ends[outer]]
    return float(np.linalg.norm(sides, axis=1).sum())


def _hull(points: Points) -> shapely.Geometry:
    return shapely.convex_hull(shapely.linestrings(points[:, :2]))
