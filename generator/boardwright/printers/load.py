"""From what a user gave to a printer. The profile readers load only when there is a profile to read."""

import dataclasses
import os

from boardwright.errors import Argument, Aside, Call, InputError, offer, quote
from boardwright.printers.bed_size import parse_bed
from boardwright.printers.catalogue import find_printer, similar_ids
from boardwright.printers.printer import Printer
from boardwright.reading.files import find_path

_A_BED = Argument("bed", "220x220")


def load_printer(
    printer: str | os.PathLike[str] | None = None, *, name: str | None = None, bed: str | None = None
) -> Printer:
    """A printer from a catalogue id or name or a profile's path, or else from `bed`, a size such as "220x220".

    `name` chooses among the printers of a profile that holds several.
    """
    if printer is not None and bed is not None:
        raise InputError(
            (Argument("printer"), " and ", Argument("bed"), " both give a bed."), hint="Leave one of them out."
        )
    if bed is not None:
        return _without_choice(parse_bed(str(bed)), name)
    if printer is None or not os.fspath(printer).strip():
        hint = ("Give ", Argument("printer"), " an id or a profile's path, or give ", _A_BED, ".")
        raise InputError("No printer was named.", ["printer", "bed"], hint=hint)
    if known := find_printer(os.fspath(printer)):
        return _without_choice(known, name)

    path = find_path(printer)
    if not os.path.lexists(path):
        typed = os.fspath(printer)
        similar = similar_ids(typed)
        guess = offer(similar, str)
        raise InputError(
            (Argument("printer", typed), f" is not in the catalogue, and no file {quote(path.name)} is there.{guess}"),
            hint=("See ", Call("list_printers"), ", give a slicer profile's path, or give ", _A_BED, "."),
            choices=similar,
        )
    from boardwright.printers.profiles import read_file

    return read_file(path, name)


def read_printer_data(data: bytes, filename: str, *, name: str | None = None) -> Printer:
    """A printer from a profile's content alone, as for an upload. `filename` is a label: no file is opened."""
    from boardwright.printers.profiles import read_data

    return read_data(data, filename, name)


def _without_choice(printer: Printer, name: str | None) -> Printer:
    if not name:
        return printer
    note = Aside(Argument("name", name), " was not used: it chooses among the printers of a profile.")
    return dataclasses.replace(printer, warnings=(*printer.warnings, note))
