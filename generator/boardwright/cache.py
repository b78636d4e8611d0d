"""Results kept between runs, each under the hash of what it was made from and of the code that made it."""

import contextlib
import dataclasses
import functools
import hashlib
import importlib.util
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from boardwright.resources import PACKAGE

MAX_BYTES = 512 << 20
SUFFIX = ".entry"
_OUR_NAMES = re.compile(r"([0-9a-f]{32}){1,2}" + re.escape(SUFFIX))
"""The names of drafts and entries. The folder may be one that the user keeps other things in."""
_SEAL_BYTES = 32
_SOURCES = (".py", ".pyi", ".csv", ".j2")
_LIBRARIES = (
    *("cadquery", "OCP", "shapely", "trimesh", "manifold3d", "numpy", "scipy", "stl"),
    *("charset_normalizer", "resvg_py", "contourpy", "PIL", "fontTools", "uharfbuzz", "bidi"),
    *("pi_heif", "tinycss2", "cssselect2", "coloraide", "svgelements", "matplotlib"),
)


def digest(*values: object) -> str:
    """A hash of plain data, dataclasses and shapely geometry that is the same in every process."""
    return hashlib.sha256(b"".join(b"%d:%b" % (len(token), token) for token in _tokens(values))).hexdigest()


def _tokens(value: object) -> Iterator[bytes]:
    yield type(value).__name__.encode()
    if isinstance(value, bytes):
        yield value
    elif value is None or isinstance(value, str | int | float):
        yield ascii(value).encode()
    elif isinstance(value, tuple | list):
        yield b"%d" % len(value)
        for item in value:
            yield from _tokens(item)
    elif isinstance(value, Mapping):
        yield from _tokens(sorted(value.items()))
    elif dataclasses.is_dataclass(value):
        yield from _tokens([getattr(value, field.name) for field in dataclasses.fields(value)])
    elif hasattr(value, "wkb"):
        yield value.wkb
    else:
        raise TypeError(f"a {type(value).__name__} cannot be part of a cache key")


@functools.cache
def code_version() -> str:
    """A hash that changes with any source file of ours, and when a library that shapes a result is installed anew.

    Like Python's own cache of bytecode, it goes by each file's size and time. Reading them all would slow every run.
    """
    sources = [f"{folder}/{name}" for folder, _, names in os.walk(PACKAGE) for name in names if name.endswith(_SOURCES)]
    sources += [spec.origin for spec in map(importlib.util.find_spec, _LIBRARIES) if spec and spec.origin]
    statuses = zip(sources, map(os.stat, sources), strict=True)
    return digest(repr(sorted((path, status.st_size, status.st_mtime_ns) for path, status in statuses)))


@dataclasses.dataclass(frozen=True)
class Cache:
    """A folder of sealed entries, or with no folder a cache that keeps nothing. Its failures are only misses."""

    folder: Path | None
    limit: int = MAX_BYTES

    @classmethod
    def open(cls, enabled: bool = True) -> "Cache":
        if not enabled:
            return cls(None)
        if named := os.environ.get("BOARDWRIGHT_CACHE"):
            return cls(Path(named))
        import platformdirs

        return cls(platformdirs.user_cache_path("boardwright"))

    def get(self, key: object) -> bytes | None:
        """What was put under `key`, which is anything that `digest` takes, unless it is damaged or stale."""
        if self.folder is None:
            return None
        path = _entry(self.folder, key)
        try:
            entry = path.read_bytes()
        except OSError:
            return None
        seal, data = entry[:_SEAL_BYTES], entry[_SEAL_BYTES:]
        if seal != _seal(path, data):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)  # `trim` goes by last use
        return data

    def put(self, key: object, data: bytes) -> None:
        if self.folder is None:
            return
        path = _entry(self.folder, key)
        draft = path.with_name(f"{os.urandom(16).hex()}{SUFFIX}")
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(_seal(path, data) + data)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def remember(self, key: object, make: Callable[[], bytes]) -> bytes:
        """The entry under `key`, made and kept first if there is none."""
        if (data := self.get(key)) is None:
            data = make()
            self.put(key, data)
        return data

    def trim(self) -> None:
        """Drop the entries unused for longest until the rest are within the limit."""
        if self.folder is None:
            return
        entries, paths = [], []
        with contextlib.suppress(OSError):
            paths = [path for path in self.folder.iterdir() if _OUR_NAMES.fullmatch(path.name)]
        for path in paths:
            with contextlib.suppress(OSError):
                status = path.stat()
                entries.append((status.st_mtime_ns, status.st_size, path))
        total = 0
        for _, size, path in sorted(entries, reverse=True):
            total += size
            if total > self.limit:
                with contextlib.suppress(OSError):
                    path.unlink()


NO_CACHE = Cache(None)


def _entry(folder: Path, key: object) -> Path:
    return folder / f"{digest(code_version(), key)}{SUFFIX}"


def _seal(path: Path, data: bytes) -> bytes:
    # The name is sealed in too, so one entry copied over another is not believed.
    return hashlib.sha256(path.name.encode() + data).digest()
