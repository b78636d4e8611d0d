"""A setting of the kind "symbols": a built-in set, icons by name or the user's own, shown as they were traced."""

import dataclasses
from collections.abc import Callable, Sequence
from pathlib import Path

from nicegui import background_tasks, ui
from shapely.geometry.base import BaseGeometry

import boardwright as bw
from boardwright.studio.drawings import symbol_picture
from boardwright.studio.icons import Card, IconSet, accept, job_folder
from boardwright.studio.limits import MAX_ICON
from boardwright.studio.widgets import Messages, box, drop_zone, named, note, outlined, picture
from boardwright.studio.wording import SYMBOL_SET, for_page
from boardwright.studio.workers import WorkerPool
from boardwright.symbols.folder import FORMATS
from boardwright.symbols.icon_list import is_list
from boardwright.symbols.set_file import INKS

OWN, NAMED = "(own)", "(named)"
EXAMPLE = "cat, dog, fish, horse, crow, frog, spider"
TYPING = 500
"""Milliseconds without a key, after which the names are read."""


@dataclasses.dataclass(frozen=True)
class Traced:
    outline: BaseGeometry | None
    notes: tuple[str, ...]


def trace(card: Card, scratch: Path) -> Traced:
    try:
        with job_folder(scratch) as home:
            read = bw.load_symbols(IconSet("icons", (card,)).write(home))
            return Traced(read.symbols[0].outline, read.warnings)
    except bw.InputError as error:
        return Traced(None, tuple(for_page(error)))


class SymbolsPanel:
    def __init__(
        self, setting: bw.Setting, icons: IconSet, workers: WorkerPool, on_change: Callable[[object], None]
    ) -> None:
        self.icons = icons
        self._workers, self._on_change = workers, on_change
        self._traces: dict[Card, Traced] = {}
        sets = {name: name.capitalize() for name in bw.list_symbol_sets()}
        sets |= {NAMED: "Icons by name", OWN: "My own icons"}
        options = sets if setting.default else {"": "The game's own", **sets}
        chosen, names = (NAMED, setting.value) if is_list(setting.value) else (setting.value, EXAMPLE)
        self._set = outlined(ui.select(options, label=SYMBOL_SET, value=chosen, on_change=self._changed))
        self._names = outlined(ui.input("Names, with commas between them", value=names, on_change=self._changed))
        self._names.props(f"debounce={TYPING}").bind_visibility_from(self._set, "value", value=NAMED)
        self._errors = Messages()
        note(setting.description)
        self._gallery = box("gallery")
        self._refused = Messages()
        zone = drop_zone("Drop your own icons here, or browse", MAX_ICON, self._receive, self._refused, multiple=True)
        named(zone, "Your own icons").props["role"] = "group"
        with box("stack").bind_visibility_from(self._set, "value", value=OWN):
            note("What is dark here is what gets printed. If the wrong part of a picture was traced, change its ink.")
            credit = ui.input("Credit", value=icons.credit, placeholder="Who drew them, and under what licence")
            outlined(credit).on_value_change(lambda event: self._credit(str(event.value)))
        note(f"One picture for each symbol: {FORMATS}. Bold, plain shapes print best.")
        self._drawing = background_tasks.create(self._draw())

    def show_errors(self, messages: Sequence[bw.InputError]) -> None:
        self._errors.show(messages)

    async def _receive(self, filename: str, data: bytes) -> None:
        try:
            self._use(self.icons.adding(accept(filename, data)))
        except bw.InputError as error:
            self._refused.add(error)

    def _use(self, icons: IconSet) -> None:
        self.icons = icons
        if self._set.value == OWN:
            self._changed()
        else:
            self._set.value = OWN

    def _credit(self, credit: str) -> None:
        self.icons = dataclasses.replace(self.icons, credit=credit)
        self._on_change(self.icons)

    @property
    def _source(self) -> str | tuple[str]:
        return (str(self._names.value),) if self._set.value == NAMED else str(self._set.value)

    def _changed(self) -> None:
        self._on_change(self.icons if self._set.value == OWN else self._source)
        self._drawing.cancel()
        self._drawing = background_tasks.create(self._draw())

    async def _draw(self) -> None:
        if self._set.value == OWN:
            await self._draw_own()
            return
        try:
            symbols = (await self._workers.in_thread(bw.load_symbols, self._source)).symbols if self._source else ()
        except bw.InputError:  # the plan reports it
            symbols = ()
        if not self._gallery.is_deleted:
            with self._gallery.clear().classes(remove="own"):
                for symbol in symbols:
                    picture(symbol_picture(symbol.outline, symbol.colour), symbol.name)

    async def _draw_own(self) -> None:
        icons = self.icons.cards
        for icon in icons:
            if icon not in self._traces:
                self._traces[icon] = await self._workers.in_thread(trace, icon, self._workers.scratch)
        self._traces = {icon: self._traces[icon] for icon in icons}
        if not self._gallery.is_deleted:
            with self._gallery.clear().classes("own"):
                for icon, traced in self._traces.items():
                    self._card(icon, traced)

    def _card(self, icon: Card, traced: Traced) -> None:
        with box("icon-card"):
            if traced.outline is None:
                ui.icon("broken_image")
            else:
                picture(symbol_picture(traced.outline), f"{icon.file.name if icon.file else icon.title}, as traced")
            ui.label(icon.title).classes("icon-name")
            ink = ui.select({ink: f"{ink.capitalize()} ink" for ink in INKS}, value=icon.ink)
            named(ink, f"Ink of {icon.file.name if icon.file else icon.title}").props("dense borderless options-dense")
            ink.on_value_change(
                lambda event: self._use(
                    self.icons.holding(
                        dataclasses.replace(c, ink=event.value) if c == icon else c for c in self.icons.cards
                    )
                )
            )
            remove = ui.button(
                icon="close",
                color=None,
                on_click=lambda: self._use(self.icons.holding(c for c in self.icons.cards if c != icon)),
            )
            named(remove, f"Remove {icon.file.name if icon.file else icon.title}").props("flat round dense size=sm")
            Messages("error" if traced.outline is None else "warning").show(traced.notes)
