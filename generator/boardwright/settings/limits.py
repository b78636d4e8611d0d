"""Limits that lie between settings. The way out of each is found by trying values, so that it always works."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from boardwright.errors import InputError, Key, Message, Words, as_message
from boardwright.settings.describe import declared_in
from boardwright.settings.dotted import value_of, with_value
from boardwright.settings.tables import Settings

S = TypeVar("S", bound=Settings)
STEPS_IN_A_MM = 10
NOZZLES = (0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)
"""The sizes that people own."""


@dataclass(frozen=True)
class Change:
    """A setting to raise or to lower, from the value that it has now."""

    start: Key
    up: bool


def more(start: Key) -> Change:
    return Change(start, up=True)


def less(start: Key) -> Change:
    return Change(start, up=False)


@dataclass(frozen=True)
class Breach:
    reason: Words
    changes: tuple[Change, ...]
    """What might mend it, the likeliest first."""
    keys: tuple[str, ...] = ()
    """The settings to blame, if not just those that the reason names."""


Limit = Callable[[S], Breach | None]


def enforce(settings: S, limits: Sequence[Limit[S]]) -> None:
    """Raises InputError for the first limit that the settings break."""
    for limit in limits:
        if breach := limit(settings):
            kept = [other for other in limits if not other(settings)]
            raise InputError(breach.reason, breach.keys, hint=_way_out(settings, limit, breach, kept))


def advise(settings: S, limit: Limit[S], kept: Iterable[Limit[S]] = ()) -> Iterator[Message]:
    """A warning, if the settings break a limit that a kit can be built without."""
    if breach := limit(settings):
        yield Message(as_message(breach.reason), " ", _way_out(settings, limit, breach, kept))


def _way_out(settings: S, limit: Limit[S], breach: Breach, kept: Iterable[Limit[S]]) -> Message:
    """The least change of each setting that meets the limit. One that breaks a `kept` limit is the last resort."""
    kept, ways = list(kept), []
    for change in breach.changes:
        for value in _values(settings, change):
            if not limit(changed := with_value(settings, change.start.name, value)):
                words = Message(Key(change.start.name, value), " or more" if change.up else " or less")
                ways.append((words, not any(other(changed) for other in kept)))
                break
    offered = [words for words, harmless in ways if harmless] or [words for words, _ in ways]
    if not offered:
        return Message("No one setting mends that: go back towards the preset's sizes.")
    return Message("Use ", *[run for words in offered for run in (", or ", words)][1:], ".")


def _values(settings: Settings, change: Change) -> Iterator[float]:
    """The round values that the setting may take, the nearest first."""
    key, start = change.start.name, float(str(change.start.value))
    declared = declared_in(settings)[key]
    low, high = (round(float(end or 0) * STEPS_IN_A_MM, 6) for end in (declared.low, declared.high))
    values = [step / STEPS_IN_A_MM for step in range(math.ceil(low), math.floor(high) + 1)]
    if key == "print.nozzle":
        values = [size for size in NOZZLES if size >= max(settings.print.layer, settings.print.first_layer)]
    return (v for v in values if v > start) if change.up else (v for v in reversed(values) if v < start)


def key_of(settings: Settings, key: str) -> Key:
    """The setting with the value that it has."""
    return Key(key, value_of(settings, key))
