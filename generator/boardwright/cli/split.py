"""`boardwright split`."""

from typing import Annotated

import typer

import boardwright as bw
from boardwright.cli import options as opt
from boardwright.cli.kits import build_kit

Model = Annotated[str, typer.Argument(metavar="MODEL", help="An STL, 3MF, OBJ or STEP file.", show_default=False)]
Scale = Annotated[str | None, typer.Option(metavar="N", help="Multiply its size: 1.5, 150%, or 25.4 for inches.")]
Joint = Annotated[
    str | None, typer.Option(metavar="auto|bolt|screw|dovetail", help="Default: auto, what suits the material.")
]
Format = Annotated[
    list[str] | None, typer.Option("--format", metavar="LIST", help="Any of stl, 3mf, guide. Default: all.")
]
Out = Annotated[
    str | None, typer.Option(metavar="DIR", help="Default: output/<model>-<printer>.", callback=opt.not_blank)
]
Json = Annotated[bool, typer.Option("--json", help="Print the kit's manifest in place of the summary.")]


def split(
    model: Model,
    printer: opt.Printer = None,
    printer_name: opt.PrinterName = None,
    bed: opt.Bed = None,
    scale: Scale = None,
    joint: Joint = None,
    assignments: opt.Set = None,
    formats: Format = None,
    slicer: opt.Slicer = None,
    no_cache: opt.NoCache = False,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Cut your own flat model into jointed pieces that fit your bed."""
    from boardwright.cli.overrides import parse_overrides, warn_of_replaced

    warn_of_replaced(assignments, scale=scale, joint=joint, slicer=slicer)
    planned = bw.plan_split(
        model,
        opt.printer_from(printer, printer_name, bed),
        scale=scale,
        joint=joint,
        overrides=parse_overrides(assignments or []),
        slicer=slicer,
        cache=not no_cache,
    )
    build_kit(planned, out, formats, no_cache, as_json)
