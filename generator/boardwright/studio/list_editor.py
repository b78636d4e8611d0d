"""A setting of the kind "list": a row for each entry, and a column for each of the entries' keys."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

from nicegui import events, ui

from boardwright.studio.widgets import box, named, note, outlined
from boardwright.studio.wording import label_of

PLAIN = "value"
"""The one column of a list whose entries are not tables."""


class ListEditor(ui.element):
    def __init__(self, label: str, entries: Sequence[Any] | None, on_change: Callable[[object], None]) -> None:
        super().__init__()
        self._label, self._on_change = label, on_change
        self._tables = any(isinstance(entry, dict) for entry in entries or ())
        tables = [entry if self._tables else {PLAIN: entry} for entry in entries or ()]
        self._columns = list(dict.fromkeys(key for table in tables for key in table)) or [PLAIN]
        self._lists = {key for table in tables for key, value in table.items() if isinstance(value, list)}
        self._rows = [{key: _cell(table.get(key)) for key in self._columns} for table in tables]
        named(self, label).props("role=group").classes("stack")
        self._draw()

    def _draw(self) -> None:
        with self.clear():
            with box("list").style(f"--columns: {len(self._columns)}"):
                for title in (*map(label_of, self._columns), ""):
                    note(title)
                for number, row in enumerate(self._rows, 1):
                    for key in self._columns:
                        cell = ui.input(value=row[key], on_change=functools.partial(self._edit, row, key))
                        outlined(named(cell, f"{self._label} {number} {key}"))
                    remove = ui.button(icon="close", color=None, on_click=functools.partial(self._remove, number - 1))
                    named(remove, f"Remove {self._label.lower()} {number}").props("flat round dense size=sm")
            ui.button("Add a row", icon="add", on_click=self._add).props("flat dense no-caps")

    def _edit(self, row: dict[str, str], key: str, event: events.ValueChangeEventArguments) -> None:
        row[key] = str(event.value).strip()
        self._announce()

    def _remove(self, index: int) -> None:
        del self._rows[index]
        self._draw()
        self._announce()

    def _add(self) -> None:
        self._rows.append(dict.fromkeys(self._columns, ""))
        self._draw()

    def _announce(self) -> None:
        tables = [
            {
                key: re.findall(r"[^\s,;\[\]]+", text) if key in self._lists else text
                for key, text in row.items()
                if text
            }
            for row in self._rows
            if any(row.values())
        ]
        self._on_change(tables if self._tables else [table[PLAIN] for table in tables])


def _cell(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
