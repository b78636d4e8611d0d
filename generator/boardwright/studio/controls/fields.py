"""The control for one setting. What is typed goes to the library as typed, so that it alone decides what is valid."""

import json
from collections.abc import Sequence
from typing import Any

from nicegui import ui

import boardwright as bw
from boardwright.studio.store.changes import OnChange
from boardwright.studio.store.named_tables import AUTO
from boardwright.studio.widgets import Messages, box, named, note, outlined
from boardwright.studio.wording import choices_explained, help_for, label_of

HALF_WIDTH = ("number", "count", "colour")

_OPTION = """
<q-item v-bind="props.itemProps" :aria-label="props.opt.label"><q-item-section>
  <q-item-label>{{ props.opt.label }}</q-item-label>
  <q-item-label caption class="explained">{{ CAPTIONS[props.opt.value] }}</q-item-label>
</q-item-section></q-item>
"""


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
            self._help = note()
        self._explain()
        self._errors.move(target_index=-1)
        named(self._control, label_of(setting.key))
        self._control.props["aria-describedby"] = f"{self._errors.html_id} {self._help.html_id}"

    @property
    def visible(self) -> bool:
        return bool(self._box.visible)

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._box.visible = visible
        if not visible:
            self.show_errors(())

    def show_text(self, text: str) -> None:
        """Take up a value that was not typed here."""
        if isinstance(self._control, ui.input) and text != str(self._control.value or "").strip():
            self._control.value = text

    def follow(self, resolved: object) -> None:
        """An empty field says what "auto" has come to."""
        if self._automatic and isinstance(self._control, ui.input):
            in_use = resolved is not None and not self._control.value
            self._control.props["placeholder"] = f"{AUTO}: {as_typed(resolved)}" if in_use else AUTO

    def show_errors(self, messages: Sequence[bw.InputError]) -> None:
        self._errors.show(messages)
        self._control.props["error"] = True if messages else None

    def _explain(self) -> None:
        chosen = self._control.value if isinstance(self._control, ui.select) else ""
        said = choices_explained(self._setting).get(chosen)
        self._help.text = f"{help_for(self._setting)} {f'{chosen.capitalize()}: {said}' if said else ''}".strip()

    def _make(self, value: object) -> ui.element:
        setting, shown = self._setting, as_typed(value)
        control: Any
        if setting.kind == "flag" and not self._automatic:
            switch = ui.switch(self._label, value=bool(value), on_change=lambda event: self._on_change(event.value))
            return switch.props("dense")
        if setting.kind in ("choice", "flag"):
            choices = {word: word for word in setting.choices} or {"true": "yes", "false": "no"}
            choices = {AUTO: AUTO, **choices} if self._automatic else choices
            control = ui.select(choices | ({shown: choices.get(shown, shown)} if shown else {}), label=self._label)
            control.value = shown or AUTO
            if explained := choices_explained(setting):
                captions = json.dumps([explained.get(word, "") for word in control.options])
                control.add_slot("option", _OPTION.replace("CAPTIONS", captions))
                control.props("popup-content-style=max-width:24rem").on_value_change(self._explain)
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
