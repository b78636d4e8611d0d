"""Machine presets of OrcaSlicer, Bambu Studio and their forks: JSON that names its parent in `inherits`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from boardwright.errors import InputError, quote
from boardwright.printers.printer import Printer
from boardwright.printers.profiles import slic3r
from boardwright.printers.profiles.limits import MAX_ANCESTORS, MAX_JSON
from boardwright.printers.profiles.neighbours import SearchTooLongError
from boardwright.printers.profiles.source import Source, plain_name
from boardwright.printers.profiles.values import parse_json, unquoted
from boardwright.reading.names import fold

PROJECT = "project_settings"

_HINT = "Give the file where it lies in the slicer's own folder, or a project .3mf saved with this printer"


@dataclass(frozen=True)
class Preset:
    """What is kept of a preset's file."""

    path: PurePath
    name: str
    kind: str
    parent: str
    abstract: bool
    values: dict[str, object]
    former_names: tuple[str, ...]

    @classmethod
    def of(cls, document: dict[str, Any], path: PurePath) -> "Preset":
        name, kind, parent, shown = (_text(document.get(key)) for key in ("name", "type", "inherits", "instantiation"))
        if not kind and not slic3r.has_bed(document):
            kind = "filament" if "filament_settings_id" in document else ""
            kind = "process" if "print_settings_id" in document else kind
        # The slicers ignore a layer height or a filament that strays into a machine preset.
        is_project = name == PROJECT or "print_settings_id" in document
        values = {key: document[key] for key in (slic3r.KEYS if is_project else slic3r.PRINTER_KEYS) if key in document}
        renamed = document.get("renamed_from")
        lists = map(_text, renamed if isinstance(renamed, list) else [renamed])
        former = tuple(fold(unquoted(old)) for names in lists for old in names.split(";"))
        return cls(path, name, kind.casefold(), parent, shown.casefold() == "false", values, former)

    @property
    def is_machine(self) -> bool:
        return self.kind in ("", "machine", "printer")


def read(document: dict[str, Any], source: Source) -> Printer:
    preset = Preset.of(document, source.path)
    if not preset.is_machine and not slic3r.has_bed(preset.values):
        raise source.refuse(
            f"has type {quote(plain_name(preset.kind))}, which holds no printable_area",
            'Give the machine preset, whose name usually ends in "0.4 nozzle"',
        )
    return resolve(preset, Library(source))


def resolve(preset: Preset, library: "Library", process: Mapping[str, object] | None = None) -> Printer:
    """`process` is a process preset that goes with this machine, for its layers."""
    source = library.source
    chain, missing = [preset], ""
    while chain[-1].parent and not missing:
        child = chain[-1]
        if len(chain) > MAX_ANCESTORS:
            raise source.refuse(f"inherits from more than the limit of {MAX_ANCESTORS} presets")
        parent = library.parent_of(child)
        if parent is None:
            missing = child.parent
        elif any(parent.path == known.path for known in chain):
            raise source.loops(child.parent)
        else:
            chain.append(parent)

    values = {key: value for link in reversed(chain) for key, value in link.values.items()}
    if not slic3r.has_bed(values):
        if missing and missing == chain[-1].name:
            raise source.loops(missing)
        if missing:
            raise source.lacks_parent(missing, "printable_area", _HINT, ".json")
        raise source.refuse("has no printable_area", "Give the machine preset")
    values |= {key: value for key, value in (process or {}).items() if key in slic3r.LAYER_KEYS}
    warnings = []
    if missing and "bed_exclude_area" not in values:
        warnings.append(f"The profile's parent {quote(plain_name(missing))} is missing, with any zone it excludes.")
    name = "" if preset.name == PROJECT else preset.name
    return slic3r.printer_from(values, source, name=name, warnings=warnings)


class Library:
    """The presets around one, each read at most once."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._presets: dict[PurePath, Preset | None] = {}
        self._listings: dict[tuple[PurePath, bool], list[PurePath]] = {}

    def machines(self, paths: Iterable[PurePath]) -> Iterator[Preset]:
        for path in paths:
            if path not in self._presets:
                try:
                    self._presets[path] = self.load(path)
                except SearchTooLongError:
                    raise
                except InputError:
                    self._presets[path] = None
            if (preset := self._presets[path]) and preset.is_machine:
                yield preset

    def load(self, path: PurePath) -> Preset:
        text = self.source.about(path).decode(self.source.neighbours.read(path, MAX_JSON))
        return Preset.of(parse_json(text, self.source.about(path)), path)

    def parent_of(self, child: Preset) -> Preset | None:
        """The preset that has the parent's name, or failing that, the one that once had it."""
        return self._search(child, renamed=False) or self._search(child, renamed=True)

    def _search(self, child: Preset, *, renamed: bool) -> Preset | None:
        """Vendors reuse names, so only a user's preset looks beyond its own vendor's `machine` folder."""
        if found := self._find(child, child.path.parent, deep=False, renamed=renamed):
            return found
        machine = next((up for up in list(child.path.parents)[:4] if up.name.casefold() == "machine"), None)
        if machine is None:
            return None
        if found := self._find(child, machine, deep=True, renamed=renamed):
            return found
        user = machine.parent.parent
        if user.name.casefold() != "user":
            return None
        trees = [
            tree
            for system in self._folders(user.parent, "system")
            for vendor in self.source.neighbours.folders(system)
            for tree in self._folders(vendor, "machine")
        ]
        parents = [found for tree in trees if (found := self._find(child, tree, deep=True, renamed=renamed))]
        if len(parents) > 1:
            raise self.source.refuse(
                f"inherits from {quote(plain_name(child.parent))}, which {len(parents)} vendors have",
                "Give a project .3mf saved with this printer",
            )
        return parents[0] if parents else None

    def _folders(self, place: PurePath, name: str) -> list[PurePath]:
        return [folder for folder in self.source.neighbours.folders(place) if folder.name.casefold() == name]

    def _find(self, child: Preset, folder: PurePath, *, deep: bool, renamed: bool) -> Preset | None:
        if (folder, deep) not in self._listings:
            files = self.source.neighbours.files(folder, deep=deep)
            self._listings[folder, deep] = [path for path in files if path.suffix.casefold() == ".json"]
        paths = [path for path in self._listings[folder, deep] if path != child.path]
        wanted = fold(child.parent)
        if renamed:
            return next((preset for preset in self.machines(paths) if wanted in preset.former_names), None)
        namesakes = [path for path in paths if fold(path.stem) == wanted]
        for preset in self.machines([*namesakes, *paths]):
            if fold(preset.name) == wanted:
                return preset
        # Loaded afresh, so that a damaged parent is reported as damaged and not as missing.
        return next((preset for preset in map(self.load, namesakes) if preset.is_machine and not preset.name), None)


def _text(value: object) -> str:
    return str(value).strip()[:1000] if isinstance(value, str | bool) else ""
