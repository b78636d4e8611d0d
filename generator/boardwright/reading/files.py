"""Paths as people type them, and text as their editors save it."""

import codecs
import os
import re
import stat
import unicodedata
from pathlib import Path

from boardwright.errors import InputError, quote

MIB = 1 << 20
QUOTES = "\"'“”„‘’«»"

# Longest first: the UTF-32 mark begins with the UTF-16 one.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# In TOML, "icons\new" holds a line feed. No path does, so each of these was a Windows separator.
_SEPARATORS = str.maketrans({"\n": "/n", "\t": "/t", "\r": "/r", "\b": "/b", "\f": "/f", "\x1b": "/e", "\\": "/"})


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole of a regular file of at most `limit` bytes."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"{path} is a folder or a device. Name a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the spelling and the folder you are in.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check its name and permissions.") from None
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / MIB:g} MiB. Use a smaller file.")
    return data


def decode(data: bytes) -> str:
    """Text with plain line feeds, from UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:512]
    if encoding is None and head.count(0) > len(head) / 4:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", errors="replace")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit))


def fold(name: str) -> str:
    """A key or a name with its letter case, accent encoding and word separators made uniform."""
    return re.sub(r"[\s_\-‐‑–—]+", "-", unicodedata.normalize("NFC", name).strip().casefold())


def slug(name: str, fallback: str) -> str:
    """A name that is safe in a file name on any system."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.sub(r"[^a-z0-9]+", "-", plain.casefold())[:40].strip("-") or fallback


def typed_path(typed: str | os.PathLike[str], base: Path = Path()) -> Path:
    """The path as typed, less quotes, with `~` and Windows separators understood. It need not exist."""
    text = os.fspath(typed)
    if "\0" in text:
        raise InputError(f"{quote(text)} is not a path. Remove the control character from it.")
    if os.path.lexists(base / text):
        return base / text
    return base / os.path.expanduser(text.strip(" ").strip(QUOTES).translate(_SEPARATORS))  # noqa: PTH111 - never raises


def find_path(typed: str | os.PathLike[str], base: Path = Path()) -> Path:
    """As `typed_path`, and where that does not exist, the one file that differs from it only in letter case."""
    wanted = typed_path(typed, base)
    if os.path.lexists(wanted):
        return wanted
    found = Path(wanted.anchor)
    for part in wanted.parts[bool(wanted.anchor) :]:
        if os.path.lexists(found / part):
            found /= part
            continue
        try:
            alike = [entry for entry in found.iterdir() if _caseless(entry.name) == _caseless(part)]
        except OSError:
            return wanted
        if len(alike) != 1:
            return wanted
        found = alike[0]
    return found


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
