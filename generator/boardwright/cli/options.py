"""The options that several commands take, and what they load."""

from typing import Annotated

import typer

import boardwright as bw
from boardwright.errors import Argument, InputError, shown


def not_blank(option: typer.CallbackParam, typed: str | None) -> str | None:
    """A script's unset variable gives an empty path, which would be taken for the current folder."""
    if typed is not None and not typed.strip(" \"'"):
        name = option.opts[0] if option.param_type_name == "option" else option.metavar
        here = "" if option.metavar == "FILE" else " The folder that you are in is a single dot."
        raise InputError(f"{name} is empty.", hint=f"Give it a path.{here}")
    return typed


Preset = Annotated[
    str, typer.Argument(metavar="PRESET", help="A built-in preset, a TOML file or a kit's folder.", show_default=False)
]
Printer = Annotated[str | None, typer.Option(metavar="ID|FILE", help="From `printers list`, or a slicer's profile.")]
PrinterName = Annotated[str | None, typer.Option(metavar="NAME", help="Which printer, in a file that holds several.")]
Bed = Annotated[str | None, typer.Option(metavar="SIZE", help="In place of a printer: 220x220, 250x210x220 or d200.")]
Symbols = Annotated[
    str | None,
    typer.Option(metavar="SET|FOLDER|ICONS", help='A built-in set, a folder of pictures, or icons: "cat,dog,fish".'),
]
Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a setting, such as print.layer=0.1. `presets show PRESET` lists them. Repeatable.",
    ),
]
Box = Annotated[bool, typer.Option("--box", help="With a fitted box. Short for --set box.include=true.")]
Only = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ROLE|PART[:COUNT]",
        help="Make only a kind of part (tower), or one part (tower-moon, from tower-moon_x7.stl), "
        "or so many copies (tower-moon:1). Repeatable.",
    ),
]
Format = Annotated[
    list[str] | None,
    typer.Option("--format", metavar="LIST", help="Any of stl, 3mf, step, svg, dxf, guide. Default: stl,3mf,guide."),
]
Slicer = Annotated[
    str | None,
    typer.Option(
        metavar="prusa|orca|bambu|cura", help="The slicer that the plates are for. Default: the printer's own."
    ),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
Out = Annotated[str | None, typer.Option(metavar="DIR", help="Default: output/<preset>-<printer>.", callback=not_blank)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]


def settings_from(
    preset: str,
    assignments: list[str] | None,
    symbols: str | None = None,
    printer: "bw.Printer | None" = None,
    box: bool = False,
) -> "bw.Settings":
    from boardwright.cli.overrides import parse_overrides
    from boardwright.reading.names import fold
    from boardwright.symbols.sets.catalogue import builtin_name

    overrides = parse_overrides(assignments or []) | ({"box.include": True} if box else {})
    if fold(preset) not in bw.list_presets():
        _restore_kit_at(preset)
    if symbols is not None:
        if symbols and not builtin_name(symbols):
            _restore_kit_at(symbols)
        overrides["symbols.set"] = symbols
    try:
        return bw.load_preset(preset, overrides, printer=printer)
    except InputError as error:
        for fault in error.faults if symbols is not None else ():
            if fault.source == Argument("overrides") and fault.keys[:1] in (("symbols.set",), ("symbols",)):
                fault.source = Argument("symbols")
        raise


def _restore_kit_at(typed: str) -> None:
    from boardwright.cli.console import warn
    from boardwright.project.staging import restore_kit_at
    from boardwright.reading.files import find_path

    if kit := restore_kit_at(find_path(typed)):
        warn([f"A build was killed as it replaced {shown(kit)}. That kit has been put back as it was."])


def printer_from(printer: str | None, name: str | None, bed: str | None) -> "bw.Printer | None":
    if printer is None and name is None and bed is None:
        return None
    return bw.load_printer(printer, name=name, bed=bed)
