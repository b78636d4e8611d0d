"""From a preset's name, file or kit, through its `extends` and the overrides, to validated settings."""

import contextlib
import dataclasses
import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardwright.errors import Argument, Aside, BadValue, InputError, Key, Words, did_you_mean, quote
from boardwright.games import GAMES, SPLIT, load_game
from boardwright.printers import Printer, list_printers
from boardwright.project.kit_folder import PRESET_FILE, KitFolder, kit_holding, open_kit
from boardwright.project.not_presets import refuse_other_kinds
from boardwright.project.printer_table import BED_KEYS, read_printer_table
from boardwright.project.profile_values import blaming_profile, validate_for
from boardwright.project.staging import refuse_if_midway
from boardwright.reading.files import find_path, fold, slug
from boardwright.reading.manifest import MANIFEST, file_hash
from boardwright.reading.numbers import parse_quantity
from boardwright.reading.picture_names import AS_TEXT, names_a_file
from boardwright.reading.toml import MAX_NESTING, read_toml
from boardwright.resources import PRESETS
from boardwright.settings.declare import key_name, read_choice
from boardwright.settings.describe import Setting, declarations
from boardwright.settings.dotted import value_of
from boardwright.settings.origin import Origin
from boardwright.settings.tables import FORMAT, Settings
from boardwright.settings.validate import Source
from boardwright.symbols.catalogue import builtin_name, builtin_sets
from boardwright.symbols.icon_list import as_list, names_icons, names_in, read_items

MAX_EXTENDS = 16
OVERRIDES = Argument("overrides")


@dataclass(frozen=True)
class _Layer:
    """The values that one file or the overrides give, by dotted key."""

    source: str | Path | Argument
    folder: Path
    values: dict[str, Any]
    kit: KitFolder | None = None

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, str)

    @functools.cached_property
    def is_users(self) -> bool:
        """Whether the user wrote it. A kit's preset is theirs once they have edited it."""
        if not self.kit:
            return not self.is_built_in
        file, hashes = self.kit.preset, self.kit.manifest.get("files")
        return isinstance(hashes, dict) and file.name in hashes and hashes[file.name] != file_hash(file)

    def refuse(self, reason: Words, hint: str, choices: Iterable[str] = ()) -> InputError:
        return InputError(reason, hint=hint, choices=choices, source=self.source)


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
    layers = [*_ancestry(path), _layer(OVERRIDES, Path(), overrides or {})]
    if "extends" in layers[-1].values:
        raise InputError(
            (Key("extends"), " belongs in a preset file."),
            hint="Name the other preset in place of this one.",
            source=OVERRIDES,
        )
    game = load_game(_game_name(layers))
    declared = declarations(game.settings)
    document, sources = _merged(layers, declared)
    document.pop("extends", None)
    document |= {"game": _game_name(layers), "name": document.get("name") or game.title}

    def source_of(key: str) -> Source:
        within = (source for given, source in sources.items() if given.startswith(f"{key}."))
        return sources.get(key.partition("[")[0]) or next(within, _label(path))

    table, slicer = document.pop("printer", {}), None
    warnings = [*_shadow_warnings(preset, path), *(line for each in layers if each.kit for line in each.kit.warnings)]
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
        lower = {key: value for key, value in _merged(layers[:layer], declared)[0].items() if key in document}
        return validate_for(game.settings, lower, printer, chosen, source_of)

    stated = _stated(layers, declared, under)
    origin = Origin(slug(path.stem, settings.game), printer, slicer, warnings=tuple(warnings), stated=stated)
    if kit := layers[-2].kit:
        origin = _from_kit(origin, kit, settings.game, repeat=path.is_dir())
    return settings.with_origin(origin)


def _merged(layers: list[_Layer], declared: Mapping[str, Setting]) -> tuple[dict[str, Any], dict[str, Source]]:
    """The document that the layers make, and what gave each key."""
    document: dict[str, Any] = {}
    sources: dict[str, Source] = {}
    last = {key: layer for layer in layers for key in layer.values}
    for layer in layers:
        if layer.values.keys() & BED_KEYS and sources.keys() & BED_KEYS:  # nothing of one printer holds for another
            del document["printer"]
            sources = {key: source for key, source in sources.items() if not key.startswith("printer.")}
        for key, value in layer.values.items():
            if key in declared and declared[key].kind == "symbols" and last[key] is layer:
                value = _symbol_source(key, value, layer)
            elif key in declared and declared[key].kind == "picture" and last[key] is layer and names_a_file(value):
                value = _picture_file(key, value, layer)
            elif key in declared and declared[key].kind == "file" and value and isinstance(value, str | os.PathLike):
                value = str(find_path(value, layer.folder).absolute())
            _assign(document, key, value, layer.source)
            sources[key] = layer.source
    return document, sources


def _stated(
    layers: list[_Layer], declared: Mapping[str, Setting], under: Callable[[int], Settings]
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


def _label(path: Path) -> str | Path:
    return path.stem if path.parent == PRESETS else path


def _locate(preset: str | os.PathLike[str], child: _Layer | None = None) -> Path:
    """The file of a preset, or the folder of a kit. `child` is the preset that extends it, if any."""
    names, typed = list_presets(), os.fspath(preset)
    if isinstance(preset, str) and fold(preset) in names:
        return PRESETS / f"{fold(preset)}.toml"
    folder = child.folder if child else Path()
    named = find_path(preset, folder)
    for path in (named, find_path(f"{typed}.toml", folder)):
        if os.path.isfile(path):  # noqa: PTH113 - false, not an error, for a name that is too long
            return path.parent if path.name == MANIFEST else path
    if typed.strip() and os.path.lexists(named / MANIFEST):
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


def _read(path: Path) -> _Layer:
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
    return dataclasses.replace(_layer(_label(file), file.parent, document), kit=kit)


def _ancestry(path: Path) -> list[_Layer]:
    """The file and those that it extends, the furthest first."""
    layers: list[_Layer] = []
    seen: list[Path] = []
    while True:
        refuse_if_midway(path)
        layers.insert(0, layer := _read(path))
        seen.append(path.resolve())
        if (parent := layer.values.get("extends")) is None:
            return layers
        extends = Key("extends", parent)
        if not isinstance(parent, str):
            raise layer.refuse((extends, " is not text."), "Name one preset or file, in quotes.")
        path = _locate(parent, layer)
        if path.resolve() in seen:
            raise layer.refuse((extends, " makes a loop."), "Let the first file extend a built-in preset.")
        if len(layers) > MAX_EXTENDS:
            raise layer.refuse((extends, f" is past the limit of {MAX_EXTENDS} in a row."), "Merge some files.")


def _layer(source: str | Path | Argument, folder: Path, document: Mapping[str, object]) -> _Layer:
    values: dict[str, Any] = {}
    for key, value in _flatten(document, "", source):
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
    return _Layer(source, folder, values)


def _flatten(table: Mapping[str, object], prefix: str, source: Source) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        key = prefix + ".".join(map(key_name, str(name).split(".")))
        if key.count(".") >= MAX_NESTING:
            raise InputError(f"{quote(key)} is nested too deep.", hint="Use keys such as print.margin.", source=source)
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{key}.", source)
        else:
            yield key, value


def _game_name(layers: list[_Layer]) -> str:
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
            hint=f"Add a line such as extends = {quote(list_presets()[0])} at its top, above any [heading].",
            choices=GAMES,
        )
    return name


def _symbol_source(key: str, value: object, layer: _Layer) -> str:
    """A built-in set's name, nothing, a list of icons' names, or a folder's absolute path."""
    if isinstance(value, list | tuple):
        try:
            return read_items(value, Key(key))
        except InputError as error:
            raise error.amended(source=layer.source) from None
    if not isinstance(value, str | os.PathLike):
        raise layer.refuse((Key(key, value), " is not text."), "Name a set or a folder, or list icons.", builtin_sets())
    if isinstance(value, str) and fold(value) in ("", *builtin_sets()):
        return fold(value)
    if names_icons(value, layer.folder):
        return as_list(names_in(str(value)))
    folder = find_path(value, layer.folder)
    refuse_if_midway(folder)
    if not os.path.isdir(folder):  # noqa: PTH112 - false, not an error, for a name that is too long
        if respelled := builtin_name(value):  # only now, as a folder named "colors" is the user's own set
            return respelled
        from boardwright.symbols.icon_set import list_hint  # loads shapely

        typed = os.fspath(value)
        if layer.kit and typed.startswith("./"):
            raise layer.kit.lacks_pictures(key, typed)
        raise layer.refuse(
            (Key(key, typed), f" is neither a built-in symbol set nor a folder.{did_you_mean(typed, builtin_sets())}"),
            f"Name a folder of pictures, or one of: {', '.join(builtin_sets())}. {list_hint(typed)}",
            builtin_sets(),
        )
    return str(folder.resolve())


def _picture_file(key: str, typed: str | os.PathLike[str], layer: _Layer) -> str:
    """A picture's absolute path."""
    refuse_if_midway(path := find_path(typed, layer.folder))
    if not os.path.isfile(path):  # noqa: PTH113 - false, not an error, for a name that is too long
        if layer.kit and str(typed).startswith("./"):
            raise InputError(
                (layer.kit.folder, " does not hold the picture of ", Key(key, typed), "."),
                hint=("Copy it there, or give ", Key(key), " its path or a built-in symbol."),
            )
        raise InputError(
            (Key(key, os.fspath(typed)), " looks like a picture's file, and there is none at ", path.absolute(), "."),
            hint=("Correct the path. For those words themselves, use ", Key(key, f"{AS_TEXT}{typed}"), "."),
            source=layer.source,
        )
    return str(path.parent.resolve() / path.name)


def _assign(document: dict[str, Any], key: str, value: object, source: Source) -> None:
    *tables, name = key.split(".")
    for table in tables:
        document = document.setdefault(table, {})
        if not isinstance(document, dict):
            raise InputError(
                f"{quote(key)} treats {table} as a table, which it is not.", [key], hint="Remove it.", source=source
            )
    document[name] = value
