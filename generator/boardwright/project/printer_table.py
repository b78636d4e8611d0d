"""The [printer] table of a preset, to a printer and back."""

import dataclasses
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from boardwright.errors import Argument, Aside, BadValue, InputError, Key, offer
from boardwright.printers.bed_size import parse_bed
from boardwright.printers.catalogue import find_printer, similar_ids
from boardwright.printers.printer import Point, Printer, Ring
from boardwright.printers.shapes import HIGHEST, LARGEST_SIDE, LOWEST, extent, size_fault
from boardwright.reading.names import slug
from boardwright.reading.numbers import parse_length
from boardwright.settings.declare import MAX_TEXT, Table, choice, count, is_auto, length, text
from boardwright.settings.slicers import read_slicer
from boardwright.settings.tables import Print
from boardwright.settings.validate import Source, validate

BED_KEYS = ("printer.id", "printer.bed")
"""The keys that say which printer it is. A table has one of them."""
MAX_CORNERS = 2000
_CORNERS = "[[0, 0], [20, 0], [20, 10], [0, 10]]"


def _is_corner(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and not isinstance(value[0], list | tuple)


def _read_point(value: Any) -> Point:
    x, y = map(parse_length, value)
    if max(abs(x), abs(y)) > 2 * LARGEST_SIDE:
        raise BadValue("reaches far off any bed.", "Give millimetres.")
    return x, y


def _read_ring(value: Any) -> Ring:
    import shapely  # slow to import, and most presets have no outline

    if not isinstance(value, list | tuple) or not all(map(_is_corner, value)) or not 3 <= len(value) <= MAX_CORNERS:
        raise BadValue(f"is not a list of 3 to {MAX_CORNERS} corners.", f"Write each as [x, y], as in {_CORNERS}.")
    ring = tuple(map(_read_point, value))
    if not shapely.Polygon(ring).is_valid:
        raise BadValue("is flat or crosses itself.", "Put its corners in order round the outline.")
    return ring


def _read_words(value: object) -> str:
    """Text that keeps its spacing, so that a kit repeats a printer's own words exactly."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise BadValue("is not text.", 'Put it in quotes: "like this".')
    return "".join(c for c in str(value) if c.isprintable() or c == "\N{NO-BREAK SPACE}")


Zone = Annotated[Ring, BeforeValidator(_read_ring)]
Words = Annotated[str, BeforeValidator(_read_words)]


class PrinterTable(Table):
    """A printer of the catalogue or a bed of one's own. The other keys change what that gives."""

    id: str | None = text(None, "A printer from `printers list`, in place of a bed.")
    name: Words | None = Field(default=None, max_length=MAX_TEXT, description="The printer's name.")
    short_name: str | None = text(None, "The printer's word in the name of the default output folder.")
    bed: Any = Field(default=None, description='The size of the bed, such as "220x220", or its corners, each [x, y].')
    height: float | None = length(None, LOWEST, HIGHEST, "Height of the tallest print.")
    exclude: tuple[Zone, ...] | None = Field(default=None, description="Zones that no part may touch, as corners.")
    unreached: tuple[Zone, ...] | None = Field(default=None, description="Zones that one of two nozzles misses.")
    origin: Point | None = Field(
        default=None,
        description="Where the slicer's X and Y are 0, as [x, y] on the bed. It places the wipe tower. "
        "Auto: the front left, the middle of a round bed, or [0, 0] for corners that start elsewhere.",
    )
    slicer: Literal["prusa", "orca", "bambu", "cura"] | None = choice(None, "The slicer that the plates are for.")
    nozzle: float | None = length(None, 0.001, 100, "The profile's nozzle diameter, which print.nozzle follows.")
    layer: float | None = length(None, 0.001, 100, "The profile's layer height, which print.layer follows.")
    first_layer: float | None = length(None, 0.001, 100, "The profile's first layer, which print.first_layer follows.")
    filaments: int | None = count(None, 1, 1000, "The profile's number of filaments, which print.filaments follows.")
    warnings: tuple[Words, ...] | None = Field(default=None, description="Doubts about the profile, for every build.")

    @field_validator("slicer", mode="before")
    @classmethod
    def _read_slicer(cls, value: object) -> str | None:
        return None if is_auto(value) else read_slicer(value)

    @field_validator("exclude", "unreached", mode="before")
    @classmethod
    def _read_zones(cls, value: Any) -> Any:
        """One zone may be written without the list round it. Anything that is no list is refused as a zone."""
        several = isinstance(value, list | tuple) and not any(map(_is_corner, value))
        return value if several or value is None else [value]

    @field_validator("origin", mode="before")
    @classmethod
    def _read_origin(cls, value: Any) -> Point | None:
        if value is None or is_auto(value):
            return None
        if not _is_corner(value):
            raise BadValue("is not a point.", "Write it as [x, y], such as [125, 105].")
        return _read_point(value)

    @field_validator("bed", mode="before")
    @classmethod
    def _read_bed(cls, value: Any) -> str | Ring | None:
        if value is None or isinstance(value, str):
            return value
        sides = value if isinstance(value, list | tuple) else [value]
        if sides and all(isinstance(side, int | float) for side in sides):
            return "x".join(map(str, sides))
        ring = _read_ring(value)
        if fault := size_fault(*extent(ring), None):
            raise BadValue(f"{fault}.", "Give millimetres.")
        return ring


class _Document(Table):
    printer: PrinterTable


def read_printer_table(values: object, source_of: Callable[[str], Source]) -> tuple[Printer | None, str | None]:
    """The table's printer, or where it gives no bed, the slicer that it names."""
    table = validate(_Document, {"printer": values}, source_of, [f"print.{key}" for key in Print.model_fields]).printer
    given = {key: value for key, value in table if value not in (None, "")}
    try:
        if printer := _named(table) if table.id else _measured(table):
            _refuse_zones_off(printer.bed, table)
    except InputError as error:
        raise error.amended(source=source_of(error.keys[0])) from None
    if printer is None:
        if stray := next((key for key in given if key != "slicer"), None):
            raise InputError(
                (Key(f"printer.{stray}"), " describes a printer, and the preset names none."),
                hint=("Add ", Key("printer.id"), " or ", Key("printer.bed"), ", or remove it."),
                source=source_of(f"printer.{stray}"),
            )
        return None, table.slicer
    changes = {key: value for key, value in given.items() if key not in ("id", "short_name", "bed")}
    if table.short_name:
        changes["id"] = ".".join(slug(word, "custom") for word in table.short_name.split("."))
    return _at_origin(dataclasses.replace(printer, **changes)), None


def _named(table: PrinterTable) -> Printer:
    if table.bed is not None:
        raise InputError((Key("printer.id"), " and ", Key("printer.bed"), " both give a bed."), hint="Remove one.")
    if printer := find_printer(table.id or ""):
        return printer
    similar = similar_ids(table.id or "")
    raise InputError(
        (Key("printer.id", table.id), f" is not in the catalogue.{offer(similar, str)}"),
        hint=(
            "Correct it, or give ",
            Key("printer.bed", "220x220"),
            " in its place. A profile is given as ",
            Argument("printer"),
            ".",
        ),
        choices=similar,
    )


def _measured(table: PrinterTable) -> Printer | None:
    if table.bed is None:
        return None
    if not isinstance(table.bed, str):
        return Printer("Custom printer", table.bed, id=slug(table.name or "", "custom"))
    try:
        return parse_bed(table.bed)
    except InputError as error:
        raise InputError((Key("printer.bed", table.bed), *error.reason.runs[1:]), hint=error.hint) from None


def _refuse_zones_off(bed: Ring, table: PrinterTable) -> None:
    """Such a zone was measured from another origin, so parts would be put on what it was meant to guard."""
    for key in ("exclude", "unreached"):
        for number, zone in enumerate(getattr(table, key) or (), 1):
            import shapely

            if not (shapely.Polygon(zone) & (plate := shapely.Polygon(bed))).area:
                left, front, right, back = plate.bounds
                raise InputError(
                    (f"Zone {number} of ", Key(f"printer.{key}"), " lies off the bed."),
                    hint=f"Give its corners within X {left:g} to {right:g} and Y {front:g} to {back:g}, or remove it.",
                )


def _at_origin(printer: Printer) -> Printer:
    """The printer measured from the front left of its bed, wherever its own coordinates start."""
    left, front = map(min, zip(*printer.bed, strict=True))

    def shifted(ring: Ring) -> Ring:
        return tuple((x - left, y - front) for x, y in ring)

    exclude, unreached = (tuple(map(shifted, zones)) for zones in (printer.exclude, printer.unreached))
    origin = shifted((printer.origin or (0, 0),))[0] if printer.origin or left or front else None
    return dataclasses.replace(printer, bed=shifted(printer.bed), exclude=exclude, unreached=unreached, origin=origin)


def printer_table(printer: Printer | None, slicer: str | None) -> dict[str, object]:
    """The keys that give this printer and slicer again: an id and what differs from it, or else the whole bed."""
    if printer is None:
        return {"slicer": slicer} if slicer else {}
    warnings = tuple(str(warning) for warning in printer.warnings if not isinstance(warning, Aside))
    values = vars(printer) | {"slicer": slicer or printer.slicer, "warnings": warnings}
    known = find_printer(printer.id)
    if known and (known.id, known.bed) == (printer.id, printer.bed) and printer.height is not None:
        values = {key: value for key, value in values.items() if key == "id" or value != getattr(known, key)}
    else:
        values = {key: value for key, value in values.items() if value}
        if (short_name := values.pop("id", "")) != slug(printer.name, "custom"):
            values["short_name"] = short_name
    return {key: values[key] for key in PrinterTable.model_fields if values.get(key) is not None}
