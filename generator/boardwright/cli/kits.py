"""`boardwright build`, `plan`, `coupon` and `check`."""

from typing import Annotated

import typer

import boardwright as bw
from boardwright.cli import options as opt
from boardwright.cli.console import say, say_json, warn
from boardwright.errors import shown


def build(
    preset: opt.Preset,
    printer: opt.Printer = None,
    printer_name: opt.PrinterName = None,
    bed: opt.Bed = None,
    symbols: opt.Symbols = None,
    assignments: opt.Set = None,
    box: opt.Box = False,
    only: opt.Only = None,
    formats: opt.Format = None,
    slicer: opt.Slicer = None,
    no_cache: opt.NoCache = False,
    out: opt.Out = None,
) -> None:
    """Make a kit's files, check them, and put them in a folder."""
    from boardwright.cli.overrides import warn_of_replaced
    from boardwright.pipeline.head_start import plan_to_build

    warn_of_replaced(assignments, symbols=symbols, box=box or None, slicer=slicer)
    settings = opt.settings_from(preset, assignments, symbols, opt.printer_from(printer, printer_name, bed), box)
    planned = plan_to_build(settings, only=only or (), slicer=slicer, cache=not no_cache)
    build_kit(planned, out, formats, no_cache)


def plan(
    preset: opt.Preset,
    printer: opt.Printer = None,
    printer_name: opt.PrinterName = None,
    bed: opt.Bed = None,
    symbols: opt.Symbols = None,
    assignments: opt.Set = None,
    box: opt.Box = False,
    only: opt.Only = None,
    formats: opt.Format = None,
    slicer: opt.Slicer = None,
    no_cache: opt.NoCache = False,
    out: opt.Out = None,
    as_json: opt.Json = False,
) -> None:
    """Show what build would make, without making any file."""
    from boardwright.cli.overrides import warn_of_replaced
    from boardwright.cli.summary import summarise
    from boardwright.export.formats import choose_formats
    from boardwright.export.manifest import manifest
    from boardwright.pipeline.unused import unused_by_formats

    warn_of_replaced(assignments, symbols=symbols, box=box or None, slicer=slicer)
    settings = opt.settings_from(preset, assignments, symbols, opt.printer_from(printer, printer_name, bed), box)
    planned = bw.plan(settings, only=only or (), slicer=slicer, cache=not no_cache)
    chosen = choose_formats(formats, planned)
    warn((*planned.warnings, *unused_by_formats(planned.settings, chosen)))
    if as_json:
        say_json(manifest(planned, chosen))
    else:
        folder = planned.default_folder if out is None else out
        summarise(planned, chosen)
        say(f"\nNothing was written. `boardwright build` would put it in {shown(folder)}")


def coupon(
    preset: Annotated[
        str | None, typer.Argument(metavar="PRESET", help="The preset or kit whose fits to try. Default: seven-stones.")
    ] = None,
    printer: opt.Printer = None,
    printer_name: opt.PrinterName = None,
    bed: opt.Bed = None,
    assignments: opt.Set = None,
    box: Annotated[bool, typer.Option("--box", help="Also find the play of the box's lid.")] = False,
    formats: opt.Format = None,
    slicer: opt.Slicer = None,
    no_cache: opt.NoCache = False,
    out: opt.Out = None,
) -> None:
    """Make a small test print to find your printer's clearance."""
    from boardwright.cli.overrides import warn_of_replaced
    from boardwright.games import DEFAULT_PRESET
    from boardwright.pipeline.planning import COUPON

    warn_of_replaced(assignments, box=box or None, slicer=slicer)
    settings = opt.settings_from(
        DEFAULT_PRESET if preset is None else preset,
        assignments,
        printer=opt.printer_from(printer, printer_name, bed),
        box=box,
    )
    if not formats and settings.origin.only != COUPON:
        formats = ["stl,3mf"]
    build_kit(bw.plan_coupon(settings, slicer=slicer), out, formats, no_cache)


def check(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A folder that build wrote.", callback=opt.not_blank)],
) -> None:
    """Check a kit's meshes, plates and joints again."""
    bw.check(folder)
    say(f"{shown(folder)} passes every check.")


def build_kit(
    planned: "bw.Plan", out: str | None, formats: list[str] | None, no_cache: bool, as_json: bool = False
) -> None:
    from boardwright.cli.progress import progress_bar
    from boardwright.cli.summary import summarise
    from boardwright.export.formats import choose_formats
    from boardwright.reading.manifest import read_manifest

    warn(planned.warnings)
    with progress_bar() as progress:
        built = bw.build(planned, out, formats=formats, cache=not no_cache, progress=progress)
    warn(built.warnings)
    if as_json:
        say_json(read_manifest(built.folder))
        return
    summarise(planned, choose_formats(formats, planned), built.folder)
    say(f"\nThe kit passed its checks and is in {shown(built.folder)}")
