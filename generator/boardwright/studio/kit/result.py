"""The result pane: the way from a draft to its plan, its views and its downloads."""

import asyncio
import dataclasses
import functools
import logging
from collections.abc import Callable, Sequence

from nicegui import background_tasks, ui

import boardwright as bw
from boardwright.export.formats import SHEET_FORMATS
from boardwright.packing.sheets import require_cuttable
from boardwright.studio.downloads import DownloadStore
from boardwright.studio.kit import sheets
from boardwright.studio.kit.coupon import CouponPanel, coupon_draft
from boardwright.studio.kit.download_button import DownloadButton
from boardwright.studio.kit.figures import Enlarger
from boardwright.studio.kit.overview import Overview, summary
from boardwright.studio.kit.parts_list import PartsList
from boardwright.studio.kit.viewer import Viewer
from boardwright.studio.store.archive import COMMAND, pack
from boardwright.studio.store.changes import OnChange
from boardwright.studio.store.draft import Draft, plan_draft
from boardwright.studio.widgets import Messages, box, heading, note, to_the_fault
from boardwright.studio.workers import WorkerPool

PAUSE = 0.1
"""Seconds without a change, after which a game is planned. A plan of a half-typed value is soon replaced."""
QUIET = 0.5
"""Seconds without a change, after which typing is taken to have ended. Errors and a model's slow plan wait for it."""
NO_PRINTER = "No printer is chosen, so the ZIP will have no plates, and nothing is split to fit a bed."
TO_THE_PRINTER = (
    "() => [...document.querySelectorAll('.printer-panel :is(input, .drop)')].find((at) => at.offsetParent).focus()"
)


class Result:
    """The pane lasts as long as its tab, as a 3D view that is deleted keeps its WebGL context and goes on drawing."""

    def __init__(
        self,
        workers: WorkerPool,
        on_extras: OnChange[tuple[str, ...]],
        on_outcome: Callable[[bw.Plan | bw.InputError], Sequence[bw.InputError]],
        on_value: Callable[[str, object], None],
    ) -> None:
        self._workers, self._downloads = workers, DownloadStore()
        self._on_extras, self._on_outcome, self._on_value = on_extras, on_outcome, on_value
        self._draft: Draft
        self._plan: bw.Plan | None = None
        """The plan of the draft as it stands, if it has one."""
        self._has_worked = False
        self._kits = 0
        """How many designs or games it has been cleared for. A download is of the one that was on show."""
        self._planning: asyncio.Task[None] | None = None
        self._depicting: asyncio.Task[None] | None = None
        with box("bar"):
            with box("title"):
                self._title = heading("")
                self._summary = note().props("role=status")
            with box("bar"):
                self._toml = DownloadButton("Preset (TOML)", self._download_preset, icon=None).props("flat")
                self._zip = DownloadButton("Download kit (ZIP)", self._download_kit).props("unelevated")
        with box("bar warning no-printer") as self._no_printer:
            ui.label(NO_PRINTER)
            ui.button("Choose a printer").props("flat dense no-caps").on("click", js_handler=TO_THE_PRINTER)
        self._activity = note().props("role=status")
        self._to_fault = to_the_fault()
        self._errors = Messages()
        with box("kit") as self._kit:
            self._viewer, self._enlarger = Viewer(workers, self._downloads), Enlarger()
            self._details = box("kit")

    def clear(self) -> None:
        """Show nothing of the last kit. This also comes before the first `show`."""
        self.close()
        self._has_worked, self._kits = False, self._kits + 1
        self._title.text, self._summary.text, self._activity.text = "Your kit", "Working out the parts", ""
        self._no_printer.visible = self._to_fault.visible = self._details.visible = False
        self._kit.visible = True
        self._errors.show()
        self._viewer.clear()
        with self._details.clear():
            self._make_details()

    def _make_details(self) -> None:
        workers, enlarger = self._workers, self._enlarger
        self._warnings = Messages("warning")
        self._coupon = CouponPanel(workers, functools.partial(self._download_zip, coupon=True), self._on_value)
        self._overview = Overview(workers, self._viewer, enlarger)
        self._sheets = sheets.SheetsPanel(workers, enlarger, functools.partial(self._set_extras, SHEET_FORMATS))
        heading("In the ZIP", 3)
        self._contents = note()
        self._step = ui.checkbox("Add STEP files, to edit in CAD").props("dense")
        self._step.on_value_change(lambda event: self._set_extras(("step",), bool(event.value)))
        self._parts = PartsList()
        with ui.expansion("The same kit on the command line").props("dense"):
            ui.label(COMMAND).classes("command")
            note("Run it where you unpacked the ZIP.")

    def show(self, draft: Draft, fault: bw.InputError | None = None) -> None:
        """A `fault` is one that is known without planning."""
        self._draft, self._plan = draft, None
        self._kit.classes("stale")
        self._step.value, self._sheets.wanted.value = "step" in draft.extras, "svg" in draft.extras
        _cancel(self._planning)
        self._planning = background_tasks.create(self._follow(draft, fault))

    def close(self) -> None:
        self._plan = None
        _cancel(self._planning)
        _cancel(self._depicting)
        self._viewer.stop()
        self._downloads.clear()

    def _set_extras(self, formats: tuple[str, ...], wanted: bool) -> None:
        extras = set(self._draft.extras).union(formats) if wanted else set(self._draft.extras).difference(formats)
        if extras != set(self._draft.extras):
            self._on_extras(tuple(sorted(extras)))

    async def _follow(self, draft: Draft, fault: bw.InputError | None) -> None:
        quiet = asyncio.ensure_future(asyncio.sleep(QUIET))
        await (quiet if draft.is_model else asyncio.sleep(PAUSE))
        plan = fault or await self._outcome_of(draft)
        if isinstance(plan, bw.InputError):
            await quiet
            self._show_fault(plan)
            return
        self._plan, self._has_worked = plan, True
        self._viewer.show(plan)
        self._kit.classes(remove="stale")
        _cancel(self._depicting)
        self._depicting = background_tasks.create(self._depict(draft, plan))
        self._show_fault(None)
        self._title.text, self._summary.text = plan.settings.name or "Your kit", summary(plan)
        self._no_printer.visible = not plan.printer
        beside_the_bed = plan.printer.warnings if plan.printer else ()
        self._warnings.show(warning for warning in plan.warnings if warning not in beside_the_bed)
        self._contents.text = contents(plan)
        self._parts.show(plan)
        self._step.visible = "step" in formats_for(plan, ("step",))
        self._on_outcome(plan)

    async def _outcome_of(self, draft: Draft) -> bw.Plan | bw.InputError:
        # Cutting a model can take a minute, and reading a STEP file loads the kernel.
        run = self._workers.in_process if draft.is_model else self._workers.in_thread
        if draft.is_model:
            self._activity.text = "Reading the model and finding its seams. A large one can take a minute."
        try:
            plan = await run(plan_draft, draft, self._workers.scratch)
            if "svg" in formats_for(plan, draft.extras):
                await self._workers.in_thread(require_cuttable, plan)
        except bw.InputError as error:
            return error
        except bw.CheckError as error:
            return bw.InputError(" ".join(error.faults), hint="Undo the last change.")
        except Exception as error:
            logging.getLogger(__name__).exception("Planning failed")
            return bw.InputError(f"Boardwright failed on these settings ({error!r}).", hint="Undo the last change.")
        return plan

    async def _depict(self, draft: Draft, plan: bw.Plan) -> None:
        coupon = coupon_draft(draft, plan)
        await asyncio.gather(self._overview.show(plan), self._sheets.show(plan), self._coupon.show(coupon))

    def _show_fault(self, error: bw.InputError | None) -> None:
        """Above the result, which stays as it last was."""
        unplaced = self._on_outcome(error) if error else ()
        self._errors.show(unplaced)
        self._to_fault.visible = bool(error) and not unplaced
        self._kit.visible = self._details.visible = self._has_worked
        self._activity.text = "Shown below is the last kit that worked." if error and self._has_worked else ""
        if error and self._no_printer.visible and self._draft.choice.printer:  # it was chosen since that kit
            self._no_printer.visible, self._summary.text = False, ""
        if not self._has_worked:
            self._summary.text = "There is nothing to show yet."
        for button in (self._zip, self._toml, self._coupon.button):
            button.enabled = error is None

    async def _current_plan(self) -> bw.Plan | None:
        """A click can come before the plan of the last keystroke."""
        while self._planning and not self._planning.done():
            await asyncio.wait([self._planning])
        return self._plan

    async def _download_preset(self) -> None:
        if plan := await self._current_plan():
            ui.download.content(bw.preset_toml(plan.settings).encode(), self._draft.preset_file, "application/toml")
            if self._draft.laid_out()[1]:
                self._activity.text = "This preset needs your own files beside it. The ZIP has them and the preset."

    async def _download_kit(self) -> None:
        await self._download_zip(self._activity, self._errors)

    async def _download_zip(self, activity: ui.label, errors: Messages, *, coupon: bool = False) -> bool:
        """Whether there was one. If a setting changes meanwhile it is made again, to be the one on the page."""
        what, kit = "coupon" if coupon else "kit", self._kits
        errors.show()
        try:
            while (plan := await self._current_plan()) and kit == self._kits:
                whole = dataclasses.replace(self._draft, extras=formats_for(plan, self._draft.extras))
                if not (draft := coupon_draft(whole, plan) if coupon else whole):
                    break
                slow = "" if coupon else " A large one can take minutes."
                activity.text = f"Building the {what} and checking every part.{slow}"
                packed = await self._workers.in_process(pack, draft, self._workers.scratch, coupon)
                if plan is self._plan:
                    name = f"{plan.default_folder.name}{'-coupon' * coupon}.zip"
                    ui.download.from_url(self._downloads.put(what, packed), name)
                    plates = "" if plan.printer else " It has no plates, as no printer is chosen."
                    activity.text = f"{name} passed every check.{plates} Unpack it, and open guide.html first."
                    return True
            if coupon and kit == self._kits:
                activity.text = ""
        except (bw.InputError, bw.CheckError, OSError) as error:
            if kit == self._kits:
                activity.text = f"There is no download, as the {what} could not be built and proved:"
                errors.show(_faults_of(error))
        return False


def formats_for(plan: bw.Plan, extras: Sequence[str]) -> tuple[str, ...]:
    """The extra formats that this kit can have. The others are not offered, and wait for a kit that can."""
    possible = dict.fromkeys(SHEET_FORMATS, sheets.has_sheets(plan))
    possible["step"] = not any(part.recipe.gives_mesh for part in plan.parts)
    return tuple(name for name in extras if possible.get(name, True))


def contents(plan: bw.Plan) -> str:
    if not plan.printer:
        return "An STL file for each part, the guide and your preset. There are no plates until you choose a printer."
    return "An STL file for each part, a 3MF file for each plate, the guide, and your preset with its printer."


def _cancel(task: asyncio.Task[None] | None) -> None:
    if task:
        task.cancel()


def _faults_of(error: bw.InputError | bw.CheckError | OSError) -> Sequence[bw.InputError | str]:
    if isinstance(error, OSError):  # its full text holds the path of the job's folder
        return [f"The kit cannot be written: {error.strerror or error}. Free some disk space, and try again."]
    return error.faults
