"""One design on disk: the preset and pictures that the command line reads, and the studio's own record of it.

The record is replaced first, in one step, and lists the files that are to follow. So a save that was cut short is
finished on the next reading, and any other difference is the owner's edit, which wins.
"""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from boardwright.project.kit_folder import DESIGN_RECORDS as OWN
from boardwright.project.kit_folder import PRESET_FILE
from boardwright.reading.manifest import file_hash
from boardwright.studio.store.draft import Draft, built_in
from boardwright.studio.store.draft_json import draft_from, to_json
from boardwright.studio.store.names import is_plain, unused
from boardwright.studio.store.preset_files import Opened, files_of, read_preset

RECORD = "design.json"
EDITED = "edited"
"""Where the owner's files go, in place of being replaced."""
FORMAT = 1
_LITTER = re.compile(r"\..*|.*~|thumbs\.db|desktop\.ini", re.IGNORECASE)
"""What systems and editors leave in a folder, which is no edit."""


@dataclass(frozen=True)
class _Record:
    name: str = ""
    folder: str = ""
    """The folder's name when this was written. One that its owner renames or copies goes by its new name."""
    draft: Any = None
    files: Mapping[str, str] = field(default_factory=dict)
    """The hash of each file that the studio wrote."""
    before: Mapping[str, str] | None = None
    """The same for the files that these replace, until all are in place."""
    format: int = FORMAT


class DesignFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._hashes: dict[bytes, str] = {}
        """The hashes of the last draft's files, as a model is too large to hash at each keystroke."""
        self._found: dict[str, str] = {}
        """The hash of each file in the design's places, as last read or written."""
        self._is_unreadable = False
        """Whether there is a record, and its draft cannot be used."""

    @property
    def name(self) -> str:
        record = self._record()
        return str(record.name) if record.folder == self.path.name and record.name else self.path.name

    @property
    def stamp(self) -> object:
        """Something quick to find that changes whenever the design may have."""
        tops = [top for top in _entries(self.path) if top not in (EDITED, "output")]
        names = [f"{OWN}/{RECORD}", *(name for top in tops for name in self._files_in(top))]
        return [(name, _stat(self.path / name)) for name in names]

    def last_saved(self) -> Draft | None:
        """The draft as the studio left it, whatever has become of the preset."""
        try:
            draft = draft_from(self._record().draft, self._fetch)
            built_in(draft.preset)
            return draft if all(is_plain(part) for name in files_of(draft) for part in name.split("/")) else None
        except Exception:  # a record that is damaged in any way: the preset is read in its place
            return None

    def read(self) -> Opened:
        """Raises InputError if its owner has broken it."""
        record, saved = self._record(), self.last_saved()
        self._is_unreadable = (
            not saved and (self.path / OWN / RECORD).exists() and bool(record.draft or not record.name)
        )
        self._found = self._hashed(record.files, record.before or {})
        if saved and self._found == record.files:
            return Opened(saved)
        if saved and record.before is not None and self._is_midway(record.files, record.before):
            with contextlib.suppress(OSError):  # the next change reports it
                self.write(self.name, saved)
            return Opened(saved)
        opened = read_preset(self.path / PRESET_FILE, self.path)
        others = {name: other for name, other in (saved.others if saved else {}).items() if name != opened.draft.preset}
        same = saved if saved and saved.preset == opened.draft.preset else Draft(opened.draft.preset)
        return replace(opened, draft=replace(opened.draft, others=others, extras=same.extras, aside=same.aside))

    def write(self, name: str, draft: Draft) -> list[str]:
        """Returns the names, in EDITED, of the owner's files that were in the way."""
        last, known, self._hashes = self._record(), self._hashes, {}
        if self._is_unreadable:  # perhaps a newer release's, with work that the preset does not hold
            (home := self.path / EDITED).mkdir(exist_ok=True)
            (self.path / OWN).rename(home / unused("studio", _entries(home), "-"))
            self._is_unreadable = False
        (self.path / OWN).mkdir(exist_ok=True)

        def hashed(data: bytes) -> str:
            self._hashes[data] = known.get(data) or hashlib.sha256(data).hexdigest()
            return self._hashes[data]

        def keep(data: bytes) -> str:
            path = self.path / OWN / hashed(data)
            if data not in known or not path.exists():
                self._put(path, data)
            return path.name

        files = files_of(draft)
        wanted = {name: hashed(data) for name, data in files.items()}
        record = _Record(name, self.path.name, to_json(draft, keep), wanted)
        found = self._hashed(wanted, last.files, last.before or {}, known=self._found)
        going = [name for name in found if found[name] != wanted.get(name)]
        ours = {*last.files.items(), *(last.before or {}).items()}
        kept = [self._set_aside(name) for name in going if (name, found[name]) not in ours]
        self._put_record(replace(record, before=found))
        self._found = {}
        for stale in going:
            if stale not in wanted:
                self._remove(stale)
        for new in sorted(files, key=lambda each: each == PRESET_FILE):
            if found.get(new) != wanted[new]:
                self._put(self.path / new, files[new])
        self._put_record(record)
        self._found = wanted
        for unwanted in {*os.listdir(self.path / OWN)} - {RECORD, *self._hashes.values()}:  # noqa: PTH208 - names
            with contextlib.suppress(OSError):
                (self.path / OWN / unwanted).unlink()
        return kept

    def relabel(self, name: str) -> None:
        """Changes the record alone, and leaves one that it cannot use, which may be a newer release's."""
        if (record := self._record()) != _Record() or not (self.path / OWN / RECORD).exists():
            (self.path / OWN).mkdir(exist_ok=True)
            self._put_record(replace(record, name=name, folder=self.path.name))

    def _is_midway(self, after: Mapping[str, str], before: Mapping[str, str]) -> bool:
        names = {*after, *before, *self._found}
        return all(self._found.get(name) in (after.get(name), before.get(name)) for name in names)

    def _hashed(self, *listed: Mapping[str, str], known: Mapping[str, str] | None = None) -> dict[str, str]:
        """Each file at the top of a listed name or below it: a stray picture in a set's folder would join the set."""
        tops = {PRESET_FILE, *(name.partition("/")[0] for names in listed for name in names)}
        names = [name for top in _entries(self.path) if top in tops for name in self._files_in(top)]
        return {name: (known or {}).get(name) or _content(self.path / name) for name in names}

    def _files_in(self, name: str) -> Iterator[str]:
        """A link counts as a file, and is never followed."""
        path = self.path / name
        if path.is_dir() and not path.is_symlink():
            for inner in _entries(path):
                yield from self._files_in(f"{name}/{inner}")
        else:
            yield name

    def _set_aside(self, name: str) -> str:
        """A copy, so that the design is whole whenever the studio is stopped."""
        home, source = self.path / EDITED, self.path / name
        home.mkdir(exist_ok=True)
        copy = home / unused(source.stem, _entries(home), "-", source.suffix)
        if source.is_symlink():
            source.rename(copy)
        else:
            self._put(copy, source.read_bytes())
        return copy.name

    def _remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            with contextlib.suppress(OSError):  # it holds more
                (self.path / parent).rmdir()

    def _fetch(self, name: str) -> bytes:
        data = (self.path / OWN / name).read_bytes() if name.isalnum() else b""
        if hashlib.sha256(data).hexdigest() != name:
            raise ValueError(name)
        self._hashes[data] = name
        return data

    def _record(self) -> _Record:
        """An empty one in place of one that cannot be used."""
        try:
            record = _Record(**json.loads((self.path / OWN / RECORD).read_bytes()))
        except (OSError, ValueError, TypeError, RecursionError):
            return _Record()
        is_whole = isinstance(record.files, dict) and isinstance(record.before, dict | None)
        return record if is_whole and record.format == FORMAT else _Record()

    def _put_record(self, record: _Record) -> None:
        self._put(self.path / OWN / RECORD, json.dumps(vars(record)).encode())

    def _put(self, path: Path, data: bytes) -> None:
        """The whole of it or none, even if the power fails."""
        part = self.path / OWN / f"{os.urandom(8).hex()}.part"
        try:
            with part.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)


def _entries(folder: Path) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir() if not _LITTER.fullmatch(path.name))
    except OSError:
        return []


def _stat(path: Path) -> tuple[int, int, int] | None:
    try:
        facts = path.lstat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


def _content(path: Path) -> str:
    with contextlib.suppress(OSError):
        if path.is_file() and not path.is_symlink():
            return file_hash(path)
    return "unread"
