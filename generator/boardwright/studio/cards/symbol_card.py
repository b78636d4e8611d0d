"""One symbol's card: how it will print on each face. It opens to be edited."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from nicegui import ui

from boardwright.studio.cards.card_prints import Printed
from boardwright.studio.cards.deck import Slot
from boardwright.studio.file_zone import Files, FileZone
from boardwright.studio.limits import MAX_PICTURE
from boardwright.studio.pictures.drawings import face_picture
from boardwright.studio.widgets import ONCE, Messages, box, named, picture
from boardwright.symbols.model import Paint

SMALLEST = 0.5
"""The faces are to one scale, down to this share of the largest."""
DRAGGED = "application/x-symbol-card"


@dataclass(frozen=True)
class Look:
    slot: Slot
    title: str
    """As in the kit, which numbers the second of one name."""
    role: str
    """What it stands for, in a game where each symbol has a place."""
    paints: Mapping[str, Paint]
    printed: Printed | None
    """None while it is being worked out."""


def show_faces(look: Look, printed: Printed, *, captions: bool) -> None:
    if printed.faults:
        ui.icon("broken_image").classes("broken")
    largest = max((face.diameter for face in printed.faces.values()), default=1)
    for role, face in printed.faces.items():
        diameter = face.diameter
        with box("face").style(f"--size: {max(diameter / largest, SMALLEST):.3f}"):
            picture(face_picture(face.outline, face.piece, look.paints[role]), f"{look.title} on the {role}")
            if captions:
                ui.label(f"{role.capitalize()}, {diameter:.3g} mm face").classes("face-name")
            verdict = "plain" if face.outline.is_empty else face.verdict
            ui.label(verdict).classes(f"verdict {verdict}")


class SymbolCard(ui.element):
    def __init__(
        self,
        on_open: Callable[["SymbolCard"], None],
        on_remove: Callable[["SymbolCard"], None],
        on_drop: Callable[["SymbolCard", Files], Awaitable[None]],
        on_drag: Callable[[object, "SymbolCard"], None],
        refused: Messages,
    ) -> None:
        """`on_drag` is given the id of another card that was dragged onto this one."""
        super().__init__()
        self.look: Look | None = None
        with self.classes("symbol").props("role=listitem"):
            with box("symbol-tile") as self._tile:
                with box("symbol-open", "button").on("click", lambda: on_open(self), js_handler=ONCE) as self.opener:
                    self._faces = box("faces")
                    self._name = ui.label().classes("symbol-name")
                    self._role = ui.label().classes("symbol-role")
                    self._flag = named(ui.icon("info").classes("symbol-flag"), "has a note")
                self._remove = ui.button(icon="close", color=None).props("flat round dense size=sm")
                self._remove.classes("symbol-remove").on("click", lambda: on_remove(self), js_handler=ONCE)
                zone = FileZone("", MAX_PICTURE, lambda files: on_drop(self, files), refused).classes("hidden")
            self.drawer = box("symbol-editor")
        self.opener.props("type=button aria-expanded=false")
        marks = "event.preventDefault(); event.stopPropagation(); event.currentTarget.toggleAttribute('data-over', {})"
        self.on("dragover", js_handler=f"(event) => {{ {marks.format('true')} }}")
        self.on("dragleave", js_handler=f"(event) => {{ {marks.format('false')} }}")
        take = f"const card = event.dataTransfer.getData('{DRAGGED}'); card ? emit(Number(card)) : {zone.take_drop}"
        dropped = f"(event) => {{ {marks.format('false')}; {take} }}"
        self.on("drop", lambda event: on_drag(event.args, self), js_handler=dropped)
        start = f"(event) => {{ event.dataTransfer.clearData(); event.dataTransfer.setData('{DRAGGED}', '{self.id}') }}"
        self._tile.props("draggable=true").on("dragstart", js_handler=start)

    def show(self, look: Look) -> None:
        if look == self.look:
            return
        self.look, title = look, look.title
        self._name.text, self._role.text = title, look.role
        self._name.visible = not look.slot.games_own
        named(self._remove, f"Remove {title}").visible = not look.slot.games_own
        self._tile.props["aria-busy"] = str(look.printed is None).lower()
        self._flag.visible = bool(look.printed and look.printed.notes)
        verdicts = (
            [f"{face.verdict} on the {role}" for role, face in look.printed.faces.items()] if look.printed else []
        )
        named(self.opener, ", ".join(filter(None, (f"Edit {title}", look.role, *verdicts))))
        if look.printed:
            with self._faces.clear():
                show_faces(look, look.printed, captions=False)

    def set_open(self, is_open: bool) -> None:
        self.opener.props["aria-expanded"] = str(is_open).lower()
        self.drawer.clear()
        if is_open:
            reveal = f"getHtmlElement({self.drawer.id})?.scrollIntoView({{block: 'nearest'}})"
            self.client.run_javascript(f"requestAnimationFrame(() => {reveal})")
