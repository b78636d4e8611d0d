"""One module for each format.

Each has `write(job)`. One that cannot serve every plan also has `prepare(plan)`, which raises InputError before
the kernel loads.
"""

import importlib
import re
from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING

from boardwright.errors import InputError, quote
from boardwright.settings.declare import read_choice

if TYPE_CHECKING:
    from boardwright.kit import Plan

FORMATS = {
    "stl": "stl",
    "3mf": "threemf",
    "step": "step",
    "svg": "svg",
    "dxf": "dxf",
    "guide": "guide",
}
DEFAULT_FORMATS = ("stl", "3mf", "guide")
CHECKED_FORMATS = ("stl", "3mf")
SLICERS = ("prusa", "orca", "bambu", "cura")


def exporter(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{FORMATS[name]}")


def choose_formats(wanted: str | Iterable[str] | None, plan: "Plan") -> tuple[str, ...]:
    """The formats to write, in order, once each has accepted the plan. STL is always one."""
    listed = DEFAULT_FORMATS if wanted is None else [wanted] if isinstance(wanted, str) else wanted
    words = [word.lstrip(".") for item in listed for word in re.findall(r"[^\s,;]+", item)]
    chosen = {"stl", *(_choose("--format", word, FORMATS) for word in words)}
    for name in sorted(chosen - set(DEFAULT_FORMATS)):
        if prepare := getattr(exporter(name), "prepare", None):
            prepare(plan)
    return tuple(name for name in FORMATS if name in chosen)


def choose_slicer(wanted: str | None, plan: "Plan") -> str:
    if wanted is None:
        return plan.printer.slicer if plan.printer else SLICERS[0]
    return _choose("--slicer", re.sub(r"(?i)[\s-]*(slicer|studio)$", "", wanted), SLICERS)


def plate_file(number: int) -> str:
    return f"plates/{number:02d}.3mf"


def _choose(option: str, word: str, choices: Iterable[str]) -> str:
    try:
        return read_choice(word, choices)
    except ValueError as error:
        raise InputError(f"{option} {quote(word)} {error}") from None
