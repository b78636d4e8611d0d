"""A setting of the kind "document": its text, which the draft holds as a file."""

from nicegui import ui

from boardwright.errors import Refusal
from boardwright.reading.files import decode
from boardwright.studio.controls.fields import Field
from boardwright.studio.store.user_files import UserFile
from boardwright.studio.widgets import outlined

LONGEST = 270_000
"""Characters. That is more than the library takes, so it refuses a text that was cut, and fits the page's socket."""


class DocumentField(Field):
    def _make(self, value: object) -> ui.element:
        path = self._setting.path if value == self._setting.value else None
        data = value.data if isinstance(value, UserFile) else path.read_bytes() if path else b""
        try:
            words = decode(data)
        except Refusal:  # the plan says so, beside this field
            words = ""
        text = outlined(ui.textarea(self._label, value=words)).props(f"rows=14 maxlength={LONGEST} debounce=300")
        return text.on_value_change(lambda event: self._typed(str(event.value or "")))

    def _typed(self, text: str) -> None:
        self._on_change(UserFile(f"{self._setting.key}.md", text.encode(errors="replace")) if text.strip() else "")
