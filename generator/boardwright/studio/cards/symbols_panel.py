"""A setting of the kind "symbols": a built-in set or the user's own, as cards that show how each will print."""

import asyncio
import functools
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from typing import Any

from nicegui import background_tasks, ui

import boardwright as bw
from boardwright.errors import SymbolCountError, listed
from boardwright.pipeline.proofs import Press, Proofs
from boardwright.reading.names import distinct, natural_order
from boardwright.studio.cards.card_editor import LONGEST_CREDIT, Actions, CardEditor
from boardwright.studio.cards.card_prints import Printed, print_slot, proofs_for, shape_of
from boardwright.studio.cards.deck import Deck, Slot
from boardwright.studio.cards.icon_finder import IconFinder
from boardwright.studio.cards.symbol_card import Look, SymbolCard
from boardwright.studio.file_zone import Files, FileZone
from boardwright.studio.limits import MAX_PICTURE
from boardwright.studio.store.changes import OnChange, PutAside
from boardwright.studio.store.draft import Draft, first_draft
from boardwright.studio.store.user_files import Card, UserSet, accept, is_set_file
from boardwright.studio.widgets import TYPING, Messages, box, focus, named, note, outlined
from boardwright.studio.wording import SYMBOL_SET
from boardwright.studio.workers import WorkerPool
from boardwright.symbols.folder import PICTURES

OWN, ASIDE = "(own)", "(aside)"
EMPTY = "Your set has no symbols. Add some, or choose a built-in set."
BATCH = 0.5
"""Seconds for which new prints are gathered, as the browser redraws the whole page for each update."""
Job = tuple[Slot, str, Press]
"""All that a card's print depends on. The text is the set's credit, which answers some notes."""


class SymbolsPanel:
    """The panel shows its cards once `follow` has told it of the pieces that carry them."""

    def __init__(
        self, setting: bw.Setting, draft: Draft, folder: str, workers: WorkerPool, on_change: OnChange[object]
    ) -> None:
        self._setting, self._value, self._folder = setting, draft.values.get(setting.key, setting.value), folder
        self._workers, self._on_change = workers, on_change
        self._aside = draft.aside.get(setting.key)
        """The user's own set, while another is tried."""
        self._followed: object = None
        self._proofs: Proofs
        self._deck: Deck | None = None
        self._prints: dict[Job, Printed] = {}
        self._cards: list[SymbolCard] = []
        self._open: tuple[SymbolCard, CardEditor] | None = None
        self._faults: Sequence[bw.InputError] = ()
        self._tasks: dict[str, asyncio.Task[None]] = {}

        self._unused = note("No piece takes a symbol from this set.")
        self._set = outlined(ui.select(self._sets(has_places=False), label=SYMBOL_SET, value=self._chosen))
        self._set.on_value_change(self._choose)
        with box("stack symbols-panel") as self._body:
            self._gallery = named(box("symbols"), "Symbols").props("role=list")
            self._errors, self._refused = Messages(), Messages()
            self._advice = note()
            zone = FileZone("Drop pictures here, or browse", MAX_PICTURE, self._receive, self._refused)
            named(zone, "Your own icons").props["role"] = "group"
            IconFinder("Add an icon or letters", workers, self._add, adds=True)
            self._credit = ui.input("Credit for the set", value=self._set_credit, on_change=self._credited)
            outlined(self._credit).props(f"debounce={TYPING} maxlength={LONGEST_CREDIT}")
            self._credit.props["placeholder"] = "Who drew the pictures, and under what licence"
        self._unused.visible = self._credit.visible = False

    def follow(self, draft: Draft) -> None:
        """Take the sizes, colours and nozzle of a draft's pieces."""
        others = {key: value for key, value in draft.values.items() if key != self._setting.key}
        if self._followed != (followed := (others, draft.choice.printer)):
            self._followed = followed
            self._start("follow", self._take_pieces(draft))

    def show_errors(self, messages: Sequence[bw.InputError]) -> None:
        self._faults = messages
        self._show_faults()

    @property
    def _chosen(self) -> str:
        return self._value if isinstance(self._value, str) and self._value in ("", *bw.list_symbol_sets()) else OWN

    @property
    def _set_credit(self) -> str:
        return self._value.credit if isinstance(self._value, UserSet) else ""

    def _sets(self, *, has_places: bool) -> dict[str, str]:
        """A game with places has its own symbol for each, and so no use for an empty set."""
        sets = {name: name.capitalize() for name in bw.list_symbol_sets()}
        if not self._setting.default:
            sets = {"": "The game's own" if has_places else "None", **sets}
        if self._chosen == OWN or not (has_places or self._aside):
            sets[OWN] = "My own"
        if self._aside:
            sets[ASIDE] = "My earlier set" if OWN in sets else "My own"
        return sets

    def _start(self, job: str, work: Coroutine[None, None, None]) -> None:
        if job in self._tasks:
            self._tasks[job].cancel()
        self._tasks[job] = background_tasks.create(work)

    async def _take_pieces(self, draft: Draft) -> None:
        find = functools.partial(proofs_for, key=self._setting.key, scratch=self._workers.scratch)
        try:
            self._proofs = await self._workers.in_thread(find, draft)
        except bw.InputError:  # the plan reports it, and the cards stay on the last pieces that would do
            if self._deck:
                return
            self._proofs = await self._workers.in_thread(find, first_draft(draft.preset))
        if not self._body.is_deleted:
            self._deal()

    def _use(self, value: object, undo: str = "", *, keeps_own: bool = False) -> None:
        has_places = bool(self._deck and self._proofs.places)
        if has_places and isinstance(value, UserSet) and not value.cards:
            value = ""
        if value != self._value and not self._body.is_deleted:
            change = PutAside(self._value, value) if keeps_own else value
            self._aside = self._value if keeps_own else None if value == self._aside else self._aside
            self._value = value
            # Those on show stay until the next plan: one that came back as new would be scrolled to.
            self._faults = self._unsaid_faults()
            self._set.set_options(self._sets(has_places=has_places), value=self._chosen)
            if self._credit.value != self._set_credit:
                self._credit.value = self._set_credit
            self._on_change(change, undo=undo)
            if self._deck:
                self._deal()

    def _change(self, change: Callable[[Deck], UserSet], undo: str = "") -> None:
        try:
            if self._deck:
                self._use(change(self._deck), undo)
        except bw.InputError as error:
            self._refused.add(error)

    def _choose(self) -> None:
        if self._set.value != self._chosen:
            self._close()
            self._refused.clear()
            is_work = self._chosen == OWN and self._value != UserSet(self._folder)
            value = {OWN: UserSet(self._folder), ASIDE: self._aside}.get(self._set.value, self._set.value)
            self._use(value, "Put your own symbols aside" * is_work, keeps_own=is_work)

    def _credited(self) -> None:
        if isinstance(self._value, UserSet):
            self._use(replace(self._value, credit=str(self._credit.value)[:LONGEST_CREDIT]))

    def _add(self, cards: Sequence[Card]) -> None:
        if cards and self._deck:
            if self._deck.starts_afresh:
                self._close()
            undo = f"Started your own set, in place of {str(self._deck.built_in).capitalize()}"
            self._change(lambda deck: deck.adding(cards), undo * self._deck.starts_afresh)

    async def _receive(self, files: Files) -> None:
        await asyncio.wait([self._tasks["follow"]])
        if any(is_set_file(name) for name, _ in files):
            self._receive_set(files)
            return
        cards = []
        for name, data in sorted(files, key=lambda file: natural_order(file[0])):
            try:
                upload = accept(name, data)
            except bw.InputError as error:
                self._refused.add(error)
                continue
            if self._deck and self._deck.has(upload):
                self._refused.add(f"{upload.name} is in the set already. To use it twice, turn the first one.")
            else:
                cards.append(Card(upload))
        self._add(cards)

    def _receive_set(self, files: Files) -> None:
        try:
            dropped = UserSet.from_files(self._folder, dict(files))
        except bw.InputError as error:
            self._refused.add(error)
            return
        self._close()
        self._use(dropped, "Replaced the symbols with the set that was dropped")
        used = set(dropped.files.values())
        if spare := [name for name, data in files if name.casefold().endswith(PICTURES) and data not in used]:
            self._refused.add(f"The set does not list {listed(spare[:8])}. To use a picture, drop it in alone.")

    async def _replace_picture(self, card: SymbolCard, files: Files) -> None:
        if len(files) > 1:  # a whole set that landed on a card
            await self._receive(files)
            return
        try:
            self._show_on(card, Card(accept(*files[0])))
        except bw.InputError as error:
            self._refused.show([error])

    def _on(self, card: SymbolCard, change: Callable[[Deck, int], UserSet], undo: str = "") -> None:
        """An event may come from a card that has just gone."""
        if card in self._cards:
            self._refused.clear()
            self._change(lambda deck: change(deck, self._cards.index(card)), undo)

    def _show_on(self, card: SymbolCard, source: Card) -> None:
        old = card.look.slot.card if card.look else source
        is_typing = not (source.file or source.icon or old.file or old.icon)
        self._on(card, lambda deck, index: deck.showing(index, source), "" if is_typing else f"Replaced {old.title}")

    def _remove(self, card: SymbolCard) -> None:
        if card in self._cards and card.look and self._deck:
            self._close()
            self._refused.clear()
            index = self._cards.index(card)
            self._cards.pop(index).delete()
            self._change(lambda deck: deck.without(index), f"Removed {card.look.title}")
            focus(self._cards[min(index, len(self._cards) - 1)].opener if self._cards else self._set)

    def _toggle(self, card: SymbolCard) -> None:
        was_open = self._open and self._open[0] is card
        self._close()
        if not was_open:
            self._open_card(card)

    def _open_card(self, card: SymbolCard) -> CardEditor | None:
        if not card.look:
            return None

        def edit(**changes: Any) -> None:
            self._on(card, lambda deck, index: deck.edited(index, **changes))

        def close() -> None:
            self._close()
            focus(card.opener)

        actions = Actions(
            edit,
            functools.partial(self._show_on, card),
            functools.partial(self._replace_picture, card),
            functools.partial(self._move, card),
            functools.partial(self._place, card),
            close,
        )
        card.set_open(True)
        with card.drawer:
            ends = card is self._cards[0], card is self._cards[-1]
            self._open = card, CardEditor(card.look, self._proofs, self._workers, actions, ends)
        self._show_faults()
        return self._open[1]

    def _close(self) -> None:
        if self._open:
            self._open[0].set_open(False)
            self._open = None
            self._show_faults()

    def _move(self, card: SymbolCard, step: int) -> None:
        if 0 <= (to := self._cards.index(card) + step) < len(self._cards):
            self._close()
            self._on(card, lambda deck, index: deck.moved(index, to))
            self._reopen(to, step)

    def _place(self, card: SymbolCard, place: str) -> None:
        self._close()
        self._on(card, lambda deck, index: deck.placed(index, place))
        self._reopen([each.look and each.look.slot.place for each in self._cards].index(place), 0)

    def _drag(self, dragged: object, onto: SymbolCard) -> None:
        card = next((each for each in self._cards if each.id == dragged and each is not onto), None)
        if card and onto.look:
            self._close()
            if place := onto.look.slot.place:
                self._on(card, lambda deck, index: deck.placed(index, place))
            elif not self._proofs.places:
                self._on(card, lambda deck, index: deck.moved(index, self._cards.index(onto)))

    def _reopen(self, index: int, step: int) -> None:
        if editor := self._open_card(self._cards[index]):
            editor.focus_order(step)

    def _deal(self) -> None:
        """Lay out a card for each symbol, and print those that are new."""
        self._deck = deck = Deck(self._value, self._folder, self._proofs)
        self._set.set_options(self._sets(has_places=bool(self._proofs.places)))
        self._unused.visible = not self._proofs.diameters
        self._set.visible = not self._unused.visible or self._value != self._setting.value
        slots = deck.slots if self._proofs.diameters else []
        while len(self._cards) > len(slots):
            if self._open and self._open[0] is self._cards[-1]:
                self._close()
            self._cards.pop().delete()
        with self._gallery:
            while len(self._cards) < len(slots):
                self._cards.append(
                    SymbolCard(self._toggle, self._remove, self._replace_picture, self._drag, self._refused)
                )
        self._credit.visible = bool(self._set_credit) or any(s.card.file and not s.games_own for s in slots)
        self._gallery.classes(replace="symbols placed" if self._proofs.places else "symbols")
        self._advice.text = _advice(deck)
        keys = [(shape_of(slot), self._set_credit, self._proofs.press) for slot in slots]
        self._prints = {key: self._prints[key] for key in keys if key in self._prints}
        looks = self._looks(slots)
        self._show_cards(looks, keys)
        self._start("print", self._print(looks, keys))

    def _looks(self, slots: Sequence[Slot]) -> list[Look]:
        """How each card looks, but for its print."""
        places = self._proofs.places
        paints = self._proofs.paints([(slot.card.colour, not slot.card.is_plain) for slot in slots])
        titles = distinct([slot.card.title for slot in slots], " ")
        roles = [places.titles.get(slot.place or "", "not used") if places else "" for slot in slots]
        return [
            Look(slot, title, role[:1].upper() + role[1:], paint, None)
            for slot, title, role, paint in zip(slots, titles, roles, paints, strict=True)
        ]

    async def _print(self, looks: Sequence[Look], keys: Sequence[Job]) -> None:
        """Print the new cards. All are queued at once, and so ahead of the plan."""

        async def print_one(key: Job) -> None:
            self._prints[key] = await self._workers.in_thread(print_slot, *key, self._workers.scratch)

        async with asyncio.TaskGroup() as group:
            waiting = {group.create_task(print_one(key)) for key in dict.fromkeys(keys) if key not in self._prints}
            while waiting:
                _, waiting = await asyncio.wait(waiting, timeout=BATCH)
                if not self._body.is_deleted:
                    self._show_cards(looks, keys)

    def _show_cards(self, looks: Sequence[Look], keys: Sequence[Job]) -> None:
        for card, look, key in zip(self._cards, looks, keys, strict=True):
            card.show(replace(look, printed=self._prints.get(key)))
        if self._open and self._open[0].look:
            self._open[1].follow(self._open[0].look, self._proofs)
        self._show_faults()

    def _broken(self) -> dict[SymbolCard, tuple[str, ...]]:
        return {card: card.look.printed.faults for card in self._cards if card.look and card.look.printed}

    def _unsaid_faults(self) -> list[bw.InputError]:
        """The plan's, less those that repeat a card's own."""
        is_broken = any(self._broken().values())
        return [fault for fault in self._faults if isinstance(fault, SymbolCountError) or not is_broken]

    def _show_faults(self) -> None:
        """A card's fault is said once: inside it while it is open, or else here."""
        opened = self._open[0] if self._open else None
        shut = [line for card, lines in self._broken().items() for line in lines if card is not opened]
        others = self._unsaid_faults()
        # Where any count will do, the library's words for an empty set are about a folder.
        is_empty = any(isinstance(fault, SymbolCountError) and not fault.needed for fault in others)
        self._body.visible = bool(others) or not self._unused.visible
        self._body.props["data-idle"] = str(not (self._body.visible or self._set.visible)).lower()
        self._errors.show([EMPTY] if is_empty else [*shut, *others])


def _advice(deck: Deck) -> str:
    if not deck.slots:
        return "Add a picture, an icon or letters for each symbol. Bold, plain shapes print best."
    more = " What you add below starts a set of your own." * deck.starts_afresh
    return f"Each card is as it will print. Open one to change it, drag it, or drop a picture on it.{more}"
