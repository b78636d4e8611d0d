"""Klipper's `printer.cfg`, which gives how far the head travels and not how large the bed is."""

import io
import os
import re
from pathlib import PurePath

from boardwright.errors import Argument, InputError, Message, quote
from boardwright.printers.printer import Printer
from boardwright.printers.profiles import belt
from boardwright.printers.profiles.bed import make_printer
from boardwright.printers.profiles.limits import MAX_ANCESTORS, MAX_INCLUDES, MAX_TEXT
from boardwright.printers.profiles.set_up import SetUp
from boardwright.printers.profiles.source import Source, plain_name
from boardwright.printers.profiles.values import plain_key, unquoted
from boardwright.printers.shapes import LARGEST_SIDE, ellipse, rectangle, size_fault
from boardwright.reading.files import MIB

NAME = "Klipper printer"
KEYS = {"kinematics", "print_radius", "position_min", "position_max", "position_endstop", "axis", "nozzle_diameter"}
# A head that goes nearly as far below zero as above it has its origin at the bed's centre.
CENTRED = 0.8

_HEADING = re.compile(
    r"^[^\S\n]*+\[ *+(?:(?:printer|mcu|stepper_\w++) *+\]|(?:include|gcode_macro)\s)", re.MULTILINE | re.IGNORECASE
)
_INCLUDE = re.compile(r"^[^\S\n]*+\[ *+include ([^\n#;]{1,1000})\]", re.MULTILINE | re.IGNORECASE)
_SAVED = re.compile(r"^#\*# ?(.*)", re.MULTILINE)
_EXTRUDER = re.compile(r"extruder\d*")
_COMMENT = re.compile(r"[#;].*")
_OPTION = re.compile(r"([^:=]*+)[:=](.*)")


def recognises(text: str) -> bool:
    return bool(_HEADING.search(text))


def includes(text: str) -> list[str]:
    """The paths that a file includes, which may have wildcards."""
    return [unquoted(path)[:1000] for path in _INCLUDE.findall(text)[:MAX_INCLUDES]]


def read(text: str, source: Source) -> Printer:
    config = _Config(text, source)
    kinematics = config.word("printer", "kinematics")
    if kinematics in ("polar", "rotary_delta", "deltesian", "winch", "none"):
        raise source.refuse(f"has kinematics {quote(kinematics)}, which gives no bed", "Give the slicer's profile")
    if kinematics == "delta":
        # Klipper falls back on delta_radius, which is the frame's and overstates the bed.
        width = depth = 2 * config.require("printer", "print_radius")
        ends = [config.number(f"stepper_{tower}", "position_endstop") for tower in "abc"]
        height = min((end for end in ends if end is not None), default=None)
        key, size, typed = "print_radius", f"{width:g} mm across", "d200"
    else:
        width, depth = _travel(config)
        height = config.number(config.axis("z"), "position_max")
        key, size, typed = "position_max", f"{width:g} x {depth:g} mm", "220x220"
    if fault := size_fault(width, depth, height):
        raise source.refuse(f"({key}) {fault}", "Correct it")

    travel = f"Klipper gives the head's travel, {size}, and the bed is often smaller."
    warnings: list[str] = [Message(f"{travel} If yours is, give its size instead, as in ", Argument("bed", typed), ".")]
    if config.missing:
        warnings.append(f"Included files are missing, and were taken not to change the travel: {config.absent()}.")
    outline = ellipse(width, depth) if kinematics == "delta" else rectangle(width, depth)
    set_up = SetUp()
    set_up.read_nozzles("nozzle_diameter", config.nozzles())
    # A filament changer is an add-on to Klipper, so one extruder does not prove one filament.
    set_up.read_filaments("number of extruders", set_up.extruders if set_up.extruders > 1 else None)
    return make_printer(
        source, name=NAME, slicer="orca", key=key, outline=outline, height=height, warnings=warnings, set_up=set_up
    )


def _travel(config: "_Config") -> tuple[float, float]:
    sections = [config.axis(axis) for axis in "xy"]
    spans = [(config.number(name, "position_min") or 0.0, config.require(name, "position_max")) for name in sections]
    if all(-low >= CENTRED * high for low, high in spans):
        width, depth = (2 * min(-low, high) for low, high in spans)
    else:
        width, depth = (high - max(low, 0) for low, high in spans)
    return width, depth


class _Config:
    """The few options that matter, from a file and all that it includes."""

    def __init__(self, text: str, source: Source) -> None:
        self._source = source
        self._written: dict[tuple[str, str], str] = {}
        self._saved: dict[tuple[str, str], str] = {}
        self._includes = 0
        self._characters = len(text)
        self.missing: list[str] = []
        self._parse(text, (source.path,), self._written)
        self._parse("\n".join(_SAVED.findall(text)), (source.path,), self._saved)

    def word(self, section: str, key: str) -> str:
        return unquoted(self._written.get((section, key)) or self._saved.get((section, key), "")).casefold()

    def number(self, section: str, key: str) -> float | None:
        """Where a value is both written and saved by calibration, the smaller is the safe one."""
        texts = [options[section, key] for options in (self._written, self._saved) if (section, key) in options]
        place = f"{key} of [{plain_name(section)}]"
        return min((belt.axis_length(text, place, self._source, LARGEST_SIDE) for text in texts), default=None)

    def nozzles(self) -> list[str]:
        """The nozzle of [extruder], [extruder1] and so on. An [extruder_stepper] is only a motor."""
        options = (self._saved | self._written).items()
        return [size for (name, key), size in options if key == "nozzle_diameter" and _EXTRUDER.fullmatch(name)]

    def require(self, section: str, key: str) -> float:
        if (number := self.number(section, key)) is not None:
            return number
        reason = f"has no {key} in [{plain_name(section)}]"
        if self.missing:
            raise self._source.refuse(
                f"{reason}, and included files are missing: {self.absent()}", "Give it in a folder with those files"
            )
        raise self._source.refuse(reason, "Add it, or give the main printer.cfg or the slicer's profile")

    def axis(self, axis: str) -> str:
        """The section that holds an axis's travel."""
        if self.word("printer", "kinematics") != "generic_cartesian":
            return f"stepper_{axis}"
        carriages = (name for name, key in self._written if key == "axis" and name.startswith("carriage "))
        return next((name for name in carriages if self.word(name, "axis") == axis), f"carriage {axis}")

    def absent(self) -> str:
        names = list(dict.fromkeys(self.missing))
        return ", ".join(map(quote, names[:8])) + (" and more" if len(names) > 8 else "")

    def _parse(self, text: str, trail: tuple[PurePath, ...], options: dict[tuple[str, str], str]) -> None:
        section, option_indent = "", None
        for raw in io.StringIO(_COMMENT.sub("", text)):
            if not (line := raw.strip()):
                continue
            indent = len(raw) - len(raw.lstrip())
            if option_indent is not None and indent > option_indent:
                continue  # a further line of a value, such as a macro's
            if line.startswith("[") and "]" in line:
                heading = line[1 : line.rindex("]")].strip()
                section, option_indent = " ".join(heading.casefold().split()), None
                if section.startswith("include "):
                    self._include(unquoted(heading[len("include") :]), trail, options)
            elif option := _OPTION.match(line):
                option_indent = indent
                if (key := plain_key(option[1])) in KEYS:
                    options[section, key] = option[2].strip()

    def _include(self, pattern: str, trail: tuple[PurePath, ...], options: dict[tuple[str, str], str]) -> None:
        self._includes += 1
        paths = self._source.neighbours.matching(trail[-1].parent, pattern[:1000])
        self._includes += max(len(paths) - 1, 0)
        if self._includes > MAX_INCLUDES or len(trail) > MAX_ANCESTORS:
            raise self._too_much(f"{MAX_INCLUDES} files, {MAX_ANCESTORS} deep")
        # The folders may name a user, so only the last part is ever shown.
        shown = plain_name(pattern.replace("\\", "/").rpartition("/")[2])
        if not paths:
            self.missing.append(shown)
        for path in paths:
            if any(os.path.normpath(path) == os.path.normpath(above) for above in trail):
                raise self._source.refuse(f"includes {quote(shown)} in a loop", "Remove that [include]")
            try:
                text = self._source.decode(self._source.neighbours.read(path, MAX_TEXT))
            except InputError:
                raise self._source.refuse(
                    f"includes {quote(shown)}, which is too large or cannot be read", "Check that file"
                ) from None
            self._characters += len(text)
            if self._characters > MAX_TEXT:
                raise self._too_much(f"{MAX_TEXT // MIB} MiB")
            self._parse(text, (*trail, path), options)

    def _too_much(self, limit: str) -> InputError:
        return self._source.refuse(f"includes more than the limit of {limit}", "Give the slicer's profile")
