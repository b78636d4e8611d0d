"""The options that several commands take, and what they load."""

from typing import Annotated

import typer

import boardwright as bw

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
Set = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. Repeatable.")]
Box = Annotated[bool, typer.Option("--box", help="With a fitted box. Short for --set box.include=true.")]
Only = Annotated[
    list[str] | None, typer.Option(metavar="ROLE|PART[:COUNT]", help="Make only these, or so many of them. Repeatable.")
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
Out = Annotated[str | None, typer.Option(metavar="DIR", help="Default: output/<preset>-<printer>.")]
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
    return bw.load_preset(preset, overrides, printer=printer)


def _restore_kit_at(typed: str) -> None:
    from boardwright.cli.console import warn
    from boardwright.errors import shown
    from boardwright.project.staging import restore_kit_at
    from boardwright.reading.files import find_path

    if kit := restore_kit_at(find_path(typed)):
        warn([f"A build was killed as it replaced {shown(kit)}. That kit has been put back as it was."])


def printer_from(printer: str | None, name: str | None, bed: str | None) -> "bw.Printer | None":
    if printer is None and name is None and bed is None:
        return None
    return bw.load_printer(printer, name=name, bed=bed)
