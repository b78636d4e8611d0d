"""The declarations, read back: for `presets show`, the reference page, the manifest and the studio's form."""

import dataclasses
import functools
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardwright.settings.declare import Table, choices_of, facts_of
from boardwright.settings.tables import Settings


@dataclass(frozen=True)
class Setting:
    """One key of a preset."""

    key: str
    kind: str
    """number, count, choice, flag, text, colour, symbols (a set's name or a folder) or list."""
    description: str
    default: Any
    """None where the default is "auto"."""
    value: Any = None
    unit: str = ""
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()


def declarations(table: type[Table]) -> dict[str, Setting]:
    """Each setting by its dotted key, with no value. The tables that all games share come last."""
    found = list(_declared(table, ""))
    shared = tuple(f"{name}." for name in Settings.model_fields)
    found.sort(key=lambda setting: ("." in setting.key, setting.key.startswith(shared)))
    return {setting.key: setting for setting in found}


def _declared(table: type[Table], prefix: str) -> Iterator[Setting]:
    for name, field in table.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, Table):
            yield from _declared(field.annotation, f"{prefix}{name}.")
        else:
            facts = {"kind": "list", **facts_of(field)}
            default = field.get_default(call_default_factory=True)
            yield Setting(
                prefix + name, description=field.description or "", default=default, **facts, choices=choices_of(field)
            )


def describe_settings(settings: Settings) -> tuple[Setting, ...]:
    """Every key with its value, default, unit, range and description."""
    document = settings.model_dump(mode="json")
    return tuple(
        dataclasses.replace(setting, value=functools.reduce(dict.__getitem__, key.split("."), document))
        for key, setting in declarations(type(settings)).items()
    )


def _portable(settings: Settings, home: Path | None = None) -> Iterator[Setting]:
    """The settings with each folder relative to `home`, or else cut down to its name."""
    for setting in describe_settings(settings):
        if setting.kind == "symbols" and (folder := Path(setting.value)).is_absolute():
            start = home.resolve() if home else folder.parent
            if start.anchor == folder.anchor:
                setting = dataclasses.replace(setting, value=f"./{Path(os.path.relpath(folder, start)).as_posix()}")
        yield setting


def resolved(settings: Settings) -> dict[str, Any]:
    """The manifest's `settings` object."""
    document: dict[str, Any] = {}
    for setting in _portable(settings):
        *tables, name = setting.key.split(".")
        functools.reduce(lambda table, step: table.setdefault(step, {}), tables, document)[name] = setting.value
    document["print"]["filaments"] = settings.filaments
    return document


def allowed(setting: Setting) -> str:
    """The values that a setting takes, in a few words."""
    if setting.low is not None:
        return f"{setting.low:g} to {setting.high:g} {setting.unit}".strip()
    return ", ".join(setting.choices)


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{key} = {toml_value(item)}" for key, item in value.items() if item is not None)
        return "{ " + ", ".join(pairs) + " }" if value else "{}"
    if isinstance(value, list | tuple) and value and all(isinstance(item, dict) for item in value):
        return "[\n" + "".join(f"  {toml_value(item)},\n" for item in value) + "]"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # JSON's strings, numbers and booleans are TOML's too.
    return json.dumps("auto" if value is None else value, ensure_ascii=False)


def preset_toml(settings: Settings) -> str:
    """A complete, commented preset that loads as the same settings. A symbol folder is expected beside it."""
    return preset_toml_in(None, settings)


def preset_toml_in(home: Path | None, settings: Settings) -> str:
    """As `preset_toml`, for a file in the folder `home`."""
    lines, table = [], ""
    for setting in _portable(settings, home):
        heading, _, name = setting.key.rpartition(".")
        if heading != table:
            lines += ["", f"[{(table := heading)}]"]
        note = f"{setting.description} ({allowed(setting)})" if allowed(setting) else setting.description
        lines += [f"# {note}", f"{name} = {toml_value(setting.value)}"]
    return "\n".join(lines) + "\n"
