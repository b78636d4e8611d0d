"""Symbol sets and single meshes, for a look at what goes into a kit without building it."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from boardwright.cache import Cache
from boardwright.errors import InputError, Key
from boardwright.geometry.mesh import Mesh
from boardwright.kit import Inlay, Part
from boardwright.pipeline.meshing import mesh_bytes
from boardwright.project.staging import refuse_if_midway
from boardwright.reading.files import find_path
from boardwright.symbols import SymbolSet, builtin_sets, load_set
from boardwright.symbols.model import KEYS
from boardwright.symbols.sets.catalogue import builtin_name
from boardwright.symbols.sets.icon_list import is_list, names_icons, read_items


def list_symbol_sets() -> tuple[str, ...]:
    """The names of the built-in symbol sets."""
    return builtin_sets()


def load_symbols(source: str | os.PathLike[str] | Sequence[str], *, cache: bool = True) -> SymbolSet:
    """A built-in set, a folder of pictures or icons' names such as "cat,dog", as traced and before any thickening.

    It has `symbols` and `warnings`. Each symbol has a `name`, a `colour` and a shapely `outline` in the unit circle.
    """
    if not isinstance(source, str | os.PathLike):
        return load_set(read_items(source, Key(*KEYS)), cache=Cache.open(cache))
    if not isinstance(source, str) or (is_list(source) and not names_icons(source)):
        source = Path(source)
    if not builtin_name(source):
        try:
            refuse_if_midway(find_path(source))
        except InputError as error:
            raise error.amended(keys=KEYS) from None
    return load_set(source, cache=Cache.open(cache))


def part_mesh(part: Part | Inlay, *, cache: bool = True) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """The vertices and triangles of one of `plan.parts`, or of its `inlay`, as it prints. Only `build` checks them."""
    mesh = Mesh.from_bytes(Cache.open(cache).remember(part.recipe, lambda: mesh_bytes(part.name, part.recipe)))
    return mesh.vertices, mesh.faces
