"""The steps from a kit's files to a print, in the user's own slicer. docs/printers.md has the evidence."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardwright.errors import counted, listed
from boardwright.export.instructions.model import supports
from boardwright.export.instructions.plates import part_changes
from boardwright.kit import Plan


@dataclass(frozen=True)
class Steps:
    program: str
    load: str
    load_warning: str
    """What is lost by loading a plate in another way."""
    slots: str
    change: str
    """How to add a filament change at a layer."""
    change_in_file: str = ""
    """What to do in place of that, where a plate holds its own change."""


def _orca_steps(program: str, colours: str) -> Steps:
    return Steps(
        program=program,
        load="start a new project for each plate and load it with File > Import.",
        load_warning="Opening or dropping a file can print all its colours with the first filament, with no warning.",
        slots=f"Importing adds the filament slots. {colours}",
        change="slice, drag the preview's layer slider to the layer given, right-click its + and choose Add Pause, "
        "then slice again. Swap the spool when the printer stops. (Change Filament, in that menu, needs two slots.) "
        "If your printer's profile has no Pause G-code, enter its command there first, such as M600.",
    )


STEPS = {
    "prusa": Steps(
        program="PrusaSlicer",
        load="load each plate with File > Open Project.",
        load_warning="Dropping or importing a file can lose its colour change or its wipe tower's place, "
        "with no warning.",
        slots="Choose a printer profile with that many extruders, and give each the filament of its slot.",
        change="slice, drag the preview's layer slider to the layer given, click the + beside it, and slice again.",
        change_in_file="It is in the file: check that the sliced preview shows it, and swap the spool when the "
        "printer asks.",
    ),
    "orca": _orca_steps("OrcaSlicer", "Give each its filament, as their first colours are OrcaSlicer's own."),
    "bambu": _orca_steps("Bambu Studio", "If it asks which filament prints each colour, match them as listed."),
    "cura": Steps(
        program="Cura",
        load="clear the build plate and load each plate with File > Open File(s).",
        load_warning="",
        slots="Enable that many extruders, and give each the filament of its slot.",
        change="choose Extensions > Post Processing > Modify G-Code. On an UltiMaker, or any printer without M600, "
        "add Pause at Height, pause at a layer number, and enter one less than the layer given. On others, add "
        "Filament Change and enter the layer given. Remove the script afterwards: Cura keeps it for every print.",
    ),
}
_PROFILE_WORDS = {"nozzle": "nozzle", "layer": "layer height", "first_layer": "first layer", "filaments": "filaments"}


def set_up(plan: Plan) -> str:
    """The nozzle, layers and filaments that the kit is made for, and which of them the profile gave."""
    printing = plan.settings.print
    first = f" (the first {printing.first_layer:g})" if printing.first_layer != printing.layer else ""
    filaments = counted(plan.settings.filaments, "filament")
    made = f"Made for a {printing.nozzle:g} mm nozzle, {printing.layer:g} mm layers{first} and {filaments}."
    taken = [words for key, words in _PROFILE_WORDS.items() if f"print.{key}" in plan.from_printer]
    return f"{made} Your profile gave the {listed(taken)}." if taken else made


def printing_steps(plan: Plan, formats: tuple[str, ...]) -> Iterator[str]:
    """Only the steps that this kit needs, for its slicer alone."""
    steps, printing = STEPS[plan.slicer], plan.settings.print
    plates = plan.plates if "3mf" in formats else ()
    slots = max((len(plate.colours) for plate in plates), default=1)
    by_hand = any(plate.changed_by_hand for plate in plates) if plates else bool(part_changes(plan))
    in_file = steps.change_in_file if plates else ""
    if plates:
        warning = steps.load_warning if slots > 1 or (by_hand and in_file) else ""
        yield f"In {steps.program}, {steps.load} Print it as it lies, with {supports(plan)}. {warning}".strip()
    else:
        yield f"Print each STL file as many times as its name says, as it lies, with {supports(plan)}."
        if any(part.inlay for part in plan.parts):
            wanted = "the 3mf format" if plan.printer else "a printer and the 3mf format"
            yield f"An STL file has an empty recess where its inlay goes. For the inlays, build again with {wanted}."
    # Cura makes a brim and no skirt, and there is a warning if the margin is too small for that.
    rooms = {n: plate.skirt_room for n, plate in enumerate(plates, 1) if plate.skirt_room is not None}
    if rooms and plan.slicer != "cura":
        which = f"{'Plates' if len(rooms) > 1 else 'Plate'} {listed(map(str, rooms))}"
        yield (
            f"{which} may leave only {min(rooms.values()):g} mm round the print. If a skirt or brim falls off the bed, "
            "bring it closer or turn it off."
        )
    if slots > 1:
        yield f"A plate uses up to {slots} filaments at once. {steps.slots}"
    if any(plate.wipe_tower for plate in plates):
        yield (
            "Such a plate has room for a wipe tower. If the slicer puts that on a part or off the bed, drag it to the "
            "free space."
        )
    if by_hand:
        how = in_file or f"In {steps.program}, {steps.change}"
        yield f"A second colour needs a filament change. {how}"
    if by_hand or slots > 1:
        yield (
            f"Slice with {printing.layer:g} mm layers, a first layer of {printing.first_layer:g} mm and no variable "
            "layer height, or the colours will meet on the wrong layer."
        )
