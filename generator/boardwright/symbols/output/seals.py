"""A trace or a preview holds its own hash where no viewer shows it, so a later run can tell that nobody changed it."""

import hashlib
import zlib
from collections.abc import Callable
from typing import NamedTuple


class _Place(NamedTuple):
    """Where a format has room for a seal."""

    offset: int
    """From the start of the file, or if negative from its end."""
    wrap: Callable[[bytes], bytes]
    blank: bytes = b""
    """What a file with no seal has there."""


def _png_text(seal: bytes) -> bytes:
    chunk = b"tEXtComment\0" + seal
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)


def _seal(data: bytes) -> bytes:
    return b"seal " + hashlib.sha256(data).hexdigest()[:32].encode()


_PLACES = {
    "svg": _Place(-len("</svg>\n"), lambda seal: b"  <!-- Boardwright %b -->\n" % seal),
    "stl": _Place(len("Boardwright symbol "), bytes, b" " * len(_seal(b""))),  # within the header
    "png": _Place(-12, _png_text),  # before the closing chunk
}


def sealed(kind: str, data: bytes) -> bytes:
    offset, wrap, blank = _PLACES[kind]
    return data[:offset] + wrap(_seal(data)) + data[offset:][len(blank) :]


def is_intact(kind: str, data: bytes) -> bool:
    """Whether this is exactly what `sealed` gave for some file."""
    offset, wrap, blank = _PLACES[kind]
    length = len(wrap(_seal(b"")))
    start = offset if offset >= 0 else len(data) + offset - length
    return sealed(kind, data[:start] + blank + data[start + length :]) == data
