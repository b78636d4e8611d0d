"""From a solid to triangles."""

import tempfile
from pathlib import Path

import cadquery as cq
import numpy as np
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepTools import BRepTools
from OCP.GeomAbs import GeomAbs_Cylinder
from OCP.IMeshTools import IMeshTools_MeshAlgoType, IMeshTools_Parameters
from OCP.StlAPI import StlAPI_Writer

from boardwright.cad.topology import faces_of
from boardwright.geometry.mesh import Mesh

DEFLECTION = 0.025
"""The furthest that a facet lies from the true surface."""
ANGLE = 0.7
"""The most that a curve turns within one facet, in radians."""
MANY_SOCKETS = 150

_DELABELLA = IMeshTools_MeshAlgoType.IMeshTools_MeshAlgoType_Delabella
_WATSON = IMeshTools_MeshAlgoType.IMeshTools_MeshAlgoType_Watson
_STL_HEADER = 84
_STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


def triangulate(shape: cq.Shape) -> Mesh:
    # Delabella is many times quicker on a board of many sockets. But it leaves a face open now and then, and a traced
    # outline can make it crash the process, so it is not the first choice for anything else.
    many_sockets = sum(map(_is_socket, faces_of(shape))) > MANY_SOCKETS
    for algorithm in (_DELABELLA, _WATSON) if many_sockets else (_WATSON, _DELABELLA):
        mesh = _mesh(shape, algorithm)
        if mesh.is_closed:
            break
    return mesh


def _is_socket(face: cq.Face) -> bool:
    """Whether a face is a cylinder that goes all the way round, unlike the arcs of an outline."""
    is_cylinder = BRepAdaptor_Surface(face.wrapped, False).GetType() == GeomAbs_Cylinder
    return bool(is_cylinder and BRepAdaptor_Surface(face.wrapped).IsUClosed())


def _mesh(shape: cq.Shape, algorithm: IMeshTools_MeshAlgoType) -> Mesh:
    parameters = IMeshTools_Parameters()
    parameters.MeshAlgo = algorithm
    parameters.Deflection = parameters.DeflectionInterior = DEFLECTION
    parameters.Angle = parameters.AngleInterior = ANGLE
    parameters.InParallel = True
    # A shape that has been meshed before would keep those triangles.
    BRepTools.Clean_s(shape.wrapped)
    BRepMesh_IncrementalMesh(shape.wrapped, parameters)
    # The kernel's own writer hands over all the triangles at once; asking for each from Python is far slower.
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "mesh.stl")
        writer = StlAPI_Writer()
        writer.ASCIIMode = False
        data = path.read_bytes() if writer.Write(shape.wrapped, str(path)) else b""
    # Parts share faces, and the kernel measures a face that has triangles by those, not by its surface.
    BRepTools.Clean_s(shape.wrapped)
    facets = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
    # The writer can report success on a full disk, and a cut-off mesh must not reach the cache.
    if len(data) != _STL_HEADER + facets * _STL_FACET.itemsize:
        raise OSError("the temporary folder has no room")
    return Mesh.from_triangles(np.frombuffer(data, _STL_FACET, offset=_STL_HEADER)["corners"])
