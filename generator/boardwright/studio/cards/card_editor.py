"""The inside of an open card."""

import functools
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from nicegui import background_tasks, ui

from boardwright.errors import Message
from boardwright.pipeline.proofs import Proofs
from boardwright.studio.cards.card_prints import LETTERS_FIELD
from boardwright.studio.cards.icon_finder import MOST_LETTERS, IconFinder
from boardwright.studio.cards.originals import original
from boardwright.studio.cards.symbol_card import Look, show_faces
from boardwright.studio.file_zone import Files, FileZone
from boardwright.studio.limits import MAX_PICTURE
from boardwright.studio.store.user_files import Card, UserFile
from boardwright.studio.widgets import TYPING, Messages, box, focus, named, note, outlined, picture
from boardwright.studio.wording import for_page
from boardwright.studio.workers import WorkerPool
from boardwright.symbols.palette import INK

PICTURE, ICON, LETTERS = "Picture", "Icon", "Letters"
BY_COLOUR = "colour"
INKS = {
    "auto": "Automatic",
    "dark": "Dark paint",
    "light": "Light paint",
    "all": "All paint: a silhouette",
    "woodcut": "Woodcut, for colour art",
    BY_COLOUR: "One colour",
}
LONGEST_NAME, LONGEST_CREDIT = 60, 500


class Edit(Protocol):
    def __call__(self, **changes: Any) -> None: ...


@dataclass(frozen=True)
class Actions:
    """What can be done to the open card."""

    edit: Edit
    show: Callable[[Card], None]
    drop: Callable[[Files], Awaitable[None]]
    move: Callable[[int], None]
    place: Callable[[str], None]
    close: Callable[[], None]


class CardEditor:
    """The editor's fields are set once, and are then the user's. Only its faces and notes follow the card."""

    def __init__(
        self, look: Look, proofs: Proofs, workers: WorkerPool, actions: Actions, ends: tuple[bool, bool]
    ) -> None:
        """`ends` says whether the card is the first, and whether it is the last."""
        self._workers, self._do = workers, actions
        self._card, self._look = look.slot.card, look
        self._order: dict[int, ui.element] = {}
        with (
            named(box("stack"), "The open card")
            .props("role=group")
            .on("keydown.esc", actions.close, js_handler=_ESCAPE)
        ):
            self._faces = box("faces large")
            self._faults, self._notes = Messages(), Messages("warning")
            with box("name-row"):
                self._name = _text_field("Name", self._card.name, LONGEST_NAME, lambda name: actions.edit(name=name))
                self._colour = _colour_field("Colour", self._card.colour, lambda colour: actions.edit(colour=colour))
            self._colour_note = note()
            self._sources()
            with box("sliders"):
                _slider(
                    "Turn", (self._card.turn + 180) % 360 - 180, -180, 180, "°", lambda turn: actions.edit(turn=turn)
                )
                _slider("Size", self._card.scale * 100, 10, 100, "%", lambda size: actions.edit(scale=size / 100))
            with box("bar"):
                if proofs.places:
                    self._places(proofs.places.titles, look.slot.place)
                else:
                    self._steps(ends)
                ui.button("Done", on_click=actions.close).props("flat dense no-caps padding='xs md'")
        self._draw(proofs)

    def follow(self, look: Look, proofs: Proofs) -> None:
        if look != self._look:
            old, self._card, self._look = self._card, look.slot.card, look
            if _content(old.file) != _content(self._card.file):
                self._picture_fields()
                self._way.value = PICTURE if self._card.file else self._way.value
            if old.text and not self._card.text and not self._card.is_plain:
                self._letters.value = ""
            if old.natural_name != self._card.natural_name and not self._card.name:
                self._name.value = ""
            self._draw(proofs)

    def focus_order(self, step: int) -> None:
        focus(self._order.get(step) or next(iter(self._order.values())))

    def _draw(self, proofs: Proofs) -> None:
        look, card = self._look, self._card
        self._name.props["placeholder"] = card.natural_name
        self._underline.visible = bool(card.text)
        self._colour.visible = proofs.shows_colour or card.is_plain or bool(proofs.to_show_colour)
        ways = [run for key in proofs.to_show_colour for run in (", or ", key)][1:]
        is_idle = bool(ways) and not card.is_plain
        self._colour_note.text = (
            for_page(Message("This colour is printed only with ", *ways, "."))[0] if is_idle else ""
        )
        if printed := look.printed:
            with self._faces.clear():
                show_faces(look, printed, captions=True)
            lost = [_lost(card, proofs)] if any(face.verdict == "lost" for face in printed.faces.values()) else []
            self._faults.show(printed.faults)
            self._notes.show((*lost, *printed.notes))

    def _sources(self) -> None:
        card = self._card
        way = LETTERS if card.text else ICON if card.icon else PICTURE
        self._way = named(ui.toggle([PICTURE, ICON, LETTERS], value=way), "What it shows")
        self._way.props("no-caps unelevated spread dense role=group")
        with box("stack").bind_visibility_from(self._way, "value", value=PICTURE):
            self._picture = box("stack")
            self._picture_fields()
            FileZone("Drop a new picture, or browse", MAX_PICTURE, self._do.drop, self._faults)
        with box("stack").bind_visibility_from(self._way, "value", value=ICON):
            IconFinder("Find an icon", self._workers, lambda cards: self._do.show(cards[0]), adds=False)
        with box("name-row").bind_visibility_from(self._way, "value", value=LETTERS):
            self._letters = _text_field(LETTERS_FIELD, card.text, MOST_LETTERS, self._set_letters)
            self._underline = ui.checkbox("Underline", value=card.underline).props("dense")
            self._underline.on_value_change(self._set_underline)

    def _set_underline(self) -> None:
        if self._card.text:
            self._do.edit(underline=self._underline.value)

    def _set_letters(self, text: str) -> None:
        if not self._card.text:
            self._underline.value = False
        if text.strip() or self._card.text:
            self._do.show(Card(text=text.strip()))

    def _picture_fields(self) -> None:
        card = self._card
        self._picture.clear().visible = bool(card.file)
        if not card.file:
            return
        with self._picture:
            with box("ink-row"):
                self._original = box("original")
                ink = outlined(ui.select(INKS, label="Ink", value=card.ink if card.ink in INKS else BY_COLOUR))
            with box("paints").bind_visibility_from(ink, "value", value=BY_COLOUR):
                self._paints = box("paints")
                colour = card.ink if card.ink not in INKS else INK
                self._ink_colour = _colour_field("Ink colour", colour, lambda colour: self._do.edit(ink=colour))
            ink.on_value_change(
                lambda e: self._do.edit(ink=self._ink_colour.value if e.value == BY_COLOUR else e.value)
            )
            _text_field("Credit", card.credit, LONGEST_CREDIT, lambda credit: self._do.edit(credit=credit))
        background_tasks.create(self._show_original(card.file, self._original))

    async def _show_original(self, file: UserFile, frame: ui.element) -> None:
        shown = await self._workers.in_thread(original, file.data)
        if frame.is_deleted or not shown:
            return
        with frame:
            picture(shown.address, "The picture as it came")
        with self._paints:
            for paint in shown.paints:
                swatch = named(box("paint", "button"), f"Take the paint {paint}").props("type=button")
                swatch.style(f"background: {paint}").on(
                    "click", functools.partial(self._ink_colour.set_value, paint), []
                )

    def _steps(self, ends: tuple[bool, bool]) -> None:
        with box("bar"):
            for step, label, icon, is_end in zip((-1, 1), ("Earlier", "Later"), ("west", "east"), ends, strict=True):
                button = ui.button(label, icon=icon, on_click=functools.partial(self._do.move, step))
                button.props("flat dense no-caps").enabled = not is_end
                if not is_end:
                    self._order[step] = button

    def _places(self, titles: Mapping[str, str], place: str | None) -> None:
        options = {key: title[0].upper() + title[1:] for key, title in titles.items()}
        chooser = outlined(ui.select(options, label="Emblem of", value=place)).classes("place")
        self._order[0] = chooser.on_value_change(lambda event: self._do.place(event.value))


def _content(file: UserFile | None) -> bytes | None:
    return file.data if file else None


def _lost(card: Card, proofs: Proofs) -> str:
    bolder = "fewer letters" if len(card.text) > 1 else "a bolder picture"
    larger = "a greater size, " if card.scale < 1 else ""
    return f"Its detail is finer than a {proofs.press.nozzle:g} mm nozzle. Try {larger}{bolder}, or larger pieces."


def _text_field(label: str, value: str, longest: int, on_change: Callable[[str], None]) -> ui.input:
    field = outlined(ui.input(label, value=value)).props(f"debounce={TYPING} maxlength={longest} autocomplete=off")
    return field.on_value_change(lambda event: on_change(str(event.value or "")[:longest]))


def _colour_field(label: str, value: str, on_change: Callable[[str], None]) -> ui.input:
    field = outlined(ui.input(label, value=value)).props(f"type=color debounce={TYPING}").classes("colour-field")
    return field.on_value_change(lambda event: on_change(str(event.value)))


def _slider(label: str, value: float, low: int, high: int, unit: str, on_change: Callable[[float], None]) -> None:
    ui.label(label)
    slider = named(ui.slider(min=low, max=high, step=5, value=round(value)), label).props("dense")
    slider.on_value_change(lambda event: on_change(event.value))
    ui.label().bind_text_from(slider, "value", lambda value: f"{value:g}{unit}").classes("amount")


# An open list takes Escape for itself. Leaving a field sends its last keys a tick later, and the card must wait.
_ESCAPE = "(event) => { if (event.target.ariaExpanded !== 'true') { event.target.blur(); setTimeout(emit) } }"
