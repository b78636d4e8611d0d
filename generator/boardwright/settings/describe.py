"""The declarations, read back: for `presets show`, the reference page, the manifest and the studio's form."""

import dataclasses
import functools
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardwright.reading.picture_names import names_a_file
from boardwright.settings.declare import Table, choices_of, facts_of
from boardwright.settings.tables import Settings


@dataclass(frozen=True)
class Setting:
    """One key of a preset."""

    key: str
    kind: str
    """The kind of value: number, count, choice, flag, text, colour, list, symbols (a set's name or a folder),
    picture (a symbol's name, words or a file) or file (a model's)."""
    description: str
    default: Any
    """The default value, or None where it is "auto"."""
    value: Any = None
    unit: str = ""
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    auto: bool = False
    """Whether the preset leaves the value to follow the printer or other settings."""

    @property
    def path(self) -> Path | None:
        """The user's own folder or file, if that is what the value names."""
        names_one = self.kind in ("symbols", "file") or (self.kind == "picture" and names_a_file(self.value))
        return Path(self.value) if names_one and Path(self.value).is_absolute() else None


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
            facts["auto"] = facts.pop("follows", False)
            facts.pop("optional", None)
            default = field.get_default(call_default_factory=True)
            yield Setting(
                prefix + name, description=field.description or "", default=default, **facts, choices=choices_of(field)
            )


def describe_settings(settings: Settings) -> tuple[Setting, ...]:
    """Every key with its value, default, unit, range and description."""
    document, stated = settings.model_dump(mode="json"), settings.as_stated()
    described = []
    for key, setting in declarations(type(settings)).items():
        value = functools.reduce(dict.__getitem__, key.split("."), document)
        described.append(dataclasses.replace(setting, value=value, auto=stated.get(key, value) is None))
    return tuple(described)


def symbol_folder(settings: Settings) -> Path | None:
    """The folder of the user's pictures, unless the symbols are built in."""
    return next((each.path for each in describe_settings(settings) if each.kind == "symbols" and each.path), None)


def portable(settings: Settings, home: Path | None = None) -> Iterator[Setting]:
    """The settings with each folder and file relative to `home`, or else cut down to its name."""
    for setting in describe_settings(settings):
        if path := setting.path:
            start = home.resolve() if home else path.parent
            if start.anchor == path.anchor:
                setting = dataclasses.replace(setting, value=f"./{Path(os.path.relpath(path, start)).as_posix()}")
        yield setting


def nested(described: Iterable[Setting]) -> dict[str, Any]:
    """The settings' values in their tables."""
    document: dict[str, Any] = {}
    for setting in described:
        *tables, name = setting.key.split(".")
        functools.reduce(lambda table, step: table.setdefault(step, {}), tables, document)[name] = setting.value
    return document


def allowed(setting: Setting) -> str:
    """The values that a setting takes, in a few words."""
    if setting.low is not None:
        return f"{setting.low:g} to {setting.high:g} {setting.unit}".strip()
    return ", ".join(setting.choices)
