"""PrusaSlicer 3's JSON: a project's list of configurations, or one configuration saved alone."""

from typing import Any

from boardwright.printers.printer import Printer
from boardwright.printers.profiles import slic3r
from boardwright.printers.profiles.set_up import SetUp
from boardwright.printers.profiles.source import Source, plain_name

_HINT = "Save the project with a printer selected, or give its G-code"


def recognises(document: dict[str, Any]) -> bool:
    return "config_containers" in document or bool(_table(document, "configuration", "printer_settings"))


def read(document: dict[str, Any], source: Source) -> Printer:
    containers = document.get("config_containers", [document])
    by_printer: dict[str, list[object]] = {}
    for container in containers if isinstance(containers, list) else ():
        name = plain_name(_table(container, "preset", "hw_config").get("config_name"))
        by_printer.setdefault(name, []).append(container)
    if not by_printer:
        raise source.refuse("is a PrusaSlicer 3 project without a printer", _HINT)
    name = source.choose(by_printer)
    first = by_printer[name][0]
    if plain_name(_table(first, "preset", "hw_config").get("technology")).casefold() == "sla":
        raise slic3r.resin_refusal(source)
    printer = _table(first, "configuration", "printer_settings")
    if "bed_shape" not in printer:
        raise source.refuse("is from PrusaSlicer 3, but has no bed_shape in its printer_settings", _HINT)
    return slic3r.printer_from(printer, source, name=name, set_up=_set_up(by_printer[name]))


def _set_up(containers: list[object]) -> SetUp:
    """The values from all of one printer's configurations: each group of beds has its own."""
    tools = [tool for each in containers for tool in _table(each, "preset", "hw_config", "tools").values()]
    prints = [_table(each, "configuration", "print_settings") for each in containers]
    materials = _table(containers[0], "preset").get("materials")
    set_up = SetUp()
    set_up.read_nozzles("nozzle_diameter", _stated([_table(tool, "features") for tool in tools], "nozzle_diameter"))
    set_up.read_layer("layer_height", _stated(prints, "layer_height"))
    set_up.read_first_layer("first_layer_height", _stated(prints, "first_layer_height"), percent_of=set_up.layer)
    set_up.read_filaments("number of materials", len(materials) if isinstance(materials, list) else None)
    return set_up


def _stated(tables: list[dict[str, Any]], key: str) -> list[object]:
    return [_plain(table[key]) for table in tables if key in table]


def _plain(value: object) -> object:
    """A value that may be a percentage, as PrusaSlicer 2 spells it."""
    if not isinstance(value, dict):
        return value
    return f"{value.get('value')}%" if value.get("is_percent") else value.get("value")


def _table(node: object, *path: str) -> dict[str, Any]:
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node if isinstance(node, dict) else {}
