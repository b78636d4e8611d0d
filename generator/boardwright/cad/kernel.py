"""The door to the kernel. Importing this file does not load it; building a solid does."""

import importlib
import re
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from boardwright.errors import InputError
from boardwright.kit import Recipe
from boardwright.mesh import Mesh

if TYPE_CHECKING:
    import cadquery as cq

# Debian's and Fedora's names for the system libraries that CadQuery's wheels leave out.
_PACKAGES = {
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libX11.so.6": ("libx11-6", "libX11"),
    "libXrender.so.1": ("libxrender1", "libXrender"),
    "libexpat.so.1": ("libexpat1", "expat"),
}


def load_kernel() -> None:
    try:
        importlib.import_module("cadquery")
    except (ImportError, OSError) as error:
        missing = re.search(r"lib[\w+-]+\.so[.\d]*\d", str(error))
        if missing and missing[0] in _PACKAGES:
            debian, fedora = _PACKAGES[missing[0]]
            raise InputError(
                f"CadQuery needs the system library {missing[0]}, which is not installed. Install it with "
                f"`sudo apt-get install {debian}` (Debian, Ubuntu) or `sudo dnf install {fedora}` (Fedora)."
            ) from None
        raise InputError(
            f"CadQuery cannot be loaded: {error}. Install Boardwright in a new virtual environment."
        ) from None


def make_solid(recipe: Recipe) -> "cq.Shape":
    load_kernel()
    module, _, name = recipe.model.partition(":")
    shape: cq.Shape = getattr(importlib.import_module(module), name)(recipe.description).val()
    return shape


def make_mesh(recipe: Recipe) -> Mesh:
    solid = make_solid(recipe)
    from boardwright.cad.meshing import triangulate

    return triangulate(solid)


def make_step(recipe: Recipe, name: str) -> bytes:
    solid = make_solid(recipe)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "part.step")
        solid.exportStep(str(path))
        text = path.read_text(encoding="utf-8")
    if not text.rstrip().endswith("END-ISO-10303-21;"):
        raise OSError("the temporary folder has no room")
    # The kernel writes the time, and numbers its products by how many it has written in this process.
    text = re.sub(r"FILE_NAME\('[^']*',\s*'[^']*'", f"FILE_NAME('{name}','1980-01-01T00:00:00'", text, count=1)
    head, data, entities = text.partition("DATA;")
    entities = re.sub(r"'Open CASCADE STEP translator [^']*'", f"'{name}'", re.sub(r"(?<!;)\n\s*", "", entities))
    return (head + data + "\n" + entities).encode()
