"""The kit's files: each is there, is the one that was written, and if it is no mesh, is whole."""

import fnmatch
import io
import os
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path

from defusedxml import ElementTree

from boardwright.checks.parts import MAX_FILE
from boardwright.checks.schema import Manifest
from boardwright.errors import InputError, quote
from boardwright.reading.files import read_bytes
from boardwright.reading.manifest import file_hash, inside


def absence_faults(folder: Path, manifest: Manifest) -> Iterator[str]:
    for name in dict.fromkeys([*_meshes(manifest), *manifest.files]):
        if (path := _path(folder, name)) is None:
            yield f"{quote(name)} lies outside the kit's folder, or is no name for a file"
        elif not os.path.isfile(path):  # noqa: PTH113 - never raises
            yield f"{name} is missing"


def hash_faults(folder: Path, manifest: Manifest) -> Iterator[str]:
    yield from (f"{name} has no hash in the manifest" for name in _meshes(manifest) if name not in manifest.files)
    for name, path in _present(folder, manifest):
        try:
            if file_hash(path) != manifest.files[name]:
                yield f"{name} differs from the file that was built"
        except OSError as error:
            yield f"{name} cannot be read: {error.strerror}"


def document_faults(folder: Path, manifest: Manifest) -> Iterator[str]:
    """The user's own pictures are not looked into: they are whatever the user gave."""
    for name, path in _present(folder, manifest):
        for pattern, (kind, is_whole) in _DOCUMENTS.items():
            if fnmatch.fnmatchcase(name, pattern) and not _passes(is_whole, path):
                yield f"{name} is not a whole {kind} file"


def _meshes(manifest: Manifest) -> list[str]:
    names = (each.file for group in (manifest.parts, manifest.plates) for each in group)
    bodies = (assembly.source.body for assembly in manifest.assemblies if assembly.source)
    return [name for name in (*names, *bodies) if name is not None]


def _path(folder: Path, name: str) -> Path | None:
    try:
        return inside(folder, name)
    except UnicodeError:
        return None


def _present(folder: Path, manifest: Manifest) -> Iterator[tuple[str, Path]]:
    for name in manifest.files:
        if (path := _path(folder, name)) and os.path.isfile(path):  # noqa: PTH113 - never raises
            yield name, path


def _passes(is_whole: Callable[[bytes], bool], path: Path) -> bool:
    try:
        return is_whole(read_bytes(path, MAX_FILE))
    except (InputError, OSError, ValueError, SyntaxError, LookupError, RecursionError):
        return False


def _framed(start: bytes, content: bytes, end: bytes) -> Callable[[bytes], bool]:
    """A test for a format that marks its own start and end, and must hold something between them."""
    return lambda data: bool(re.match(start, data) and re.search(content, data) and data.rstrip().endswith(end))


def _is_png(data: bytes) -> bool:
    from PIL.PngImagePlugin import PngImageFile

    PngImageFile(io.BytesIO(data)).verify()
    return data.endswith(b"IEND\xaeB`\x82")


_DOCUMENTS: dict[str, tuple[str, Callable[[bytes], bool]]] = {
    "guide.html": ("HTML", _framed(b"<!DOCTYPE html>", b"<section", b"</html>")),
    "preview.png": ("PNG", _is_png),
    "preset.toml": ("TOML", lambda data: bool(tomllib.loads(data.decode("utf-8-sig")))),
    "step/*.step": ("STEP", _framed(b"ISO-10303-21;", b"CLOSED_SHELL", b"END-ISO-10303-21;")),
    "laser/*.dxf": ("DXF", _framed(rb"\s*0\s+SECTION", b"LWPOLYLINE", b"\nEOF")),
    "laser/*.svg": ("SVG", lambda data: ElementTree.fromstring(data).find(".//{*}path") is not None),
}
_DOCUMENTS["kit-preset.toml"] = _DOCUMENTS["preset.toml"]
