"""A card as it will print. Each is read alone, so that neither a bad picture nor a wrong count hides the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import boardwright as bw
from boardwright.errors import offer, quote
from boardwright.pipeline.proofs import Press, Proof, Proofs
from boardwright.studio.cards.deck import Slot
from boardwright.studio.store.draft import Draft, job_folder
from boardwright.studio.store.user_files import UserSet
from boardwright.studio.wording import for_page
from boardwright.symbols.palette import INK
from boardwright.symbols.sets.icon_search import nearest_icons
from boardwright.symbols.sets.icons import find_icon

LETTERS_FIELD = "Letters to print"


@dataclass(frozen=True)
class Printed:
    faces: Mapping[str, Proof] = field(default_factory=dict)
    """By the role of the part."""
    notes: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    """Why there are no faces."""


def shape_of(slot: Slot) -> Slot:
    """The slot, less all that does not change its print."""
    return replace(slot, card=replace(slot.card, name="", colour=INK), place=None)


def print_slot(slot: Slot, set_credit: str, press: Press, scratch: Path) -> Printed:
    if slot.card.icon and not find_icon(slot.card.icon):
        return Printed(faults=(f"No icon is called {quote(slot.card.icon)}.{offer(nearest_icons(slot.card.icon))}",))
    try:
        if slot.games_own:
            return Printed(press.proofs(slot.games_own))
        with job_folder(scratch) as home:
            read = bw.load_symbols(UserSet("icons", (slot.card,), set_credit).write(home))
        return Printed(press.proofs(read.symbols[0]), tuple(line for note in read.warnings for line in for_page(note)))
    except bw.InputError as error:
        return Printed(faults=tuple(for_page(error, {"symbol[1].text": LETTERS_FIELD})))


def proofs_for(draft: Draft, key: str, scratch: Path) -> Proofs:
    """The faces do not depend on the symbols, so a built-in set stands in for whatever `key` has."""
    with job_folder(scratch) as home:
        return Proofs(replace(draft, values={**draft.values, key: bw.list_symbol_sets()[0]}).settings(home))
