"""Designs of plain prisms to fit boxes to, and a plan's boxes as meshes, with no kit on disk."""

import functools

import manifold3d
import numpy as np
import shapely
import trimesh

import boardwright as bw
from boardwright.cad.kernel import make_mesh
from boardwright.checks.layers import layer_faults
from boardwright.checks.parts import Body, part_faults
from boardwright.checks.schema import Manifest
from boardwright.checks.storage import packing_faults, storage_faults
from boardwright.export.manifest import manifest
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import rectangle, round_footprint
from boardwright.kit import Design, Part, Recipe
from boardwright.pipeline.planning import plan_design


def prism(description):
    outline, height = description
    ring = shapely.get_coordinates(shapely.orient_polygons(outline))[:-1]
    mesh = manifold3d.CrossSection([ring]).extrude(height).to_mesh()
    return Mesh.from_triangles(mesh.vert_properties[mesh.tri_verts])


def token(name, width, depth, height, quantity, role=None, **more):
    """Round if it has no depth."""
    outline = rectangle(width, depth) if depth else round_footprint(width)
    recipe = Recipe("box.boxes:prism", (outline, height), gives_mesh=True)
    return Part(name, role or name, recipe, outline, height, "#cccccc", quantity, **more)


def boxed(parts, bed=None, name="", printing=None, only=(), **box):
    settings = bw.Settings(name=name, box={"include": True, **box}, print=printing or {})
    return plan_design(Design(tuple(parts)), settings, bw.load_printer(bed=bed) if isinstance(bed, str) else bed, only)


def body(part):
    return _body(part.recipe)


@functools.cache
def _body(recipe):
    mesh = make_mesh(recipe)
    return Body(trimesh.Trimesh(mesh.vertices, mesh.faces, process=False, metadata={"header": b""}))


def solid(plan, placement):
    return body(plan.part(placement.part)).solid.transform(np.array(placement.transform)[:3])


def faults(plan):
    """What the kit's checks would say of its boxes."""
    listed, printing = Manifest.model_validate(manifest(plan, ())), plan.settings.print
    bodies = {part.name: body(part) for part in plan.parts}
    found = list(packing_faults(listed))
    for part in (part for part in listed.parts if "box" in part.name or "lid" in part.name):
        found += part_faults(part, bodies[part.name].mesh)
        found += layer_faults(bodies[part.name], printing.nozzle, printing.layer, printing.first_layer)
    return found + [fault for storage in listed.storage for fault in storage_faults(listed, storage, bodies)]
