"""What a kit keeps of a user's model: a copy of its file to build from, and each body for the checks to prove it by."""

from typing import TYPE_CHECKING

import numpy as np

from boardwright.geometry.mesh import Mesh
from boardwright.kit import Assembly
from boardwright.kit.assemblies import Source

if TYPE_CHECKING:
    from boardwright.export.job import Job

_HEADER = """ply
format binary_little_endian 1.0
element vertex {}
property double x
property double y
property double z
element face {}
property list uchar int vertex_indices
end_header
"""
_FACE = np.dtype([("sides", "u1"), ("corners", "<i4", 3)])


def body_file(assembly: Assembly, folder: str) -> str:
    return f"{folder}/{assembly.name}.ply"


def write(job: "Job") -> None:
    design = job.plan.design
    if design.model:
        job.write(f"{job.symbols_folder}/{design.model.name}", design.model.data)
    for assembly in design.assemblies:
        if assembly.source:
            job.write(body_file(assembly, job.symbols_folder), _ply(assembly.source))


def _ply(source: Source) -> bytes:
    """The body in the coordinates of the user's file. STL has too few digits to keep it closed there."""
    mesh, back = Mesh.from_bytes(source.body), np.linalg.inv(source.transform)
    faces = np.empty(len(mesh.faces), _FACE)
    faces["sides"], faces["corners"] = 3, mesh.faces
    vertices = (mesh.vertices @ back[:3, :3].T + back[:3, 3]).astype("<f8")
    return _HEADER.format(len(vertices), len(faces)).encode() + vertices.tobytes() + faces.tobytes()
