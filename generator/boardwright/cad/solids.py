"""From 2D outlines to solids."""

from collections.abc import Iterable, Sequence

import cadquery as cq
import numpy as np
import shapely
from OCP.BOPAlgo import BOPAlgo_GlueEnum
from OCP.BRepAlgoAPI import BRepAlgoAPI_BooleanOperation, BRepAlgoAPI_Cut, BRepAlgoAPI_Fuse
from OCP.BRepBuilderAPI import (
    BRepBuilderAPI_MakeEdge,
    BRepBuilderAPI_MakeFace,
    BRepBuilderAPI_MakePolygon,
    BRepBuilderAPI_MakeWire,
    BRepBuilderAPI_Sewing,
)
from OCP.BRepPrimAPI import BRepPrimAPI_MakePrism
from OCP.gp import gp_Dir, gp_Pln, gp_Pnt, gp_Vec
from OCP.TopoDS import TopoDS_Wire
from OCP.TopTools import TopTools_ListOfShape

from boardwright.cad.brep import solid_of
from boardwright.cad.stamps import stamp, stand_alone
from boardwright.geometry.arcs import ROOM, Arc, Ring, find_arcs
from boardwright.geometry.lofts import Levels, loft_faces
from boardwright.geometry.shapes import COINCIDENT, EMPTY, polygons

OVERSHOOT = 1.0
"""How far a cutting tool reaches past the face that it opens."""

Profile = Sequence[tuple[float, float]]


def workplane(shape: cq.Shape | Iterable[cq.Shape]) -> cq.Workplane:
    """What a model returns: one solid, or several as one compound."""
    solids = shape.Solids() if isinstance(shape, cq.Shape) else [solid for each in shape for solid in each.Solids()]
    return cq.Workplane(obj=solids[0] if len(solids) == 1 else cq.Compound.makeCompound(solids))


def _wire(points: Iterable[Sequence[float]]) -> TopoDS_Wire:
    builder = BRepBuilderAPI_MakePolygon()
    for point in points:
        builder.Add(gp_Pnt(*point))
    builder.Close()
    return builder.Wire()


def _level_wire(ring: Ring, arcs: list[Arc], z: float) -> TopoDS_Wire:
    points = [(place.real, place.imag, z) for place in ring.tolist()]
    if not arcs:
        return _wire(points)
    if len(arcs[0].edges) == len(ring):
        (circle,) = arcs
        axis = (0, 0, 1 if circle.convex else -1)
        return cq.Wire.makeCircle(circle.radius, (circle.centre.real, circle.centre.imag, z), axis).wrapped
    arc_of = {edge: arc for arc in arcs for edge in arc.edges}
    builder = BRepBuilderAPI_MakeWire()
    for edge, start in enumerate(points):
        if not (arc := arc_of.get(edge)):
            builder.Add(BRepBuilderAPI_MakeEdge(gp_Pnt(*start), gp_Pnt(*points[(edge + 1) % len(ring)])).Edge())
        elif edge == arc.edges[0]:
            middle, end = points[arc.edges[len(arc.edges) // 2]], points[(arc.edges[-1] + 1) % len(ring)]
            builder.Add(cq.Edge.makeThreePointArc(start, middle, end).wrapped)
    return builder.Wire()


def extrude(outline: shapely.Geometry, bottom: float, top: float) -> list[cq.Shape]:
    """One upright solid for each polygon of `outline`, holes included. Arcs become cylinders."""
    plane = gp_Pln(gp_Pnt(0, 0, bottom), gp_Dir(0, 0, 1))
    solids = []
    for polygon in polygons(shapely.orient_polygons(shapely.remove_repeated_points(outline))):
        rings = [shapely.get_coordinates(ring)[:-1] @ np.array([1, 1j]) for ring in shapely.get_rings(polygon)]
        outer, *holes = (_level_wire(ring, arcs, bottom) for ring, arcs in find_arcs(rings))
        face = BRepBuilderAPI_MakeFace(plane, outer, True)
        for hole in holes:
            face.Add(hole)
        solids.append(cq.Shape.cast(BRepPrimAPI_MakePrism(face.Face(), gp_Vec(0, 0, top - bottom)).Shape()))
    return solids


def polyhedron(rings: Sequence[Sequence[Sequence[float]]]) -> cq.Solid:
    """The solid through flat rings of 3D points, all of one length, whose matching edges are parallel."""
    stack = np.array(rings, float)
    following = np.roll(stack, -1, axis=1)
    sides = np.stack([stack[:-1], following[:-1], following[1:], stack[1:]], axis=2).reshape(-1, 4, 3)
    sewing = BRepBuilderAPI_Sewing(1e-6)
    for corners in (stack[0][::-1].tolist(), *sides.tolist(), stack[-1].tolist()):
        sewing.Add(BRepBuilderAPI_MakeFace(_wire(corners), True).Face())
    sewing.Perform()
    return cq.Solid.makeSolid(cq.Shape.cast(sewing.SewedShape()).Shells()[0])


def loft(outline: shapely.Polygon, profile: Levels) -> cq.Solid:
    """An outline, holes included, drawn through (inset, z) levels from the bottom up: chamfers, tapers and steps.

    An inset is one distance, or one for each edge of each ring in the order of `shapely.get_rings`. Edges may shrink
    to nothing. Where a neck or a spike is too thin for the inset, its sides stay upright. Between two levels whose
    insets are not in proportion, the solid passes through the outline itself.

    Arcs become cylinders and cones, but for a seam: an edge that a list of insets leaves at 0.
    """
    return solid_of(loft_faces(outline, profile))


def revolve(profile: Profile) -> cq.Solid:
    """The solid of revolution about Z through (radius, z) points from the bottom up."""
    points = [(0, profile[0][1]), *profile, (0, profile[-1][1])]
    face = cq.Face(BRepBuilderAPI_MakeFace(_wire((radius, 0, z) for radius, z in points), True).Face())
    return cq.Solid.revolve(face, 360, (0, 0, 0), (0, 0, 1))


def _boolean(operation: BRepAlgoAPI_BooleanOperation, body: cq.Shape, tools: Sequence[cq.Shape]) -> cq.Shape:
    """One boolean with all its tools. It leaves its inputs as they are, so that they can be shared."""
    if not tools:
        return body
    for shapes, accept in (([body], operation.SetArguments), (tools, operation.SetTools)):
        listed = TopTools_ListOfShape()
        for shape in shapes:
            listed.Append(shape.wrapped)
        accept(listed)
    operation.SetNonDestructive(True)
    operation.SetToFillHistory(False)
    operation.SetFuzzyValue(COINCIDENT)
    operation.SetCheckInverted(False)
    operation.SetRunParallel(True)
    operation.Build()
    return cq.Shape.cast(operation.Shape())


def cut(body: cq.Shape, tools: Sequence[cq.Shape]) -> cq.Shape:
    return _boolean(BRepAlgoAPI_Cut(), body, tools)


def fuse(body: cq.Shape, others: Sequence[cq.Shape]) -> cq.Shape:
    return _boolean(BRepAlgoAPI_Fuse(), body, others)


def engrave(
    body: cq.Shape, outline: shapely.Geometry, face: float, depth: float, clear: shapely.Geometry = EMPTY
) -> cq.Shape:
    """`outline` sunk into the upward face at height `face`.

    It is quicker within `clear`: an area of that face beneath which the body is solid to more than this depth.
    """
    alone, others = parted(outline, clear if depth >= ROOM else EMPTY)
    body = cut(body, extrude(others, face - depth, face + OVERSHOOT))
    return stamp(body, extrude(alone, face - depth, face), face, sunk=True)


def emboss(
    body: cq.Shape, outline: shapely.Geometry, face: float, height: float, clear: shapely.Geometry = EMPTY
) -> cq.Shape:
    """`outline` raised on the upward face at height `face`, which must hold all of it.

    It is quicker within `clear`: an area of that face on which nothing stands.
    """
    alone, others = parted(outline, clear if height >= ROOM else EMPTY)
    operation = BRepAlgoAPI_Fuse()
    # Gluing skips the search for crossing faces: these solids only touch.
    operation.SetGlue(BOPAlgo_GlueEnum.BOPAlgo_GlueShift)
    body = _boolean(operation, body, extrude(others, face, face + height))
    return stamp(body, extrude(alone, face, face + height), face, sunk=False)


def parted(outline: shapely.Geometry, clear: shapely.Geometry) -> tuple[shapely.Geometry, shapely.Geometry]:
    """The polygons that can be stamped within `clear`, each after any that lies round it, and the others."""
    areas = np.array(polygons(outline), object)
    alone = stand_alone(areas, clear)
    outermost_first = sorted(areas[alone], key=lambda area: area.bounds[0])
    return shapely.MultiPolygon(outermost_first), shapely.GeometryCollection(list(areas[~alone]))
