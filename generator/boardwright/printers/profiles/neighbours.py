"""The files around a profile, where its parents and includes are. Every search has a budget."""

import contextlib
import fnmatch
import os
from pathlib import Path, PurePath

from boardwright.errors import Argument, InputError, Message
from boardwright.printers.profiles.limits import MAX_LISTED, MAX_SEARCHED
from boardwright.reading.files import MIB, find_path, read_bytes


def or_the_size(hint: str) -> Message:
    """A hint, followed by the one that works whatever is wrong with a profile."""
    return Message(f"{hint}, or give the size with ", Argument("bed"), ".")


class Neighbours:
    """No files at all, as around an upload. Subclasses have some."""

    def __init__(self) -> None:
        self._listed = 0
        self._read = 0

    def files(self, folder: PurePath, *, deep: bool = False) -> list[PurePath]:
        return []

    def folders(self, folder: PurePath) -> list[PurePath]:
        return []

    def matching(self, folder: PurePath, pattern: str) -> list[PurePath]:
        """The files that a path names, which may have wildcards."""
        return []

    def read(self, path: PurePath, limit: int) -> bytes:
        raise InputError(
            f"{path.name} is missing.", ["printer"], hint=or_the_size("Give a profile that needs no other file")
        )

    def hint_for(self, missing: str, usual: str) -> str:
        """How to supply a file that is missing."""
        return usual

    def _spend(self, place: PurePath, *, listed: int = 0, read: int = 0) -> None:
        self._listed += listed
        self._read += read
        if self._listed > MAX_LISTED or self._read > MAX_SEARCHED:
            raise SearchTooLongError(
                f"The search for a profile's other files passed the limit of {MAX_LISTED} files or "
                f"{MAX_SEARCHED // MIB} MiB, at {place.name}.",
                ["printer"],
                hint=or_the_size("Put the profile and its parents in a folder of their own"),
            )


class SearchTooLongError(InputError):
    """Unlike one unreadable neighbour, this ends a search."""


class Disk(Neighbours):
    def files(self, folder: PurePath, *, deep: bool = False) -> list[PurePath]:
        found: list[PurePath] = []
        for place in self._tree(folder) if deep else [folder]:
            found += self._entries(place, folders=False)
        return found

    def folders(self, folder: PurePath) -> list[PurePath]:
        return self._entries(folder, folders=True)

    def matching(self, folder: PurePath, pattern: str) -> list[PurePath]:
        if not any(wildcard in pattern for wildcard in "*?["):
            path = find_path(pattern.replace("\0", "?"), Path(folder))
            return [path] if os.path.isfile(path) else []  # noqa: PTH113 - never raises
        wanted = PurePath(pattern.replace("\\", "/"))
        parts = wanted.parts[bool(wanted.anchor) :]
        places = [folder / wanted.anchor]
        for number, part in enumerate(parts, 1):
            last = number == len(parts)
            if part == "**" and not last:
                places = [below for place in places for below in self._tree(place)]
            elif part == "..":
                places = [place / part for place in places]
            else:
                entries = (entry for place in places for entry in self._entries(place, folders=not last))
                places = [entry for entry in entries if fnmatch.fnmatchcase(entry.name.lower(), part.lower())]
        return sorted(places, key=PurePath.as_posix)

    def read(self, path: PurePath, limit: int) -> bytes:
        with contextlib.suppress(OSError):
            self._spend(path, read=min(Path(path).stat().st_size, limit))
        return read_bytes(Path(path), limit)

    def _tree(self, folder: PurePath) -> list[PurePath]:
        tree = [folder]
        for place in tree:
            tree.extend(below for below in self.folders(place) if not Path(below).is_symlink())
        return tree

    def _entries(self, folder: PurePath, *, folders: bool) -> list[PurePath]:
        found = []
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    self._spend(folder, listed=1)
                    if not entry.name.startswith(".") and (entry.is_dir() if folders else entry.is_file()):
                        found.append(folder / entry.name)
        except (OSError, ValueError):
            pass  # what cannot be listed is reported as a missing parent or include
        return sorted(found)
