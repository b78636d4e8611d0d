"""What the 3D view shows that is no part of the kit: the bed, a wipe tower, and pins on a model's joints."""

import manifold3d
import numpy as np
import shapely

import boardwright as bw
from boardwright.geometry.shapes import polygons
from boardwright.studio.kit.arrangements import joint_places
from boardwright.studio.kit.scene import Body
from boardwright.studio.pictures.drawings import BED, KEEP_OUT, wipe_stripes
from boardwright.studio.pictures.seams import JOINT_COLOURS

BED_THICKNESS = 0.5
PIN = 1 / 70
"""The radius of a pin's head, as a share of the length of a piece or of the seams."""


def bed(printer: bw.Printer) -> list[Body]:
    zones = [shapely.make_valid(shapely.Polygon(zone)) for zone in (*printer.exclude, *printer.unreached)]
    whole, barred = shapely.make_valid(shapely.Polygon(printer.bed)), shapely.union_all(zones)
    areas = ((whole - barred, BED), (whole & barred, KEEP_OUT))
    return [_prism(area, -BED_THICKNESS, 0, colour) for area, colour in areas if area.area]


def wipe_tower(plan: bw.Plan, plate: bw.Plate) -> list[Body]:
    if not plate.wipe_tower:
        return []
    height = max(plan.part(item.part).height for item in plate.items)
    return [_prism(area, 0, height, colour) for area, colour in wipe_stripes(plate)]


def pins(plan: bw.Plan) -> list[Body]:
    """A pin in each joint of an assembled model, in the colour of the joint's kind."""
    if not (places := joint_places(plan)):
        return []
    radius = PIN * np.ptp([place for _, place, _ in places], axis=0).max(initial=max(plan.parts[0].size))
    return [_body(_pin(radius, rise).translate(tuple(place)), JOINT_COLOURS[kind]) for kind, place, rise in places]


def _pin(radius: float, rise: float) -> manifold3d.Manifold:
    length = rise + 2 * radius
    head = manifold3d.Manifold.sphere(radius, 16).translate((0, 0, length))
    return head + manifold3d.Manifold.cylinder(length, radius / 4, radius / 4, 8)


def _prism(area: shapely.Geometry, bottom: float, top: float, colour: str) -> Body:
    rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygons(shapely.orient_polygons(area)))]
    section = manifold3d.CrossSection(rings)
    return _body(section.extrude(top - bottom).translate((0, 0, bottom)), colour)


def _body(solid: manifold3d.Manifold, colour: str) -> Body:
    mesh = solid.to_mesh()
    return Body(np.array(mesh.vert_properties), np.array(mesh.tri_verts), colour)
