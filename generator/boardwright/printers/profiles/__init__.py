"""Slicer profiles, told apart by content.

A profile can hold host names, keys and passwords, so only the name, the bed and the set-up leave this package.
That goes for errors too.
"""

import io
import os
import re
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from boardwright.printers.printer import Printer
from boardwright.printers.profiles import archive, bgcode, cura, gcode, klipper, orca, prusa, prusa3
from boardwright.printers.profiles.limits import MAX_TEXT
from boardwright.printers.profiles.neighbours import Disk, Neighbours
from boardwright.printers.profiles.source import Source, plain_name
from boardwright.printers.profiles.values import parse_json
from boardwright.reading.files import MIB

FORMATS = (
    "a PrusaSlicer .ini, an Orca or Bambu machine .json, a Cura .def.json, a Klipper printer.cfg, "
    "a slicer's project .3mf or its G-code"
)


def read_file(path: Path, name: str | None) -> Printer:
    source = Source(str(path), Path(os.path.abspath(path)), Disk(), name)  # noqa: PTH100 - links stay as they are
    try:
        if not path.is_file():
            raise source.refuse("is a folder, a device or a broken link", f"Give {FORMATS}")
        with path.open("rb") as file:
            return _read(file, source)
    except OSError as error:
        raise source.refuse(f"cannot be read: {error.strerror}", "Check its name and permissions") from None


def read_data(data: bytes, filename: str, name: str | None, neighbours: Neighbours | None = None) -> Printer:
    label = label_for(filename)
    return _read(io.BytesIO(data), Source(label, PurePosixPath(label), neighbours or Neighbours(), name))


def label_for(filename: str) -> str:
    return plain_name(filename.replace("\\", "/").rpartition("/")[2]) or "The upload"


def _read(file: BinaryIO, source: Source) -> Printer:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    magic = file.read(4)
    file.seek(0)
    if magic in (b"PK\x03\x04", b"PK\x05\x06"):
        return archive.read(file, source)
    if magic == bgcode.MAGIC:
        return bgcode.read(file, source)
    if size <= MAX_TEXT:
        return _read_text(source.decode(file.read(MAX_TEXT), f"Give {FORMATS}"), source)
    ends = gcode.both_ends(file, source)
    if not gcode.recognises(ends):
        raise source.refuse(f"is larger than the limit of {MAX_TEXT // MIB} MiB for a profile", f"Give {FORMATS}")
    return gcode.read(ends, source)


def _read_text(text: str, source: Source) -> Printer:
    if re.match(r"\s*\{", text):
        return _read_json(text, source)
    for reader in (klipper, gcode, prusa):
        if reader.recognises(text):
            return reader.read(text, source)
    if "\n{" in text:  # JSON below a stray line, which its parser will point to
        return _read_json(text, source)
    raise source.refuse("is not a printer profile" if text.strip() else "is empty", f"Give {FORMATS}")


def _read_json(text: str, source: Source) -> Printer:
    document = parse_json(text, source)
    if prusa3.recognises(document):
        return prusa3.read(document, source)
    return (cura if cura.recognises(document) else orca).read(document, source)
