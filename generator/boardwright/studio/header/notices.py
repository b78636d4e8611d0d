"""What the page says of a design as a whole: a passing notice with its Undo, and banners that stay."""

from collections.abc import Callable, Sequence

from nicegui import ui

from boardwright.studio.widgets import box, named


class UndoNotice:
    """It has no time limit, so that it can be reached by keyboard. The next change takes it away."""

    def __init__(self) -> None:
        self._place = box("notice-place").props("role=status")
        self._undo: Callable[[], None] | None = None

    @property
    def is_shown(self) -> bool:
        return self._undo is not None

    def show(self, words: str, undo: Callable[[], None]) -> None:
        self._undo = undo
        with self._place.clear(), box("notice"):
            ui.label(words)
            ui.button("Undo", color=None, on_click=self.undo).props("flat dense no-caps")
            named(ui.button(icon="close", color=None, on_click=self.clear), "Dismiss").props("flat round dense size=sm")

    def undo(self) -> None:
        if undo := self._undo:
            self.clear()
            undo()

    def clear(self) -> None:
        if self._undo:
            self._undo = None
            self._place.clear()


class Banner:
    """Lines across the top of the page, with one thing to do about them."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._place = box("banner-place").props("role=alert" if kind == "error" else "role=status")
        self._shown: object = ((), "")

    def show(self, lines: Sequence[str] = (), action: str = "", act: Callable[[], object] | None = None) -> None:
        if self._shown == (tuple(lines), action):
            return
        self._shown = (tuple(lines), action)
        with self._place.clear():
            if lines:
                with box(f"banner {self._kind}"):
                    with box("banner-lines"):
                        for line in lines:
                            ui.label(line)
                    if action:
                        ui.button(action, color=None, on_click=act).props("outline no-caps")
