"""`boardwright build`, `plan`, `coupon` and `check`."""

from typing import Annotated

import typer

import boardwright as bw
from boardwright.cli import options as opt
from boardwright.cli.console import say, say_json, warn


def build(
    preset: opt.Preset,
    printer: opt.Printer = None,
    printer_name: opt.PrinterName = None,
    bed: opt.Bed = None,
    symbols: opt.Symbols = None,
    assignments: opt.Set = None,
    only: opt.Only = None,
    formats: opt.Format = None,
    slicer: opt.Slicer = None,
    no_cache: opt.NoCache = False,
    out: opt.Out = None,
) -> None:
    """Make a kit's files, check them, and put them in a folder."""
    settings = opt.settings_from(preset, assignments, symbols)
    planned = bw.plan(settings, opt.printer_from(printer, printer_name, bed), only=only or (), cache=not no_cache)
    _build(planned, out, formats, slicer, no_cache)


def plan(
    preset: opt.Preset,
    printer: opt.Printer = None,
    printer_name: opt.PrinterName = None,
    bed: opt.Bed = None,
    symbols: opt.Symbols = None,
    assignments: opt.Set = None,
    only: opt.Only = None,
    formats: opt.Format = None,
    slicer: opt.Slicer = None,
    no_cache: opt.NoCache = False,
    out: opt.Out = None,
    as_json: opt.Json = False,
) -> None:
    """Show what build would make, at once."""
    from boardwright.cli.summary import summarise
    from boardwright.export import choose_formats, choose_slicer
    from boardwright.export.manifest import manifest

    settings = opt.settings_from(preset, assignments, symbols)
    planned = bw.plan(settings, opt.printer_from(printer, printer_name, bed), only=only or (), cache=not no_cache)
    chosen = choose_formats(formats, planned)
    choose_slicer(slicer, planned)
    warn(planned.warnings)
    if as_json:
        say_json(manifest(planned, chosen))
    else:
        summarise(planned, chosen)
        say(f"\nNothing was written. `boardwright build` would put it in {out or planned.default_folder}")


def coupon(
    preset: Annotated[str | None, typer.Argument(metavar="[PRESET]", help="Whose joint and socket to try.")] = None,
    printer: opt.Printer = None,
    printer_name: opt.PrinterName = None,
    bed: opt.Bed = None,
    assignments: opt.Set = None,
    formats: opt.Format = None,
    slicer: opt.Slicer = None,
    no_cache: opt.NoCache = False,
    out: opt.Out = None,
) -> None:
    """Make a small test print that finds your printer's clearance."""
    from boardwright.games import DEFAULT_PRESET

    settings = opt.settings_from(preset or DEFAULT_PRESET, assignments)
    planned = bw.plan_coupon(settings, opt.printer_from(printer, printer_name, bed))
    _build(planned, out, formats or ["stl,3mf"], slicer, no_cache)


def check(folder: Annotated[str, typer.Argument(metavar="DIR", help="A folder that build wrote.")]) -> None:
    """Read a kit back and prove it again."""
    bw.check(folder)
    say(f"{folder} passes every check.")


def _build(planned: "bw.Plan", out: str | None, formats: list[str] | None, slicer: str | None, no_cache: bool) -> None:
    from boardwright.cli.progress import progress_bar
    from boardwright.cli.summary import summarise
    from boardwright.export import choose_formats

    warn(planned.warnings)
    with progress_bar() as progress:
        built = bw.build(planned, out, formats=formats, slicer=slicer, cache=not no_cache, progress=progress)
    warn(built.warnings)
    summarise(planned, choose_formats(formats, planned))
    say(f"\nThe kit passed its checks and is in {built.folder}")
