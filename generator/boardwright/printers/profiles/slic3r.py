"""The bed keys of Slic3r's descendants, which are the same in their presets, projects and G-code."""

from collections.abc import Iterable, Mapping

from boardwright.printers.printer import Point, Printer
from boardwright.printers.profiles.bed import Outline, make_printer
from boardwright.printers.profiles.source import Source, plain_name
from boardwright.printers.profiles.values import length, points, unquoted
from boardwright.printers.shapes import extent, rectangle

KEYS = (
    "bed_shape",
    "max_print_height",
    "printable_area",
    "printable_height",
    "bed_exclude_area",
    "extruder_printable_area",
    "extruder_printable_height",
    "printer_technology",
    "printer_settings_id",
    "printer_model",
)
MAX_NOZZLES = 16


def key_pattern(keys: Iterable[str]) -> str:
    return "|".join(key.replace("_", "[_ -]") for key in keys)


def has_bed(values: Mapping[str, object]) -> bool:
    return "printable_area" in values or "bed_shape" in values


def printer_from(
    values: Mapping[str, object], source: Source, *, name: str = "", slicer: str = "", warnings: Iterable[str] = ()
) -> Printer:
    if not has_bed(values):
        raise source.refuse("has no bed_shape or printable_area", "Give the printer's own profile")
    if plain_name(values.get("printer_technology")).upper() == "SLA":
        raise source.refuse("describes a resin printer", "Give a filament printer's profile")
    # Orca's G-code repeats its area as bed_shape, for other programs' sake.
    is_orca = "printable_area" in values
    key, height_key = ("printable_area", "printable_height") if is_orca else ("bed_shape", "max_print_height")
    model = plain_name(values.get("printer_model"))
    name = plain_name(name) or plain_name(values.get("printer_settings_id")) or model
    vendor = "bambu" if "bambu" in f"{name} {model}".casefold() else "orca"

    nozzle_heights = _each_nozzle(values, "extruder_printable_height", ",", source)
    nozzle_areas = _each_nozzle(values, "extruder_printable_area", "#", source)
    heights = [_height(value, "extruder_printable_height", source) for value in nozzle_heights]
    reaches = [points(area, "extruder_printable_area", source) for area in nozzle_areas]
    return make_printer(
        source,
        name=name,
        slicer=(slicer or vendor) if is_orca else "prusa",
        key=key,
        outline=points(values[key], key, source),
        height=_height(values.get(height_key), height_key, source) or min(filter(None, heights), default=None),
        zones=_zones(points(values.get("bed_exclude_area"), "bed_exclude_area", source)),
        reaches=[reach for reach in reaches if len(set(reach)) > 2],
        warnings=warnings,
    )


def _height(value: object, key: str, source: Source) -> float:
    """Zero where none is set, which is also how the slicers write that."""
    if value in (None, []) or (isinstance(value, str) and unquoted(value).casefold() in ("", "nil")):
        return 0.0
    return length(value, key, source)


def _each_nozzle(values: Mapping[str, object], key: str, separator: str, source: Source) -> list[object]:
    value = values.get(key)
    each: list[object] = [*value.split(separator, MAX_NOZZLES)] if isinstance(value, str) else [value]
    if isinstance(value, list):
        each = value
    if len(each) > MAX_NOZZLES:
        raise source.refuse(f"has more than the limit of {MAX_NOZZLES} nozzles in {key}", "Correct it")
    return each


def _zones(corners: list[Point]) -> list[Outline]:
    """Older slicers read a box from every four points, newer ones one outline. The count tells which is meant."""
    if len(corners) % 4:
        return [corners]
    boxes = [tuple(corners[start : start + 4]) for start in range(0, len(corners), 4)]
    return [rectangle(*extent(box), min(x for x, _ in box), min(y for _, y in box)) for box in boxes]
