"""Paths as people type them, and text as their editors save it."""

import contextlib
import json
import os
import stat
import unicodedata
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

import charset_normalizer

from boardwright.errors import InputError, Refusal, quote
from boardwright.resources import PRESETS

MIB = 1 << 20
QUOTES = "\"'“”„‘’«»"

# The encodings to try, by the form of Unicode that the first bytes tell. Any other form is the only one tried.
_ENCODINGS = {"utf-8": ["utf_8", "cp1252", "latin_1"], "utf-8-sig": ["utf_8"]}
# In TOML, "icons\new" holds a line feed. No path does, so each of these was a Windows separator.
_SEPARATORS = str.maketrans({"\n": "/n", "\t": "/t", "\r": "/r", "\b": "/b", "\f": "/f", "\x1b": "/e", "\\": "/"})
_CONFINE: ContextVar[Path | None] = ContextVar("confine", default=None)


class OutsideError(InputError):
    """A path that leads out of the folder that `confined_to` was given."""


@contextlib.contextmanager
def confined_to(folder: Path | None) -> Iterator[None]:
    """For a stranger's files: in this thread, each typed path must be built in or within the folder, if any."""
    token = _CONFINE.set(folder)
    try:
        yield
    finally:
        _CONFINE.reset(token)


def lies_within(path: Path, folder: Path) -> bool:
    """Whether it is in the folder, both as it is spelled and through any links. It need not exist."""
    # Its spelling is judged first, as merely looking for a network path would contact its host.
    return all(Path(resolve(path)).is_relative_to(resolve(folder)) for resolve in (os.path.abspath, os.path.realpath))


def _confined(path: Path, typed: str) -> Path:
    if (confine := _CONFINE.get()) and not (lies_within(path, confine) or lies_within(path, PRESETS)):
        raise OutsideError(
            f"{quote(typed)} is outside the preset's own folder, so it is not read.",
            hint="Put that file or folder beside the preset, and name it without a path.",
        )
    return path


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole of a regular file of at most `limit` bytes."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError((path, " is a folder or a device."), hint="Name a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError((path, " does not exist."), hint="Check the spelling and the folder you are in.") from None
    except OSError as error:
        raise InputError(
            (path, f" cannot be read: {error.strerror}."), hint="Check its name and permissions."
        ) from None
    if len(data) > limit:
        raise InputError((path, f" is larger than the limit of {limit / MIB:g} MiB."), hint="Use a smaller file.")
    return data


def decode(data: bytes) -> str:
    """Text with plain line feeds, from UTF-8, UTF-16, UTF-32 or Windows-1252. Anything else is a Refusal."""
    form = json.detect_encoding(data)
    # With no sample to judge, it takes the first that fits. By looks, it takes some short UTF-8 for another encoding.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS.get(form, [form]), preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match)[:64]:
        raise Refusal("is not text, or is damaged.", "Save it as UTF-8 from a plain text editor.")
    return str(match).lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    try:
        return decode(read_bytes(path, limit))
    except Refusal as refusal:
        raise refusal.about(path) from None


def typed_path(typed: str | os.PathLike[str], base: Path = Path()) -> Path:
    """The path as typed, less quotes, with `~` and Windows separators understood. It need not exist."""
    text = os.fspath(typed)
    if not can_be_path(text):
        raise InputError(f"{quote(text)} is not a path.", hint="Remove the control character from it.")
    if not os.path.lexists(_confined(base / text, text)):
        text = os.path.expanduser(text.strip(" ").strip(QUOTES).translate(_SEPARATORS))  # noqa: PTH111 - never raises
    if not (base / text).is_absolute():
        check_working_folder()
    return _confined(base / text, os.fspath(typed))


def can_be_path(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        return False


def check_working_folder() -> None:
    """A shell stays in a folder that has been deleted, and then no relative path leads anywhere."""
    try:
        Path.cwd()
    except OSError:
        raise InputError("The folder that you are in no longer exists.", hint="Change to one that does.") from None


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
    return _confined(found, os.fspath(typed))


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
