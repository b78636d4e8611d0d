"""The `symbol` of a model: one picture, traced, fitted and mended as a kit's are."""

import functools
import os
from pathlib import Path
from typing import TypeAlias

import numpy as np
import shapely

from boardwright.cache import NO_CACHE
from boardwright.errors import Argument, InputError, offer
from boardwright.games.library.descriptions import warn
from boardwright.geometry.shapes import EMPTY
from boardwright.reading.files import find_path
from boardwright.reading.names import fold
from boardwright.symbols import Symbol, SymbolSet, fit_set
from boardwright.symbols.folder import name_of
from boardwright.symbols.geometry import in_unit_circle, merged, valid
from boardwright.symbols.sets.icon_search import nearest_icons, search_hint
from boardwright.symbols.sets.icons import find_icon
from boardwright.symbols.sets.loading import load_symbol
from boardwright.symbols.sources import read_picture

Picture: TypeAlias = str | os.PathLike[str] | shapely.Geometry | None
"""A picture's path, an icon's name, an outline of any size, or None for no symbol."""

AUTO = "auto"
PICTURE_NOTE = (
    "A picture's path, an icon's name such as \"cat\", or shapely geometry of any size, which is fitted to the "
    "face and mended for the nozzle. None for no symbol."
)
_KEYS = ("symbol",)


def is_auto(picture: object) -> bool:
    return isinstance(picture, str) and fold(picture) == AUTO


def fitted(picture: Picture | Symbol, role: str, diameter: float, nozzle: float, mend: bool) -> shapely.Geometry:
    """The picture's outline on a round face, in millimetres. What will not print as drawn is warned of."""
    if picture is None:
        return EMPTY
    try:
        symbol = picture if isinstance(picture, Symbol) else _symbol(picture)
        result = fit_set(SymbolSet("", "", (symbol,)), {role: diameter}, nozzle, mend=mend, alike=False)
    except InputError as error:
        raise error.amended(keys=_KEYS) from None
    for warning in result.warnings:
        warn(warning)
    return result.outlines[role][0]


@functools.cache
def built_in(set_name: str, index: int) -> Symbol:
    return load_symbol(set_name, index)


def _symbol(picture: object) -> Symbol:
    if isinstance(picture, shapely.Geometry):
        return _named("symbol", _centred(picture))
    if not isinstance(picture, str | os.PathLike):
        raise InputError(
            (Argument("symbol", picture), " is no picture."),
            hint="Give a picture's path, an icon's name or shapely geometry.",
        )
    icon, path = find_icon(picture) if isinstance(picture, str) else None, find_path(picture)
    is_file = os.path.isfile(path)  # noqa: PTH113 - false, not an error, for a name that is too long
    if icon and (icon.is_built_in or not is_file):
        return _named(str(picture), icon.read(NO_CACHE)[0].outline)
    if not is_file:
        near = nearest_icons(Path(picture).stem)
        raise InputError(
            (Argument("symbol", os.fspath(picture)), f" is neither a file nor an icon's name.{offer(near)}"),
            hint=("Give a picture's path, or a name. ", search_hint()),
            choices=near,
        )
    trace, _ = read_picture(path, AUTO, NO_CACHE)
    for note in trace.notes:
        warn(f"{path.name} {note}")
    return _named(name_of(path), trace.outline)


def _named(name: str, outline: shapely.Geometry) -> Symbol:
    return Symbol(name, name, "", "", outline)


def _centred(shape: shapely.Geometry) -> shapely.Geometry:
    if shape.is_empty:
        return shape
    if not np.isfinite(shapely.get_coordinates(shape)).all() or (area := merged([valid(shape)])).is_empty:
        raise InputError(
            (Argument("symbol"), " is geometry with no finite area."),
            hint="Give polygons, or give lines a width with buffer().",
        )
    return in_unit_circle(area)
