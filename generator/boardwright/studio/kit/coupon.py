"""The coupon as a step on the page: download it, print it, and pick the sample that fitted."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path

from nicegui import ui

import boardwright as bw
from boardwright.errors import counted
from boardwright.export.instructions.coupon import commonest_joint
from boardwright.export.instructions.hardware import purchase
from boardwright.export.instructions.trials import Trial, trials
from boardwright.studio.kit.download_button import DownloadButton
from boardwright.studio.store.draft import Draft, job_folder
from boardwright.studio.widgets import Messages, box, named, note
from boardwright.studio.wording import for_page
from boardwright.studio.workers import WorkerPool


def coupon_draft(draft: Draft, plan: bw.Plan) -> Draft | None:
    """What the coupon for this draft and its plan is made from, if there is one."""
    if not (plan.design.rulebook and plan.design.rulebook.has_coupon):
        return None
    joint = {"split.joint": commonest_joint(plan)} if draft.is_model else {}
    return replace(draft.with_values(joint), extras=())


def plan_coupon(draft: Draft, scratch: Path) -> bw.Plan:
    with job_folder(scratch) as home:
        return bw.plan_coupon(draft.settings(home))


class CouponPanel:
    def __init__(
        self,
        workers: WorkerPool,
        download: Callable[[ui.label, Messages], Awaitable[bool]],
        on_value: Callable[[str, object], None],
    ) -> None:
        self._workers, self._download, self._on_value = workers, download, on_value
        self._trials: list[Trial] = []
        self._pickers: dict[str, _Picker] = {}
        self._fold = ui.expansion("Print a test first", caption="A small coupon finds the fit that suits your printer.")
        with self._fold.classes("coupon").props("dense"), box("coupon-steps", "ol"):
            with box("", "li"):
                ui.label("Download the coupon, and print it in the kit's filament.")
                self._contents = note()
                self.button = DownloadButton("Download coupon (ZIP)", self._fetch).props("outline")
                self._activity = note().props("role=status")
                self._errors = Messages()
            with box("", "li"):
                ui.label("Try the samples.")
                self._advice = box("stack")
            self._picks = box("", "li")
        self._fold.visible = False

    async def show(self, draft: Draft | None) -> None:
        if not draft:
            self._fold.visible = False
            return
        try:
            coupon = await self._workers.in_thread(plan_coupon, draft, self._workers.scratch)
        except bw.InputError as error:
            self._errors.show([error])
            self._fold.visible = True
            return
        self._errors.show()
        self._fold.visible = True
        self._trials = trials(coupon)
        self._contents.text = _contents(coupon)
        with self._advice.clear():
            # The last step takes the place of the advice to change a setting.
            for line in coupon.design.advice:
                if not any(trial.key in line for trial in self._trials):
                    note(" ".join(for_page(line)))
        if list(self._pickers) != [trial.key for trial in self._trials]:
            with self._picks.clear():
                self._pickers = {trial.key: _Picker(trial, self._on_value) for trial in self._trials}
        for trial in self._trials:
            self._pickers[trial.key].show(trial)

    async def _fetch(self) -> None:
        if await self._download(self._activity, self._errors):
            for trial in self._trials:
                self._pickers[trial.key].show(trial, afresh=True)


class _Picker:
    """A coupon is centred on its setting, so a pick changes the next one. The numbers stay those of the one in hand."""

    def __init__(self, trial: Trial, on_value: Callable[[str, object], None]) -> None:
        self._key, self._on_value, self._current = trial.key, on_value, trial.current
        question = f"Pick the number on the {trial.sample} that fitted best."
        with box("picker"):
            ui.label(question)
            self._toggle = named(ui.toggle({}, on_change=self._picked), question).props("unelevated role=group")
            self._status = note().props("role=status")

    def show(self, trial: Trial, *, afresh: bool = False) -> None:
        self._current = trial.current
        offered = tuple(self._toggle.options)
        if afresh or trial.current not in offered:
            offered = trial.values
        labels = {value: f"{value:.2f}".removeprefix("0") for value in offered}
        self._toggle.set_options(labels, value=trial.current if trial.current in offered else None)
        self._status.text = f"{trial.what} is {trial.current:g} mm."
        for end, further, fault in ((0, min, "loose"), (-1, max, "tight")):
            if trial.current == offered[end] != further(offered[end], *trial.values):
                self._status.text += f" If even that {trial.sample} was {fault}, a new coupon goes further."

    def _picked(self) -> None:
        if self._toggle.value not in (None, self._current):
            self._current, self._status.text = self._toggle.value, ""
            self._on_value(self._key, self._current)


def _contents(coupon: bw.Plan) -> str:
    pieces = counted(sum(part.copies for part in coupon.parts), "small piece")
    where = f"on {counted(len(coupon.plates), 'plate')}" if coupon.plates else "as STL files, with no plate"
    needed = "; ".join(map(purchase, coupon.design.hardware))
    return f"{pieces}, {where}." + (f" You also need: {needed}." if needed else "")
