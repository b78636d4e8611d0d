"""A place to drop files that belong together, and so must arrive together."""

from collections.abc import Awaitable, Callable

from nicegui import events, ui

from boardwright.studio.limits import MAX_ZONE, MAX_ZONE_FILES, MIB
from boardwright.studio.widgets import Messages

Files = list[tuple[str, bytes]]
"""Each one's name and content. Two may have one name."""

_BUTTON = """
<q-btn flat no-caps class="drop" icon="upload_file" label="{label}" :loading="props.isUploading"
       @click="props.pickFiles"><q-uploader-add-trigger /></q-btn>
"""


class FileZone(ui.upload):
    """The browser's own check of `limit` only saves it a wasted upload. `receive` must check again."""

    def __init__(self, label: str, limit: int, receive: Callable[[Files], Awaitable[None]], errors: Messages) -> None:
        super().__init__(
            multiple=True, auto_upload=True, max_file_size=limit, max_total_size=MAX_ZONE, max_files=MAX_ZONE_FILES
        )
        self.take_drop = f"runMethod({self.id}, 'addFiles', [[...event.dataTransfer.files]])"
        """A script for the drop `event` of another element, which passes its files here."""

        async def uploaded(event: events.MultiUploadEventArguments) -> None:
            await receive([(file.name, await file.read()) for file in event.files])

        def rejected(event: events.GenericEventArguments) -> None:
            limits = f"{limit // MIB} MiB each, and {MAX_ZONE // MIB} MiB or {MAX_ZONE_FILES} files at once"
            errors.add(f"Left out, as over the limit of {limits}: {event.args}. Use smaller or fewer files.")

        lost = "A file did not arrive. Drop it in again; a folder must be opened first."
        self.on_multi_upload(uploaded).props("flat no-thumbnails").add_slot("header", _BUTTON.format(label=label))
        names = "(refused) => emit(refused.slice(0, 5).map((each) => each.file.name).join(', '))"
        self.on("rejected", rejected, js_handler=names)
        self.on("failed", lambda: errors.add(lost), [])
        # It would otherwise refuse a file that it has seen before.
        self.on("finish", js_handler=f"() => runMethod({self.id}, 'reset', [])")
        self.on("click", errors.clear, []).on("drop.capture", errors.clear, [])
