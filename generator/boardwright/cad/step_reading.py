"""A user's STEP file as triangles."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import cadquery as cq
from OCP.BRepBuilderAPI import BRepBuilderAPI_Sewing
from OCP.IFSelect import IFSelect_RetDone
from OCP.Message import Message
from OCP.STEPControl import STEPControl_Reader
from OCP.StepData import StepData_StepModel

from boardwright.cad.meshing import triangulate
from boardwright.errors import Refusal
from boardwright.geometry.mesh import Mesh

_AGAIN = "Export it again, or as STL or 3MF."
_SEAM = 0.01
"""Faces whose edges are this near, in millimetres, are sewn together."""
_OF_SHAPES = (
    "StepShape_TopologicalRepresentationItem",
    "StepShape_SolidModel",
    "StepRepr_DefinitionalRepresentation",
    "StepRepr_RepresentationRelationship",
)


def step_meshes(text: str) -> tuple[list[Mesh], list[Mesh], bool]:
    """In millimetres, each solid, each sheet that the other faces make when sewn, and whether any line is faulty."""
    shape, has_faults = _shape(text)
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
    return list(map(triangulate, solids)), list(map(triangulate, sheets)), has_faults


def _faces_outside(shape: cq.Shape, parts: Sequence[cq.Shape]) -> list[cq.Face]:
    taken = {face for part in parts for face in part.Faces()}
    return [face for face in shape.Faces() if face not in taken]


def _has_broken_shape(model: StepData_StepModel) -> bool:
    """The kernel would leave such a body out, or crash the process. Sound files have faults in their annotations."""
    faulty = (model.Value(number) for number in range(1, model.NbEntities() + 1) if model.IsErrorEntity(number))
    kinds = (entity.DynamicType() for entity in faulty)
    return any(kind.Name().startswith("StepGeom_") or any(map(kind.SubType, _OF_SHAPES)) for kind in kinds)


def _shape(text: str) -> tuple[cq.Shape, bool]:
    reader, messenger = STEPControl_Reader(), Message.DefaultMessenger_s()
    # The kernel would print its own account of a damaged file on standard output.
    printers = list(messenger.Printers())
    for printer in printers:
        messenger.RemovePrinter(printer)
    try:
        # From a copy, it follows no reference to the user's other files.
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch, "model.step")).write_text(text, "utf-8")
            is_read = reader.ReadFile(str(path)) == IFSelect_RetDone
        has_faults = is_read and reader.StepModel().GlobalCheck().HasFailed()
        if has_faults and _has_broken_shape(reader.StepModel()):
            raise Refusal("is a STEP file that is damaged: a shape refers to lines that are missing.", _AGAIN)
        reader.SetSystemLengthUnit(1.0)  # or it is whichever unit this process last exported in
        if not is_read or not reader.TransferRoots():
            raise Refusal("is a STEP file with no shape that can be read.", _AGAIN)
        return cq.Shape.cast(reader.OneShape()), has_faults
    except (Refusal, OSError):
        raise
    except Exception:  # the kernel's exceptions share no base class
        raise Refusal("is a STEP file that is damaged.", _AGAIN) from None
    finally:
        for printer in printers:
            messenger.AddPrinter(printer)
