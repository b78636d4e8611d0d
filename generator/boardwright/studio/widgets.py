"""Small things that several panels use. A user's words go in as text or as a property's value, never as markup."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from nicegui import ui

import boardwright as bw
from boardwright.studio.wording import for_page

E = TypeVar("E", bound=ui.element)

ONCE = "(event) => { if (event.detail < 2) emit() }"
"""A click's handler that ignores the second half of a double click: by then another button may be in its place."""
TYPING = 200
"""Milliseconds without a key, after which what was typed is taken."""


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


def focus(element: ui.element, inner: str = "") -> None:
    """`inner` selects the control within it."""
    selector = f"#{element.html_id} {inner}"
    element.client.run_javascript(f"Vue.nextTick(() => document.querySelector('{selector}')?.focus())")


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
