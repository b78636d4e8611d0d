"""The drafts before and after the present one."""

import time
from dataclasses import dataclass

from boardwright.studio.store.draft import Draft

MAX_STEPS = 200
PAUSE = 2.0
"""Seconds without a change, after which the next is a step of its own."""


@dataclass(frozen=True)
class _Step:
    draft: Draft
    run: object
    """What was changed, if the next change to the same is part of this step, as keystrokes in one field are."""


class History:
    def __init__(self) -> None:
        self._past: list[_Step] = []
        self._future: list[Draft] = []
        self._last = 0.0

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def add(self, before: Draft, run: object = None) -> None:
        last, self._last = self._last, time.monotonic()
        goes_on = run and self._past and self._past[-1].run == run and not self._future
        if not goes_on or self._last - last > PAUSE:
            self._past = [*self._past, _Step(before, run)][-MAX_STEPS:]
        self._future.clear()

    def undo(self, present: Draft) -> Draft:
        if not self._past:
            return present
        self._future.append(present)
        return self._past.pop().draft

    def redo(self, present: Draft) -> Draft:
        if not self._future:
            return present
        self._past.append(_Step(present, None))
        return self._future.pop()
