"""The tables that a user names, as a card each, with only the keys that its other values give a use to."""

import functools
from collections.abc import Callable, Collection

from nicegui import ui

import boardwright as bw
from boardwright.errors import BadValue
from boardwright.settings.declare import read_colour
from boardwright.settings.describe import ANY_NAME
from boardwright.studio.controls.edits import Edits
from boardwright.studio.controls.field_kinds import FIELDS
from boardwright.studio.controls.fields import Field, as_typed
from boardwright.studio.store.changes import PutAside
from boardwright.studio.store.named_tables import AUTO, NamedTables, Values, is_used
from boardwright.studio.widgets import ONCE, Messages, Place, box, fold, heading, named, note, outlined
from boardwright.studio.wording import label_of


class TablesEditor:
    def __init__(self, tables: NamedTables, edits: Edits, leading: Collection[str]) -> None:
        self._tables, self._edits = tables, edits
        self._leading = [key.rpartition(".")[2] for key in leading if key.startswith(tables.key(ANY_NAME))]
        with box("bar part-head"):
            heading(label_of(tables.heading), 3)
            self._add = ui.button(f"Add a {tables.noun}", icon="add").props("flat dense no-caps")
            self._add.on("click", self._append, js_handler=ONCE)
        self._refused, self._errors = Messages(), Messages()
        with box("stack tables") as self._list:
            self._cards = {name: self._card(name) for name in tables.names(edits.changed)}
        self._renamer = Renamer(tables.noun, self._rename)

    @property
    def places(self) -> dict[str, Place]:
        of_cards = {key: place for card in self._cards.values() for key, place in card.places.items()}
        return {self._tables.heading: self._errors, **of_cards}

    def follow(self) -> None:
        for card in self._cards.values():
            card.follow()

    def _card(self, name: str) -> "TableCard":
        card = TableCard(self._tables, name, self._edits, self._leading)
        with card.buttons:
            rename = ui.button("Rename", on_click=lambda: self._renamer.ask(name))
            remove = ui.button("Remove", color="negative").on("click", lambda: self._remove(name), js_handler=ONCE)
            for button in (rename, remove):
                named(button, f"{button.text} {self._tables.noun} {name}").props("flat dense no-caps")
        return card

    def _append(self) -> None:
        try:
            name, changes = self._tables.adding(self._edits.changed)
        except bw.InputError as error:
            self._refused.show([error])
            return
        self._edits.change(changes)
        with self._list:
            self._cards[name] = self._card(name)
            self._cards[name].open()

    def _remove(self, name: str) -> None:
        if card := self._cards.pop(name, None):
            self._refused.show()
            self._edits.change(self._tables.removing(name), undo=f"Removed {name}")
            ui.run_javascript(f"getHtmlElement({self._add.id}).focus({{preventScroll: true}})")
            card.element.delete()

    def _rename(self, old: str, typed: str) -> None:
        new, changes = self._tables.renaming(old, typed, self._edits.changed)
        if not changes:
            return
        before = self._cards.pop(old)
        self._edits.change(changes)
        before.element.delete()
        with self._list:
            self._cards[new] = card = self._card(new)
            card.element.move(target_index=self._tables.names(self._edits.changed).index(new))
            card.open()


class TableCard:
    def __init__(self, tables: NamedTables, name: str, edits: Edits, leading: Collection[str]) -> None:
        self._key, self._edits, self._settings = tables.key(name), edits, tables.settings(name)
        self._fields: dict[str, Field] = {}
        with named(box("fold table-card", "details"), label_of(self._key)) as self.element:
            with box("", "summary"):
                self._swatch = box("table-colour")
                ui.label(name).classes("table-name")
                self._gist = note()
            with box("stack"):
                self._errors = Messages()
                self._add([word for word in leading if word in self._settings])
                with fold(f"More of this {tables.noun}"):
                    self._add([word for word in self._settings if word not in leading])
                self.buttons = box("bar")
        self.follow()

    @property
    def places(self) -> dict[str, Place]:
        used = {self._settings[word].key: field for word, field in self._fields.items() if field.visible}
        return {self._key: self._errors, **used}

    def open(self) -> None:
        """For a card that has just been made."""
        focus = "({el}) => { el.firstElementChild.focus(); el.scrollIntoView({block: 'nearest'}) }"
        self.element.props("open").on("vnode-mounted", js_handler=focus)

    def follow(self) -> None:
        typed = self._typed
        for word, field in self._fields.items():
            field.visible = self._is_shown(self._settings[word], typed)
            if self._settings[word].kind == "text":  # it may name a table that was renamed
                field.show_text(as_typed(typed[word]))
        count = f"{as_typed(typed['count'])} × " if typed.get("count") not in (None, "") else ""
        self._gist.text = count + as_typed(next(iter(typed.values())))
        try:
            self._swatch.style(f"background: {read_colour(typed.get('colour'))}")
        except BadValue:
            self._swatch.style("background: none")

    @property
    def _typed(self) -> dict[str, object]:
        return {word: self._edits.changed.get(each.key, each.value) for word, each in self._settings.items()}

    def _is_shown(self, setting: bw.Setting, typed: Values) -> bool:
        """An opened preset may state a key that it has no use for, which is then there to be emptied."""
        return is_used(setting, typed) or self._edits.changed.get(setting.key) not in (None, AUTO)

    def _add(self, words: list[str]) -> None:
        with box("fields"):
            for word in words:
                setting, on_change = self._settings[word], functools.partial(self._set, word)
                values = self._edits.changed if self._is_shown(setting, self._typed) else self._edits.aside
                self._fields[word] = FIELDS[setting.kind](setting, values.get(setting.key), on_change, label_of(word))

    def _set(self, word: str, value: object, *, undo: str = "") -> None:
        before, changes = self._typed, {self._settings[word].key: value}
        if before[word] == value:
            return
        for setting in self._settings.values():
            was_used, used = is_used(setting, before), is_used(setting, before | {word: value})
            if was_used and not used:
                unset = None if setting.value is None else AUTO
                changes[setting.key] = PutAside(self._edits.changed.get(setting.key), unset)
            elif used and not self._is_shown(setting, before):
                changes[setting.key] = self._edits.aside.get(setting.key)
        self._edits.change(changes, undo=undo)


class Renamer(ui.dialog):
    """`rename` takes the old name and the typed one, and raises InputError for one that will not do."""

    def __init__(self, noun: str, rename: Callable[[str, str], None]) -> None:
        super().__init__()
        self._rename, self._old = rename, ""
        with self, box("card renamer"):
            heading(f"Rename this {noun}")
            self._name = outlined(ui.input(f"Name of the {noun}")).props("autofocus")
            self._name.on("keydown.enter.prevent", self._finish, []).on(
                "focus", js_handler="(e) => e.target.select?.()"
            )
            self._errors = Messages()
            with box("bar"):
                ui.button("Cancel", on_click=self.close).props("flat no-caps")
                ui.button("Rename", on_click=self._finish).props("unelevated no-caps")

    def ask(self, name: str) -> None:
        self._old = self._name.value = name
        self._errors.show()
        self.open()

    def _finish(self) -> None:
        if not self.value:
            return
        try:
            self._rename(self._old, str(self._name.value))
        except bw.InputError as error:
            self._errors.show([error])
        else:
            self.close()
