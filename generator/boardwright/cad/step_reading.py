"""A user's STEP file as triangles."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import cadquery as cq
from OCP.BRepBuilderAPI import BRepBuilderAPI_Sewing
from OCP.IFSelect import IFSelect_RetDone
from OCP.Message import Message
from OCP.STEPControl import STEPControl_Reader

from boardwright.cad.meshing import triangulate
from boardwright.errors import Refusal
from boardwright.geometry.mesh import Mesh

_AGAIN = "Export it again, or as STL or 3MF."
_SEAM = 0.01
"""Faces whose edges are this near, in millimetres, are sewn together."""


def step_meshes(text: str) -> tuple[list[Mesh], list[Mesh]]:
    """In millimetres, a mesh for each solid, and one for each sheet that the other faces make when sewn."""
    shape = _shape(text)
    if not shape.Faces():
        raise Refusal("has no solids or surfaces.", _AGAIN)
    loose = _faces_outside(shape, solids := shape.Solids())
    sheets: list[cq.Shape] = []
    if loose:
        sewing = BRepBuilderAPI_Sewing(_SEAM)
        for face in loose:
            sewing.Add(face.wrapped)
        sewing.Perform()
        shells = (sewn := cq.Shape.cast(sewing.SewedShape())).Shells()
        sheets = [*shells, *_faces_outside(sewn, shells)]
    return list(map(triangulate, solids)), list(map(triangulate, sheets))


def _faces_outside(shape: cq.Shape, parts: Sequence[cq.Shape]) -> list[cq.Face]:
    taken = {face for part in parts for face in part.Faces()}
    return [face for face in shape.Faces() if face not in taken]


def _shape(text: str) -> cq.Shape:
    reader, messenger = STEPControl_Reader(), Message.DefaultMessenger_s()
    # The kernel would print its own account of a damaged file on standard output.
    printers = list(messenger.Printers())
    for printer in printers:
        messenger.RemovePrinter(printer)
    try:
        # From a copy, it follows no reference to the user's other files.
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch, "model.step")).write_text(text, "utf-8")
            if reader.ReadFile(str(path)) != IFSelect_RetDone or not reader.TransferRoots():
                raise Refusal("is a STEP file with no shape that can be read.", _AGAIN)
        return cq.Shape.cast(reader.OneShape())
    except (Refusal, OSError):
        raise
    except Exception:  # the kernel's exceptions share no base class
        raise Refusal("is a STEP file that is damaged.", _AGAIN) from None
    finally:
        for printer in printers:
            messenger.AddPrinter(printer)
