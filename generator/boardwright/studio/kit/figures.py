"""Small pictures with their captions, and the dialog that shows one large."""

import contextlib
from collections.abc import Callable, Iterator

from nicegui import ui

from boardwright.studio.widgets import box, heading, note, picture


@contextlib.contextmanager
def figure(address: str, title: str, on_click: Callable[[str, str], None]) -> Iterator[ui.element]:
    """A button with a picture, which it yields, over what is made within. A click gives the title and the address."""
    with box("figure", "button") as button:
        image = picture(address, "")
        ui.label(title)
        yield image
    button.on("click", lambda: on_click(title, image.props["src"]), [])


def keyed(colour: str, text: str) -> None:
    """A line after a dot of its colour."""
    with box("keyed").style(f"color: {colour}"):
        note(text)


class Enlarger:
    def __init__(self) -> None:
        with ui.dialog() as self._dialog, box("card enlarged"):
            with box("bar"):
                self._title = heading("")
                ui.button("Close", on_click=self._dialog.close).props("flat no-caps autofocus")
            self._image = picture("data:,", "")
        self._dialog.props["aria-labelledby"] = self._title.html_id

    def show(self, title: str, address: str) -> None:
        self._title.text = title
        self._image.props.update(src=address, alt=title)
        self._dialog.open()
