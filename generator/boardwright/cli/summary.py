"""The short table that `plan` and `build` end with, and what to do next."""

from collections import Counter
from collections.abc import Iterator

from boardwright.cli.console import say, table
from boardwright.export import plate_file
from boardwright.kit import Part, Plan, Plate


def summarise(plan: Plan, formats: tuple[str, ...]) -> None:
    say(f"{plan.settings.name}, for {plan.printer.name}\n" if plan.printer else f"{plan.settings.name}\n")
    table(("File", "Print", "Size (mm)"), map(_part_row, plan.parts))
    if plan.plates:
        say()
        names = (plate_file(n) if "3mf" in formats else str(n) for n in range(1, len(plan.plates) + 1))
        rows = (_plate_row(plan, name, plate) for name, plate in zip(names, plan.plates, strict=True))
        table(("Plate", "Holds", "Filament"), rows)
    say("\nNext")
    for line in _next_steps(plan, formats):
        say(f"- {line}")


def _part_row(part: Part) -> tuple[str, str, str]:
    spares = f" + {part.spares} spare" if part.spares else ""
    return part.file, f"{part.quantity}{spares}", " x ".join(f"{round(side, 1):g}" for side in part.size)


def _plate_row(plan: Plan, name: str, plate: Plate) -> tuple[str, str, str]:
    roles = Counter(plan.part(item.part).role for item in plate.items)
    change = f", change at {plate.filament_change:g} mm" if plate.filament_change else ""
    return name, ", ".join(f"{count} x {role}" for role, count in roles.items()), " + ".join(plate.colours) + change


def _next_steps(plan: Plan, formats: tuple[str, ...]) -> Iterator[str]:
    if not plan.printer:
        yield "No printer or bed was given, so nothing is split to fit and there are no plates. Add --printer or --bed."
    if plan.plates and "3mf" in formats:
        yield "Open each plate in your slicer and print it as it lies, with no supports."
    else:
        yield "Print each file as many times as the table says, as it lies, with no supports."
    if any(plate.filament_change for plate in plan.plates):
        yield "For a second colour, change the filament on the first layer above the height given with the plate."
    if plan.design.hardware:
        yield "You need: " + ", ".join(f"{item.quantity} x {item.name}" for item in plan.design.hardware) + "."
    yield from plan.design.advice
    if {"svg", "dxf"} & set(formats):
        yield "The sheets for a laser cutter are in laser/."
    if "guide" in formats:
        yield "Open guide.html for pictures, slicer settings and the rules."
