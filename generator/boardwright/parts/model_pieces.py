"""From one body of a user's model to its parts and its assembly, whole or split to fit the bed."""

import itertools
import math

import manifold3d
import numpy as np
import shapely

from boardwright.cache import Cache
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.transforms import IDENTITY
from boardwright.kit import Assembly, Design, Joint, Part, Placement, Recipe, Step
from boardwright.packing.bed import Bed
from boardwright.settings.tables import Print
from boardwright.splitting.labels import place_name
from boardwright.splitting.settings import Split


def design_body(name: str, body: Mesh, colour: str, split: Split, printing: Print, bed: Bed, cache: Cache) -> Design:
    """The pieces of a closed, connected mesh that lies as it prints, and their assembly in its own coordinates."""
    solid = manifold3d.Manifold(manifold3d.Mesh(body.vertices.astype("f4"), body.faces.astype("u4")))
    if bed.fits((whole := _part(name, solid, colour)).footprint):
        return Design((whole,), (Assembly(name, (Placement(name, IDENTITY),)),))
    low, high = np.reshape(solid.bounding_box(), (2, 3))
    counts = [math.ceil(side / min(bed.size)) for side in (high - low)[:2]]
    size = (high - low) / (*counts, 1)
    cells = list(itertools.product(*map(range, counts)))
    parts, pieces, joints, steps = [], [], [], []
    for number, (column, row) in enumerate(cells):
        corner, label = low + size * (column, row, 0), place_name(column, row)
        cell = manifold3d.Manifold.cube(tuple(size + np.array([0, 0, 2]))).translate(tuple(corner - (0, 0, 1)))
        parts.append(_part(f"{name}-{label.lower()}", solid ^ cell, colour))
        pieces.append(Placement(parts[-1].name, IDENTITY, label))
        for x, y in ((1, 0), (0, 1)):
            if (before := (column - x, row - y)) in cells:
                position = tuple((corner + size * (y / 2, x / 2, 0.5)).tolist())
                joints.append(Joint("glue", (cells.index(before), number), position, (x, y, 0)))
        if number:
            steps.append(Step((number,), tuple(range(number)), (0, 0, -1)))
    return Design(tuple(parts), (Assembly(name, tuple(pieces), tuple(joints), tuple(steps)),))


def piece_mesh(description: bytes) -> Mesh:
    return Mesh.from_bytes(description)


def _part(name: str, solid: manifold3d.Manifold, colour: str) -> Part:
    made = solid.to_mesh()
    mesh = Mesh.from_triangles(made.vert_properties[made.tri_verts, :3])
    recipe = Recipe("boardwright.parts.model_pieces:piece_mesh", mesh.to_bytes(), gives_mesh=True)
    footprint = shapely.multipoints(mesh.vertices[:, :2]).convex_hull
    return Part(name, "piece", recipe, footprint, float(mesh.vertices[:, 2].max()), colour)
