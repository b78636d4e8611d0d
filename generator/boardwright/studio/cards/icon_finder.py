"""Finding an icon by what it shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nicegui import ui

from boardwright.errors import counted, quote
from boardwright.studio.pictures.drawings import data_address
from boardwright.studio.store.user_files import Card
from boardwright.studio.widgets import ONCE, TYPING, box, focus, named, note, outlined, picture
from boardwright.studio.workers import WorkerPool
from boardwright.symbols.sets.icon_list import is_list, names_in
from boardwright.symbols.sets.icon_search import nearest_icons, search_icons
from boardwright.symbols.sets.icons import find_icon

SHOWN, MOST = 14, 120
MOST_LETTERS = 24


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
        self._status.text = self._advice(words, found) if are_guesses or (self._adds and is_list(words)) else ""
        self._show(found, SHOWN)

    def _advice(self, words: str, guesses: Sequence[Found]) -> str:
        if listed := self._listed(words):
            return f"Enter adds these {counted(len(listed), 'icon')}."
        if self._adds and is_list(words):
            unknown = next((name for name in names_in(words) if not find_icon(name)), words)
            return f"No icon is called {quote(unknown)}. Search for it alone."
        wider = "Try a wider word in English, such as animal or food."
        letters = f"{wider} Enter adds it as letters." if self._are_letters(words) else wider
        return f"No icon matches {quote(words)}. {'Did you mean one of these?' if guesses else letters}"

    def _are_letters(self, words: str) -> bool:
        return self._adds and 0 < len(words) <= MOST_LETTERS and not is_list(words)

    def _show_more(self, found: Sequence[Found]) -> None:
        self._show(found, MOST)
        focus(self._results, f"> :nth-child({SHOWN + 1})")

    def _show(self, found: Sequence[Found], most: int) -> None:
        with self._results.clear():
            for each in found[:most]:
                with self._button(each.name, Card(icon=each.name)):
                    if each.address:
                        picture(each.address, "")
                    else:
                        ui.label(each.name.upper()).classes("letters")
                    ui.label(each.name)
            if self._are_letters(self._typed):
                with self._button(f"The letters {self._typed}", Card(text=self._typed)):
                    ui.label(self._typed).classes("letters")
                    ui.label("as letters")
            if len(found) > most:
                more = ui.button(f"Show {len(found) - most} more", on_click=lambda: self._show_more(found))
                more.props("flat dense no-caps").classes("wide")

    def _button(self, name: str, card: Card) -> ui.element:
        button = named(box("found-icon", "button"), name).props("type=button")
        button.props["title"] = name
        return button.on("click", lambda: self._on_pick([card]), js_handler=ONCE)

    def _listed(self, words: str) -> list[str]:
        names = names_in(words) if self._adds and is_list(words) else []
        return names if all(map(find_icon, names)) else []

    async def _enter(self, words: str) -> None:
        """Takes the best match, or the letters if no icon is near. A guess is only ever taken by a click."""
        cards = [Card(icon=name) for name in self._listed(words)]
        if (words := words.strip()) and not is_list(words):
            found, are_guesses = await self._workers.in_thread(find, words)
            if not are_guesses:
                cards = [Card(icon=found[0].name)]
            elif not found and self._are_letters(words):
                cards = [Card(text=words)]
        if cards and not self._results.is_deleted:
            self._words.value = ""
            self._on_pick(cards)


# Enter makes the field send its last keys. They must arrive first, or they would fill it again once it is emptied.
_TYPED = "(event) => setTimeout(emit, 0, event.target.value)"
