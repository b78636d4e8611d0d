"""Telling what a file is, once it has failed to be a preset."""

import contextlib
import re
import zipfile
from pathlib import Path

from boardwright.errors import Argument, Call, InputError, Key, Words, as_message
from boardwright.reading.files import MIB
from boardwright.reading.toml import MAX_BYTES
from boardwright.symbols.folder import PICTURES

HEAD = MIB
"""How much of a file is looked at. G-code can start with large thumbnails."""
STL_HEADER, STL_TRIANGLE = 84, 50
_STL, _3MF, _OBJ, _STEP = "an STL model", "a 3MF model", "an OBJ model", "a STEP model"
_GCODE, _PROFILE, _PICTURE, _ZIP = "G-code for a printer", "a printer's profile", "a picture", "a ZIP archive"
_SUFFIXES = {".stl": _STL, ".3mf": _3MF, ".obj": _OBJ, ".step": _STEP, ".stp": _STEP, ".orca_printer": _PROFILE}
_SUFFIXES |= dict.fromkeys((".gcode", ".bgcode", ".gco"), _GCODE) | dict.fromkeys(PICTURES, _PICTURE)
_CONTENTS = {
    _STL: rb"(?i)\A\W*solid\b.*\s+facet\s",
    _STEP: rb"\A\W*ISO-10303-21",
    _OBJ: rb"(?m)^v([ \t]+[-+.\deE]+){3}",
    _PROFILE: rb'(?m)^(bed_shape *=|\[printer:|\[stepper_[xa]\])|"(printable_area|machine_width|inherits)" *:',
    _GCODE: rb"\AGCDE|(?m:^(G[01] +[XYZEF][-.\d]|G28\b|M10[49] ))",
}
_AS_PRINTER = (" To take a slicer's bed from it, give it as ", Argument("printer"), ".")
_TO_SPLIT = (" To cut a model to fit your bed, give it to ", Call("plan_split"), ".")
_OTHER_USES: dict[str, Words] = {
    **dict.fromkeys((_STL, _OBJ, _STEP), _TO_SPLIT),
    _3MF: (*_TO_SPLIT, *_AS_PRINTER),
    **dict.fromkeys((_GCODE, _PROFILE), _AS_PRINTER),
    _PICTURE: (" Pictures go in a folder that ", Key("symbols.set"), " names."),
    _ZIP: " If it is a kit, unpack it.",
}


def refuse_other_kinds(path: Path) -> None:
    """Raise an error that says what the file is, if it is plainly something other than a preset."""
    kind, suffix = None, path.suffix.casefold()
    with contextlib.suppress(OSError):
        kind = _by_content(path)
        if not kind and suffix not in (".toml", *_SUFFIXES) and path.stat().st_size > MAX_BYTES:
            kind = "a large file of another kind"
    if kind in (None, _ZIP):
        kind = _SUFFIXES.get(suffix, kind)
    if kind:
        raise InputError(
            (path, f" is {kind}, not a preset."),
            hint=("Name a built-in preset, a TOML file or a kit's folder.", as_message(_OTHER_USES.get(kind, ""))),
        )


def _by_content(path: Path) -> str | None:
    with path.open("rb") as file:
        head = file.read(HEAD)
    if head.startswith(b"PK\3\4"):
        with contextlib.suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(path) as archive:
            if any(name.casefold().endswith(".model") for name in archive.namelist()):
                return _3MF
        return _ZIP
    triangles = int.from_bytes(head[STL_HEADER - 4 : STL_HEADER], "little")
    if path.stat().st_size == STL_HEADER + STL_TRIANGLE * triangles:
        return _STL
    return next((kind for kind, pattern in _CONTENTS.items() if re.search(pattern, head)), None)
