"""What a plan holds, in flat pictures and words: the split, the plates and the parts."""

import asyncio
import contextlib
import functools
from collections.abc import Mapping
from dataclasses import dataclass

from nicegui import ui

import boardwright as bw
from boardwright.errors import counted
from boardwright.export.instructions.hardware import purchase
from boardwright.export.instructions.model import joints_in_words, model_notes
from boardwright.export.instructions.plates import PlateLabel, plate_labels
from boardwright.export.instructions.slicers import printing_steps, set_up
from boardwright.studio.kit.figures import Enlarger, figure, keyed
from boardwright.studio.kit.viewer import Viewer
from boardwright.studio.pictures.drawings import Views, plate_picture, split_picture
from boardwright.studio.pictures.seams import JOINT_COLOURS
from boardwright.studio.pictures.top_views import Patch, outline_view, top_view
from boardwright.studio.widgets import box, heading, note
from boardwright.studio.wording import for_page, label_of
from boardwright.studio.workers import WorkerPool

PLATES = ("3mf",)
"""The studio's ZIP always has the plates' files."""
PATIENCE = 1.0
"""Seconds for which the last plan's pictures may stay."""


@dataclass(frozen=True)
class Pictures:
    splits: list[str]
    plates: list[str]


def draw(plan: bw.Plan, known: Views) -> Pictures:
    """A part that is not among the `known` ones is drawn by its outline."""
    views = {part.name: known.get(part.name) or outline_view(part) for part in plan.parts}
    return Pictures(
        [split_picture(plan, assembly, views) for assembly in _pictured(plan)],
        [plate_picture(plan.printer, plate, views) for plate in plan.plates] if plan.printer else [],
    )


def summary(plan: bw.Plan) -> str:
    pieces = counted(sum(part.copies for part in plan.parts), "piece")
    if not plan.printer:
        return f"{pieces}. Choose your printer, and they are fitted to its bed."
    return f"{pieces} on {counted(len(plan.plates), 'plate')}, for {plan.printer.name}."


class Overview:
    def __init__(self, workers: WorkerPool, viewer: Viewer, enlarger: Enlarger) -> None:
        self._workers, self._viewer, self._enlarger = workers, viewer, enlarger
        self._seen: dict[str, tuple[bw.Part, list[Patch]]] = {}
        self._content = box("overview")

    async def show(self, plan: bw.Plan) -> None:
        """The 3D view has the worker first. If the wait is long, the parts are drawn by their outlines meanwhile."""
        self._content.props("aria-busy=true")
        looking = asyncio.create_task(self._look_at(plan))
        try:
            _, late = await asyncio.wait([looking], timeout=PATIENCE)
            images = self._lay_out(plan, await self._draw(plan))
            await looking
        finally:
            looking.cancel()
        if late:
            pictures = await self._draw(plan)
            for image, address in zip(images, (*pictures.splits, *pictures.plates), strict=True):
                image.props["src"] = address
        self._content.props("aria-busy=false")

    async def _look_at(self, plan: bw.Plan) -> None:
        self._seen = {part.name: seen for part in plan.parts if (seen := self._seen.get(part.name)) and seen[0] == part}
        placed = [*(plate.items for plate in plan.plates), *(assembly.bodies for assembly in _pictured(plan))]
        missing = {piece.part for pieces in placed for piece in pieces} - self._seen.keys()
        for part in (part for part in plan.parts if part.name in missing):
            await self._viewer.settled()
            with contextlib.suppress(bw.InputError, bw.CheckError, OSError):  # the 3D view and the download say why
                self._seen[part.name] = part, await self._workers.in_process(top_view, part)

    def _lay_out(self, plan: bw.Plan, pictures: Pictures) -> list[ui.element]:
        """Returns the pictures' elements."""
        with self._content.clear():
            images = [*self._splits(plan, pictures.splits), *self._plates(plan, pictures.plates)]
            if plan.design.hardware:
                heading("You also need", 3)
                for needed in map(purchase, plan.design.hardware):
                    note(needed[0].upper() + needed[1:])
        return images

    async def _draw(self, plan: bw.Plan) -> Pictures:
        return await self._workers.in_thread(draw, plan, {name: view for name, (_, view) in self._seen.items()})

    def _splits(self, plan: bw.Plan, addresses: list[str]) -> list[ui.element]:
        if not addresses:
            return []
        split = any(assembly.bodies[1:] for assembly in plan.design.assemblies)
        heading("The split" if split else "From above", 3)
        note(" ".join(model_notes(plan)))
        images = []
        with box("figures splits large" if plan.design.model else "figures splits"):
            for assembly, address in zip(_pictured(plan), addresses, strict=True):
                title = assembly.name if plan.design.model else label_of(assembly.name)
                with figure(address, title, self._enlarger.show) as image:
                    pieces = counted(len(assembly.bodies), "piece")
                    note(f"{pieces}, {joints_in_words(assembly.joints)}" if assembly.bodies[1:] else "In one piece")
                    with box("legend"):
                        for kind in dict.fromkeys(joint.kind for joint in assembly.joints):
                            keyed(JOINT_COLOURS[kind], kind.capitalize())
                images.append(image)
        return images

    def _plates(self, plan: bw.Plan, addresses: list[str]) -> list[ui.element]:
        if not addresses:
            return []
        heading("The plates", 3)
        images = []
        with box("figures plates"):
            labels, places = plate_labels(plan, PLATES), _places(plan)
            for number, (plate, label, address) in enumerate(zip(plan.plates, labels, addresses, strict=True), 1):
                with figure(address, f"Plate {number}", functools.partial(self._open_plate, number)) as image:
                    _describe(plate, label, places)
                images.append(image)
        heading("In your slicer", 3)
        for step in (set_up(plan), *printing_steps(plan, PLATES)):
            note(" ".join(for_page(step)))
        return images

    def _open_plate(self, number: int, title: str, address: str) -> None:
        if self._viewer.works:
            self._viewer.show_plate(number)
        else:
            self._enlarger.show(title, address)


def _pictured(plan: bw.Plan) -> list[bw.Assembly]:
    """Every board. Of a model's bodies, which may be many, the largest and those that are split."""
    assemblies = enumerate(plan.design.assemblies)
    return [each for number, each in assemblies if not plan.design.model or number == 0 or each.bodies[1:]]


def _places(plan: bw.Plan) -> dict[str, str]:
    """Where each piece of a model goes, as its picture names it. No two are alike, but all are called "piece"."""
    split = _pictured(plan)[:1] if plan.design.model else []
    return {piece.part: piece.label for each in split if each.bodies[1:] for piece in each.bodies}


def _describe(plate: bw.Plate, label: PlateLabel, places: Mapping[str, str]) -> None:
    named = ", ".join(sorted(places[item.part] for item in plate.items if item.part in places))
    note(f"{label.contents} ({named})" if named else label.contents)
    filaments = (*label.slots, *([label.change.filament] if label.change else ()))
    for filament, line in zip(filaments, label.lines, strict=True):
        keyed(filament.colour, line[0].upper() + line[1:])
    if plate.wipe_tower:
        note("Striped: room for the wipe tower")
