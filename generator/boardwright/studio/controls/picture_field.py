"""A setting of the kind "picture": an icon's name or words, typed, or a picture, uploaded or dropped on the field."""

import mimetypes
from pathlib import Path

from nicegui import ui

import boardwright as bw
from boardwright.reading.names import names_a_file
from boardwright.studio.controls.fields import Field, as_typed
from boardwright.studio.file_zone import Files, FileZone
from boardwright.studio.limits import MAX_PICTURE, MIB
from boardwright.studio.pictures.drawings import data_address
from boardwright.studio.store.named_tables import AUTO
from boardwright.studio.store.user_files import UserFile, accept
from boardwright.studio.widgets import Messages, box, named, outlined, picture
from boardwright.studio.wording import label_of

SHOWN_BY_BROWSERS = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp")
LARGEST_THUMBNAIL = MIB


class PictureField(Field):
    def follow(self, resolved: object) -> None:
        """Its value is never worked out from others."""

    def _make(self, value: object) -> ui.element:
        label = label_of(self._setting.key)
        upload = value if isinstance(value, UserFile) else self._own_file(value)
        with box("picture-field") as row:
            self._words = outlined(ui.input(self._label, value="" if upload else as_typed(value)))
            self._words.props["placeholder"] = (
                AUTO if "Auto:" in self._setting.description else "An icon's name, or words"
            )
            self._words.on_value_change(lambda event: self._typed(str(event.value or "")))
            self._chip = box("picture-chip")
            self._refused = Messages()
            zone = FileZone("Picture", MAX_PICTURE, self._receive, self._refused)
            named(zone, f"Upload for {label.lower()}").props["role"] = "group"
        row.on("drop.stop.prevent", js_handler=f"(event) => {zone.take_drop}")
        self._refused.move(row.parent_slot.parent if row.parent_slot else None)
        self._show(upload)
        return self._words

    def _own_file(self, value: object) -> UserFile | None:
        """The picture of a built-in preset. A path that was typed on the page is never opened."""
        path = self._setting.path
        return (
            UserFile(path.name, path.read_bytes())
            if path and names_a_file(value) and Path(str(value)) == path
            else None
        )

    async def _receive(self, files: Files) -> None:
        if len(files) > 1:
            self._refused.show([f"That was {len(files)} files, and this takes one picture. Drop it in alone."])
            return
        try:
            upload = accept(*files[0])
        except bw.InputError as error:
            self._refused.show([error])
            return
        replaced = self._upload
        self._refused.show()
        self._show(upload)
        self._on_change(upload, undo=f"Replaced {replaced.name}" if replaced else "")

    def _remove(self, upload: UserFile) -> None:
        if upload is self._upload:
            self._show(None)
            text = str(self._words.value or "").strip()
            self._on_change(text or (AUTO if self._automatic else ""), undo=f"Removed {upload.name}")
            self._words.run_method("focus")

    def _show(self, upload: UserFile | None) -> None:
        self._upload = upload
        self._words.visible, self._chip.visible = upload is None, upload is not None
        with self._chip.clear():
            if upload is None:
                return
            kind = mimetypes.guess_type(upload.name)[0]
            if kind in SHOWN_BY_BROWSERS and len(upload.data) <= LARGEST_THUMBNAIL:
                picture(data_address(upload.data, kind), "")
            else:
                ui.icon("image", size="sm")
            with box("picture-name"):
                ui.label(self._label).classes("note")
                ui.label(upload.name)
            remove = ui.button(icon="close", color=None, on_click=lambda: self._remove(upload))
            named(remove, f"Remove {upload.name}").props("flat round dense size=sm")
