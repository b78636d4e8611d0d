"""The short table that `plan` and `build` end with, and what to do next."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from boardwright.cli.console import say, table
from boardwright.errors import shown
from boardwright.export.formats import SHEET_FORMATS
from boardwright.export.instructions.colours import colour_names
from boardwright.export.instructions.coupon import calls_for_coupon, coupon_command
from boardwright.export.instructions.hardware import purchase
from boardwright.export.instructions.model import model_notes
from boardwright.export.instructions.plates import nouns, part_changes, plate_labels
from boardwright.export.instructions.slicers import printing_steps, set_up
from boardwright.kit import Part, Plan, plate_file

PART_HEADINGS = ("File", "Print", "Size (mm)")


def summarise(plan: Plan, formats: tuple[str, ...], folder: Path | None = None) -> None:
    """`folder` is where the kit is, if it has been built."""
    title = plan.settings.name or "Your kit"
    title = f"Test coupon of {title}" if plan.design.is_coupon else title
    say(shown(f"{title}, for {plan.printer.name}" if plan.printer else title))
    for note in model_notes(plan):
        say(shown(note))
    say(f"{set_up(plan)}\n")
    if plan.plates:
        table(PART_HEADINGS, map(_part_row, plan.parts))
        say()
        table(("Plate", "Holds", "Filament"), _plate_rows(plan, formats))
    else:
        names = colour_names(plan)
        table((*PART_HEADINGS, "Filament"), ((*_part_row(part), names[part.colour]) for part in plan.parts))
    say("\nNext")
    for line in _next_steps(plan, formats, folder):
        say(f"- {shown(line)}")


def _part_row(part: Part) -> tuple[str, str, str]:
    spares = f" + {part.spares} spare" if part.spares else ""
    return part.file, f"{part.quantity}{spares}", " x ".join(f"{round(side, 1):g}" for side in part.size)


def _plate_rows(plan: Plan, formats: tuple[str, ...]) -> Iterator[tuple[str, str, str]]:
    for number, label in enumerate(plate_labels(plan, formats), 1):
        name = plate_file(number) if "3mf" in formats else str(number)
        yield from itertools.zip_longest([name], [label.contents], label.lines, fillvalue="")


def _next_steps(plan: Plan, formats: tuple[str, ...], folder: Path | None) -> Iterator[str]:
    rulebook = plan.design.rulebook
    if not plan.printer:
        yield "No printer or bed was given, so nothing is split to fit and there are no plates. Add --printer or --bed."
    if folder and calls_for_coupon(plan):
        yield f"Printers differ, so try the fit first with a small print: {coupon_command(plan, folder)}"
    yield from printing_steps(plan, formats)
    if not plan.plates:
        called = nouns(plan.parts)
        yield from dict.fromkeys(f"On the {called[name]}, {change}." for name, change in part_changes(plan).items())
    if plan.design.hardware:
        yield f"You need: {'; '.join(map(purchase, plan.design.hardware))}."
    yield from plan.design.advice
    if tries := plan.design.tries:
        yield f"To set it on the command line, add {' or '.join(f'--set {key}=NUMBER' for key in tries)}."
    if set(SHEET_FORMATS) & set(formats):
        yield "The sheets for a laser cutter are in laser/."
    if "guide" in formats:
        packing = ", how to pack the box" if plan.design.storage else ""
        contents = f"pictures, slicer settings{packing} and the rules"
        joining = any(assembly.source and assembly.steps for assembly in plan.design.assemblies)
        plain = "pictures, slicer settings and the order of assembly" if joining else "pictures and slicer settings"
        yield f"Open guide.html for {contents if rulebook and rulebook.sections else plain}."
