"""PrusaSlicer, SuperSlicer and Slic3r `.ini`: a flat config, or a bundle of presets that inherit from each other."""

import re
from typing import NamedTuple

from boardwright.errors import InputError
from boardwright.printers.printer import Printer
from boardwright.printers.profiles import slic3r
from boardwright.printers.profiles.limits import MAX_ANCESTORS, MAX_SECTIONS
from boardwright.printers.profiles.source import Source
from boardwright.printers.profiles.values import plain_key, unquoted
from boardwright.reading.names import fold

Section = dict[str, str]

_SIZES = ("bed_shape", "max_print_height", "bed_exclude_area", "nozzle_diameter", *slic3r.LAYER_KEYS)
_KEYS = slic3r.key_pattern([*slic3r.PRINTER_KEYS, *slic3r.LAYER_KEYS, "inherits", "print", "printer"])
# configparser would keep every line, and quote one in its errors.
_LINE = re.compile(
    rf"^[^\S\n]*+(?:\[(?P<section>.*)\]|(?P<key>{_KEYS})[^\S\n]*+=(?P<value>.*))",
    re.MULTILINE | re.IGNORECASE,
)
_ANY_SETTING = re.compile(r"^[^\S\n]*+(?:\w++[^\S\n]*+=|\[printer[^\S\n]*+:)", re.MULTILINE | re.IGNORECASE)


class _Ini(NamedTuple):
    flat: Section
    """The settings above any heading."""
    printers: dict[str, Section]
    prints: dict[str, Section]
    selected: Section
    """The presets that were in use when a bundle was exported."""


def recognises(text: str) -> bool:
    return bool(_ANY_SETTING.search(text))


def read(text: str, source: Source) -> Printer:
    ini = _parse(text, source)
    names = _concrete(ini.printers)
    name = source.choose(names) if names else ""
    values, missing = _inherit(name, ini.printers if names else {"": ini.flat}, source)
    if not slic3r.has_bed(values):
        if missing:
            raise source.lacks_parent(missing, "bed_shape", "Use File > Export > Export Config in the slicer")
        raise source.refuse("has no bed_shape", "Give a printer preset or the file from File > Export > Export Config")
    warnings = []
    if names:
        try:
            layers = _print_preset(ini, name, source)
        except InputError:
            layers = {}
            warnings.append("The bundle's print preset has a fault in its inherits, so its layers are not used.")
        values |= {key: layers.get(key, "") for key in slic3r.LAYER_KEYS}
    return slic3r.printer_from(values, source, name=name, writer=slic3r.writer_of(text), warnings=warnings)


def _print_preset(ini: _Ini, printer: str, source: Source) -> Section:
    """The print preset that a bundle selects along with this printer, or where it selects nothing, its only one."""
    names = _concrete(ini.prints)
    if ini.selected:
        selected = {key: fold(unquoted(name)) for key, name in ini.selected.items()}
        is_for_it = selected.get("printer") in (None, fold(printer))
        names = [name for name in names if is_for_it and fold(name) == selected.get("print")]
    return _inherit(names[0], ini.prints, source)[0] if len(names) == 1 else {}


def _concrete(sections: dict[str, Section]) -> list[str]:
    return [name for name in sections if not (name.startswith("*") and name.endswith("*"))]


def _inherit(name: str, sections: dict[str, Section], source: Source) -> tuple[Section, str]:
    """A section with what it inherits, and the name of a missing parent, which may override whatever comes after."""
    values: Section = {}
    for ancestor in _lineage(name, sections, source):
        if isinstance(ancestor, str):
            return values, ancestor
        values = ancestor | values
    return values, ""


def _parse(text: str, source: Source) -> _Ini:
    ini = _Ini({}, {}, {}, {})
    current = ini.flat
    for line in _LINE.finditer(text):
        if line["section"] is None:
            key, value = plain_key(line["key"]), line["value"]
            # Names and lists of parents hold ; and # of their own. Sizes never do.
            current[key] = (re.split("[;#]", value, maxsplit=1)[0] if key in _SIZES else value).strip()
            continue
        kind, _, name = (part.strip() for part in line["section"].partition(":"))
        if kind.casefold() == "presets":
            current = ini.selected
        else:
            sections = {"printer": ini.printers, "print": ini.prints}.get(kind.casefold(), {})
            current = sections.setdefault(name, {}) if name else {}
        if len(ini.printers) > MAX_SECTIONS:
            raise source.refuse(f"holds more than the limit of {MAX_SECTIONS} printers", "Export one printer")
    return ini


def _lineage(name: str, sections: dict[str, Section], source: Source) -> list[Section | str]:
    """The section and its ancestors, strongest first and each once. A missing one appears as its name."""
    by_folded = {known.casefold(): known for known in sections}
    seen: dict[str, Section | str] = {}

    def visit(name: str, descendants: tuple[str, ...]) -> None:
        name = name if name in sections else by_folded.get(name.casefold(), name)
        if name in descendants:
            raise source.loops(name)
        if name in seen:
            return
        if len(seen) > MAX_ANCESTORS:
            raise source.refuse(f"inherits from more than the limit of {MAX_ANCESTORS} presets")
        seen[name] = sections.get(name, name)
        parents = sections.get(name, {}).get("inherits", "").split(";", MAX_ANCESTORS)
        for parent in filter(None, map(unquoted, reversed(parents))):
            visit(parent, (*descendants, name))

    visit(name, ())
    return list(seen.values())
