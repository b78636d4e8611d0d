"""Putting a kit in its folder without losing anything: not the last good kit, and not a file of the user's."""

import contextlib
import itertools
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock

from boardwright.errors import InputError
from boardwright.kit import Plan
from boardwright.manifest_file import MANIFEST, file_hash, inside, read_manifest

EDITED = "edited"
"""Where a file of the last kit goes if the user has changed it since."""


class Destination:
    """A kit is staged in a work folder beside its own, under a lock, and moved in file by file under a journal."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder = folder
        self._plan = plan
        self._real = Path(os.path.realpath(folder))
        nearest = next(path for path in (self._real, *self._real.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file, so no kit can go in it. Name a folder with --out.")
        # Renames only work within one file system, so a mount point has its work folder inside it.
        shut_in = nearest == self._real and (os.path.ismount(nearest) or not os.access(nearest.parent, os.W_OK))
        self._work = (self._real if shut_in else self._real.parent) / f".{self._real.name}.building"
        self._new, self._old, self._journal = (self._work / name for name in ("new", "old", "journal.json"))
        self._earlier_files()

    @contextlib.contextmanager
    def staged(self) -> Iterator[Path]:
        """An empty folder to write the kit in. A second build into the same place waits here for the first."""
        lock = self._lock()
        try:
            self._clear()
            self._new.mkdir()
            yield self._new
        finally:
            try:
                self._clear()
                with contextlib.suppress(OSError):  # Windows keeps an open file, and drops it on release
                    Path(lock.lock_file).unlink()
            finally:
                lock.release()
                with contextlib.suppress(OSError):  # the next build may already have its lock in there
                    self._work.rmdir()

    def deliver(self, files: Mapping[str, str]) -> tuple[str, ...]:
        """Move the staged files, given with their hashes, into place. Returns warnings."""
        if not self._real.exists():
            self._new.rename(self._real)
            return ()
        earlier = self._earlier_files()
        present = {
            name: file_hash(path)
            for name in {*earlier, *files}
            if (path := inside(self._real, name)) and path.is_file()
        }
        arriving = sorted(
            (name for name in files if present.get(name) != files[name]), key=lambda n: (n == MANIFEST, n)
        )
        for name in arriving:
            path = inside(self._real, name)
            if path is None or (os.path.lexists(path) and not (name in earlier and name in present)):
                raise self._in_the_way(name)
        edited = [name for name in arriving if name in present and name != MANIFEST and present[name] != earlier[name]]
        stale = [name for name in earlier if name not in files and present.get(name) == earlier[name]]
        warnings = tuple(self._keep_copy(name) for name in edited)

        draft = self._journal.with_suffix(".draft")
        draft.write_text(json.dumps({"arriving": arriving, "stale": stale}), encoding="utf-8")
        draft.replace(self._journal)
        for name in (*stale, *arriving):
            if name in present:
                _move(self._real / name, self._old / name)
            if name in files:
                _move(self._new / name, self._real / name)
        self._journal.unlink()
        for emptied in {(self._real / name).parent for name in stale} - {self._real}:
            with contextlib.suppress(OSError):
                emptied.rmdir()
        return warnings

    def _lock(self) -> FileLock:
        while True:
            lock = FileLock(self._work / "lock")
            # The build before us removes the work folder as it leaves, perhaps between any two of these lines.
            with contextlib.suppress(FileNotFoundError):
                self._work.mkdir(parents=True, exist_ok=True)
                lock.acquire()
                if Path(lock.lock_file).exists():
                    return lock
                lock.release()

    def _clear(self) -> None:
        """Undo a delivery that was cut short, in this build or an earlier one, and empty the work folder."""
        if self._journal.exists():
            journal = json.loads(self._journal.read_text(encoding="utf-8"))
            for name in (*journal["arriving"], *journal["stale"]):
                if not (path := inside(self._real, name)):
                    continue
                if name in journal["arriving"] and not (self._new / name).exists() and path.exists():
                    _move(path, self._new / name)
                if (self._old / name).exists():
                    _move(self._old / name, path)
            self._journal.unlink()
        self._journal.with_suffix(".draft").unlink(missing_ok=True)
        for folder in (self._new, self._old):
            shutil.rmtree(folder, ignore_errors=True)

    def _earlier_files(self) -> dict[str, str]:
        """What the last build here wrote, with hashes. Refuses a folder whose kit is not ours to replace."""
        if not os.path.lexists(self._real / MANIFEST):
            return {}
        manifest: dict[str, Any] = {}
        with contextlib.suppress(InputError):
            manifest = read_manifest(self._real)
        if not isinstance(manifest.get("files"), dict):
            raise self._in_the_way(MANIFEST)
        if self._plan.only and not self._covers(manifest):
            raise InputError(
                f"{self.folder} holds a fuller kit, which this partial one would replace. "
                "Choose another folder with --out, or leave --out off."
            )
        return {**manifest["files"], MANIFEST: ""}

    def _covers(self, manifest: dict[str, Any]) -> bool:
        ours = [*self._plan.only, *(part.name for part in self._plan.parts)]
        only = manifest.get("only")
        return isinstance(only, list) and bool(only) and all(name in ours for name in only)

    def _in_the_way(self, name: str) -> InputError:
        return InputError(
            f"{self.folder / name} is in the way, and is not a file that a build left there. "
            "Move it, or choose another folder with --out."
        )

    def _keep_copy(self, name: str) -> str:
        source = Path(name)
        copies = (f"{EDITED}/{source.stem}{f'-{n}' if n > 1 else ''}{source.suffix}" for n in itertools.count(1))
        copy = next(copy for copy in copies if not os.path.lexists(self._real / copy))
        if not (path := inside(self._real, copy)):
            raise self._in_the_way(EDITED)
        path.parent.mkdir(exist_ok=True)
        shutil.copy2(self._real / name, path)
        return f"{name} had been changed since the last build. That version is kept as {copy}."


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)
