"""The parts' meshes in their colours, and an arrangement of them as one glTF file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

import boardwright as bw
from boardwright.geometry.levels import split_at_level
from boardwright.geometry.mesh import Mesh
from boardwright.studio.kit.arrangements import Instance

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


def compose(bodies: Mapping[str, list[Body]], pieces: Sequence[Instance], props: Sequence[Body] = ()) -> Scene:
    """Each part is stored once, however many copies there are. `props` are no part of the kit, such as the bed."""
    import trimesh  # slow to import, and the page should open first

    bodies, pieces = {**bodies, "(props)": list(props)}, [*pieces, Instance("(props)", np.eye(4))]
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
