"""Cura's printer definitions, `.def.json`."""

import json
from typing import Any

import shapely

from boardwright.errors import quote
from boardwright.printers.printer import Printer
from boardwright.printers.profiles import belt, cura_set_up
from boardwright.printers.profiles.bed import Outline, make_printer
from boardwright.printers.profiles.limits import MAX_ANCESTORS, MAX_JSON, MAX_POINTS
from boardwright.printers.profiles.source import Source, plain_name
from boardwright.printers.profiles.values import length, parse_json, points, unquoted
from boardwright.printers.shapes import HIGHEST, LARGEST_SIDE, ellipse, rectangle, size_fault
from boardwright.reading.numbers import parse_length

# Its bed is a placeholder, a cube of 100 mm, so it is never read.
ROOT = "fdmprinter"
KEYS = ("machine_width", "machine_depth", "machine_height", "machine_shape", "machine_disallowed_areas")
BELT_SWITCH, GANTRY_ANGLE = "machine_is_belt", "blackbelt_gantry_angle"


def recognises(document: dict[str, Any]) -> bool:
    has_tables = any(isinstance(document.get(key), dict) for key in ("overrides", "settings", "metadata"))
    return "printable_area" not in document and (has_tables or document.get("version") in (2, "2"))


def read(document: dict[str, Any], source: Source) -> Printer:
    properties, metadata, missing = _inherit(document, source)
    # In Cura a parent's `value` beats even a child's `default_value`.
    values = {key: found.get("value", found.get("default_value")) for key, found in properties.items()}
    belt.check_switch(values[BELT_SWITCH], BELT_SWITCH, source)
    if values[GANTRY_ANGLE] not in (None, 0, "0"):
        raise belt.refusal(source, GANTRY_ANGLE)
    for key in ("machine_width", "machine_depth"):
        if values[key] is None and missing:
            raise source.lacks_parent(missing, key, "Put the parent's .def.json in the same folder", ".def.json")
        if values[key] is None:
            raise source.refuse(f"sets no {key}", "Give the definition of one model of printer")
        if _is_formula(values[key]):
            raise source.refuse(f"has a formula for {key}, which only Cura can work out", "Write the number there")
    width = length(values["machine_width"], "machine_width", source)
    depth = belt.axis_length(values["machine_depth"], "machine_depth", source, LARGEST_SIDE)
    if fault := size_fault(width, depth, None):
        raise source.refuse(f"(machine_width, machine_depth) {fault}", "Correct it")

    shape = "rectangular" if values["machine_shape"] is None else unquoted(str(values["machine_shape"])).casefold()
    if shape not in ("rectangular", "elliptic"):
        raise source.refuse('has a machine_shape that is neither "rectangular" nor "elliptic"', "Write one of those")
    height = None if _is_formula(values["machine_height"]) else values["machine_height"]
    warnings = []
    if missing and None in (values["machine_shape"], values["machine_disallowed_areas"]):
        warnings.append(
            f"The definition's parent {quote(plain_name(missing))} is missing, with any shape or excluded zone it sets."
        )
    return make_printer(
        source,
        name=plain_name(document.get("name")),
        slicer="cura",
        key="machine_width, machine_depth, machine_height",
        outline=ellipse(width, depth) if shape == "elliptic" else rectangle(width, depth),
        height=None if height is None else belt.axis_length(height, "machine_height", source, HIGHEST),
        zones=_zones(values["machine_disallowed_areas"], width, depth, source),
        warnings=warnings,
        set_up=cura_set_up.read(properties, metadata, source),
    )


def _inherit(document: dict[str, Any], source: Source) -> tuple[dict[str, dict[str, Any]], dict[str, Any], str]:
    """Each setting's properties and the metadata, the nearest definition's first, and the name of a missing parent."""
    properties: dict[str, dict[str, Any]] = {key: {} for key in (*KEYS, BELT_SWITCH, GANTRY_ANGLE, *cura_set_up.KEYS)}
    metadata: dict[str, Any] = {}
    siblings = None
    seen = {source.path}
    while True:
        parent = document.get("inherits")
        parent = parent.strip() if isinstance(parent, str) else ""
        for table in (document.get("overrides"), document.get("settings") if parent else None):
            _gather(table, properties)
        if isinstance(document.get("metadata"), dict):
            metadata = document["metadata"] | metadata
        if parent.casefold() in ("", ROOT):
            return properties, metadata, ""
        if siblings is None:
            siblings = {path.name.casefold(): path for path in source.neighbours.files(source.path.parent)}
        path = siblings.get(f"{parent}.def.json".casefold())
        if path is None:
            return properties, metadata, parent
        if path in seen:
            raise source.loops(parent)
        if len(seen) > MAX_ANCESTORS:
            raise source.refuse(f"inherits from more than the limit of {MAX_ANCESTORS} definitions")
        seen.add(path)
        about = source.about(path)
        document = parse_json(about.decode(source.neighbours.read(path, MAX_JSON)), about)


def _gather(table: object, properties: dict[str, dict[str, Any]]) -> None:
    for key, setting in table.items() if isinstance(table, dict) else ():
        if isinstance(setting, dict):
            if key in properties:
                properties[key] = setting | properties[key]
            _gather(setting.get("children"), properties)


def _is_formula(value: object) -> bool:
    if not isinstance(value, str):
        return False
    try:
        parse_length(unquoted(value))
    except ValueError:
        return True
    return False


def _zones(areas: object, width: float, depth: float, source: Source) -> list[Outline]:
    key = "machine_disallowed_areas"
    if isinstance(areas, str):
        try:
            areas = json.loads(areas.replace("(", "[").replace(")", "]") or "[]", parse_int=float)
        except (ValueError, RecursionError):
            raise source.refuse(f"has a formula for {key}, which only Cura can work out", "Write its points") from None
    if areas is None:
        return []
    if not isinstance(areas, list) or not all(isinstance(area, list) for area in areas):
        raise source.refuse(f"has a {key} that is not a list of outlines", "Correct it")
    if len(areas) + sum(map(len, areas)) > 2 * MAX_POINTS:
        raise source.refuse(f"has more than the limit of {MAX_POINTS} points in {key}", "Simplify the outline")
    # Wherever the machine's origin is, these are about the bed's centre, with Y towards the front.
    zones = [[(x + width / 2, depth / 2 - y) for x, y in points(area, key, source)] for area in areas]
    return [_untangled(zone) for zone in zones if len(set(zone)) > 2]


def _untangled(zone: Outline) -> Outline:
    """Cura keeps clear of a zone's convex hull, so corners in the wrong order do no harm there."""
    polygon = shapely.Polygon(zone)
    return zone if polygon.is_valid else [(x, y) for x, y in shapely.get_coordinates(polygon.convex_hull).tolist()]
