"""From faces as plain data to the kernel's solid. The faces share their edges from the start, so nothing is sewn."""

import itertools
import math
from typing import Any

import cadquery as cq
import numpy as np
from OCP.BRep import BRep_Builder, BRep_Tool
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeEdge
from OCP.Geom import Geom_Circle, Geom_ConicalSurface, Geom_CylindricalSurface, Geom_Plane
from OCP.Geom2d import Geom2d_Curve, Geom2d_Line
from OCP.Geom2dAPI import Geom2dAPI_Interpolate
from OCP.GeomAPI import GeomAPI_Interpolate
from OCP.gp import gp_Ax2, gp_Ax3, gp_Circ, gp_Dir, gp_Dir2d, gp_Pnt, gp_Pnt2d
from OCP.TColgp import TColgp_HArray1OfPnt, TColgp_HArray1OfPnt2d
from OCP.TColStd import TColStd_HArray1OfReal
from OCP.TopoDS import TopoDS_Edge, TopoDS_Face, TopoDS_Shape, TopoDS_Shell, TopoDS_Solid, TopoDS_Vertex, TopoDS_Wire

from boardwright.geometry.surfaces import Cone, Edge, Face, Plane, Vertex, bearings, place_of

PRECISION = 1e-7
SAFETY = 4
"""A tolerance is this many times the error that was measured."""


def solid_of(faces: list[Face]) -> cq.Solid:
    topology = _Topology(faces)
    shell, solid = TopoDS_Shell(), TopoDS_Solid()
    topology.builder.MakeShell(shell)
    for face in faces:
        if isinstance(face.surface, Plane):
            topology.builder.Add(shell, topology.flat_face(face.surface, face.loops))
        else:
            topology.builder.Add(shell, topology.round_face(face.surface, face.loops))
    shell.Closed(True)
    topology.builder.MakeSolid(solid)
    topology.builder.Add(solid, shell)
    return cq.Solid(solid)


class _Topology:
    """The kernel's vertices and edges, each made once."""

    def __init__(self, faces: list[Face]) -> None:
        self.builder = BRep_Builder()
        self._edges: dict[Edge, TopoDS_Edge] = {}
        self._errors: dict[Vertex, float] = {}
        for face in faces:
            for point in (edge.points[0] for edge in itertools.chain(*face.loops)):
                self._errors[point] = max(
                    self._errors.get(point, PRECISION), SAFETY * abs(face.surface.distance(point))
                )
        self._vertices = {point: TopoDS_Vertex() for point in self._errors}
        for point, vertex in self._vertices.items():
            self.builder.MakeVertex(vertex, gp_Pnt(*point), self._errors[point])

    def flat_face(self, plane: Plane, loops: list[list[Edge]]) -> TopoDS_Shape:
        face = TopoDS_Face()
        self.builder.MakeFace(face, Geom_Plane(gp_Pnt(*plane.point), gp_Dir(*plane.normal)), PRECISION)
        for loop in loops:
            self._add_wire(face, loop)
        for edge in filter(_is_spline, itertools.chain(*loops)):
            self._allow(edge, max(abs(plane.distance(point.Coord())) for _, point in self._samples(edge)))
        return face

    def round_face(self, cone: Cone, loops: list[list[Edge]]) -> TopoDS_Shape:
        loop, seam = loops[0], None
        if len(loops) > 1:
            (first,), (second,) = loops
            seam = Edge((first.points[0], second.points[0]))
            loop = [first, seam, second, seam.reversed()]
        # The kernel's cone faces away from its axis, so a hollow face is made inside out and then reversed.
        if not cone.convex:
            loop = [edge.reversed() for edge in reversed(loop)]
        points = [point for edge in loop for point in edge.points]
        angles = np.array(bearings(points, cone.centre))
        z, least, lean = points[0][2], angles.min(), math.atan(cone.slope)
        origin = gp_Pnt(cone.centre.real, cone.centre.imag, z)
        frame = gp_Ax3(origin, gp_Dir(0, 0, 1), gp_Dir(math.cos(least), math.sin(least), 0))
        radius = cone.radius(z)
        surface = Geom_ConicalSurface(frame, lean, radius) if lean else Geom_CylindricalSurface(frame, radius)
        face = TopoDS_Face()
        self.builder.MakeFace(face, surface, PRECISION)
        self._add_wire(face, loop)

        flat = (gp_Pnt2d(u - least, (point[2] - z) / math.cos(lean)) for u, point in zip(angles, points, strict=True))
        curves: dict[Edge, Geom2d_Curve] = {}
        for edge in loop:
            on_surface = list(itertools.islice(flat, len(edge.points)))
            curves[edge] = _flat_curve(self._as_made(edge), on_surface[:: 1 if edge in self._edges else -1])
        for edge, curve in curves.items():
            made = self._as_made(edge)
            both = (curves[made], curves[made.reversed()]) if made == seam or made.reversed() == seam else (curve,)
            self.builder.UpdateEdge(self._edges[made], *both, face, PRECISION)
            self._allow(edge, max(p.Distance(surface.Value(*curve.Value(t).Coord())) for t, p in self._samples(edge)))
        return face if cone.convex else face.Reversed()

    def _as_made(self, edge: Edge) -> Edge:
        return edge if edge in self._edges else edge.reversed()

    def _add_wire(self, face: TopoDS_Face, loop: list[Edge]) -> None:
        wire = TopoDS_Wire()
        self.builder.MakeWire(wire)
        for edge in loop:
            if shared := self._edges.get(edge.reversed()):
                self.builder.Add(wire, shared.Reversed())
                continue
            if edge not in self._edges:
                self._edges[edge] = _edge(edge, self._vertices[edge.points[0]], self._vertices[edge.points[-1]])
                self._allow(edge, max(self._errors[edge.points[0]], self._errors[edge.points[-1]]) / SAFETY)
            self.builder.Add(wire, self._edges[edge])
        wire.Closed(True)
        self.builder.Add(face, wire)

    def _samples(self, edge: Edge) -> list[tuple[float, gp_Pnt]]:
        """Parameters at and between an edge's points, each with its point on the kernel's curve."""
        made = self._edges[self._as_made(edge)]
        curve, (first, last) = BRep_Tool.Curve_s(made, 0.0, 0.0), BRep_Tool.Range_s(made)
        return [(t, curve.Value(t)) for t in np.linspace(first, last, 2 * len(edge.points) - 1).tolist()]

    def _allow(self, edge: Edge, error: float) -> None:
        """Widen the tolerance of an edge and its ends to cover an error."""
        self.builder.UpdateEdge(self._edges[self._as_made(edge)], SAFETY * error)
        for point in (edge.points[0], edge.points[-1]):
            self.builder.UpdateVertex(self._vertices[point], SAFETY * error)


def _is_spline(edge: Edge) -> bool:
    return edge.centre is None and len(edge.points) > 2


def _array(kind: Any, values: list[Any]) -> Any:
    array = kind(1, len(values))
    for index, value in enumerate(values, 1):
        array.SetValue(index, value)
    return array


def _parameters(edge: Edge) -> TColStd_HArray1OfReal:
    lengths = itertools.starmap(math.dist, itertools.pairwise(edge.points))
    return _array(TColStd_HArray1OfReal, list(itertools.accumulate(lengths, initial=0.0)))


def _edge(edge: Edge, start: TopoDS_Vertex, end: TopoDS_Vertex) -> TopoDS_Edge:
    if edge.centre is not None:
        first, *_, last = bearings(edge.points, edge.centre)
        centre = gp_Pnt(edge.centre.real, edge.centre.imag, edge.points[0][2])
        frame = gp_Ax2(centre, gp_Dir(0, 0, last - first), gp_Dir(math.cos(first), math.sin(first), 0))
        circle = gp_Circ(frame, abs(place_of(edge.points[1]) - edge.centre))
        return BRepBuilderAPI_MakeEdge(Geom_Circle(circle), start, end, 0, abs(last - first)).Edge()
    if _is_spline(edge):
        points, parameters = _array(TColgp_HArray1OfPnt, [gp_Pnt(*point) for point in edge.points]), _parameters(edge)
        spline = GeomAPI_Interpolate(points, parameters, False, PRECISION**2)
        spline.Perform()
        return BRepBuilderAPI_MakeEdge(spline.Curve(), start, end, 0, spline.Curve().LastParameter()).Edge()
    return BRepBuilderAPI_MakeEdge(start, end).Edge()


def _flat_curve(edge: Edge, points: list[gp_Pnt2d]) -> Geom2d_Curve:
    """An edge in a cone's own coordinates, with the same parameter as in space."""
    if _is_spline(edge):
        spline = Geom2dAPI_Interpolate(_array(TColgp_HArray1OfPnt2d, points), _parameters(edge), False, PRECISION**2)
        spline.Perform()
        return spline.Curve()
    start, end = points[0], points[-1]
    return Geom2d_Line(start, gp_Dir2d(end.X() - start.X(), end.Y() - start.Y()))
