"""One tab: its draft, and the panels that show and change it."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from pathlib import Path

from nicegui import ui

import boardwright as bw
from boardwright.studio.cards.symbols_panel import SymbolsPanel
from boardwright.studio.controls.blame import ELSEWHERE, PRINTER, Blame
from boardwright.studio.controls.edits import Edits
from boardwright.studio.controls.form import Form
from boardwright.studio.game_panel import GamePanel
from boardwright.studio.header.design_bar import DesignBar
from boardwright.studio.kit.result import Result
from boardwright.studio.printer.printer_panel import PrinterPanel
from boardwright.studio.store.designs import Design, DesignStore
from boardwright.studio.store.draft import Draft, PrinterChoice, built_in, form_settings
from boardwright.studio.widgets import Messages, Place, box, heading
from boardwright.studio.wording import label_of
from boardwright.studio.workers import WorkerPool

STYLES = sorted(Path(__file__).parent.rglob("*.css"), key=lambda path: (path.name != "style.css", path.name))
"""The page's own comes first, and then each panel's."""
SCRIPT = Path(__file__).with_suffix(".js")
FAULTS = Path(__file__).with_name("faults.js")


class Page:
    def __init__(self, workers: WorkerPool, titles: Mapping[str, str], store: DesignStore, design: Design) -> None:
        self._workers = workers
        self._draft = design.draft
        self._fields: dict[str, Place] = {}

        for style in STYLES:
            ui.add_css(style)
        ui.add_body_html(f"<script type=module>{SCRIPT.read_text('utf-8')}</script>")
        ui.add_head_html(f"<script>{FAULTS.read_text('utf-8')}</script>")
        ui.colors(primary="#2f6b5e", negative="#a8321f")
        with box("studio"):
            self._bar = DesignBar(store, design, workers, self._open)
            with box("panes") as self._panes:
                with box("controls") as self._controls:
                    with box("card", "section"):
                        self._game_panel = GamePanel(titles, self._change_game)
                    with box("card", "section"):
                        heading("Printer")
                        self._printer = box("stack")
                    self._symbols = box("card", "section")
                    self._form = box("card settings", "section")
                with box("result card", "section") as self._pane:
                    self._result = Result(workers, self._set_extras, self._show_outcome, self._set_and_show)
        self._bar.start()
        ui.context.client.on_delete(self._result.close)

    def _open(self, draft: Draft | None, is_another: bool) -> None:
        """A design that cannot be read has no draft. Nothing of a kit stays on show for another design or game."""
        self._panes.visible = draft is not None
        if is_another or not draft or draft.preset != self._draft.preset:
            self._result.clear()
        # A page that is only now loading is at its top, or at an error that it has brought into view.
        if is_another and self._pane.client.has_socket_connection:
            for column in (self._controls, self._pane):
                column.client.run_javascript(f"getHtmlElement({column.id})?.scrollTo(0, 0)")
        if draft:
            self._show(draft)

    def _show(self, draft: Draft) -> None:
        """Make every panel afresh."""
        self._draft, self._fields = draft, {}
        settings = form_settings(draft)
        self._game_panel.show(draft)
        with self._printer.clear():
            PrinterPanel(draft.choice, self._workers, self._set_printer)
            self._fields[PRINTER] = Messages()
        with self._symbols.clear():
            self._symbols_panels(draft, [each for each in settings if each.kind == "symbols"])
        with self._form.clear():
            self._settings_form(draft, [each for each in settings if each.kind != "symbols"])
        self._plan(draft)

    def _symbols_panels(self, draft: Draft, settings: list[bw.Setting]) -> None:
        for number, setting in enumerate(settings, 1):
            folder = "symbols" if number == 1 else f"symbols-{number}"
            heading("Symbols" if number == 1 else label_of(setting.key))
            on_change = functools.partial(self._set, setting.key)
            self._fields[setting.key] = SymbolsPanel(setting, draft, folder, self._workers, on_change)

    def _settings_form(self, draft: Draft, settings: list[bw.Setting]) -> None:
        self._blame = Blame(draft)
        edits = Edits(settings, lambda: self._draft, self._set_many)
        self._settings = Form(built_in(draft.preset), edits, self._workers)

    def _change_game(self, preset: str) -> None:
        self._bar.replace(self._draft.with_game(preset))

    def _set(self, key: str, value: object, *, undo: str = "") -> None:
        """None goes back to the preset's own value."""
        self._set_many({key: value}, undo=undo)

    def _set_and_show(self, key: str, value: object) -> None:
        """Set a value that does not come from its own field, which must then show it."""
        self._bar.replace(self._draft.with_values({key: value}))

    def _set_many(self, changes: Mapping[str, object], *, undo: str = "") -> None:
        self._revise(self._draft.with_values(changes), undo)

    def _set_printer(self, choice: PrinterChoice, *, undo: str = "") -> None:
        self._revise(dataclasses.replace(self._draft, choice=choice), undo)

    def _set_extras(self, extras: tuple[str, ...], *, undo: str = "") -> None:
        self._revise(dataclasses.replace(self._draft, extras=extras), undo)

    def _revise(self, draft: Draft, undo: str = "") -> None:
        if self._bar.change(draft, undo):
            self._plan(draft)

    def _plan(self, draft: Draft) -> None:
        self._draft = draft
        self._blame.follow(draft)
        self._settings.follow_draft()
        for panel in self._fields.values():
            if isinstance(panel, SymbolsPanel):
                panel.follow(draft)
        unknown = bw.InputError("The printer is not known yet.", hint="See the message beside it.")
        self._result.show(draft, unknown if draft.choice.fault else None)

    def _show_outcome(self, outcome: bw.Plan | bw.InputError) -> Sequence[bw.InputError]:
        """Returns the faults that belong to no control."""
        places = self._fields | self._settings.places
        faults = outcome.faults if isinstance(outcome, bw.InputError) else ()
        # Nothing was tried without a printer, and its panel says itself why there is none.
        placed = {} if self._draft.choice.fault else self._blame.place(faults, places)
        for key, place in places.items():
            place.show_errors(placed.get(key, ()))
        if isinstance(outcome, bw.Plan):
            self._settings.follow_plan(outcome)
        return placed.get(ELSEWHERE, ())
