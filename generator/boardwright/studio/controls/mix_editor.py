"""A game's mix: each kind of tile as a picture with its count, under the verdict on how it plays."""

import asyncio
from collections.abc import Sequence

from nicegui import background_tasks, ui

import boardwright as bw
from boardwright.errors import counted
from boardwright.games.mix import Kind, Mix
from boardwright.studio.controls.edits import Edits
from boardwright.studio.controls.fields import as_typed
from boardwright.studio.pictures.drawings import layered_picture
from boardwright.studio.store.named_tables import AUTO
from boardwright.studio.widgets import Messages, box, fold, heading, named, note, outlined, picture
from boardwright.studio.wording import label_of
from boardwright.studio.workers import WorkerPool

PAUSE = 0.35
"""Seconds without a change before the games are played, which puts them behind the kit's own plan."""
POOR, GOOD = 0.5, 0.8


class MixEditor:
    def __init__(self, mix: Mix, edits: Edits, workers: WorkerPool) -> None:
        self._mix, self._edits, self._workers = mix, edits, workers
        self._judging: asyncio.Task[None] | None = None
        self._sent: list[tuple[Kind, ui.input]] = []
        """The list that the draft has, which an error's key numbers."""
        with named(box("stack mix"), label_of(mix.key)).props("role=group") as self._box:
            with box("bar part-head"):
                heading(label_of(mix.key), 3)
                self._reset = ui.button("Start again", on_click=self._start_again).props("flat dense no-caps")
            with box("mix-verdict") as self._verdict:
                self._finding = ui.label("Playing games with this mix").classes("finding").props("role=status")
                self._meter = box("meter")
                self._detail = note()
                self._errors = Messages()
            self._tiles = box("stack")
        self._draw()
        self.follow()

    def follow(self) -> None:
        """Take up a change to any setting."""
        self._reset.visible = bool(self._own_edits())
        kinds = self._mix.kinds(self._edits.values)
        if self._shape != self._edits.value(self._mix.shape_key):
            self._draw()
        else:
            drawn = {kind.title: kind.picture for kind in kinds}
            for kind, image in self._images:
                image.props["src"] = layered_picture(drawn.get(kind.title, kind.picture))
        if self._judging:
            self._judging.cancel()
        self._judging = background_tasks.create(self._judge())

    def show_errors(self, messages: Sequence[bw.InputError]) -> None:
        counts = {f"{self._mix.key}[{number}].count": each for number, each in enumerate(self._sent, 1)}
        self._errors.show(messages, {key: _count_label(kind) for key, (kind, _) in counts.items()})
        wrong = [counts[key][1] for fault in messages for key in fault.keys if key in counts]
        for _, field in self._counts:
            field.props["error"] = True if field in wrong else None

    def reshaped(self, shape: object) -> tuple[dict[str, object], str]:
        """The changes that go with another shape, at which no list keeps its meaning, and the words to undo them."""
        preset = self._edits.settings
        is_presets = shape == preset[self._mix.shape_key].value or preset[self._mix.key].auto
        own = any(self._edits.changed[key] != AUTO for key in self._own_edits())
        lost = own or not (is_presets or self._own_edits())
        changes = dict.fromkeys(self._own_edits()) | {self._mix.key: None if is_presets else AUTO}
        return changes, "The mix starts afresh for the new shape" if lost else ""

    def _own_edits(self) -> list[str]:
        return [key for key in (self._mix.key, self._mix.counts_key) if key in self._edits.changed]

    def _draw(self) -> None:
        self._shape = self._edits.value(self._mix.shape_key)
        self._counts: list[tuple[Kind, ui.input]] = []
        self._images: list[tuple[Kind, ui.element]] = []
        kinds = self._mix.kinds(self._edits.values)
        others = [kind for kind in kinds if kind.count is None]
        with self._tiles.clear():
            self._grid([kind for kind in kinds if kind.count is not None])
            if others:
                with fold(counted(len(others), "other tile")):
                    self._grid(others)
        self._sent = [(kind, field) for kind, field in self._counts if kind.count is not None]

    def _grid(self, kinds: Sequence[Kind]) -> None:
        with box("tiles"):
            for kind in kinds:
                with box("tile"):
                    self._images.append((kind, picture(layered_picture(kind.picture), kind.title)))
                    note(kind.title).props("aria-hidden=true")
                    field = ui.input(value=as_typed(0 if kind.count is None else kind.count))
                    outlined(named(field, _count_label(kind))).props("type=number min=0")
                    field.props["aria-describedby"] = self._errors.html_id
                    self._counts.append((kind, field.on_value_change(self._recount)))

    def _recount(self) -> None:
        typed = [(kind, field, as_typed(field.value).strip()) for kind, field in self._counts]
        listed = [(kind, field, count) for kind, field, count in typed if kind.count is not None or count != "0"]
        self._sent = [(kind, field) for kind, field, _ in listed]
        entries = [{**kind.entry, "count": count} for kind, _, count in listed]
        self._edits.change(dict.fromkeys(self._own_edits()) | {self._mix.key: entries})

    def _start_again(self) -> None:
        if self._own_edits():
            self._edits.change(self.reshaped(self._shape)[0], undo="The mix starts afresh")
            self._draw()
            self._counts[0][1].run_method("focus")

    async def _judge(self) -> None:
        await asyncio.sleep(PAUSE)
        verdict = await self._workers.in_thread(self._mix.verdict, self._edits.values)
        if self._box.is_deleted:
            return
        self._finding.text = verdict.finding if verdict else "No games can be played until the error is mended"
        self._detail.text = verdict.detail if verdict else ""
        share = verdict.share if verdict else 0
        self._meter.style(f"--share: {share:.0%}")
        self._verdict.props["data-grade"] = "good" if share >= GOOD else "fair" if share >= POOR else "poor"


def _count_label(kind: Kind) -> str:
    return f"{kind.title} count"
