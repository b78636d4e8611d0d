"""Models saved as people have them."""

import zipfile

import numpy as np
from manifold3d import Manifold

RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
TRAY_VOLUME = 60 * 40 * 8 - 50 * 30 * 6
RELATIONSHIP = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"


def block(size, at=(0, 0, 0)):
    return Manifold.cube(size).translate(at)


def tray():
    return block((60, 40, 8)) - block((50, 30, 7), (5, 5, 2))


def indexed(solid):
    mesh = solid.to_mesh64()
    return np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, int)


def corners(*solids):
    return np.concatenate([vertices[faces] for vertices, faces in map(indexed, solids)])


def binary_stl(triangles, header=b""):
    records = np.zeros(len(triangles), RECORD)
    records["corners"] = triangles
    return header.ljust(80) + len(records).to_bytes(4, "little") + records.tobytes()


def ascii_stl(triangles, name="tray"):
    loops = ("".join(f"   vertex {x:e} {y:e} {z:e}\n" for x, y, z in triangle) for triangle in triangles)
    facets = "".join(f" facet normal 0 0 0\n  outer loop\n{loop}  endloop\n endfacet\n" for loop in loops)
    return f"solid {name}\n{facets}endsolid {name}\n"


def obj(solid):
    vertices, faces = indexed(solid)
    return "".join(
        [*(f"v {x:f} {y:f} {z:f}\n" for x, y, z in vertices), *(f"f {a} {b} {c}\n" for a, b, c in faces + 1)]
    )


def mesh_object(number, *solids, attributes="", before=""):
    vertices, triangles = [], []
    for points, faces in map(indexed, solids):
        triangles += [f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in faces + len(vertices)]
        vertices += [f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in points]
    mesh = f"<mesh><vertices>{''.join(vertices)}</vertices><triangles>{''.join(triangles)}</triangles></mesh>"
    return f'<object id="{number}" {attributes}>{before}{mesh}</object>'


def model_xml(objects, build='<item objectid="1"/>', unit="millimeter"):
    return (
        f'<?xml version="1.0"?><model unit="{unit}" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" '
        f'xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"><resources>{objects}</resources>'
        f"<build>{build}</build></model>"
    )


def write_3mf(path, model, others=(), root="3D/3dmodel.model"):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "_rels/.rels", f'<Relationships><Relationship Target="/{root}" Type="{RELATIONSHIP}"/></Relationships>'
        )
        for name, text in {root: model, **dict(others)}.items():
            archive.writestr(name, text)
    return path


def volume(mesh):
    a, b, c = mesh.vertices.astype(float)[mesh.faces.T]
    return np.vdot(a, np.cross(b, c)) / 6


def closed_as_stl(mesh):
    """Whether each edge is passed once each way when equal corners are joined, as they are in an STL file."""
    faces = np.unique(mesh.triangles.reshape(-1, 3), axis=0, return_inverse=True)[1].reshape(-1, 3)
    edges = list(zip(faces.ravel().tolist(), np.roll(faces, 1, axis=1).ravel().tolist(), strict=True))
    return len(set(edges)) == len(edges) and set(edges) == {(b, a) for a, b in edges}
