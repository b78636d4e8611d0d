"""The dialog that opens a design: one that is kept, one that was deleted, or files."""

import functools
from collections.abc import Callable, Sequence

from nicegui import ui

from boardwright.errors import counted
from boardwright.studio.header.drops import chooser
from boardwright.studio.store.designs import DesignStore, Listed
from boardwright.studio.store.opening import KINDS
from boardwright.studio.widgets import ONCE, box, heading, named, note


class DesignList:
    def __init__(self, store: DesignStore, on_open: Callable[[str], None], on_restore: Callable[[str], None]) -> None:
        self._store, self._on_open, self._on_restore = store, on_open, on_restore
        with ui.dialog() as self._dialog, named(box("card design-list"), "Open a design"):
            with box("bar"):
                heading("Open a design")
                close = ui.button(icon="close", color=None, on_click=self.close)
                named(close, "Close").props("flat round dense")
            with box("from-files"):
                note(f"Drop {KINDS}, here or anywhere on the page.")
                with box("bar"):
                    chooser("Choose files").props("outline no-caps")
                    chooser("Choose a folder", folder=True).props("flat no-caps")
            self._rows = box("stack")

    def open(self, present: str) -> None:
        designs, deleted = self._store.listing(), self._store.deleted()
        with self._rows.clear():
            _rows(designs, self._on_open, present)
            if deleted:
                with ui.expansion(counted(len(deleted), "deleted design")).props("dense"):
                    note("Choose one to bring it back.")
                    _rows(deleted, self._on_restore)
            note(f"Each design is a folder in {self._store.path}, and the command line builds the same kit from it.")
        self._dialog.open()

    def close(self) -> None:
        self._dialog.close()


def _rows(designs: Sequence[Listed], choose: Callable[[str], None], present: str = "") -> None:
    with box("design-rows"):
        for design in designs:
            row = box("design-row", "button").on("click", functools.partial(choose, design.id), js_handler=ONCE)
            with row:
                ui.label(design.name).classes("design-name")
                note(f"{design.id} · {design.changed.day} {design.changed:%b %Y, %H:%M}")
            if design.id == present:
                row.props("aria-current=true")
