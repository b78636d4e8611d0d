"""3MF, one file a plate, with its colours in the form that the chosen slicer reads."""

import functools

from boardwright.export.job import Job
from boardwright.export.threemf.archive import archive
from boardwright.export.threemf.bodies import bodies_of
from boardwright.export.threemf.flavours import FLAVOURS, Item
from boardwright.kit import Plate, plate_file
from boardwright.packing.bed import Bed
from boardwright.settings.tables import Print


def write(job: Job) -> None:
    plan, flavour = job.plan, FLAVOURS[job.plan.slicer]
    bodies = functools.cache(lambda name, colours: bodies_of(job, plan.part(name), colours))
    thumbnail = functools.cache(job.renderer.thumbnail)
    origin = Bed(plan.printer, plan.settings.print.margin, plan.slicer).origin if plan.printer else (0, 0)
    for number, plate in enumerate(plan.plates, 1):
        note = _change_note(plate, plan.settings.print) if not flavour.holds_change else ""
        items = [Item(item.part + note, bodies(item.part, plate.colours), item.transform) for item in plate.items]
        members = flavour(f"{plan.settings.name}, plate {number}", plate, plan.settings.print, origin).members(items)
        job.write(plate_file(number), archive(members, thumbnail(plate)))


def _change_note(plate: Plate, printing: Print) -> str:
    """A reminder that the slicer shows beside every object, for a change that the user has to add."""
    if not (plate.changed_by_hand and plate.filament_change):
        return ""
    layer, top = printing.layer_above(plate.filament_change)
    return f" (change filament above {plate.filament_change:g} mm, at layer {layer} = {top:g} mm)"
