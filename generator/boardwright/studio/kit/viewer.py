"""The 3D view: assembled, exploded, in its box, or plate by plate."""

import asyncio
import contextlib
import itertools
import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from nicegui import background_tasks, ui

import boardwright as bw
from boardwright.studio.downloads import DownloadStore
from boardwright.studio.kit.scene import Body, Scene, bodies_of
from boardwright.studio.kit.views import ASSEMBLED, BOX, PLATES, view_of, views_of
from boardwright.studio.widgets import Messages, box, named, note
from boardwright.studio.workers import WorkerPool

OPEN, SHUT = "Open", "Shut"
NO_3D = "This browser has no WebGL, so it cannot show the 3D view. Everything else works."
HOW_TO_TURN = "Drag to turn and scroll to zoom, or use the arrow keys, + and -."
LOADING_SECONDS = 30
FIELD_OF_VIEW = 24
NARROWEST = 3 / 2
"""The least ratio of width to height that views.css gives the view."""
TOWARDS_EYE = np.array([-0.08, -0.64, 0.77])
MODEL = "kit"
"""The name of the kit's object in the scene."""
CANVAS = Path(__file__).with_name("canvas.js").read_text(encoding="utf-8")


class Viewer:
    def __init__(self, workers: WorkerPool, downloads: DownloadStore) -> None:
        self._workers, self._downloads = workers, downloads
        self._plan: bw.Plan | None = None
        self._made: dict[str, tuple[bw.Part, list[Body]]] = {}
        self._task: asyncio.Task[None] | None = None
        self._shown: Any = None
        self._framed: tuple[str, np.ndarray] | None = None
        with box("viewer") as self._whole:
            with box("bar"):
                self._view = ui.toggle([ASSEMBLED], value=ASSEMBLED, on_change=self._follow)
                named(self._view, "View").props("no-caps unelevated role=group")
                self._lid = ui.toggle([OPEN, SHUT], value=OPEN, on_change=self._follow)
                named(self._lid, "The box's lid").props("no-caps unelevated role=group")
                self._lid.bind_visibility_from(self._view, "value", value=BOX)
                self._plate = ui.pagination(1, 1, direction_links=True, value=1, on_change=self._follow)
                named(self._plate, "Plate").props("max-pages=6")
                self._plate.bind_visibility_from(self._view, "value", value=PLATES)
            with box("stage"):
                self._scene = _empty_scene()
                self._spinner = ui.spinner(size="2.5rem", thickness=3)
                self._progress = named(ui.linear_progress(0, show_value=False, size="4px"), "Progress of the 3D view")
                self._progress.props("instant-feedback")
            self._status = note().props("role=status")
        self._errors, self._warnings = Messages(), Messages("warning")
        self._scene.on("init-failed", self._do_without, [])

    @property
    def works(self) -> bool:
        return self._whole.visible

    def show(self, plan: bw.Plan) -> None:
        self._plan, offered = plan, views_of(plan)
        if offered != self._view.options:
            self._view.set_options(offered, value=self._view.value if self._view.value in offered else ASSEMBLED)
        self._plate.max = max(1, len(plan.plates))
        self._plate.value = min(self._plate.value or 1, self._plate.max)
        self._follow()

    def clear(self) -> None:
        self.stop()
        if self._shown:
            self._shown.delete()
        self._plan = self._framed = self._shown = None
        self._view.set_options([ASSEMBLED], value=ASSEMBLED)
        self._plate.value = 1
        self._errors.show()
        self._report("", 0)

    def show_plate(self, number: int) -> None:
        if PLATES not in self._view.options:  # the picture that was clicked is about to go
            return
        self._plate.value, self._view.value = min(number, self._plate.max), PLATES
        ui.run_javascript(f"getHtmlElement({self._whole.id}).scrollIntoView({{block: 'nearest', behavior: 'smooth'}})")

    async def settled(self) -> None:
        """Wait until it shows what it was last asked for, and so has no more need of the worker."""
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _do_without(self) -> None:
        self._whole.visible = False
        self._warnings.show([NO_3D])
        self.stop()

    def _follow(self) -> None:
        self.stop()
        if self._plan and self.works:
            self._whole.classes("stale")
            self._task = background_tasks.create(self._build(self._plan))

    async def _build(self, plan: bw.Plan) -> None:
        self._errors.show()
        name, plate, shut = self._view.value or ASSEMBLED, self._plate.value or 1, self._lid.value == SHUT
        try:
            view = view_of(plan, name, plate=plate, shut=shut)
            bodies = await self._shape(plan, {piece.part for piece in view.pieces})
            if not self._progress.visible:
                self._report("Setting out the pieces", 0.9)
            await self._replace(name, await self._workers.in_thread(view.scene, bodies))
            self._report(" ".join(filter(None, (f"{view.caption}.", view.legend, HOW_TO_TURN))))
            self._whole.classes(remove="stale")
        except Exception as error:  # the kernel's exceptions share no base class
            self._report("The 3D view is out of date.")
            self._errors.show([f"The 3D view could not be made: {error}"])

    async def _shape(self, plan: bw.Plan, names: set[str]) -> dict[str, list[Body]]:
        """A part at a time, so that a newer plan waits for one solid at most and keeps those that it shares."""
        self._made = {part.name: self._made[part.name] for part in plan.parts if self._has(part)}
        missing = [part for part in plan.parts if part.name in names - self._made.keys()]
        for done, part in enumerate(missing):
            self._report(f"Shaping {part.name} ({done + 1} of {len(missing)})", (done + 0.5) / (len(missing) + 1))
            self._made[part.name] = part, await self._workers.in_process(bodies_of, part)
        return {name: self._made[name][1] for name in names}

    def _has(self, part: bw.Part) -> bool:
        return part.name in self._made and self._made[part.name][0] == part

    async def _replace(self, view: str, model: Scene) -> None:
        """The old model stays until the browser has the new one, so that the view never blinks."""
        old = self._shown
        with self._scene:
            self._shown = self._scene.gltf(self._downloads.put("model", model.glb)).with_name(MODEL)
        try:
            with contextlib.suppress(TimeoutError):  # any method of an object answers once it has loaded
                await self._shown.run_method("toString", timeout=LOADING_SECONDS)
            self._frame(view, model)
        finally:
            if old and not self._scene.is_deleted:
                old.delete()

    def _frame(self, view: str, model: Scene) -> None:
        # A small change keeps the angle that the user has turned it to.
        slack = 0.08 * np.ptp(model.bounds, axis=0).max()
        if not self._framed or self._framed[0] != view or np.abs(self._framed[1] - model.bounds).max() > slack:
            self._framed = view, model.bounds
            (x, y, z), (to_x, to_y, to_z) = _eye(model.bounds).tolist(), model.bounds.mean(axis=0).tolist()
            self._scene.move_camera(x, y, z, to_x, to_y, to_z, duration=0)

    def _report(self, status: str, progress: float | None = None) -> None:
        self._status.text = status
        self._progress.visible = progress is not None
        self._spinner.visible = progress is not None and not self._shown
        self._progress.value = progress or 0


def _empty_scene() -> ui.scene:
    camera = ui.scene.perspective_camera(fov=FIELD_OF_VIEW, near=10, far=50_000)
    scene = ui.scene(grid=False, camera=camera, background_color="#f1efe9", click_events=[], fps=60)
    scene.on("init", lambda: ui.run_javascript(f"({CANVAS})({scene.id}, {json.dumps(MODEL)})"), [])
    return named(scene, "3D view of the kit").props("role=img tabindex=0")


def _eye(bounds: np.ndarray) -> np.ndarray:
    """The nearest place from which every corner of the box is in view."""
    back = TOWARDS_EYE / np.linalg.norm(TOWARDS_EYE)
    right = np.cross([0, 0, 1], back)
    right /= np.linalg.norm(right)
    corners = np.array(list(itertools.product(*bounds.T))) - bounds.mean(axis=0)
    reach = np.maximum(np.abs(corners @ right) / NARROWEST, np.abs(corners @ np.cross(back, right)))
    distance = (1.05 * reach / math.tan(math.radians(FIELD_OF_VIEW / 2)) + corners @ back).max()
    return bounds.mean(axis=0) + back * distance
