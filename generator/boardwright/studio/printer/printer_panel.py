"""Choosing a printer: from the catalogue, by its bed's size, or from a slicer's profile. It shows the bed it read."""

import functools
from collections.abc import Awaitable, Callable, Sequence

from nicegui import ui

import boardwright as bw
from boardwright.errors import counted
from boardwright.printers import describe_bed
from boardwright.printers.profiles.together import Together
from boardwright.reading.names import fold
from boardwright.studio.file_zone import Files, FileZone
from boardwright.studio.limits import MAX_ZONE, MIB
from boardwright.studio.pictures.drawings import bed_picture
from boardwright.studio.printer.printer_search import PrinterSearch
from boardwright.studio.store.changes import OnChange
from boardwright.studio.store.draft import PrinterChoice
from boardwright.studio.widgets import Messages, box, focus, named, note, outlined, picture
from boardwright.studio.wording import BED_SIZE, PRINTER_IN_PROFILE, for_page
from boardwright.studio.workers import WorkerPool

CATALOGUE, BED, PROFILE = "From the list", BED_SIZE, "Slicer profile"
MOST_OFFERS = 8
AGAIN = "Drop the profile in again: it is not kept, as it can hold passwords."


class PrinterPanel:
    """The printer stays until another is given, whichever way is in view."""

    def __init__(self, choice: PrinterChoice, workers: WorkerPool, on_change: OnChange[PrinterChoice]) -> None:
        self._choice, self._workers, self._on_change = choice, workers, on_change
        self._files: Together | None = None
        way = choice.way if choice.way in (BED, PROFILE) else CATALOGUE
        with box("stack printer-panel") as self._body:
            self._way = ui.toggle([CATALOGUE, BED, PROFILE], value=way, on_change=self._change_way)
            named(self._way, "How to give the printer").props("no-caps unelevated spread role=group")
            with box("stack").bind_visibility_from(self._way, "value", value=CATALOGUE):
                PrinterSearch(lambda printer: self._answer(PrinterChoice(printer)))
            with box("stack").bind_visibility_from(self._way, "value", value=BED):
                self._size = ui.input(BED_SIZE, value=choice.size, placeholder="220x220", on_change=self._measure)
                outlined(self._size).props("debounce=400 maxlength=100")
                note("In millimetres: 220x220, or 250x210x220 with the height, or d200 for a round bed.")
            self._refused = Messages()
            with box("stack").bind_visibility_from(self._way, "value", value=PROFILE):
                self._zone = FileZone("Drop a profile here, or browse", MAX_ZONE, self._receive, self._refused)
                named(self._zone, "Slicer profile").props["role"] = "group"
                note(
                    "G-code, a project's 3MF, or a profile from PrusaSlicer, OrcaSlicer, Bambu Studio, Cura or "
                    "Klipper, with any files that it inherits from or includes."
                )
            self._errors = Messages()
            with box("stack") as self._bundle:
                self._wanted = outlined(ui.input(PRINTER_IN_PROFILE, placeholder="Type to narrow the list"))
                self._wanted.props("debounce=200 clearable").on_value_change(self._narrow)
                self._offers = box("offers")
            self._bundle.visible = False
            self._offered: tuple[Sequence[str], Callable[[str], Awaitable[None]]] = ((), self._read)
            self._bed = named(box("bed"), "The printer's bed").props("role=group aria-live=polite")
            self._warnings = Messages("warning")
        self._show()
        if choice.fault and way == PROFILE:
            self._errors.show([AGAIN])

    def _change_way(self) -> None:
        """What could not be used goes out of sight, and so no longer holds up the kit."""
        if self._choice.fault:
            self._answer(PrinterChoice(self._choice.printer, self._way.value))
        self._refused.clear()

    def _measure(self) -> None:
        size = str(self._size.value or "")
        if size == self._choice.size:
            return
        try:
            self._answer(PrinterChoice(bw.load_printer(bed=size) if size.strip() else None, BED, size))
        except bw.InputError as error:
            self._answer(PrinterChoice(self._choice.printer, BED, size, " ".join(for_page(error))))

    async def _receive(self, files: Files) -> None:
        if sum(len(data) for _, data in files) > MAX_ZONE:
            self._fail(f"The profile is over the limit of {MAX_ZONE // MIB} MiB. Use a smaller one.")
            return
        held = self._files if self._choice.way == PROFILE else None
        self._files, profiles = await self._workers.in_thread(_gathered, held, dict(files))
        if len(profiles) == 1:
            await self._read(profiles[0])
        elif not self._body.is_deleted:
            self._fail(f"These files hold {len(profiles)} printers. Choose one below.")
            self._offer(profiles, self._read)

    async def _read(self, profile: str, name: str | None = None) -> None:
        if not (files := self._files):
            return
        try:
            printer = await self._workers.in_thread(files.read, profile, name)
        except bw.InputError as error:
            if not self._body.is_deleted:
                self._fail(bw.InputError(error.reason, hint="Choose one below.") if error.choices else error)
                self._offer(error.choices, functools.partial(self._read, profile))
        else:
            if not self._body.is_deleted:
                if self._bundle.visible:  # the button that was pressed goes
                    focus(self._zone, ".drop")
                self._answer(PrinterChoice(printer, PROFILE))

    def _offer(self, names: Sequence[str], choose: Callable[[str], Awaitable[None]]) -> None:
        self._offered, self._wanted.value = (names, choose), ""
        self._bundle.visible, self._wanted.visible = bool(names), len(names) > MOST_OFFERS
        self._narrow()

    def _narrow(self) -> None:
        names, choose = self._offered
        words = fold(str(self._wanted.value or "")).split("-")
        found = [name for name in names if all(word in fold(name) for word in words)]
        with self._offers.clear():
            for name in found[:MOST_OFFERS]:
                ui.button(name, on_click=functools.partial(choose, name)).props("flat no-caps dense align=left")
            if len(found) > MOST_OFFERS:
                note(f"and {len(found) - MOST_OFFERS} more. A word of the name narrows the list.")
            elif not found:
                note("None has those words in its name.")

    def _fail(self, fault: bw.InputError | str) -> None:
        self._answer(PrinterChoice(self._choice.printer, PROFILE, fault=" ".join(for_page(fault))))

    def _forget(self) -> None:
        self._files = None
        self._answer(PrinterChoice(None, self._way.value), "Removed the printer")
        focus(self._way, "[aria-pressed=true]")

    def _answer(self, choice: PrinterChoice, undo: str = "") -> None:
        self._choice, self._size.value, self._bundle.visible = choice, choice.size, False
        self._show()
        self._on_change(choice, undo=undo)

    def _show(self) -> None:
        printer = None if self._choice.fault else self._choice.printer
        self._errors.show([self._choice.fault] if self._choice.fault else [])
        self._warnings.show(printer.warnings if printer else ())
        with self._bed.clear():
            if printer:
                picture(bed_picture(printer), f"The bed: {describe_bed(printer)}")
                with box("bed-facts"):
                    ui.label(printer.name).classes("bed-name")
                    for line in _facts(printer):
                        note(line)
                forget = ui.button(icon="close", color=None, on_click=self._forget).props("flat round dense size=sm")
                named(forget, "Remove the printer")


def _gathered(held: Together | None, dropped: dict[str, bytes]) -> tuple[Together, list[str]]:
    files = held.joined(dropped) if held else Together(dropped)
    return files, files.profiles()


def _facts(printer: bw.Printer) -> list[str]:
    zones = len(printer.exclude) + len(printer.unreached)
    lengths = {"high": printer.height, "nozzle": printer.nozzle, "layers": printer.layer}
    more = [f"{length:g} mm {what}" for what, length in lengths.items() if length]
    more += [counted(printer.filaments, "filament")] if printer.filaments else []
    more += [f"{counted(zones, 'zone')} kept clear"] if zones else []
    bed = [] if printer.name.startswith(describe_bed(printer)) else [f"Bed: {describe_bed(printer)}"]
    return [*bed, ", ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in more)]
