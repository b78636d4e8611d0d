"""The kit's own preset and the user's pictures, from which it can be built again anywhere."""

import dataclasses
from collections.abc import Iterator
from typing import TYPE_CHECKING

from boardwright.games import GAMES, SPLIT
from boardwright.kit import Plan
from boardwright.project.pictures import SINGLE_FILES, stored_name
from boardwright.project.printer_table import printer_table
from boardwright.settings.describe import Setting, describe_settings

if TYPE_CHECKING:
    from boardwright.export.job import Job


def write(job: "Job", preset_file: str) -> None:
    from boardwright.project.saving import preset_text  # `plan` needs this module, but not the TOML writer

    plan = job.plan
    if plan.settings.game not in (*GAMES, SPLIT):
        return
    printer = printer_table(plan.printer, plan.chosen_slicer)
    text = preset_text(kit_settings(plan, job.symbols_folder), plan.settings.as_stated(), printer)
    job.write(preset_file, text.encode(errors="replace"))
    for name, data in plan.pictures.items():
        job.write(f"{job.symbols_folder}/{name}", data)


def kit_settings(plan: Plan, symbols_folder: str) -> Iterator[Setting]:
    """The plan's settings, with the kit's copy of the pictures in place of the user's folder."""
    described = describe_settings(plan.settings)
    singles = {stored_name(setting) for setting in described if setting.kind in SINGLE_FILES and setting.path}
    for setting in described:
        if setting.kind == "file":
            model = plan.design.model
            setting = dataclasses.replace(setting, value=f"./{symbols_folder}/{model.name}" if model else "")
        elif setting.path:
            inside = stored_name(setting) if setting.kind in SINGLE_FILES else ""
            held = inside in plan.pictures if inside else bool(plan.pictures.keys() - singles)
            # A coupon has no symbols, so it is made even from pictures that cannot be read.
            value = f"./{symbols_folder}/{inside}".rstrip("/") if held else setting.default
            setting = dataclasses.replace(setting, value=value)
        yield setting
