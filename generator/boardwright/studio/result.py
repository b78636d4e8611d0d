"""The result pane: the way from a draft to its plan, the 3D view and the downloads."""

import asyncio
from collections.abc import Callable, Sequence

from nicegui import background_tasks, ui

import boardwright as bw
from boardwright.studio.archive import COMMAND, pack
from boardwright.studio.changes import OnChange
from boardwright.studio.downloads import DownloadStore
from boardwright.studio.draft import Draft, plan_draft
from boardwright.studio.overview import draw, show_overview, summary
from boardwright.studio.viewer import Viewer
from boardwright.studio.widgets import Messages, box, heading, note
from boardwright.studio.workers import WorkerPool

PAUSE = 0.3
"""Seconds without a change, after which typing is taken to have ended."""


class Result:
    """It lasts as long as its tab, and is shown each new draft, which may be of another design."""

    def __init__(
        self,
        workers: WorkerPool,
        on_extras: OnChange[tuple[str, ...]],
        on_outcome: Callable[[bw.Plan | bw.InputError], None],
    ) -> None:
        self._workers, self._downloads = workers, DownloadStore()
        self._on_extras, self._on_outcome = on_extras, on_outcome
        self._draft: Draft
        self._plan: bw.Plan | None = None
        """The plan of the draft as it stands, if it has one."""
        self._planning: asyncio.Task[None] | None = None
        with box("bar"):
            with box("title"):
                self._title = heading("Your kit")
                self._summary = note("Working out the parts").props("role=status")
            with box("bar"):
                self._toml = ui.button("Preset (TOML)", on_click=self._download_preset).props("flat no-caps")
                self._zip = ui.button("Download kit (ZIP)", icon="download", on_click=self._download_kit)
                self._zip.props("unelevated no-caps")
        self._activity = note().props("role=status")
        self._errors = Messages()
        self._viewer = Viewer(self._workers, self._downloads)
        self._warnings = Messages("warning")
        self._overview = box("overview")
        heading("In the ZIP", 3)
        note("An STL file for each part, a 3MF file for each plate, the guide and your preset. You can add:")
        with box("bar extras"):
            self._step = ui.checkbox("STEP files, to edit in CAD").props("dense")
            self._step.on_value_change(lambda event: self._set_extras(("step",), bool(event.value)))
            self._laser = ui.checkbox("SVG and DXF sheets, for a laser cutter")
            self._laser.on_value_change(lambda event: self._set_extras(("svg", "dxf"), bool(event.value)))
            self._laser.props("dense").visible = False
        heading("The same kit on the command line", 3)
        self._command = ui.label().classes("command")
        self._command_note = note()

    def show(self, draft: Draft, fault: bw.InputError | None = None) -> None:
        """A `fault` is one that is known without planning."""
        self._draft, self._plan = draft, None
        self._step.value, self._laser.value = "step" in draft.extras, "svg" in draft.extras
        if self._planning:
            self._planning.cancel()
        self._planning = background_tasks.create(self._follow(draft, fault))

    def close(self) -> None:
        self._plan = None
        if self._planning:
            self._planning.cancel()
        self._viewer.stop()
        self._downloads.clear()

    def _set_extras(self, formats: tuple[str, ...], wanted: bool) -> None:
        extras = set(self._draft.extras).union(formats) if wanted else set(self._draft.extras).difference(formats)
        if extras != set(self._draft.extras):
            self._on_extras(tuple(sorted(extras)))

    async def _follow(self, draft: Draft, fault: bw.InputError | None) -> None:
        await asyncio.sleep(PAUSE)
        if fault:
            self._show_fault(fault)
            return
        try:
            plan = await self._workers.in_thread(plan_draft, draft, self._workers.scratch)
            pictures = await self._workers.in_thread(draw, plan)
        except bw.InputError as error:
            self._show_fault(error)
            return
        except Exception as error:
            self._show_fault(
                bw.InputError(f"Boardwright failed on these settings ({error!r}).", hint="Undo the last change.")
            )
            raise
        self._plan = plan
        self._show_fault(None)
        self._title.text, self._summary.text = plan.settings.name or "Your kit", summary(plan)
        self._warnings.show(plan.warnings)
        self._on_outcome(plan)
        with self._overview.clear():
            show_overview(plan, pictures, self._viewer.show_plate)
        self._laser.visible = bool(self._laser.value) or any(part.flat for part in plan.parts)
        self._command.text = COMMAND
        self._command_note.text = "Run it where you unpacked the ZIP, which holds the preset and your printer."
        self._viewer.show(plan)

    def _show_fault(self, error: bw.InputError | None) -> None:
        """Above the result, which stays as it last was."""
        if error:
            self._on_outcome(error)
        self._errors.show(error.faults if error else ())
        self._activity.text = "Shown below is the last kit that worked. Mend this to go on:" if error else ""
        for button in (self._zip, self._toml):
            button.enabled = error is None

    async def _current_plan(self) -> bw.Plan | None:
        """A click can come before the plan of the last keystroke."""
        while self._planning and not self._planning.done():
            await asyncio.wait([self._planning])
        return self._plan

    async def _download_preset(self) -> None:
        if plan := await self._current_plan():
            ui.download.content(bw.preset_toml(plan.settings).encode(), self._draft.preset_file, "application/toml")
            if self._draft.icon_sets:
                self._activity.text = "This preset needs the folder of your icons beside it. The ZIP has both."

    async def _download_kit(self) -> None:
        self._zip.props("loading")
        try:
            # If a setting changes meanwhile, the kit is made again, so that it is always the one on the page.
            while plan := await self._current_plan():
                self._activity.text = "Building the kit and checking every part. A large one can take minutes."
                packed = await self._workers.in_process(pack, self._draft, self._workers.scratch)
                if plan is self._plan:
                    name = f"{plan.default_folder.name}.zip"
                    ui.download.from_url(self._downloads.put("kit", packed), name)
                    self._activity.text = f"{name} passed every check. Unpack it, and open guide.html first."
                    break
        except (bw.InputError, bw.CheckError, OSError) as error:
            self._activity.text = "There is no download, as the kit could not be built and proved:"
            self._errors.show(_faults_of(error))
        finally:
            self._zip.props(remove="loading")


def _faults_of(error: bw.InputError | bw.CheckError | OSError) -> Sequence[bw.InputError | str]:
    if isinstance(error, OSError):  # its full text holds the path of the job's folder
        return [f"The kit cannot be written: {error.strerror or error}. Free some disk space, and try again."]
    return error.faults
