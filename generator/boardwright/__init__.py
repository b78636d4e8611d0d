"""Board game kits, sized to your 3D printer and checked before you print them.

    import boardwright as bw

    settings = bw.load_preset("seven-stones", {"board.pitch": 28})
    plan = bw.plan(settings, bw.load_printer("prusa-mini"))
    bw.build(plan, "output/mine")

The names in `__all__` and each game's `models` are public. The rest may change.
"""

import importlib
from typing import TYPE_CHECKING, Any

from boardwright.errors import CheckError, InputError

if TYPE_CHECKING:
    from boardwright.checks.kit import check
    from boardwright.inspection import list_symbol_sets, load_symbols, part_mesh
    from boardwright.kit import Plan
    from boardwright.pipeline import Built, build
    from boardwright.planning import plan, plan_coupon
    from boardwright.printers import Printer, list_printers, load_printer, read_printer_data
    from boardwright.settings.describe import Setting, describe_settings, preset_toml
    from boardwright.settings.loading import list_presets, load_preset
    from boardwright.settings.tables import Settings

__all__ = [
    "Built",
    "CheckError",
    "InputError",
    "Plan",
    "Printer",
    "Setting",
    "Settings",
    "build",
    "check",
    "describe_settings",
    "list_presets",
    "list_printers",
    "list_symbol_sets",
    "load_preset",
    "load_printer",
    "load_symbols",
    "part_mesh",
    "plan",
    "plan_coupon",
    "preset_toml",
    "read_printer_data",
]

# Each is imported on first use, so that a command pays only for the libraries that it needs.
_HOMES = {
    "checks.kit": ("check",),
    "inspection": ("list_symbol_sets", "load_symbols", "part_mesh"),
    "kit": ("Plan",),
    "pipeline": ("Built", "build"),
    "planning": ("plan", "plan_coupon"),
    "printers": ("Printer", "list_printers", "load_printer", "read_printer_data"),
    "settings.describe": ("Setting", "describe_settings", "preset_toml"),
    "settings.loading": ("list_presets", "load_preset"),
    "settings.tables": ("Settings",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
