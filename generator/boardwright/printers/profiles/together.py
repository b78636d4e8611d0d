"""Files that were uploaded together: a profile, with its parents or its includes. No file is opened."""

import fnmatch
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath, PurePosixPath

from boardwright.errors import InputError, quote
from boardwright.printers.printer import Printer
from boardwright.printers.profiles import cura, klipper, label_for, read_data
from boardwright.printers.profiles.limits import MAX_JSON
from boardwright.printers.profiles.neighbours import Neighbours
from boardwright.printers.profiles.source import MissingParentError, Source
from boardwright.printers.profiles.values import parse_json
from boardwright.reading.files import MIB
from boardwright.reading.names import fold


class Together:
    """The files by their names alone, as a browser gives them."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = {label_for(name): data for name, data in files.items()}
        links = {name: _links(name, data) for name, data in self.files.items()}
        inherited = {link.parent for link in links.values() if link.parent}
        self.needed = {
            name
            for name, link in links.items()
            if link.names & inherited
            or any(_matches(name, path) for other in links if other != name for path in links[other].includes)
        }
        """The files that another of them inherits from or includes."""
        self.abstract = {name for name, link in links.items() if link.is_abstract}
        """The files that are only for others to inherit from. Such a one may hold some other printer's bed."""

    def joined(self, more: Mapping[str, bytes]) -> "Together":
        """These files and more, if those are parents or includes. Another printer's files start afresh."""
        alone, both = Together(more), Together({**self.files, **more})
        new = alone.files.keys()
        are_parents = new & (both.needed | both.abstract) and not new & set(both.profiles())
        return both if are_parents else alone

    def profiles(self) -> list[str]:
        """The files that may be meant. Where none is a printer's, it is one whose error will say so."""
        leaves = sorted(self.files.keys() - self.needed) or sorted(self.files)
        concrete = [name for name in leaves if name not in self.abstract] or leaves
        return [name for name in concrete if len(concrete) == 1 or self._is_a_printer(name)] or concrete[:1]

    def read(self, profile: str, name: str | None = None) -> Printer:
        """`name` chooses among the printers of a profile that holds several."""
        return read_data(self.files[profile], profile, name, _Beside(self.files, profile))

    def _is_a_printer(self, profile: str) -> bool:
        try:
            self.read(profile)
        except InputError as error:
            return isinstance(error, MissingParentError) or bool(error.choices)
        return True


@dataclass(frozen=True)
class _Links:
    names: frozenset[str] = frozenset()
    """What a child may call the file."""
    parent: str = ""
    includes: tuple[str, ...] = ()
    is_abstract: bool = False


def _links(name: str, data: bytes) -> _Links:
    source = Source(name, PurePosixPath(name), Neighbours(), None)
    own = {fold(name.casefold().removesuffix(".json").removesuffix(".def"))}
    try:
        text = source.decode(data) if len(data) <= MAX_JSON and name.casefold().endswith((".json", ".cfg")) else ""
        if not text.lstrip().startswith("{"):
            return _Links(frozenset(own), includes=tuple(klipper.includes(text)))
        document = parse_json(text, source)
    except InputError:  # it is reported if the file is read
        return _Links(frozenset(own))
    metadata = document.get("metadata")
    is_hidden = cura.ROOT in own or (isinstance(metadata, dict) and metadata.get("visible") is False)
    if not cura.recognises(document):
        own.add(fold(str(document.get("name"))))
    parent = fold(str(document.get("inherits") or ""))
    return _Links(frozenset(own), parent, (), is_hidden or fold(str(document.get("instantiation"))) == "false")


def _matches(name: str, included: str) -> bool:
    return fnmatch.fnmatchcase(name.casefold(), included.replace("\\", "/").rpartition("/")[2].casefold())


class _Beside(Neighbours):
    """All in one folder, whichever is asked for."""

    def __init__(self, files: Mapping[str, bytes], profile: str) -> None:
        super().__init__()
        self._files, self._profile = files, profile
        self._paths: list[PurePath] = [PurePosixPath(name) for name in sorted(files)]

    def files(self, folder: PurePath, *, deep: bool = False) -> list[PurePath]:
        self._spend(folder, listed=len(self._paths))
        return self._paths

    def matching(self, folder: PurePath, pattern: str) -> list[PurePath]:
        return [path for path in self.files(folder) if path.name != self._profile and _matches(path.name, pattern)]

    def read(self, path: PurePath, limit: int) -> bytes:
        if len(data := self._files[path.name]) > limit:
            reason = f"{path.name} is larger than the limit of {limit // MIB} MiB."
            raise InputError(reason, ["printer"], hint="Export it from the slicer again.")
        self._spend(path, read=len(data))
        return data

    def hint_for(self, missing: str, usual: str) -> str:
        return f"Add {quote(missing)} from the slicer's own folder, or use a project or G-code made for this printer"
