"""Binary STL, one file a part."""

import io

import numpy as np
import stl

from boardwright.export.job import Job

HEADER_BYTES = 80


def write(job: Job) -> None:
    for part in job.plan.parts:
        triangles = job.meshes[part.name].triangles
        facets = np.zeros(len(triangles), stl.Mesh.dtype)
        facets["vectors"] = triangles
        mesh = stl.Mesh(facets)
        mesh.normals[:] = mesh.get_unit_normals()
        file = io.BytesIO()
        mesh.save(part.name, file, mode=stl.Mode.BINARY, update_normals=False)
        # The library's header holds the date, and the same input must give the same bytes.
        header = f"Boardwright {part.name}".encode()[:HEADER_BYTES].ljust(HEADER_BYTES)
        job.write(part.file, header + file.getvalue()[HEADER_BYTES:])
