"""What one preset file, or the overrides, gives: a flat layer of values to lay over those beneath."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardwright.errors import Argument, InputError, Key, Words, quote
from boardwright.project.kit_folder import KitFolder
from boardwright.reading.manifest import file_hash
from boardwright.reading.numbers import parse_quantity
from boardwright.reading.toml import MAX_NESTING
from boardwright.settings.declare import key_name
from boardwright.settings.tables import FORMAT
from boardwright.settings.validate import Source

Steps = tuple[str, ...]


@dataclass(frozen=True)
class Layer:
    """The values that one file or the overrides give, by dotted key."""

    source: str | Path | Argument
    folder: Path
    values: dict[str, Any]
    names: tuple[tuple[str, str], ...] = ()
    """The first two steps of each key and table, the second as it was typed: ("tokens", "Red king")."""
    kit: KitFolder | None = None

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, str)

    @property
    def is_file(self) -> bool:
        return isinstance(self.source, Path)

    @functools.cached_property
    def is_users(self) -> bool:
        """Whether the user wrote it. A kit's preset is theirs once they have edited it."""
        if not self.kit:
            return not self.is_built_in
        file, hashes = self.kit.preset, self.kit.manifest.get("files")
        return isinstance(hashes, dict) and file.name in hashes and hashes[file.name] != file_hash(file)

    def refuse(self, reason: Words, hint: Words, choices: Iterable[str] = ()) -> InputError:
        return InputError(reason, hint=hint, choices=choices, source=self.source)


def layer_of(source: str | Path | Argument, folder: Path, document: Mapping[str, object]) -> Layer:
    values: dict[str, Any] = {}
    entries = list(_flatten(document, (), source))
    for steps, value in entries:
        if isinstance(value, Mapping):  # an empty table gives only its name
            continue
        key = ".".join(map(key_name, steps))
        key = "printer.id" if key == "printer" else key
        if key in values:
            raise InputError(
                f"{quote(key)} is given twice, in different spellings.", [key], hint="Remove one.", source=source
            )
        values[key] = value
    try:
        version = parse_quantity(values.get("format", FORMAT))
    except ValueError:
        version = FORMAT  # validation reports it
    if version > FORMAT:
        raise InputError(
            (Key("format", version), f" is from a newer Boardwright; this one reads format {FORMAT}."),
            hint="Upgrade Boardwright to open it.",
            source=source,
        )
    names = dict.fromkeys((key_name(steps[0]), steps[1].strip()) for steps, _ in entries if len(steps) > 1)
    return Layer(source, folder, values, tuple(names))


def _flatten(table: Mapping[str, object], prefix: Steps, source: Source) -> Iterator[tuple[Steps, object]]:
    for name, value in table.items():
        steps = (*prefix, *str(name).split("."))
        if len(steps) > MAX_NESTING:
            key = quote(".".join(steps))
            raise InputError(f"{key} is nested too deep.", hint="Use keys such as print.margin.", source=source)
        if isinstance(value, Mapping) and value:
            yield from _flatten(value, steps, source)
        else:
            yield steps, value
