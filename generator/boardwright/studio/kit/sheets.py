"""The sheets for a laser cutter, for a kit that has flat parts."""

import asyncio
from collections import Counter
from collections.abc import Callable

from nicegui import ui

import boardwright as bw
from boardwright.errors import counted
from boardwright.packing.sheets import Sheet, lay_out
from boardwright.studio.kit.figures import Enlarger, figure
from boardwright.studio.pictures.drawings import sheet_picture
from boardwright.studio.widgets import Messages, box, heading, note
from boardwright.studio.workers import WorkerPool

PAUSE = 0.7
"""Seconds without a newer plan before the sheets are laid out. That is slow, and the next plan would wait for it."""


def has_sheets(plan: bw.Plan) -> bool:
    return any(part.flat for part in plan.parts)


def draw_sheets(plan: bw.Plan) -> list[tuple[Sheet, str]]:
    return [(sheet, sheet_picture(sheet)) for sheet in lay_out(plan)]


class SheetsPanel:
    def __init__(self, workers: WorkerPool, enlarger: Enlarger, on_wanted: Callable[[bool], None]) -> None:
        self._workers, self._enlarger = workers, enlarger
        with box("pane-section") as self._whole:
            heading("The laser sheets", 3)
            self._note = note()
            self._warnings = Messages("warning")
            self._figures = box("figures sheets")
            self.wanted = ui.checkbox("Add SVG and DXF sheets for a laser cutter to the ZIP").props("dense")
            self.wanted.on_value_change(lambda event: on_wanted(bool(event.value)))
        self._whole.visible = False
        # While the sheets are wanted, a fault in them stops the plan, and the way to do without them must stay.
        self.wanted.on_value_change(lambda event: event.value and self._whole.set_visibility(True))

    async def show(self, plan: bw.Plan) -> None:
        self._whole.visible = has_sheets(plan)
        await asyncio.sleep(PAUSE if has_sheets(plan) else 0)
        sheets: list[tuple[Sheet, str]] = []
        try:
            sheets = await self._workers.in_thread(draw_sheets, plan) if has_sheets(plan) else []
            self._warnings.show()
        except bw.InputError as error:  # the kit can still be printed
            self._warnings.show([error])
        self._note.text = _about([sheet for sheet, _ in sheets], plan) if sheets else ""
        with self._figures.clear():
            for sheet, address in sheets:
                with figure(address, f"Sheet {sheet.number}", self._enlarger.show):
                    nouns = Counter(plan.part(cutout.part).noun for cutout in sheet.cutouts)
                    note(", ".join(counted(count, noun) for noun, count in nouns.items()))


def _about(sheets: list[Sheet], plan: bw.Plan) -> str:
    which = "This kit" if all(part.flat for part in plan.parts) else "This kit's flat parts"
    size = f"{counted(len(sheets), 'sheet')} of {sheets[0].width:g} × {sheets[0].height:g} mm"
    return f"{which} can also be cut from {size}. Black is engraved, and red is cut."
