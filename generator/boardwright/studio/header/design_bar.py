"""The top of the page: which design a tab shows, and all that is done to a design as a whole."""

import asyncio
import contextlib
import dataclasses
import functools
from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from nicegui import ui

import boardwright as bw
from boardwright.errors import counted
from boardwright.studio.header.design_list import DesignList
from boardwright.studio.header.drops import take_drops
from boardwright.studio.header.notices import Banner, UndoNotice
from boardwright.studio.store.designs import Design, DesignStore
from boardwright.studio.store.draft import Draft, form_settings
from boardwright.studio.store.names import LONGEST_NAME, tidy
from boardwright.studio.store.opening import Named, in_files, open_uploads
from boardwright.studio.store.unpacking import Upload
from boardwright.studio.store.user_files import UserSet
from boardwright.studio.widgets import box, heading, named, note
from boardwright.studio.workers import WorkerPool

WATCH = 1.0
"""Seconds between looks at what another tab, or an editor, has done to the design."""


def address_of(design: Design) -> str:
    return "/?" + urlencode({"design": design.id} if design.id else {"new": design.draft.preset, "design": design.key})


class DesignBar:
    """`on_show` is given each draft that the tab's own panels did not make, and whether it is another design's."""

    def __init__(
        self, store: DesignStore, design: Design, workers: WorkerPool, on_show: Callable[[Draft | None, bool], None]
    ) -> None:
        self._store, self._design, self._workers, self._on_show = store, design, workers, on_show
        self._shown: Draft | None = None
        """What the panels show, which is nothing for a design that cannot be read."""
        self._address = self._name_shown = ""
        with box("top", "header") as self._top:
            heading("Boardwright", 1)
            with box("design-title"):
                self._name = named(ui.input(), "Design's name").props(f"dense outlined maxlength={LONGEST_NAME}")
                self._name.on("blur", self._rename, []).on("keydown.enter", self._rename, [])
                self._saved = note()
            with box("design-tools"):
                self._undo = self._tool("Undo the last change", "undo", self._take_back).classes("undo")
                self._redo = self._tool("Redo", "redo", self._step_forward).classes("redo")
                ui.button("New", on_click=self._new).props("flat no-caps")
                ui.button("Open", on_click=self._show_list).props("flat no-caps")
                with self._tool("More for this design", "more_vert"), ui.menu().props("role=menu") as self._menu:
                    self._reading = [
                        self._item("Duplicate", self._duplicate),
                        self._item("Reset to the usual settings", self._reset),
                    ]
                    self._deleting = self._item("Delete", self._delete)
        with box("banners"):
            self._trouble, self._refusal, self._notes = Banner("error"), Banner("error"), Banner("warning")
            self._notice = UndoNotice()
            self._list = DesignList(store, self._open, self._restore)
            ui.timer(WATCH, self._watch, immediate=False)
        take_drops(self._receive, self.refuse)

    @staticmethod
    def _tool(name: str, icon: str, on_click: Callable[[], None] | None = None) -> ui.button:
        button = named(ui.button(icon=icon, on_click=on_click), name).props("flat round dense")
        button.props["title"] = name
        return button

    def _item(self, words: str, act: Callable[[], None]) -> ui.menu_item:
        def once() -> None:
            if self._menu.value:  # the second half of a double click would reach the next design
                self._menu.close()
                act()

        return ui.menu_item(words, once, auto_close=False).props("role=menuitem")

    def start(self) -> None:
        self._switch(self._design)

    def change(self, draft: Draft, undo: str = "") -> bool:
        """Keep what a panel made of the draft on show. False if the panels have had to be made afresh."""
        if not (before := self._shown):
            return False
        self._design.refresh()
        merged = self._design.draft.after(before, draft)
        self._design.change(merged, None if undo else draft.changes_from(before))
        self._shown = draft
        self._refusal.show()
        if undo:
            self._notice.show(undo, self._step_back)
        else:
            self._notice.clear()
        self._follow()
        return self._shown is draft

    def replace(self, draft: Draft, undo: str = "") -> None:
        """As `change`, for one that the panels do not show yet."""
        if self.change(draft, undo):
            self._on_show(draft, False)

    def refuse(self, error: bw.InputError) -> None:
        self._list.close()
        self._refusal.show([str(fault) for fault in error.faults], "Dismiss", self._refusal.show)

    def _watch(self) -> None:
        self._design.refresh()
        if self._shown and self._design.draft != self._shown:
            self._notice.clear()  # its Undo would take back something else
        self._follow()

    def _follow(self, is_another: bool = False) -> None:
        """Bring the page into line with the design."""
        design = self._design
        if (draft := None if design.broken else design.draft) != self._shown or is_another:
            self._shown = draft
            self._on_show(draft, is_another)
        if design.name != self._name_shown or is_another:
            self._name.value = self._name_shown = design.name
            with self._top:
                ui.page_title(f"{design.name} · Boardwright studio")
        if address_of(design) != self._address:
            self._address = address_of(design)
            with self._top:
                ui.navigate.history.replace(self._address)
        self._saved.text = "Not saved" if design.unsaved else "Saved" if design.id and not design.broken else ""
        self._undo.enabled = self._notice.is_shown or (design.history.can_undo and not design.broken)
        self._redo.enabled = design.history.can_redo and not design.broken
        self._deleting.enabled = bool(design.id)
        for item in self._reading:
            item.enabled = not design.broken
        self._notes.show(design.notes, "Dismiss", self._dismiss)
        self._show_trouble()

    def _show_trouble(self) -> None:
        design = self._design
        if design.broken and design.folder:
            lines = [
                f"This design cannot be read. Its files, in {design.folder.path}, are left as they are.",
                *in_files(design.broken, design.folder.path),
                "It opens here as soon as they are mended.",
            ]
            self._trouble.show(lines, "Go on in a copy, as last saved" if design.can_be_copied else "", self._fork)
        elif design.unsaved:
            lines = [
                f"This design cannot be saved in {(design.folder or self._store).path}: {design.unsaved}.",
                "Keep this tab open. It is saved as soon as there is room and permission.",
            ]
            self._trouble.show(lines, "Go on in a copy" if design.folder else "", self._fork)
        else:
            self._trouble.show()

    def _switch(self, design: Design, done: str = "", undo: Callable[[], None] | None = None) -> None:
        left, self._design = self._design, design
        self._list.close()
        self._notice.clear()
        if left.unsaved and left is not design:  # the list would not lead back to it
            done, undo = f"You have left “{left.name}”, which is not saved", functools.partial(self._switch, left)
        if undo:
            self._notice.show(done, undo)
        self._refusal.show()
        self._follow(is_another=True)

    def _dismiss(self) -> None:
        self._design.notes = ()
        self._follow()

    def _fork(self) -> None:
        self._design.fork()
        self._follow()

    def _take_back(self) -> None:
        """After a deletion or a drop, the last change is not one of the design on show."""
        if self._notice.is_shown:
            self._notice.undo()
        else:
            self._step_back()

    def _step_back(self) -> None:
        self._step(self._design.undo)

    def _step_forward(self) -> None:
        self._step(self._design.redo)

    def _step(self, step: Callable[[], None]) -> None:
        step()
        self._notice.clear()
        self._follow()

    def _rename(self) -> None:
        if self._name.value == self._name_shown:
            return
        self._refusal.show()
        self._notice.clear()
        try:
            self._design.rename(str(self._name.value))
        except bw.InputError as error:
            self.refuse(error)
        self._name_shown = ""
        self._follow()

    def _with_printer(self, draft: Draft) -> Draft:
        """A new design takes the printer of the last, unless it has its own. A preset keeps its print settings."""
        if draft.choice.printer or not self._shown:
            return draft
        shared = self._shown.shared if draft is self._store.blank or draft.is_model else {}
        return dataclasses.replace(draft, choice=self._shown.choice, values={**shared, **draft.values})

    def _new(self) -> None:
        self._switch(self._store.new(self._with_printer(self._store.blank)))

    def _show_list(self) -> None:
        self._list.open(self._design.id)

    def _open(self, id_: str) -> None:
        if design := self._store.open(id_):
            self._switch(design)
        else:
            self.refuse(bw.InputError("That design has been renamed or deleted.", hint="Open the list again."))

    def _duplicate(self) -> None:
        self._switch(self._store.add(self._design.draft, f"{tidy(self._design.name, room=8)} copy"))

    def _reset(self) -> None:
        self.replace(self._design.draft.afresh(), "Reset all but the printer and the print settings")

    def _delete(self) -> None:
        name = self._design.name
        try:
            id_ = self._store.delete(self._design)
        except bw.InputError as error:
            self.refuse(error)
            return
        next_ = self._store.latest() or self._store.new(self._with_printer(self._store.blank))
        self._switch(next_, f"Deleted “{name}”", functools.partial(self._restore, id_))

    def _restore(self, id_: str) -> None:
        try:
            self._switch(self._store.restore(id_))
        except bw.InputError as error:
            self.refuse(error)

    async def _receive(self, uploads: Sequence[Upload]) -> None:
        try:
            found = await asyncio.to_thread(open_uploads, uploads, self._workers.scratch)
            with self._top:
                if isinstance(found, Named):
                    design = self._store.add(self._with_printer(found.opened.draft), found.name)
                    design.notes = found.opened.notes
                    back = functools.partial(self._go_back_to, self._design)
                    self._switch(design, f"Opened “{design.name}” as a new design", back)
                else:
                    self._take_symbols(found)
        except bw.InputError as error:
            self.refuse(error)

    def _go_back_to(self, design: Design) -> None:
        """The one that was opened goes among the deleted."""
        with contextlib.suppress(bw.InputError):
            self._store.delete(self._design)
        self._switch(design)

    def _take_symbols(self, own: UserSet) -> None:
        draft = self._shown
        key = next((each.key for each in form_settings(draft) if each.kind == "symbols"), "") if draft else ""
        if not draft or not key:
            raise bw.InputError("This design has no set of symbols.", hint="Drop a picture on the setting it is for.")
        self._list.close()
        self.replace(draft.with_values({key: own}), f"Replaced the set with {counted(len(own.cards), 'symbol')}")
