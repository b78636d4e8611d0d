"""From a preset's name or file, through its `extends` and the overrides, to validated settings."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardwright.errors import InputError, did_you_mean, quote
from boardwright.games import GAMES, load_game
from boardwright.reading.files import QUOTES, find_path, fold, slug
from boardwright.reading.numbers import parse_quantity
from boardwright.reading.toml import MAX_NESTING, parse_toml, read_toml
from boardwright.resources import PRESETS
from boardwright.settings.declare import key_name, read_choice
from boardwright.settings.describe import declarations
from boardwright.settings.tables import FORMAT, Settings
from boardwright.settings.validate import validate
from boardwright.symbols import builtin_sets

MAX_EXTENDS = 16
OVERRIDES = "--set"


@dataclass(frozen=True)
class _Layer:
    """The values that one file or the command line gives, by dotted key."""

    source: str
    folder: Path
    values: dict[str, Any]


def list_presets() -> tuple[str, ...]:
    """The names of the built-in presets."""
    return tuple(sorted(path.stem for path in PRESETS.glob("*.toml")))


def load_preset(preset: str | os.PathLike[str], overrides: Mapping[str, object] | None = None) -> Settings:
    """The settings of a built-in preset or a TOML file, with `overrides` such as `{"board.pitch": 28}` on top."""
    path = _locate(preset, Path(), "")
    layers = [*_ancestry(path), _layer(OVERRIDES, Path(), overrides or {})]
    if "extends" in layers[-1].values:
        raise InputError(f"{OVERRIDES}: extends belongs in a preset file. Name the other preset in place of this one.")
    game = load_game(_game_name(layers))
    declared = declarations(game.settings)
    document: dict[str, Any] = {}
    sources: dict[str, str] = {}
    for layer in layers:
        for key, value in layer.values.items():
            if key in declared and declared[key].kind == "symbols":
                value = _symbol_source(key, value, layer)
            _assign(document, key, value, layer.source)
            sources[key] = layer.source
    document.pop("extends", None)
    document |= {"game": _game_name(layers), "name": document.get("name") or game.title}

    def source_of(key: str) -> str:
        within = (source for given, source in sources.items() if given.startswith(f"{key}."))
        return sources.get(key.partition("[")[0]) or next(within, _label(path))

    settings: Settings = validate(game.settings, document, source_of)
    settings._preset = slug(path.stem, settings.game)
    return settings


def parse_overrides(assignments: list[str]) -> dict[str, object]:
    """`KEY=VALUE` pairs from the command line. Values stay text, but for TOML's lists and inline tables."""
    overrides: dict[str, object] = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in _unquoted(assignment.strip()).partition("="))
        if not key or not equals:
            raise InputError(f"{OVERRIDES} {quote(assignment)} is not KEY=VALUE. Write it as print.margin=5.")
        key = ".".join(map(key_name, key.split(".")))
        structured = value.startswith("{") or (value.startswith("[") and value.endswith("]"))
        overrides[key] = parse_toml(f"value = {value}", OVERRIDES)["value"] if structured else _unquoted(value)
    return overrides


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES else text


def _label(path: Path) -> str:
    return path.stem if path.parent == PRESETS else str(path)


def _locate(preset: str | os.PathLike[str], folder: Path, context: str) -> Path:
    names = list_presets()
    if isinstance(preset, str) and fold(preset) in names:
        return PRESETS / f"{fold(preset)}.toml"
    for path in (find_path(preset, folder), find_path(f"{os.fspath(preset)}.toml", folder)):
        if os.path.isfile(path):  # noqa: PTH113 - false, not an error, for a name that is too long
            return path
    raise InputError(
        f"{context}{quote(os.fspath(preset))} is neither a built-in preset nor a file."
        f"{did_you_mean(os.fspath(preset), names)} Use a TOML file's path, or one of: {', '.join(names)}."
    )


def _ancestry(path: Path) -> list[_Layer]:
    """The file and those that it extends, the furthest first."""
    layers: list[_Layer] = []
    seen: list[Path] = []
    while True:
        layers.insert(0, layer := _layer(_label(path), path.parent, read_toml(path)))
        seen.append(path.resolve())
        if (parent := layer.values.get("extends")) is None:
            return layers
        context = f"{layer.source}: extends = "
        if not isinstance(parent, str):
            raise InputError(f"{context}{quote(parent)} is not text. Name one preset or file, in quotes.")
        path = _locate(parent, layer.folder, context)
        if path.resolve() in seen:
            raise InputError(f"{context}{quote(parent)} makes a loop. Let the first file extend a built-in preset.")
        if len(layers) > MAX_EXTENDS:
            raise InputError(f"{context}{quote(parent)} is past the limit of {MAX_EXTENDS} in a row. Merge some files.")


def _layer(source: str, folder: Path, document: Mapping[str, object]) -> _Layer:
    values: dict[str, Any] = {}
    for key, value in _flatten(document, "", source):
        if key in values:
            raise InputError(f"{source}: {quote(key)} is given twice, in different spellings. Remove one.", [key])
        values[key] = value
    try:
        version = parse_quantity(values.get("format", FORMAT))
    except ValueError:
        version = FORMAT  # validation reports it
    if version > FORMAT:
        raise InputError(
            f"{source}: format = {version:g} is from a newer Boardwright; this one reads format {FORMAT}. "
            "Upgrade Boardwright to open it.",
            ["format"],
        )
    return _Layer(source, folder, values)


def _flatten(table: Mapping[str, object], prefix: str, source: str) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        key = prefix + ".".join(map(key_name, str(name).split(".")))
        if key.count(".") >= MAX_NESTING:
            raise InputError(f"{source}: {quote(key)} is nested too deep. Use keys such as print.margin.")
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{key}.", source)
        else:
            yield key, value


def _game_name(layers: list[_Layer]) -> str:
    name = ""
    for layer in layers:
        if "game" not in layer.values:
            continue
        given = f"{layer.source}: game = {quote(layer.values['game'])}"
        try:
            chosen = read_choice(layer.values["game"], GAMES)
        except ValueError as error:
            raise InputError(f"{given} {error}", ["game"]) from None
        if name and chosen != name:
            raise InputError(f"{given} is on top of a preset for {name}. Start from a preset of that game.", ["game"])
        name = chosen
    if not name:
        raise InputError(
            f"{layers[-2].source} names no game. Add a line such as extends = {quote(list_presets()[0])} "
            "at its top, above any [heading].",
            ["game"],
        )
    return name


def _symbol_source(key: str, value: object, layer: _Layer) -> str:
    """A built-in set's name, nothing, or a folder's absolute path."""
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{layer.source}: {key} = {quote(value)} is not text. Name a set or a folder.", [key])
    if isinstance(value, str) and fold(value) in ("", *builtin_sets()):
        return fold(value)
    folder = find_path(value, layer.folder)
    if not os.path.isdir(folder):  # noqa: PTH112 - false, not an error, for a name that is too long
        typed = os.fspath(value)
        raise InputError(
            f"{layer.source}: {key} = {quote(typed)} is neither a built-in symbol set nor a folder."
            f"{did_you_mean(typed, builtin_sets())} Name a folder of pictures, or one of: {', '.join(builtin_sets())}.",
            [key],
        )
    return str(folder.resolve())


def _assign(document: dict[str, Any], key: str, value: object, source: str) -> None:
    *tables, name = key.split(".")
    for table in tables:
        document = document.setdefault(table, {})
        if not isinstance(document, dict):
            raise InputError(f"{source}: {quote(key)} treats {table} as a table, which it is not. Remove it.", [key])
    document[name] = value
