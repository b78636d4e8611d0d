"""Traces kept in the cache."""

import json
from collections.abc import Callable

import shapely

from boardwright.cache import Cache
from boardwright.symbols.model import Trace


def remember(cache: Cache, key: object, make: Callable[[], Trace]) -> Trace:
    """What `make` gives, to the last bit, whether or not it had to be called."""

    def packed() -> bytes:
        trace = make()
        return (
            json.dumps([trace.reading, trace.notes, trace.credit, trace.is_word]).encode() + b"\n" + trace.outline.wkb
        )

    words, _, outline = cache.remember(key, packed).partition(b"\n")
    reading, notes, credit, is_word = json.loads(words)
    return Trace(shapely.from_wkb(outline), reading, tuple(notes), credit, is_word)
