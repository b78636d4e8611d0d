"""PrusaSlicer, SuperSlicer and Slic3r `.ini`: a flat config, or a bundle of presets that inherit from each other."""

import re

from boardwright.printers.printer import Printer
from boardwright.printers.profiles import slic3r
from boardwright.printers.profiles.limits import MAX_ANCESTORS, MAX_SECTIONS
from boardwright.printers.profiles.source import Source
from boardwright.printers.profiles.values import plain_key, unquoted

Section = dict[str, str]

_SIZES = ("bed_shape", "max_print_height", "bed_exclude_area")
_KEYS = slic3r.key_pattern([*slic3r.KEYS, "inherits"])
# configparser would keep every line, and quote one in its errors.
_LINE = re.compile(
    rf"^[^\S\n]*+(?:\[(?P<section>.*)\]|(?P<key>{_KEYS})[^\S\n]*+=(?P<value>.*))",
    re.MULTILINE | re.IGNORECASE,
)
_ANY_SETTING = re.compile(r"^[^\S\n]*+(?:\w++[^\S\n]*+=|\[printer[^\S\n]*+:)", re.MULTILINE | re.IGNORECASE)


def recognises(text: str) -> bool:
    return bool(_ANY_SETTING.search(text))


def read(text: str, source: Source) -> Printer:
    flat, sections = _parse(text, source)
    names = [name for name in sections if not (name.startswith("*") and name.endswith("*"))]
    name = source.choose(names) if names else ""
    values: Section = {}
    for ancestor in _lineage(name, sections if names else {"": flat}, source):
        if isinstance(ancestor, str):
            # Whatever comes after a missing parent may be overridden by it.
            if not slic3r.has_bed(values):
                raise source.lacks_parent(ancestor, "bed_shape", "Use File > Export > Export Config in the slicer")
            break
        values = ancestor | values
    if not slic3r.has_bed(values):
        raise source.refuse("has no bed_shape", "Give a printer preset or the file from File > Export > Export Config")
    return slic3r.printer_from(values, source, name=name)


def _parse(text: str, source: Source) -> tuple[Section, dict[str, Section]]:
    """The settings above any heading, and each printer section's."""
    flat: Section = {}
    sections: dict[str, Section] = {}
    current = flat
    for line in _LINE.finditer(text):
        if line["section"] is None:
            key, value = plain_key(line["key"]), line["value"]
            # Names and lists of parents hold ; and # of their own. Sizes never do.
            current[key] = (re.split("[;#]", value, maxsplit=1)[0] if key in _SIZES else value).strip()
            continue
        kind, _, name = (part.strip() for part in line["section"].partition(":"))
        current = sections.setdefault(name, {}) if kind.casefold() == "printer" and name else {}
        if len(sections) > MAX_SECTIONS:
            raise source.refuse(f"holds more than the limit of {MAX_SECTIONS} printers", "Export one printer")
    return flat, sections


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
