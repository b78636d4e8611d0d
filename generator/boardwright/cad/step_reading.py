"""A user's STEP file as triangles."""

import tempfile
from pathlib import Path

import cadquery as cq
from OCP.IFSelect import IFSelect_RetDone
from OCP.Message import Message
from OCP.STEPControl import STEPControl_Reader

from boardwright.cad.meshing import triangulate
from boardwright.errors import Refusal
from boardwright.geometry.mesh import Mesh

_AGAIN = "Export it again, or as STL or 3MF."


def step_meshes(text: str) -> list[Mesh]:
    """A mesh for each solid, in millimetres, or where the file has only surfaces, one of them all."""
    shape = _shape(text)
    if not shape.Faces():
        raise Refusal("has no solids or surfaces.", _AGAIN)
    return [triangulate(solid) for solid in shape.Solids()] or [triangulate(shape)]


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
