"""Where each fault is shown: once, by the control that caused it."""

import dataclasses
from collections.abc import Collection, Sequence

import boardwright as bw
from boardwright.errors import Key
from boardwright.studio.store.draft import Draft
from boardwright.studio.store.named_tables import AUTO

PRINTER, ELSEWHERE = "printer", ""
"""Places that are not a setting's: the printer's panel, and the result pane."""


class Blame:
    """Follows a draft's changes to find each fault's place: a setting's key, or that of a whole table or list."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._edited = list(draft.values)
        """Every key that was changed, the latest last."""
        self._untried: list[str] = []
        """The changes since the last outcome."""
        self._shown: list[tuple[bw.InputError, str]] | None = None
        """The last outcome's faults with their places, or None before the first."""

    def follow(self, draft: Draft) -> None:
        before, self._draft = self._draft, draft
        changed = [key for key in {**before.values, **draft.values} if before.values.get(key) != draft.values.get(key)]
        # Keys that were only cleared along with another are not the cause.
        changed = [key for key in changed if draft.values.get(key) not in (None, AUTO)] or changed
        if draft.choice != before.choice:
            changed.append(PRINTER)
        elif dataclasses.replace(before, values=draft.values, aside=draft.aside) != draft:
            changed.append(ELSEWHERE)
        self._edited = [key for key in self._edited if key not in changed] + changed
        self._untried = [key for key in self._untried if key not in changed] + changed

    def place(self, faults: Sequence[bw.InputError], places: Collection[str]) -> dict[str, list[bw.InputError]]:
        """The faults of the draft as it stands, by their places."""
        self._shown = [(fault, self._place_of(fault, places)) for fault in faults]
        self._untried = []
        return {place: [fault for fault, own in self._shown if own == place] for place in (*places, ELSEWHERE)}

    def _place_of(self, fault: bw.InputError, places: Collection[str]) -> str:
        def homes(keys: Sequence[str]) -> list[str]:
            return [max((each for each in places if _is_within(key, each)), key=len, default=ELSEWHERE) for key in keys]

        terms = [run.name for run in (*fault.reason.runs, *fault.hint.runs) if isinstance(run, Key)]
        named = [place for place in homes([*fault.keys, *terms]) if place]
        untried, edited = homes(self._untried[::-1]), homes(self._edited[::-1])
        shown = [(each, place) for each, place in self._shown or () if place in places]
        likeliest = (
            [place for each, place in shown if str(each) == str(fault)],
            [place for place in untried if place in named],
            # A kit that worked was broken by one change, whichever settings the fault speaks of.
            untried if self._shown == [] and len(set(untried)) == 1 else [],
            [place for each, place in shown if each.keys == fault.keys],
            [place for place in edited if place in named],
            named,
            untried,
        )
        return next((place for some in likeliest for place in some), ELSEWHERE)


def _is_within(key: str, place: str) -> bool:
    """Whether a key is a place's own, or that of an entry of its table or list."""
    return f"{key}.".startswith((f"{place}.", f"{place}["))
