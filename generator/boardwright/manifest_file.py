"""Reading a kit's manifest.json, which anyone may have edited, and finding the files that it names."""

import hashlib
import json
import os
from pathlib import Path, PureWindowsPath
from typing import Any

from boardwright.errors import InputError
from boardwright.reading.files import MIB, read_text

MANIFEST = "manifest.json"
FORMAT = 1
MAX_BYTES = 32 * MIB


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not os.path.lexists(path):
        raise InputError(f"{folder} has no {MANIFEST}. Name a folder that `boardwright build` wrote.")
    try:
        manifest = json.loads(read_text(path, MAX_BYTES))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}. Build the kit again, into a new folder.") from None
    version = manifest.get("format") if isinstance(manifest, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path} is not a kit's manifest. Name a folder that `boardwright build` wrote.")
    if version > FORMAT:
        raise InputError(f"{path} is from a newer Boardwright; this one reads format {FORMAT}. Upgrade to open it.")
    return dict(manifest)


def inside(folder: Path, name: str) -> Path | None:
    """The file that a manifest names, or None if the name or a link would lead out of the folder."""
    # Windows paths take both separators, and know drives.
    spelled = PureWindowsPath(name)
    if "\0" in name or spelled.anchor or ".." in spelled.parts or not spelled.parts or len(name) > 200:
        return None
    path = folder / name
    return path if Path(os.path.realpath(path)) == Path(os.path.realpath(folder), name) else None


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
