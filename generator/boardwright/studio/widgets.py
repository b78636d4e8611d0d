"""Small things that several panels use. A user's words go in as text or as a property's value, never as markup."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from nicegui import events, ui

import boardwright as bw
from boardwright.studio.limits import MIB
from boardwright.studio.wording import for_page

E = TypeVar("E", bound=ui.element)

_DROP_ZONE = """
<q-btn flat no-caps class="drop" icon="upload_file" label="{label}" :loading="props.isUploading"
       @click="props.pickFiles"><q-uploader-add-trigger /></q-btn>
"""


def box(classes: str, tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def heading(text: str, level: int = 2) -> ui.label:
    return ui.label(text).classes(f"heading-{level}").props(f"role=heading aria-level={level}")


def note(text: str = "") -> ui.label:
    return ui.label(text).classes("note")


def named(element: E, name: str) -> E:
    """A name for screen readers, where no label is shown."""
    element.props["aria-label"] = name
    return element


def outlined(element: E) -> E:
    return element.props("outlined dense stack-label hide-bottom-space no-error-icon")


def picture(address: str, description: str) -> ui.element:
    image = ui.element("img")
    image.props.update(src=address, alt=description)
    return image


def fold(title: str) -> ui.element:
    """It opens in the browser, with no word to the server, and by itself for a new error inside it."""
    with box("fold", "details") as details, box("", "summary"):
        ui.label(title)
    return details


def to_the_fault() -> ui.button:
    """A button that goes to the first error among the controls. It is hidden until there is one."""
    button = ui.button("Show what to mend", color="negative").props("outline no-caps").classes("to-fault")
    button.visible = False
    return button.on("click", js_handler="() => goToFault()")


class Place(Protocol):
    """Somewhere on the page that a fault can be shown."""

    def show_errors(self, messages: Sequence[bw.InputError], /) -> None: ...


class Messages(ui.element):
    """Errors or warnings, which take no room while there are none."""

    def __init__(self, kind: str = "error") -> None:
        super().__init__()
        self._kind = kind
        self.classes("messages").props("role=alert" if kind == "error" else "aria-live=polite")

    def show(self, messages: Iterable[bw.InputError | str] = (), labels: Mapping[str, str] | None = None) -> None:
        lines = list(dict.fromkeys(line for message in messages for line in for_page(message, labels)))
        # A screen reader would say them again.
        if lines != [child.text for child in self if isinstance(child, ui.label)]:
            with self.clear():
                for line in lines:
                    ui.label(line).classes(self._kind)

    def show_errors(self, messages: Iterable[bw.InputError]) -> None:
        self.show(messages)

    def add(self, message: bw.InputError | str) -> None:
        with self:
            for line in for_page(message):
                ui.label(line).classes(self._kind)


def drop_zone(
    label: str, limit: int, receive: Callable[[str, bytes], Awaitable[None]], errors: Messages, *, multiple: bool
) -> ui.upload:
    """The browser's own check of `limit` only saves it a wasted upload. `receive` must check again."""

    async def uploaded(event: events.UploadEventArguments) -> None:
        await receive(event.file.name, await event.file.read())

    zone = ui.upload(multiple=multiple, auto_upload=True, max_file_size=limit, on_upload=uploaded)
    zone.props("flat no-thumbnails").add_slot("header", _DROP_ZONE.format(label=label))
    zone.on("rejected", lambda: errors.add(f"A file is over the limit of {limit // MIB} MiB. Use a smaller one."), [])
    zone.on("failed", lambda: errors.add("A file did not arrive. Drop it in again; a folder must be opened first."), [])
    # It would otherwise refuse a file that it has seen before.
    zone.on("finish", js_handler=f"() => runMethod({zone.id}, 'reset', [])")
    zone.on("click", errors.clear, []).on("drop.capture", errors.clear, [])
    return zone
