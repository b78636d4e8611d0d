"""The control for one setting. What is typed goes to the library as typed, so that it alone decides what is valid."""

from collections.abc import Sequence
from typing import Any

from nicegui import ui

import boardwright as bw
from boardwright.studio.changes import OnChange
from boardwright.studio.widgets import Messages, box, named, note, outlined
from boardwright.studio.wording import help_for, label_of

AUTO = "auto"
HALF_WIDTH = ("number", "count", "colour")


class Field:
    """`setting` has the preset's value, and `edited` is the draft's, or None if it has none.

    `label` is a shorter one to show, where the field stands under a heading that says the rest.
    """

    def __init__(self, setting: bw.Setting, edited: object, on_change: OnChange[object], label: str = "") -> None:
        self._setting, self._on_change = setting, on_change
        self._automatic = setting.default is None or setting.auto
        self._label = label or label_of(setting.key)
        value = (None if setting.auto else setting.value) if edited is None else edited
        self._errors = Messages()
        with box("field" if setting.kind in HALF_WIDTH else "field wide") as self._box:
            self._control = self._make(None if self._automatic and value == AUTO else value)
            help_ = note(help_for(setting))
        self._errors.move(target_index=-1)
        named(self._control, label_of(setting.key))
        self._control.props["aria-describedby"] = f"{self._errors.html_id} {help_.html_id}"

    def follow(self, resolved: object) -> None:
        """An empty field says what "auto" has come to."""
        if self._automatic and isinstance(self._control, ui.input):
            in_use = resolved is not None and not self._control.value
            self._control.props["placeholder"] = f"{AUTO}: {as_typed(resolved)}" if in_use else AUTO

    def show_errors(self, messages: Sequence[bw.InputError]) -> None:
        self._errors.show(messages)
        self._control.props["error"] = True if messages else None

    def _make(self, value: object) -> ui.element:
        setting, shown = self._setting, as_typed(value)
        control: Any
        if setting.kind == "flag" and not self._automatic:
            return ui.switch(self._label, value=bool(value), on_change=lambda e: self._on_change(e.value)).props(
                "dense"
            )
        if setting.kind in ("choice", "flag"):
            choices = {word: word for word in setting.choices} or {"true": "yes", "false": "no"}
            choices = {AUTO: AUTO, **choices} if self._automatic else choices
            control = ui.select(choices | ({shown: choices.get(shown, shown)} if shown else {}), label=self._label)
            control.value = shown or AUTO
        elif setting.kind == "colour":
            control = ui.color_input(self._label, value=shown, preview=True)
            named(control.button, f"Palette for {label_of(setting.key).lower()}").props("size=sm")
        else:
            control = ui.input(self._label, value=shown, suffix=setting.unit or None)
        if setting.kind in ("number", "count"):
            control.props("inputmode=decimal")
        if self._automatic and not isinstance(control, ui.select):
            control.props["placeholder"] = AUTO
        return outlined(control.on_value_change(lambda event: self._typed(str(event.value or ""))))

    def _typed(self, text: str) -> None:
        """Only "auto" can stand in for an emptied field. Any other is passed on empty, and a number is then refused."""
        self._on_change(text.strip() or (AUTO if self._automatic and self._setting.kind != "text" else ""))


def as_typed(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return ", ".join(map(as_typed, value))
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)
