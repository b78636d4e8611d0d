"""From a preset's name, file or kit, through its `extends` and the overrides, to validated settings."""

import contextlib
import dataclasses
import functools
import itertools
import math
import os
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from boardwright.errors import Argument, Aside, BadValue, InputError, Key, did_you_mean, quote
from boardwright.games import DEFAULT_PRESET, GAMES, SPLIT, load_game
from boardwright.printers import Printer, list_printers
from boardwright.project.kit_folder import DESIGN_RECORDS, PRESET_FILE, KitFolder, kit_holding, open_kit
from boardwright.project.layers import Layer, layer_of
from boardwright.project.named_files import at_home, resolved
from boardwright.project.not_presets import refuse_other_kinds
from boardwright.project.printer_table import BED_KEYS, read_printer_table
from boardwright.project.profile_values import blaming_profile, validate_for
from boardwright.project.staging import refuse_if_midway
from boardwright.project.table_names import names_of, slip_warnings, with_names
from boardwright.reading.files import find_path
from boardwright.reading.manifest import MANIFEST
from boardwright.reading.names import fold, slug
from boardwright.reading.toml import read_toml
from boardwright.resources import PRESETS
from boardwright.settings.declare import read_choice
from boardwright.settings.describe import Setting, declarations, declared_in, headings_of
from boardwright.settings.dotted import value_of
from boardwright.settings.origin import Origin
from boardwright.settings.tables import Settings
from boardwright.settings.validate import Source

MAX_EXTENDS = 16
OVERRIDES = Argument("overrides")
SINGLE_KINDS = ("number", "count", "choice", "flag", "text", "colour")


def list_presets() -> tuple[str, ...]:
    """The names of the built-in presets."""
    return tuple(sorted(path.stem for path in PRESETS.glob("*.toml")))


def load_preset(
    preset: str | os.PathLike[str], overrides: Mapping[str, object] | None = None, *, printer: Printer | None = None
) -> Settings:
    """The settings of a built-in preset, a TOML file or a kit's folder, with `overrides` on top: `{"board.size": 9}`.

    `printer` takes the place of the preset's own, so that the settings are judged by its nozzle and layers.
    """
    path = _locate(preset)
    return _load(preset, path, [*_ancestry(path), layer_of(OVERRIDES, Path(), overrides or {})], printer)


def load_around_faults(preset: str | os.PathLike[str]) -> tuple[Settings, dict[str, object]]:
    """For a form: the settings without the user's single values that are at fault, and those values by key.

    Any other fault is raised, as by `load_preset`.
    """
    path = _locate(preset)
    layers = [*_ancestry(path), layer_of(OVERRIDES, Path(), {})]
    game = load_game(_game_name(layers))
    layers = with_names(layers, headings_of(game.settings))
    declared = declarations(game.settings, names_of(layers))
    single = {
        key: value
        for layer in layers
        for key, value in layer.values.items()
        if layer.is_file and key in declared and declared[key].kind in SINGLE_KINDS and key not in ("format", "game")
    }
    faulty: dict[str, object] = {}
    while True:
        rest = [_without(layer, faulty) if layer.is_file else layer for layer in layers]
        try:
            return _load(preset, path, rest, None), faulty
        except InputError as error:
            blamed = {key for fault in error.faults for key in fault.keys} - faulty.keys()
            if not (more := {key: single[key] for key in single if key in blamed and _is_single(single[key])}):
                raise
            faulty |= more


def _is_single(value: object) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))


def _without(layer: Layer, keys: Collection[str]) -> Layer:
    return dataclasses.replace(layer, values={key: value for key, value in layer.values.items() if key not in keys})


def _load(preset: str | os.PathLike[str], path: Path, layers: list[Layer], printer: Printer | None) -> Settings:
    """The last layer is the overrides."""
    if "extends" in layers[-1].values:
        raise InputError(
            (Key("extends"), " belongs in a preset file."),
            hint="Name the other preset in place of this one.",
            source=OVERRIDES,
        )
    game = load_game(_game_name(layers))
    layers, contained = with_names(layers, headings_of(game.settings)), game.settings.self_contained
    for parent, child in itertools.pairwise(layers[:-1]):  # the game may have been named only by the furthest
        if contained and isinstance(parent.source, Path):
            with at_home(Key("extends", child.values["extends"]), child, contained):
                find_path(parent.source)
    declared = declarations(game.settings, names_of(layers))
    document, sources = _merged(layers, declared, contained)
    document.pop("extends", None)
    document |= {"game": _game_name(layers), "name": document.get("name") or game.title}

    def source_of(key: str) -> Source:
        within = (source for given, source in sources.items() if given.startswith(f"{key}."))
        return sources.get(key.partition("[")[0]) or next(within, _label(path))

    table, slicer = document.pop("printer", {}), None
    warnings = [*_shadow_warnings(preset, path), *(line for each in layers if each.kit for line in each.kit.warnings)]
    warnings += slip_warnings(layers)
    if not printer or not sources.keys() & BED_KEYS:
        own, slicer = read_printer_table(table, source_of) if table else (None, None)
        printer = printer or own
    elif passed := next((key for key in layers[-1].values if key.startswith("printer.")), None):
        warnings.append(Aside(Key(passed), " was not used, as another printer was named in place of the preset's."))
    chosen = slicer or (printer or Printer).slicer
    settings: Settings = blaming_profile(
        lambda machine: validate_for(game.settings, document, machine, chosen, source_of), printer
    )

    @functools.cache
    def under(layer: int) -> Settings:
        merged, _ = _merged(layers[:layer], declared, contained)
        lower = {key: value for key, value in merged.items() if key in document}
        return validate_for(game.settings, lower, printer, chosen, source_of)

    stated = _stated(layers, declared_in(settings), under)
    origin = Origin(slug(_stem(preset, path), settings.game), printer, slicer, warnings=tuple(warnings), stated=stated)
    if kit := layers[-2].kit:
        origin = _from_kit(origin, kit, settings.game, repeat=path.is_dir())
    return settings.with_origin(origin)


def _merged(
    layers: list[Layer], declared: Mapping[str, Setting], self_contained: bool
) -> tuple[dict[str, Any], dict[str, Source]]:
    """The document that the layers make, and what gave each key."""
    document: dict[str, Any] = {}
    sources: dict[str, Source] = {}
    last: dict[str, Layer] = {}
    for layer in layers:  # the files of a table that is removed need not be there
        last = {key: each for key, each in last.items() if key.rpartition(".")[0] not in layer.values}
        last |= dict.fromkeys(layer.values, layer)
    for layer in layers:
        if layer.values.keys() & BED_KEYS and sources.keys() & BED_KEYS:  # nothing of one printer holds for another
            del document["printer"]
            sources = {key: source for key, source in sources.items() if not key.startswith("printer.")}
        for heading, name in layer.names:  # a table with no keys has all its defaults
            if isinstance(tables := document.setdefault(heading, {}), dict) and not isinstance(tables.get(name), dict):
                tables[name] = {}
        for key, value in layer.values.items():
            if key in declared and last.get(key) is layer:
                value = resolved(declared[key], value, layer, self_contained)
            _assign(document, key, value, layer.source)
            sources[key] = layer.source
    return document, sources


def _stated(
    layers: list[Layer], declared: Mapping[str, Setting], under: Callable[[int], Settings]
) -> dict[str, object]:
    """The settings that the user gave, each with the value that it replaced. `under` resolves the lower layers."""
    stated: dict[str, object] = {}
    for key, setting in declared.items():
        giving = [number for number, layer in enumerate(layers) if key in layer.values]
        if not giving or not layers[giving[-1]].is_users:
            continue
        lower = layers[giving[-2]] if len(giving) > 1 else None
        if not lower or lower.is_built_in:
            # What follows other settings has no one value to go back to. The printer's keys are judged by rules.
            follows = setting.auto and not key.startswith("print.")
            stated[key] = lower.values[key] if lower else None if follows else setting.default
            continue
        with contextlib.suppress(InputError):  # a value that mends a faulty preset has that effect
            before = under(giving[-1])
            if key in declared_in(before):
                stated[key] = before.as_stated().get(key, value_of(before, key))
    return stated


def _from_kit(origin: Origin, kit: KitFolder, game: str, *, repeat: bool) -> Origin:
    """A kit's folder repeats its selection and formats. The preset in it, named by itself, is the whole game."""
    folder = kit.folder.resolve()
    # A kit's default name ends with its printer and its selection, which the next build adds afresh.
    ids = (f"-{printer.id}" for printer in list_printers() if f"-{printer.id}" in folder.name)
    name = folder.name.partition(max([*ids, f"-{origin.printer.id}" if origin.printer else "/"], key=len))[0]
    name = name.removesuffix("-again").removesuffix("-" + slug("-".join(kit.only), "/"))
    origin = dataclasses.replace(origin, name=slug(name, game), kit=folder)
    return dataclasses.replace(origin, only=kit.only, formats=kit.formats) if repeat else origin


def _stem(typed: str | os.PathLike[str], path: Path) -> str:
    """A preset's name. One that was found in a folder has the folder's."""
    return path.resolve().parent.name if path.name == PRESET_FILE and path.parent == find_path(typed) else path.stem


def _label(path: Path) -> str | Path:
    return path.stem if path.parent == PRESETS else path


def _locate(preset: str | os.PathLike[str], child: Layer | None = None) -> Path:
    """The file of a preset, or the folder of a kit. `child` is the preset that extends it, if any."""
    names, typed = list_presets(), os.fspath(preset)
    if isinstance(preset, str) and fold(preset) in names:
        return PRESETS / f"{fold(preset)}.toml"
    folder = child.folder if child else Path()
    named = find_path(preset, folder)
    for path in (named, find_path(f"{typed}.toml", folder)):
        if os.path.isfile(path):  # noqa: PTH113 - false, not an error, for a name that is too long
            return path.parent if path.name == MANIFEST else path
    if typed.strip() and os.path.lexists(named / MANIFEST) and not os.path.lexists(named / DESIGN_RECORDS):
        return named
    if typed.strip() and os.path.isfile(path := find_path(PRESET_FILE, named)):  # noqa: PTH113 - as above
        return path
    raise InputError(
        (
            Key("extends", typed) if child else quote(typed),
            f" is neither a built-in preset nor a file or a kit's folder.{did_you_mean(typed, names)}",
        ),
        hint=f"Use the path of a TOML file or a kit, or one of: {', '.join(names)}.",
        choices=names,
        source=child.source if child else None,
    )


def _shadow_warnings(preset: str | os.PathLike[str], path: Path) -> Iterator[str]:
    if os.path.lexists((folder := Path(preset)) / MANIFEST) and path != folder:
        yield Aside(f"{quote(os.fspath(preset))} is taken as a preset. For the kit of that name, write ./{folder}/")


def _read(path: Path) -> Layer:
    """The layer of a preset's file or a kit's folder."""
    kit = open_kit(path) if path.is_dir() else kit_holding(path)
    file = kit.preset if kit else path
    try:
        document = kit.as_preset() if kit and file.name == MANIFEST else read_toml(file)
    except InputError:
        refuse_other_kinds(file)
        raise
    if not document.keys() & {"game", "extends"}:
        refuse_other_kinds(file)
    return dataclasses.replace(layer_of(_label(file), file.parent, document), kit=kit)


def _ancestry(path: Path) -> list[Layer]:
    """The file and those that it extends, the furthest first."""
    layers: list[Layer] = []
    seen: list[Path] = []
    contained = False
    while True:
        refuse_if_midway(path)
        layers.insert(0, layer := _read(path))
        seen.append(path.resolve())
        if (parent := layer.values.get("extends")) is None:
            return layers
        extends = Key("extends", parent)
        if not isinstance(parent, str):
            raise layer.refuse((extends, " is not text."), "Name one preset or file, in quotes.")
        if (game := fold(str(layer.values.get("game")))) in GAMES:
            contained |= load_game(game).settings.self_contained
        with at_home(extends, layer, contained):
            path = _locate(parent, layer)
        if path.resolve() in seen:
            raise layer.refuse((extends, " makes a loop."), "Let the first file extend a built-in preset.")
        if len(layers) > MAX_EXTENDS:
            raise layer.refuse((extends, f" is past the limit of {MAX_EXTENDS} in a row."), "Merge some files.")


def _game_name(layers: list[Layer]) -> str:
    name = ""
    for layer in layers:
        if "game" not in layer.values:
            continue
        given = Key("game", layer.values["game"])
        try:
            chosen = SPLIT if given.value == SPLIT else read_choice(given.value, GAMES)
        except BadValue as error:
            raise error.about(given, source=layer.source) from None
        if name and chosen != name:
            raise layer.refuse((given, f" is on top of a preset for {name}."), "Start from a preset of that game.")
        name = chosen
    if not name:
        raise InputError(
            (layers[-2].source, " names no game."),
            ["game"],
            hint=f"Add a line such as extends = {quote(DEFAULT_PRESET)} at its top, above any [heading].",
            choices=GAMES,
        )
    return name


def _assign(document: dict[str, Any], key: str, value: object, source: Source) -> None:
    *tables, name = key.split(".")
    for table in tables:
        document = document.setdefault(table, {})
        if not isinstance(document, dict):
            raise InputError(
                f"{quote(key)} treats {table} as a table, which it is not.", [key], hint="Remove it.", source=source
            )
    document[name] = value
