"""A setting of the kind "list": a row for each entry, and a column for each of the entries' keys."""

import functools
import re
from collections.abc import Callable
from typing import Any

from nicegui import events, ui

import boardwright as bw
from boardwright.studio.widgets import box, named, note, outlined
from boardwright.studio.wording import label_of

NAME, VALUE = "name", "value"
"""The columns of a table of names. A list of plain values has the second alone."""
NARROWEST_COLUMN = 5


class ListEditor(ui.element):
    def __init__(self, setting: bw.Setting, on_change: Callable[[object], None]) -> None:
        super().__init__()
        self._label, self._on_change = label_of(setting.key), on_change
        self._preset = setting
        self._edited = False
        named(self, self._label).props("role=group").classes("stack")
        self._load(setting.value)

    def follow(self, value: Any) -> None:
        """Until it is edited, it shows what the other settings make of it."""
        if not self._edited and value != self._value:
            self._load(value)

    def _load(self, value: Any) -> None:
        self._value = value
        if isinstance(value, dict):
            tables = [{NAME: name, VALUE: item} for name, item in value.items()]
            self._columns = [NAME, VALUE]
        else:
            tables = [entry if isinstance(entry, dict) else {VALUE: entry} for entry in value or ()]
            self._columns = list(dict.fromkeys(key for table in tables for key in table)) or [VALUE]
        self._lists = {key for table in tables for key, item in table.items() if isinstance(item, list)}
        self._rows = [{key: _cell(table.get(key)) for key in self._columns} for table in tables]
        self._draw()

    def _draw(self) -> None:
        widths = (max([NARROWEST_COLUMN, *(len(row[key]) + 2 for row in self._rows)]) for key in self._columns)
        with self.clear():
            with box("list").style(f"--columns: {' '.join(f'minmax(0, {width}fr)' for width in widths)}"):
                for title in (*map(label_of, self._columns), " ") if self._rows else ():
                    note(title)
                for number, row in enumerate(self._rows, 1):
                    for key in self._columns:
                        cell = ui.input(value=row[key], on_change=functools.partial(self._edit, row, key))
                        outlined(named(cell, f"{self._label} {number} {key}"))
                    remove = ui.button(icon="close", color=None, on_click=functools.partial(self._remove, number - 1))
                    named(remove, f"Remove {self._label.lower()} {number}").props("flat round dense size=sm")
            with box("bar"):
                ui.button("Add a row", icon="add", on_click=self._add).props("flat dense no-caps")
                ui.button("Start again", on_click=self._reset).props("flat dense no-caps")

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

    def _reset(self) -> None:
        self._edited = False
        self._load(self._preset.value)
        self._on_change(None)

    def _announce(self) -> None:
        self._edited = True
        rows = [row for row in self._rows if any(row.values())]
        if isinstance(self._value, dict):
            self._on_change({row[NAME]: row[VALUE] for row in rows})
        elif self._columns == [VALUE]:
            self._on_change([row[VALUE] for row in rows])
        else:
            self._on_change([{key: self._read(key, text) for key, text in row.items() if text} for row in rows])

    def _read(self, key: str, text: str) -> object:
        return re.findall(r"[^\s,;\[\]]+", text) if key in self._lists else text


def _cell(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
