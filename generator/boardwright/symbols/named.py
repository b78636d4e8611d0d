"""The built-in symbols by name."""

import functools
from collections.abc import Iterator

from boardwright.cache import NO_CACHE, Cache
from boardwright.reading.files import fold
from boardwright.symbols.catalogue import BUILT_IN, SET_FILE, builtin_sets
from boardwright.symbols.model import Symbol
from boardwright.symbols.set_file import read_set_file
from boardwright.symbols.sets import load_symbol


def icon(name: str, cache: Cache = NO_CACHE) -> Symbol | None:
    """The built-in symbol of that name, in any letter case."""
    return next((load_symbol(*place, cache) for known, place in _icons() if known == fold(name)), None)


def icon_names() -> dict[str, str]:
    """The name of each built-in symbol that has a shape, with its set's."""
    return {name: set_name for name, (set_name, _) in _icons()}


def _icons() -> Iterator[tuple[str, tuple[str, int]]]:
    # From the end of the alphabet, as the default emblems are in "space" and reading a set takes time.
    for set_name in reversed(builtin_sets()):
        yield from ((name, (set_name, index)) for name, index in _shapes_of(set_name).items())


@functools.cache
def _shapes_of(set_name: str) -> dict[str, int]:
    entries = enumerate(read_set_file(BUILT_IN / set_name / SET_FILE).symbol)
    return {fold(entry.name or entry.text or ""): index for index, entry in entries if entry.file or entry.text}
