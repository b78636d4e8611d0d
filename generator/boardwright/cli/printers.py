"""`boardwright printers`."""

from typing import Annotated

import typer

from boardwright.cli.console import say, say_json, table, warn
from boardwright.cli.help import Command

app = typer.Typer(help="List the printers known by name, or read a slicer's profile.", no_args_is_help=True)


@app.command("list", cls=Command)
def list_(
    text: Annotated[
        list[str] | None, typer.Argument(metavar="WORD...", help="Words that the id or the name must hold.")
    ] = None,
) -> None:
    """List the printers known by name."""
    from boardwright.errors import quote
    from boardwright.printers import describe_bed, list_printers

    words = " ".join(text or [])
    if found := list_printers(words):
        table(["ID", "Name", "Bed", "Height"], ([p.id, p.name, describe_bed(p), _height(p.height)] for p in found))
    else:
        warn([f"no printer matches {quote(words)}. Any printer works with --bed 220x220 or --printer PROFILE."])


@app.command(cls=Command)
def show(
    printer: Annotated[str, typer.Argument(metavar="ID|FILE", help="A catalogue id, or a slicer profile.")],
    printer_name: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which printer, in a profile that holds several.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the manifest's printer object.")] = False,
) -> None:
    """Show what is known of a printer.

    That is its bed, height and excluded zones, and the nozzle, layers and filaments that its profile states.
    """
    from boardwright.printers import describe_bed, load_printer
    from boardwright.settings.slicers import default_margin

    found = load_printer(printer, name=printer_name)
    warn(found.warnings)
    if as_json:
        say_json(found.as_json(margin=default_margin(found.slicer)))
        return
    say(found.name)
    rows = [("Bed", describe_bed(found)), ("Height", _height(found.height)), ("Slicer", found.slicer)]
    lengths = {"Nozzle": found.nozzle, "Layer": found.layer, "First layer": found.first_layer}
    rows += [(label, f"{length:g} mm") for label, length in lengths.items() if length]
    if found.filaments:
        rows.append(("Filaments", str(found.filaments)))
    for zone in found.exclude:
        xs, ys = zip(*zone, strict=True)
        rows.append(("Excluded", f"a zone within X {min(xs):g} to {max(xs):g}, Y {min(ys):g} to {max(ys):g}"))
    width = max(len("Excluded"), *(len(label) for label, _ in rows))
    for label, text in rows:
        say(f"  {label:{width}}  {text}")


def _height(height: float | None) -> str:
    return "unknown" if height is None else f"{height:g} mm"
