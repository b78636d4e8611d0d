"""Settings as a commented preset."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Item

from boardwright.errors import InputError, Key, shown
from boardwright.project.printer_table import PrinterTable, printer_table
from boardwright.settings.describe import Setting, allowed, declarations, portable
from boardwright.settings.tables import Settings

FILE_KINDS = ("symbols", "picture", "document")


def preset_toml(settings: Settings) -> str:
    """A complete, commented preset that loads as the same settings. A symbol folder is expected beside it."""
    return preset_toml_in(None, settings)


def preset_toml_in(home: Path | None, settings: Settings) -> str:
    """The text of `preset_toml`, for a file in the folder `home`."""
    printer = printer_table(settings.origin.printer, settings.origin.slicer)
    described = tuple(portable(settings, home))
    for setting in described:
        if home and settings.self_contained and setting.kind in FILE_KINDS and str(setting.value).startswith("./../"):
            raise InputError(
                (Key(setting.key, setting.value), " would lead outside the new preset's folder."),
                hint="Write the new preset beside the old one, or copy the old one's whole folder.",
            )
        if home and setting.kind in FILE_KINDS and setting.value and shown(setting.value) != setting.value:
            raise InputError(
                (Key(setting.key, setting.value), " has a character that a preset cannot hold."),
                hint=f"Rename that {'folder' if setting.kind == 'symbols' else 'file'}.",
            )
    return preset_text(described, settings.as_stated(), printer)


def preset_text(described: Iterable[Setting], stated: Mapping[str, object], printer: Mapping[str, object]) -> str:
    """A preset of these settings and this [printer] table. `stated` has the keys that are not saved as resolved."""
    document = tomlkit.document()
    for setting in described:
        *headings, name = setting.key.split(".")
        table: Any = document
        for heading in headings:
            table = table.setdefault(heading, tomlkit.table())
        _add(table, name, setting, stated.get(setting.key, setting.value))
        if setting.auto and setting.kind == "list":
            table.add(tomlkit.comment("For a list of your own, put this in place of the line above, and change it:"))
            for line in f"{name} = {toml_item(setting.value).as_string()}".splitlines():
                table.add(tomlkit.comment(line))
    declared = declarations(PrinterTable)
    for name, value in printer.items():
        _add(document.setdefault("printer", tomlkit.table()), name, declared[name], value)
    return document.as_string()


def _add(table: Any, name: str, setting: Setting, value: object) -> None:
    note = f"{setting.description} ({allowed(setting)})" if allowed(setting) else setting.description
    table.add(tomlkit.comment(note))
    table.add(name, toml_item(value))


def toml_item(value: Any) -> Item:
    """A setting's value as people write it: no ".0" on a whole number, and a line for each table of a list."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: toml_item(item) for key, item in value.items() if item is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(toml_item, value))
        return array.multiline(any(isinstance(item, dict) for item in value))
    if isinstance(value, float):
        value = int(value) if value.is_integer() else float(value)
    return tomlkit.item("auto" if value is None else value)
