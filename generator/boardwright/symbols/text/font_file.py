"""A user's font file, checked and unpacked. HarfBuzz reads no web font, and passes over a damaged table in silence."""

import dataclasses
import functools
import io

from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter, calcChecksum

from boardwright.reading.files import MIB
from boardwright.symbols.model import Trace, UnusableError
from boardwright.symbols.text.fonts import BITMAPS, Font
from boardwright.symbols.text.outlines import AS_A_PICTURE, trace_text

MAX_UNPACKED = 32 * MIB
SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
OUTLINES = {"glyf", "CFF ", "CFF2"}
NEEDED = {"head", "maxp", "cmap", "hhea", "hmtx"}
SHAPES = {*OUTLINES, "loca", "gvar", "fvar", "cmap", "maxp", "hhea", "hmtx", "GDEF", "GSUB", "GPOS"}
"""The tables in which a wrong byte changes what is drawn."""
_DAMAGED = ("is damaged or cut short.", "Download or copy the font again.")
_CHECKSUM = "is in a font whose checksums are wrong, so it may be damaged. Look at the preview, or copy the font again."


def trace_in_font(text: str, data: bytes, bold: bool, underline: bool) -> Trace:
    """The text as a symbol, in the font that the file holds, or the first of a collection."""
    plain, intact = _unpacked(data)
    try:
        trace = trace_text(text, Font(plain, bold), underline)
    except UnusableError as error:
        if intact:
            raise
        raise UnusableError(f"may be damaged, for its checksums are wrong. It {error.reason}", _DAMAGED[1]) from None
    return trace if intact else dataclasses.replace(trace, notes=(_CHECKSUM, *trace.notes))


@functools.lru_cache(maxsize=2)  # a set's texts mostly share a font, and a web font takes seconds to unpack
def _unpacked(data: bytes) -> tuple[bytes, bool]:
    """The font as HarfBuzz reads it, and whether its checksums are right."""
    if not data.startswith(SIGNATURES):
        raise UnusableError("is not a font that can be read.", "Use a .ttf, .otf, .ttc, .woff or .woff2 file.")
    try:
        reader = SFNTReader(io.BytesIO(data), fontNumber=0)
        size = sum(entry.origLength if reader.flavor else entry.length for entry in reader.tables.values())
        tables = {tag: reader[tag] for tag in reader.tables} if size <= MAX_UNPACKED else None
    except Exception as error:  # fontTools meets a damaged table with whatever its parser happens to raise
        raise UnusableError(*_DAMAGED) from error
    if tables is None and reader.flavor:
        raise UnusableError(f"unpacks to more than the limit of {MAX_UNPACKED / MIB:g} MiB.", "Use a smaller font.")
    if tables and BITMAPS & tables.keys() and not OUTLINES & tables.keys():
        raise UnusableError("holds only bitmaps, and no outlines.", AS_A_PICTURE)
    if not tables or NEEDED - tables.keys() or not all(tag.isascii() and tag.isprintable() for tag in tables):
        raise UnusableError(*_DAMAGED)
    summed = SHAPES & tables.keys() if reader.flavor != "woff2" else ()
    intact = all(calcChecksum(tables[tag]) == reader.tables[tag].checkSum for tag in summed)
    if not reader.flavor:
        return data, intact
    writer = SFNTWriter(file := io.BytesIO(), len(tables), reader.sfntVersion)
    for tag, table in tables.items():
        writer[tag] = table
    writer.close()
    return file.getvalue(), intact
