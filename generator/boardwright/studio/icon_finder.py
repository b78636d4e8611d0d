"""Finding an icon by what it shows."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nicegui import ui

from boardwright.errors import counted, quote
from boardwright.studio.drawings import data_address
from boardwright.studio.icons import Card
from boardwright.studio.symbol_card import ONCE
from boardwright.studio.widgets import box, named, note, outlined, picture
from boardwright.studio.workers import WorkerPool
from boardwright.symbols.icon_list import is_list, names_in
from boardwright.symbols.icon_search import nearest_icons, search_icons
from boardwright.symbols.named import find_icon

SHOWN, MOST = 14, 120
MOST_LETTERS = 24
TYPING = 200
"""Milliseconds without a key, after which what was typed is taken."""


@dataclass(frozen=True)
class Found:
    name: str
    address: str
    """Its picture. A letter or a number has none."""


def find(words: str) -> tuple[list[Found], bool]:
    """The icons that the words find, and whether these are only guesses at a slip."""
    matches = [match.name for match in search_icons(words)[:MOST]]
    icons = filter(None, map(find_icon, matches or nearest_icons(words)))
    found = [Found(icon.name, data_address(icon.picture.read_bytes()) if icon.picture else "") for icon in icons]
    return found, not matches


class IconFinder:
    """One that `adds` also offers what was typed as letters, and takes a list of names at once."""

    def __init__(
        self, label: str, workers: WorkerPool, on_pick: Callable[[Sequence[Card]], None], *, adds: bool
    ) -> None:
        self._workers, self._on_pick, self._adds = workers, on_pick, adds
        self._words = outlined(ui.input(label, placeholder="cat, boat, weather, food", on_change=self._search))
        self._words.props(f"debounce={TYPING} clearable maxlength=500 autocomplete=off")
        self._words.on("keydown.enter", lambda event: self._enter(str(event.args)), js_handler=_TYPED)
        self._status = note().props("role=status")
        self._results = named(box("found"), "Icons found").props("role=group")

    @property
    def _typed(self) -> str:
        return str(self._words.value or "").strip()

    async def _search(self) -> None:
        words = self._typed
        found, are_guesses = await self._workers.in_thread(find, words) if words else ([], False)
        if words != self._typed or self._results.is_deleted:
            return
        self._status.text = ""
        if are_guesses:
            advice = "Did you mean one of these?" if found else "Try a wider word in English, such as animal or food."
            self._status.text = f"No icon matches {quote(words)}. {advice}"
        elif listed := self._listed(words):
            self._status.text = f"Enter adds these {counted(len(listed), 'icon')}."
        self._show(found, SHOWN)

    def _show(self, found: Sequence[Found], most: int) -> None:
        with self._results.clear():
            for each in found[:most]:
                with self._button(each.name, Card(icon=each.name)):
                    if each.address:
                        picture(each.address, "")
                    else:
                        ui.label(each.name.upper()).classes("letters")
                    ui.label(each.name)
            if self._adds and 0 < len(self._typed) <= MOST_LETTERS and not is_list(self._typed):
                with self._button(f"The letters {self._typed}", Card(text=self._typed)):
                    ui.label(self._typed).classes("letters")
                    ui.label("as letters")
            if len(found) > most:
                more = ui.button(f"Show {len(found) - most} more", on_click=functools.partial(self._show, found, MOST))
                more.props("flat dense no-caps").classes("wide")

    def _button(self, name: str, card: Card) -> ui.element:
        button = named(box("found-icon", "button"), name).props("type=button")
        button.props["title"] = name
        return button.on("click", lambda: self._on_pick([card]), js_handler=ONCE)

    def _listed(self, words: str) -> list[str]:
        names = names_in(words) if self._adds and is_list(words) else []
        return names if all(map(find_icon, names)) else []

    async def _enter(self, words: str) -> None:
        """Takes the best match. A guess is only ever taken by a click."""
        names = self._listed(words)
        if words.strip() and not is_list(words):
            names = [match.name for match in (await self._workers.in_thread(search_icons, words))[:1]]
        if self._results.is_deleted:
            return
        if names:
            self._words.value = ""
            self._on_pick([Card(icon=name) for name in names])
        elif unknown := [name for name in names_in(words) if is_list(words) and not find_icon(name)]:
            self._status.text = f"No icon is called {quote(unknown[0])}. Search for it alone, or choose below."


_TYPED = "(event) => emit(event.target.value)"
