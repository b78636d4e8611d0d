"""Raising or sinking what lies wholly within a level face. No faces cross there, so it needs no slow boolean."""

from collections.abc import Iterable, Sequence

import cadquery as cq
import numpy as np
import shapely
from numpy.typing import NDArray
from OCP.BRep import BRep_Builder, BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepTools import BRepTools_ReShape
from OCP.BRepTopAdaptor import BRepTopAdaptor_FClass2d
from OCP.ElSLib import ElSLib
from OCP.GeomAbs import GeomAbs_Plane
from OCP.gp import gp_Pnt, gp_Pnt2d
from OCP.TopAbs import TopAbs_FACE, TopAbs_IN, TopAbs_VERTEX
from OCP.TopExp import TopExp_Explorer
from OCP.TopoDS import TopoDS

from boardwright.cad.topology import faces_of, wires_of
from boardwright.geometry.arcs import ROOM
from boardwright.geometry.shapes import COINCIDENT


def stand_alone(shapes: NDArray[np.object_], within: shapely.Geometry, reach: float = 0) -> NDArray[np.bool_]:
    """Which of the shapes, grown by `reach`, lie inside `within` and clear of its edge and of each other."""
    edge = within.boundary
    shapely.prepare([within, edge])
    neighbours = shapely.STRtree(shapes).query(shapes, "dwithin", 2 * reach + ROOM)[0]
    inside = shapely.intersects(within, shapes) & ~shapely.dwithin(edge, shapes, reach + ROOM)
    return np.asarray(inside & (np.bincount(neighbours, minlength=len(shapes)) == 1))


def stamp(body: cq.Shape, dies: Sequence[cq.Shape], level: float, *, sunk: bool) -> cq.Shape:
    """The body with solids that stand on its faces at that level, or with hollows that open in them.

    Each die has one face at the level, which must `stand_alone`. One that lies in a hole of another comes after it.
    """
    if not dies:
        return body
    replacements = [(face, cq.Compound.makeCompound([])) for face in faces_of(body) if _lies_at(face, level)]
    grounds = [_Ground(face, group) for face, group in replacements]
    for die in dies:
        faces = faces_of(cq.Solid(die.wrapped.Reversed()) if sunk else die)
        (sole,) = (face for face in faces if _lies_at(face, level))
        # The sole faces the ground, so its outline runs as a hole in the ground must, and its holes as islands must.
        outline = sole.outerWire()
        corner = _corner(outline)
        ground = next(ground for ground in reversed(grounds) if ground.holds(corner))
        ground.wires[outline] = corner
        _add(ground.group, (face for face in faces if face is not sole))
        grounds += [ground.island(hole) for hole in wires_of(sole) if hole != outline]
    for ground in grounds:
        _add(ground.group, [ground.bounded_by(ground.wires)])
    reshape = BRepTools_ReShape()
    for face, group in replacements:
        reshape.Replace(face.wrapped, group.wrapped)
    return cq.Shape.cast(reshape.Apply(body.wrapped, TopAbs_FACE))


class _Ground:
    """A level face, the wires that are to bound it, each with a corner, and the group of faces that it goes into."""

    def __init__(self, face: cq.Face, group: cq.Compound) -> None:
        self.wires, self.group = {wire: _corner(wire) for wire in wires_of(face)}, group
        self._face, self._plane = face, BRepAdaptor_Surface(face.wrapped, False).Plane()
        self._area = BRepTopAdaptor_FClass2d(face.wrapped, COINCIDENT)

    def holds(self, point: gp_Pnt) -> bool:
        return bool(self._area.Perform(gp_Pnt2d(*ElSLib.Parameters_s(self._plane, point))) == TopAbs_IN)

    def bounded_by(self, wires: Iterable[cq.Wire]) -> cq.Face:
        _add(face := cq.Face(self._face.wrapped.EmptyCopied()), wires)
        return face

    def island(self, shore: cq.Wire) -> "_Ground":
        """The ground within the wire, which takes with it any holes that are there already."""
        island = _Ground(self.bounded_by([shore]), self.group)
        holes = [wire for wire, corner in self.wires.items() if island.holds(corner)]
        for hole in holes:
            del self.wires[hole]
        return _Ground(self.bounded_by([shore, *holes]), self.group) if holes else island


def _corner(wire: cq.Wire) -> gp_Pnt:
    return BRep_Tool.Pnt_s(TopoDS.Vertex_s(TopExp_Explorer(wire.wrapped, TopAbs_VERTEX).Current()))


def _add(whole: cq.Shape, members: Iterable[cq.Shape]) -> None:
    for member in members:
        BRep_Builder().Add(whole.wrapped, member.wrapped)


def _lies_at(face: cq.Face, level: float) -> bool:
    if (surface := BRepAdaptor_Surface(face.wrapped, False)).GetType() != GeomAbs_Plane:
        return False
    axis = surface.Plane().Axis()
    return bool(abs(axis.Location().Z() - level) < COINCIDENT and abs(axis.Direction().Z()) > 1 - COINCIDENT**2)
