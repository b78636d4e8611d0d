"""A setting of the kind "symbols" as a row of cards. Any edit gives a set of the user's own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import boardwright as bw
from boardwright.pipeline.proofs import Proofs
from boardwright.studio.pictures.drawings import silhouette
from boardwright.studio.store.user_files import Card, UserFile, UserSet, coloured
from boardwright.symbols.sets.catalogue import BUILT_IN, SET_FILE, builtin_name
from boardwright.symbols.sets.icon_list import as_list, is_list, names_in
from boardwright.symbols.sets.set_file import read_set_file

SPARE = "spare"


@dataclass(frozen=True)
class Slot:
    card: Card
    place: str | None = None
    """What it stands for, in a game that has places. One with none is not used there."""
    games_own: bw.Symbol | None = None
    """What the game has in a place that no card takes. `card` is then a likeness, for an edit to start from."""


class Deck:
    def __init__(self, value: object, folder: str, proofs: Proofs) -> None:
        """`value` is a UserSet, a built-in set's name, icons' names, or nothing."""
        self._places = proofs.places
        self._base = value if isinstance(value, UserSet) else UserSet(folder)
        if isinstance(value, tuple | list):
            value = as_list(map(str, value))
        is_listed = is_list(value)
        self.built_in = builtin_name(value)
        if self.built_in:
            cards = coloured(list(_built_in(self.built_in))[: proofs.count])
        else:
            cards = coloured([Card(icon=name) for name in names_in(str(value))] if is_listed else self._base.cards)
        self.starts_afresh = bool(self.built_in) and len(cards) >= (proofs.count or 0)
        """Whether what is added takes the place of these cards, which are a built-in set with no room for more."""
        self.slots = self._placed(cards, by_name=not is_listed)

    def edited(self, index: int, **changes: Any) -> UserSet:
        return self._with(index, replace(self.slots[index].card, **changes))

    def showing(self, index: int, source: Card) -> UserSet:
        """With another picture, icon or text on a card. The old one's ink and credit go, and a name that it gave."""
        old = self.slots[index].card
        if old.file and source.file and old.file.data == source.file.data:
            return self._with(index, old)
        if old.text and source.text:
            return self._with(index, replace(old, text=source.text))
        name = "" if old.name == old.natural_name else old.name
        return self._with(index, replace(source, name=name, colour=old.colour, scale=old.scale, turn=old.turn))

    def moved(self, index: int, to: int) -> UserSet:
        slots = list(self.slots)
        slots.insert(to, slots.pop(index))
        return self._set_of(slots)

    def placed(self, index: int, place: str) -> UserSet:
        """The card changes places with any that is there."""
        mine = self.slots[index]
        slots = [replace(slot, place=mine.place) if slot.place == place else slot for slot in self.slots]
        slots[index] = Slot(mine.card, place)
        return self._set_of(slots)

    def without(self, index: int) -> UserSet:
        return self._set_of(self.slots[:index] + self.slots[index + 1 :])

    def adding(self, cards: Sequence[Card]) -> UserSet:
        slots = [] if self.starts_afresh else [slot for slot in self.slots if not slot.games_own]
        if not self._places:
            return self._set_of([*slots, *map(Slot, cards)])
        free = [place for place in self._places.titles if all(slot.place != place for slot in slots)]
        for card in sorted(cards, key=lambda card: self._named(card) not in free):
            place = self._named(card) if self._named(card) in free else next(iter(free), None)
            free = [each for each in free if each != place]
            slots.append(Slot(card, place))
        return self._set_of(slots)

    def has(self, picture: UserFile) -> bool:
        """Whether a card shows that picture just as a new one would."""
        cards = (slot.card for slot in self.slots)
        return any(c.file == picture and (c.turn, c.scale, c.ink) == (0, 1, "auto") for c in cards)

    def _with(self, index: int, card: Card) -> UserSet:
        return self._set_of([*self.slots[:index], Slot(card, self.slots[index].place), *self.slots[index + 1 :]])

    def _set_of(self, slots: Iterable[Slot]) -> UserSet:
        slots = self._in_order(slot for slot in slots if not slot.games_own)
        cards = [slot.card for slot in slots]
        if self._places and self._places.of([card.title for card in cards], True) != [slot.place for slot in slots]:
            cards = [self._naming_its_place(slot) for slot in slots]
        return self._base.holding(cards)

    def _named(self, card: Card) -> str | None:
        return self._places.named(card.title) if self._places else None

    def _naming_its_place(self, slot: Slot) -> Card:
        if self._named(slot.card) == slot.place:
            return slot.card
        return replace(slot.card, name=f"{slot.place}: {slot.card.title}" if slot.place else SPARE)

    def _placed(self, cards: Sequence[Card], by_name: bool) -> list[Slot]:
        if not self._places:
            return list(map(Slot, cards))
        places = self._places.of([card.title for card in cards], by_name)
        slots = [Slot(_less_its_place(card, place), place) for card, place in zip(cards, places, strict=True)]
        for place in self._places.titles:
            if place not in places:
                own = self._places.own(place)
                slots.append(
                    Slot(Card(UserFile(f"{place}.svg", silhouette(own.outline)), colour=own.colour), place, own)
                )
        return self._in_order(slots)

    def _in_order(self, slots: Iterable[Slot]) -> list[Slot]:
        order = [*(self._places.titles if self._places else ()), None]
        return sorted(slots, key=lambda slot: order.index(slot.place))


def _less_its_place(card: Card, place: str | None) -> Card:
    name = card.name.removeprefix(f"{place}: ")
    return card if name == card.name else replace(card, name="" if name == card.natural_name else name)


def _built_in(name: str) -> Iterator[Card]:
    """A built-in picture is an icon by its name, which brings its credit."""
    for entry in read_set_file(BUILT_IN / name / SET_FILE).symbol:
        card = Card.of(entry)
        yield replace(card, icon=card.name, name="") if entry.file else card
