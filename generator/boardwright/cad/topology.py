"""A shape's faces and wires. CadQuery's own lists each end in a C++ exception, which takes longer than the list."""

from collections.abc import Iterator

import cadquery as cq
from OCP.TopAbs import TopAbs_FACE, TopAbs_ShapeEnum, TopAbs_WIRE
from OCP.TopExp import TopExp_Explorer
from OCP.TopoDS import TopoDS_Shape


def faces_of(shape: cq.Shape) -> list[cq.Face]:
    return [cq.Face(face) for face in _explore(shape, TopAbs_FACE)]


def wires_of(face: cq.Face) -> list[cq.Wire]:
    return [cq.Wire(wire) for wire in _explore(face, TopAbs_WIRE)]


def _explore(shape: cq.Shape, kind: TopAbs_ShapeEnum) -> Iterator[TopoDS_Shape]:
    explorer = TopExp_Explorer(shape.wrapped, kind)
    while explorer.More():
        yield explorer.Current()
        explorer.Next()
