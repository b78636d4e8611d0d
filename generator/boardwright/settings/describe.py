"""The declarations, read back: for `presets show`, the reference page, the manifest and the studio's form."""

import dataclasses
import functools
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardwright.reading.names import names_a_file
from boardwright.resources import BUILT_IN, PRESET_FILES
from boardwright.settings.declare import NAMED_TABLES, Table, choices_of, facts_of, table_in
from boardwright.settings.tables import Settings

ANY_NAME = "NAME"
"""What stands in a key for the name of a table, where there are no settings to take names from."""
Names = Mapping[str, Iterable[str]]


@dataclass(frozen=True)
class Setting:
    """One key of a preset."""

    key: str
    kind: str
    """The kind of value: number, count, choice, flag, text, colour, list, symbols (a set's name or a folder),
    picture (a symbol's name, words or a file), document (a text file) or file (a model's)."""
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
    when: tuple[str, tuple[str, ...]] | None = None
    """If it is used only at some values of another key of its table: that key's last word, and those values."""

    @property
    def path(self) -> Path | None:
        """The user's own folder or file, if that is what the value names."""
        names_one = self.kind in ("symbols", "file", "document") or (
            self.kind == "picture" and names_a_file(self.value)
        )
        return Path(self.value) if names_one and Path(self.value).is_absolute() else None


def headings_of(table: type[Table]) -> dict[str, type[Table]]:
    """The keys that hold tables by name, such as "tokens", each with its kind of table."""
    fields = table.model_fields.items()
    return {key: table_in(field) for key, field in fields if facts_of(field).get("kind") == NAMED_TABLES}


def declared_in(settings: Table) -> dict[str, Setting]:
    """The declarations of just the tables that these settings have."""
    return declarations(type(settings), {key: getattr(settings, key) for key in headings_of(type(settings))})


def declarations(table: type[Table], names: Names | None = None) -> dict[str, Setting]:
    """Each setting by its dotted key, with no value. The tables that all games share come last.

    `names` has the names of the tables under each of `headings_of`.
    """
    found = list(_declared(table, "", names))
    shared = tuple(f"{name}." for name in Settings.model_fields)
    found.sort(key=lambda setting: ("." in setting.key, setting.key.startswith(shared)))
    return {setting.key: setting for setting in found}


def _declared(table: type[Table], prefix: str, names: Names | None = None) -> Iterator[Setting]:
    for name, field in table.model_fields.items():
        if facts_of(field).get("kind") == NAMED_TABLES:
            for own in (ANY_NAME,) if names is None else names.get(name, ()):
                yield from _declared(table_in(field), f"{prefix}{name}.{own}.")
        elif isinstance(field.annotation, type) and issubclass(field.annotation, Table):
            yield from _declared(field.annotation, f"{prefix}{name}.")
        else:
            facts = {"kind": "list", **facts_of(field)}
            facts["auto"] = facts.pop("follows", False)
            facts.pop("optional", None)
            facts["when"] = table.used_when.get(name)
            default = field.get_default(call_default_factory=True)
            yield Setting(
                prefix + name, description=field.description or "", default=default, **facts, choices=choices_of(field)
            )


def describe_settings(settings: Settings) -> tuple[Setting, ...]:
    """Every key with its value, default, unit, range and description."""
    document, stated = settings.model_dump(mode="json"), settings.as_stated()
    described = []
    for key, setting in declared_in(settings).items():
        value = functools.reduce(dict.__getitem__, key.split("."), document)
        described.append(dataclasses.replace(setting, value=value, auto=stated.get(key, value) is None))
    return tuple(described)


def symbol_folder(settings: Settings) -> Path | None:
    """The folder of the user's pictures, unless the symbols are built in."""
    return next((each.path for each in describe_settings(settings) if each.kind == "symbols" and each.path), None)


def portable(settings: Settings, home: Path | None = None) -> Iterator[Setting]:
    """The settings with each folder and file relative to `home`, or else cut down to its name."""
    for setting in describe_settings(settings):
        if (path := setting.path) and path.parent == PRESET_FILES:
            setting = dataclasses.replace(setting, value=BUILT_IN + path.name)
        elif path:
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
