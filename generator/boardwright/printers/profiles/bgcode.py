"""Prusa's binary G-code, as libbgcode specifies it: a header, then blocks, with the settings ahead of the moves."""

import os
import struct
import zlib
from typing import BinaryIO

from boardwright.printers.printer import Printer
from boardwright.printers.profiles import gcode
from boardwright.printers.profiles.limits import MAX_BLOCK, MAX_BLOCKS
from boardwright.printers.profiles.source import Source
from boardwright.reading.files import MIB

MAGIC = b"GCDE"
VERSION = 1
MOVES, SLICER_SETTINGS, THUMBNAIL = 1, 2, 5
PLAIN, DEFLATE = 0, 1
INI = b"\0\0"  # PrusaSlicer 3 adds a second block of settings, in JSON

_HINT = "Give the project's .3mf, an exported .ini or plain G-code"


def read(file: BinaryIO, source: Source) -> Printer:
    try:
        settings = source.decode(_settings(file, source), _HINT)
    except (struct.error, zlib.error):
        raise source.refuse("is binary G-code that is damaged or cut short", _HINT) from None
    return gcode.read("; " + settings.replace("\n", "\n; "), source)


def _settings(file: BinaryIO, source: Source) -> bytes:
    _, version, checksum_type = struct.unpack("<4sIH", file.read(10))
    if version != VERSION or checksum_type > 1:
        raise source.refuse("is binary G-code of an unknown version", _HINT)
    checksum_size = 4 * checksum_type
    for _ in range(MAX_BLOCKS):
        header = file.read(8)
        kind, compression, size = struct.unpack("<HHI", header)
        if kind == MOVES:
            raise source.refuse("is binary G-code without the slicer's settings", _HINT)
        header += b"" if compression == PLAIN else file.read(4)
        (stored,) = struct.unpack("<I", header[-4:])
        parameters = file.read(6 if kind == THUMBNAIL else 2)
        if (kind, parameters) != (SLICER_SETTINGS, INI):
            file.seek(stored + checksum_size, os.SEEK_CUR)
            continue
        if compression not in (PLAIN, DEFLATE):
            raise source.refuse("is binary G-code with its settings packed by a method other than Deflate", _HINT)
        if max(size, stored) > MAX_BLOCK:
            raise source.refuse(f"has settings larger than the limit of {MAX_BLOCK // MIB} MiB", _HINT)
        data = file.read(stored)
        checksum = struct.pack("<I", zlib.crc32(header + parameters + data))[:checksum_size]
        if compression == DEFLATE:
            data = zlib.decompressobj().decompress(data, size + 1)
        if len(data) != size or file.read(checksum_size) != checksum:
            raise zlib.error
        return data
    raise source.refuse(f"has more than the limit of {MAX_BLOCKS} blocks ahead of its settings", _HINT)
