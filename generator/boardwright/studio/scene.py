"""The parts' meshes in their colours, and an arrangement of them as one glTF file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import shapely

import boardwright as bw
from boardwright.geometry.levels import split_at_level
from boardwright.geometry.mesh import Mesh
from boardwright.studio.arrangements import Instance
from boardwright.studio.drawings import BED, KEEP_OUT

LIGHT_ON_TOP = 1.7
"""All the light that the viewer casts on a level face. Paint is dimmed by as much, so such a face shows true."""


class Body(NamedTuple):
    vertices: np.ndarray
    faces: np.ndarray
    colour: str


@dataclass(frozen=True)
class Scene:
    glb: bytes
    bounds: np.ndarray


def bodies_of(part: bw.Part) -> list[Body]:
    """One of a plan's parts, with a body for each of its colours. This loads the kernel."""
    vertices, faces = bw.part_mesh(part)
    inlays = [Body(*bw.part_mesh(part.inlay), part.inlay.colour)] if part.inlay else []
    if part.relief:
        corners, raised = split_at_level(vertices[faces], part.relief.start)
        layers = ((corners[~raised], part.colour), (corners[raised], part.relief.colour))
        meshes = [(Mesh.from_triangles(triangles), colour) for triangles, colour in layers if len(triangles)]
        return [*(Body(mesh.vertices, mesh.faces, colour) for mesh, colour in meshes), *inlays]
    return [Body(vertices, faces, part.colour), *inlays]


def compose(bodies: Mapping[str, list[Body]], pieces: Sequence[Instance], printer: bw.Printer | None) -> Scene:
    """Each part is stored once, however many copies there are. With a printer, its bed lies under them."""
    import trimesh  # slow to import, and the page should open first

    if printer:
        bodies, pieces = {**bodies, "(bed)": _bed(printer)}, [*pieces, Instance("(bed)", np.eye(4))]
    scene = trimesh.Scene()
    for number, piece in enumerate(pieces):
        for index, (vertices, faces, colour) in enumerate(bodies[piece.part]):
            name = f"{piece.part} {index}"
            if name not in scene.geometry:
                paint = trimesh.visual.TextureVisuals(material=trimesh.visual.material.PBRMaterial(name=colour))
                scene.geometry[name] = trimesh.Trimesh(vertices, faces, visual=paint, process=False)
            scene.graph.update(f"{name} {number}", matrix=piece.transform, geometry=name)
    # With no normals in the file, the viewer shades each facet flat, which keeps edges crisp.
    glb = trimesh.exchange.gltf.export_glb(scene, include_normals=False, tree_postprocessor=_paint)
    return Scene(glb, np.array(scene.bounds))


def _paint(tree: dict[str, Any]) -> None:
    # trimesh keeps a colour in eight bits, which is too coarse for dark ones in glTF's linear light.
    for material in tree["materials"]:
        shade = np.array(list(bytes.fromhex(material["name"][1:]))) / 255
        linear = np.where(shade <= 0.04045, shade / 12.92, ((shade + 0.055) / 1.055) ** 2.4) / LIGHT_ON_TOP
        material["pbrMetallicRoughness"] = {"baseColorFactor": [*linear.tolist(), 1], "metallicFactor": 0}


def _bed(printer: bw.Printer) -> list[Body]:
    zones = [shapely.make_valid(shapely.Polygon(zone)) for zone in (*printer.exclude, *printer.unreached)]
    bed, barred = shapely.make_valid(shapely.Polygon(printer.bed)), shapely.union_all(zones)
    return [_sheet(area, colour) for area, colour in ((bed - barred, BED), (bed & barred, KEEP_OUT)) if area.area]


def _sheet(area: shapely.Geometry, colour: str) -> Body:
    triangles = shapely.orient_polygons(shapely.get_parts(shapely.constrained_delaunay_triangles(area)))
    corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3].reshape(-1, 2)
    return Body(np.pad(corners, ((0, 0), (0, 1))), np.arange(len(corners)).reshape(-1, 3), colour)
