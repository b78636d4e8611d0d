"""A place to drop files that belong together, and so must arrive together."""

from collections.abc import Awaitable, Callable

from nicegui import events, ui

from boardwright.studio.limits import MAX_PROFILE, MIB
from boardwright.studio.widgets import Messages

Files = list[tuple[str, bytes]]
"""Each one's name and content. Two may have one name."""

MAX_FILES = 1000
_BUTTON = """
<q-btn flat no-caps class="drop" icon="upload_file" label="{label}" :loading="props.isUploading"
       @click="props.pickFiles"><q-uploader-add-trigger /></q-btn>
"""


def file_zone(label: str, limit: int, receive: Callable[[Files], Awaitable[None]], errors: Messages) -> ui.upload:
    """The browser's own check of `limit` only saves it a wasted upload. `receive` must check again."""

    async def uploaded(event: events.MultiUploadEventArguments) -> None:
        await receive([(file.name, await file.read()) for file in event.files])

    zone = ui.upload(
        multiple=True, auto_upload=True, max_file_size=limit, max_total_size=MAX_PROFILE, max_files=MAX_FILES
    )
    zone.on_multi_upload(uploaded).props("flat no-thumbnails").add_slot("header", _BUTTON.format(label=label))
    limits = f"{limit // MIB} MiB each, and {MAX_PROFILE // MIB} MiB or {MAX_FILES} files at once"
    names = "(refused) => emit(refused.slice(0, 5).map((each) => each.file.name).join(', '))"
    zone.on(
        "rejected",
        lambda event: errors.add(f"Left out, as over the limit of {limits}: {event.args}."),
        js_handler=names,
    )
    zone.on("failed", lambda: errors.add("A file did not arrive. Drop it in again; a folder must be opened first."), [])
    # It would otherwise refuse a file that it has seen before.
    zone.on("finish", js_handler=f"() => runMethod({zone.id}, 'reset', [])")
    zone.on("click", errors.clear, []).on("drop.capture", errors.clear, [])
    return zone
