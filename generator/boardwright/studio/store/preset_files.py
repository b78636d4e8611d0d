"""A draft as the files that the command line reads, and any preset as a draft."""

import contextlib
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomlkit

import boardwright as bw
from boardwright.errors import quote
from boardwright.export.formats import DEFAULT_FORMATS, SHEET_FORMATS
from boardwright.games import SPLIT
from boardwright.project.kit_folder import PRESET_FILE, SYMBOLS_FOLDER
from boardwright.project.loading import load_around_faults
from boardwright.project.printer_table import printer_table
from boardwright.reading.files import confined_to, read_bytes
from boardwright.reading.names import fold
from boardwright.reading.toml import read_toml
from boardwright.settings.describe import headings_of
from boardwright.studio.limits import MAX_MODEL, MAX_PICTURE
from boardwright.studio.store.draft import FIXED, MODEL, Draft, PrinterChoice, built_in, is_blank
from boardwright.studio.store.named_tables import AUTO, NamedTables
from boardwright.studio.store.names import file_name
from boardwright.studio.store.user_files import UserFile, UserSet

_HEADING = "# A design from Boardwright's studio, which follows any edit that you make here.\n"


@dataclass(frozen=True)
class Opened:
    draft: Draft
    notes: tuple[str, ...] = ()
    """What the user should know of how it was read."""


def files_of(draft: Draft) -> dict[str, bytes]:
    """Each value is written as it was typed, so the command line refuses just what the page does."""
    places, files = draft.laid_out()
    numeric = {key for key, setting in draft.declared.items() if setting.kind in ("number", "count", "list")}
    document: dict[str, Any] = {"format": 1, "extends" if draft.preset in bw.list_presets() else "game": draft.preset}
    for key, value in draft.values.items():
        *headings, name = key.split(".")
        table = document
        for heading in headings:
            if not isinstance(table.get(heading), dict):
                table[heading] = {}
            table = table[heading]
        table[name] = f"./{places[key]}" if key in places else _for_toml(value) if key in numeric else value
    if printer := printer_table(draft.choice.printer, None):
        document["printer"] = printer
    return files | {PRESET_FILE: (_HEADING + tomlkit.dumps(document)).encode(errors="replace")}


def _for_toml(value: object) -> object:
    """With each number that was typed as a number, and not as text."""
    if isinstance(value, Mapping):
        return {key: _for_toml(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_for_toml(item) for item in value]
    for number in (int, float) if isinstance(value, str) else ():
        with contextlib.suppress(ValueError):
            if str(read := number(str(value))) == value and abs(read) < 1e9:  # so as text it reads the same
                return read
    return AUTO if value is None else value


def read_preset(preset: str | Path, within: Path | None) -> Opened:
    """The built-in preset that it extends or is nearest to, and what differs from it, valid or not.

    The user's files are read into memory. It may name none that is not `within` that folder, if one is given.
    """
    with confined_to(within):
        settings, faulty = load_around_faults(preset)
    stated, bases = _stated(settings), _extended(Path(preset)) or _related(settings)
    changes = {name: _changes(_stated(built_in(name)), stated) for name in bases}
    nearest = min(changes, key=lambda name: len(changes[name]))
    values = changes[nearest] | faulty
    for tables in NamedTables.of(built_in(nearest)):
        removed = tables.removable() - set(map(tables.key, getattr(settings, tables.heading)))
        values |= dict.fromkeys(sorted(removed), False)
    values |= {
        each.key: _held(each, each.path) for each in bw.describe_settings(settings) if each.path and each.key in values
    }
    if nearest == SPLIT and MODEL not in values:
        raise bw.InputError((Path(preset), " names no model."), hint="Open the model itself.")
    origin = settings.origin
    built = set(origin.formats or ()) - set(DEFAULT_FORMATS)
    extras = tuple(sorted(built if built.isdisjoint(SHEET_FORMATS) else built.union(SHEET_FORMATS)))
    notes = origin.warnings
    if origin.only:
        notes += (f"That kit had only {', '.join(map(quote, origin.only))}. This design is the whole game.",)
    return Opened(Draft(nearest, values, PrinterChoice(origin.printer), extras), notes)


def _extended(preset: Path) -> list[str]:
    """The built-in preset that the file itself extends, if any."""
    with contextlib.suppress(bw.InputError):  # it is a kit's folder or its manifest
        parent = fold(str(read_toml(preset).get("extends")))
        return [name for name in bw.list_presets() if name == parent]
    return []


def _related(settings: bw.Settings) -> list[str]:
    """What the settings can be a change to. A game of the user's own is a built-in one only by its name and tables."""

    def outline(each: bw.Settings) -> list[object]:
        return [each.name, *(list(getattr(each, heading)) for heading in headings_of(type(each)))]

    presets = [name for name in bw.list_presets() if built_in(name).game == settings.game]
    if is_blank(settings.game):
        presets = [name for name in presets if outline(built_in(name)) == outline(settings)]
    return presets or [settings.game]


def _stated(settings: bw.Settings) -> dict[str, object]:
    """What a saved preset would say, which has "auto" where a value follows others."""
    stated = dict(flattened(tomllib.loads(bw.preset_toml(settings))))
    described = (each for each in bw.describe_settings(settings) if each.key not in FIXED)
    return {each.key: each.path or stated[each.key] for each in described}


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        yield prefix + name, value
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")


def _changes(usual: Mapping[str, object], stated: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in stated.items() if usual.get(key, AUTO) != value}


def _held(setting: bw.Setting, path: Path) -> UserFile | UserSet:
    if setting.kind == "symbols":
        return replace(UserSet.read(path), folder=SYMBOLS_FOLDER)
    return UserFile(file_name(path.name), read_bytes(path, MAX_MODEL if setting.kind == "file" else MAX_PICTURE))
