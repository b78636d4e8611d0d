"""The formats to choose from.

Each format's module has `write(job)`. One that cannot serve every plan also has `prepare(plan)`, which raises
InputError before the kernel loads.
"""

import importlib
import re
from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING

from boardwright.errors import read_argument
from boardwright.settings.declare import read_choice

if TYPE_CHECKING:
    from boardwright.kit import Plan

FORMATS = {
    "stl": "stl",
    "3mf": "threemf",
    "step": "step",
    "svg": "svg",
    "dxf": "dxf",
    "guide": "guide.files",
}
DEFAULT_FORMATS = ("stl", "3mf", "guide")
CHECKED_FORMATS = ("stl", "3mf")
SHEET_FORMATS = ("svg", "dxf")


def exporter(name: str) -> ModuleType:
    return importlib.import_module(f"{__package__}.{FORMATS[name]}")


def choose_formats(wanted: str | Iterable[str] | None, plan: "Plan") -> tuple[str, ...]:
    """The formats to write, in order, once each has accepted the plan. STL is always one."""
    if wanted is None:
        # A kit repeats its formats, but a spare that is made from it may have nothing to cut from a sheet.
        idle = () if any(part.flat for part in plan.parts) else SHEET_FORMATS
        wanted = [name for name in plan.settings.origin.formats or DEFAULT_FORMATS if name not in idle]
    listed = [wanted] if isinstance(wanted, str) else wanted
    words = [word.lstrip(".") for item in listed for word in re.findall(r"[^\s,;]+", item)]
    chosen = {"stl", *(read_argument("formats", word, lambda typed: read_choice(typed, FORMATS)) for word in words)}
    for name in sorted(chosen - set(DEFAULT_FORMATS)):
        if prepare := getattr(exporter(name), "prepare", None):
            prepare(plan)
    return tuple(name for name in FORMATS if name in chosen)
