"""`boardwright symbols preview`."""

import dataclasses
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import boardwright as bw
from boardwright.cli import options
from boardwright.cli.console import say, table, warn
from boardwright.cli.game_flags import Flag
from boardwright.errors import Argument, InputError, Key, listed, quote, read_argument, shown

if TYPE_CHECKING:
    from boardwright.games.faces import Faces

NOZZLES = (0.1, 1.2)
FACE_SIZES = (3.0, 100.0)


def face_flags() -> Iterator[Flag]:
    from boardwright.games import DEFAULT_PRESET

    settings = bw.load_preset(DEFAULT_PRESET)
    for role in _faces_of(settings).diameters(settings):
        yield Flag(role, "MM", f"The diameter of a {role}'s face.", "the preset's")


def preview(
    context: typer.Context,
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="SET|FOLDER|ICONS|PRESET",
            help='A built-in set, a folder, or "cat,dog". A preset or a kit stands for its own symbols.',
            show_default=False,
        ),
    ] = None,
    preset: Annotated[
        str | None, typer.Option("--preset", metavar="PRESET", help="The game to fit them to. Default: seven-stones.")
    ] = None,
    symbols: options.Symbols = None,
    assignments: options.Set = None,
    printer: options.Printer = None,
    printer_name: options.PrinterName = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="The PNG to write. Default: output/<set>-symbols.png.")
    ] = None,
    nozzle: Annotated[
        str | None, typer.Option(metavar="MM", help="The nozzle's diameter. Default: the preset's.")
    ] = None,
    mend: Annotated[
        bool | None,
        typer.Option(help="Thicken or drop what would not print. Default: the preset's.", show_default=False),
    ] = None,
) -> None:
    """Draw a sheet that shows how each symbol will print.

    It has each picture, its outline with thin places marked, and a verdict for each face.
    """
    from boardwright.cache import Cache
    from boardwright.cli.overrides import parse_overrides, warn_of_replaced
    from boardwright.games import DEFAULT_PRESET
    from boardwright.settings.dotted import value_of, with_value
    from boardwright.symbols.output.saving import save_sealed
    from boardwright.symbols.output.sheet import fitted_sheet

    if source is not None and preset is None and _is_preset(source):
        source, preset = None, source
    if source is not None and symbols is not None:
        raise InputError((Argument("symbols", symbols), f" and {quote(source)} are two sets."), hint="Give only one.")
    if source is not None and (other := parse_overrides(assignments or []).get("symbols.set")) is not None:
        raise InputError((Key("symbols.set", other), f" and {quote(source)} are two sets."), hint="Give only one.")
    warn_of_replaced(assignments, symbols=symbols, nozzle=nozzle, mend=mend)
    machine = options.printer_from(printer, printer_name, None)
    settings = options.settings_from(DEFAULT_PRESET if preset is None else preset, assignments, symbols, machine)
    if nozzle is not None:  # alone, so that a wide one does not call for wider boards
        settings = with_value(settings, "print.nozzle", _read_length("nozzle", nozzle, NOZZLES))
    if mend is not None:
        settings = with_value(settings, "symbols.mend", mend)
    faces, cache = _faces_of(settings), Cache.open()
    diameters = _resized(faces.diameters(settings), context.obj)
    if context.obj:  # no setting gives these faces
        faces = dataclasses.replace(faces, diameters=lambda _: diameters, size_key=None, blank=None)
    chosen = faces.symbols(settings, cache) if source is None else bw.load_symbols(_as_set(source))
    path = _target(out, chosen.name, value_of(settings, "symbols.set") if source is None else source)

    fitted = faces.fit(settings, chosen, cache)
    warn([*settings.origin.warnings, *chosen.warnings, *fitted.warnings])
    paints = {role: faces.paints(settings, chosen, role) for role in diameters}
    pieces = faces.pieces(settings, chosen, fitted)
    sheet = fitted_sheet(chosen, fitted, diameters, settings.print.nozzle, paints, pieces)
    save_sealed(path, "png", sheet)
    cache.trim()
    headings = (f"{role.capitalize()}, {diameter:.3g} mm" for role, diameter in diameters.items())
    table(("Symbol", *headings), zip((one.name for one in chosen.symbols), *fitted.verdicts.values(), strict=True))
    say(f"Wrote {shown(path)}")


def _is_preset(typed: str) -> bool:
    """Whether it names a preset or a kit. Where it could also be a set, it is the set."""
    from boardwright.project.kit_folder import PRESET_FILE
    from boardwright.reading.files import find_path
    from boardwright.reading.manifest import MANIFEST, read_manifest
    from boardwright.reading.names import fold
    from boardwright.symbols.sets.catalogue import SET_FILE, builtin_name

    path = find_path(typed)
    if builtin_name(typed):
        return False
    if os.path.isdir(path):  # noqa: PTH112 - never raises
        if all(os.path.lexists(path / name) for name in (MANIFEST, PRESET_FILE)):
            return True
        try:  # a kit of 0.1.0 has no preset
            return "settings" in read_manifest(path)
        except InputError:  # a pack of icons may have a manifest.json of its own
            return False
    return fold(typed) in bw.list_presets() or (path.suffix.casefold() == ".toml" and fold(path.name) != SET_FILE)


def _as_set(typed: str) -> str | list[str]:
    """What was typed, or a list of one where it names an icon and nothing else."""
    from boardwright.reading.files import find_path
    from boardwright.symbols.sets.catalogue import builtin_name
    from boardwright.symbols.sets.icons import find_icon

    return [typed] if not (builtin_name(typed) or os.path.lexists(find_path(typed))) and find_icon(typed) else typed


def _faces_of(settings: "bw.Settings") -> "Faces[Any]":
    from boardwright.games import load_game

    game = load_game(settings.game)
    if game.faces is None or not game.faces.diameters(settings):
        reason = f"{settings.name} has no set of symbols to preview."
        raise InputError(reason, hint=("Choose another ", Argument("preset"), "."))
    return game.faces


def _resized(diameters: Mapping[str, float], typed: Mapping[str, str]) -> dict[str, float]:
    if role := next((role for role in typed if role not in diameters), None):
        raise InputError(
            (Argument(role, typed[role]), f" does not apply: this game has its symbols on the {listed(diameters)}."),
            hint=("Leave it out, and change a size with ", Argument("overrides"), "."),
        )
    return {**diameters, **{role: _read_length(role, text, FACE_SIZES) for role, text in typed.items()}}


def _read_length(name: str, typed: str, limits: tuple[float, float]) -> float:
    from boardwright.reading.numbers import parse_length

    length = read_argument(name, typed, parse_length)
    if not limits[0] <= length <= limits[1]:
        raise InputError(
            (Argument(name, typed), " is out of range."), hint=f"Use a value from {limits[0]:g} to {limits[1]:g} mm."
        )
    return length


def _target(out: str | None, name: str, source: str) -> Path:
    from boardwright.reading.files import find_path, typed_path
    from boardwright.reading.names import slug
    from boardwright.symbols.output.saving import is_among
    from boardwright.symbols.sets.catalogue import BUILT_IN, SET_FILE, builtin_name

    path = typed_path(out or f"output/{slug(name, 'set')}-symbols.png")
    if path.suffix.casefold() != ".png":
        raise InputError((Argument("out", out), " is not a PNG file's name."), hint="Use one such as preview.png.")
    named = BUILT_IN / builtin if (builtin := builtin_name(source)) else find_path(source)
    if source and is_among(path.parent, [named.parent if named.name.casefold() == SET_FILE else named]):
        raise InputError(
            (Argument("out", str(path)), " is in the set's folder, where it would be a symbol."),
            hint="Put it elsewhere.",
        )
    return path
