"""Icons by name: the built-in symbols, and then Font Awesome's."""

import functools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from boardwright.cache import Cache
from boardwright.reading.names import fold
from boardwright.symbols.cached import cached_trace
from boardwright.symbols.model import Origin, Trace
from boardwright.symbols.sets import font_awesome
from boardwright.symbols.sets.catalogue import BUILT_IN, SET_FILE, builtin_sets
from boardwright.symbols.sets.set_file import read_set_file
from boardwright.symbols.sources import read_lettering, read_picture

FONT_AWESOME = "Font Awesome"
# "fa-cat", and what Font Awesome's pages give to copy: "fa-solid fa-cat" and "fas fa-cat".
_PREFIXED = re.compile(rf"(?:fa-solid-|fas-|fa-)?{font_awesome.PREFIX}(.+)")


@dataclass(frozen=True)
class Icon:
    name: str
    """The shortest name that finds it, such as "cat", or "fa-dragon" where a built-in symbol is "dragon"."""
    source: str
    """A built-in set's name, or `FONT_AWESOME`."""
    credit: str
    picture: Path | None
    text: str = ""
    underline: bool = False

    @property
    def is_built_in(self) -> bool:
        return self.source != FONT_AWESOME

    def read(self, cache: Cache) -> tuple[Trace, Origin]:
        if not self.picture:
            trace = read_lettering(self.text, None, True, self.underline, cache)
            return replace(trace, credit=self.credit), Origin("text")
        if self.is_built_in:
            trace, data = read_picture(self.picture, "auto", cache)
        else:
            data = font_awesome.with_margin(self.picture.read_bytes())
            trace = cached_trace(cache, ("icon", data), lambda: _silhouette(data))
        return replace(trace, credit=self.credit), Origin(f"the icon {self.name}, from {self.source}", data)


def icon_key(typed: str) -> str:
    """A name as the icons spell it, whatever its letter case, its separators and the width of its characters."""
    return fold(unicodedata.normalize("NFKC", typed))


def find_icon(typed: str) -> Icon | None:
    key = icon_key(typed)
    if own := _built_in(key):
        return own
    if not (name := font_awesome.present_name(match[1] if (match := _PREFIXED.fullmatch(key)) else key)):
        return None
    unshadowed = font_awesome.PREFIX + name if _built_in(name) else name
    return Icon(unshadowed, FONT_AWESOME, font_awesome.CREDIT, font_awesome.picture_of(name))


def built_in_icons() -> Iterator[Icon]:
    """Each built-in symbol that has a shape."""
    # From the end of the alphabet, as the default emblems are in "space" and reading a set takes time.
    for set_name in reversed(builtin_sets()):
        yield from _icons_of(set_name)


def _built_in(key: str) -> Icon | None:
    return next((icon for icon in built_in_icons() if icon.name == key), None)


def _silhouette(svg: bytes) -> Trace:
    from boardwright.symbols.picture import trace_picture  # only when the cache has no answer

    return trace_picture(svg, "all")


@functools.cache
def _icons_of(set_name: str) -> tuple[Icon, ...]:
    set_file = read_set_file(BUILT_IN / set_name / SET_FILE)
    return tuple(
        Icon(
            fold(entry.name or entry.text or ""),
            set_name,
            set_file.credit or "",
            BUILT_IN / set_name / entry.file if entry.file else None,
            entry.text or "",
            entry.underline,
        )
        for entry in set_file.symbol
        if entry.file or entry.text
    )
