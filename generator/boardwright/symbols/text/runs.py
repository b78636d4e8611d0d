"""A line of text cut into runs of one direction and one script, which is what HarfBuzz shapes."""

import functools
import itertools
import re
from typing import NamedTuple

import bidi
import uharfbuzz as hb

LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


class Run(NamedTuple):
    start: int
    end: int
    script: str
    """Its code in ISO 15924."""
    level: int
    """Its embedding level in the Unicode bidirectional algorithm. An odd one runs from right to left."""


def runs(text: str) -> list[Run]:
    """The text's runs as they stand from left to right."""
    found, start = [], 0
    for (script, level), members in itertools.groupby(zip(_scripts(text), _levels(text), strict=True)):
        found.append(Run(start, start := start + len(list(members)), script, level))
    for level in range(max((run.level for run in found), default=0), 0, -1):
        found = _reversed_from(level, found)
    return found


def direction_mark(text: str) -> str:
    """The invisible character that gives a line the direction of this paragraph, whatever the line starts with."""
    return RIGHT_TO_LEFT_MARK if bidi.get_base_level(text) else LEFT_TO_RIGHT_MARK


def _reversed_from(level: int, line: list[Run]) -> list[Run]:
    stretches = itertools.groupby(line, lambda run: run.level >= level)
    return [run for deep, stretch in stretches for run in (reversed(list(stretch)) if deep else stretch)]


def _levels(text: str) -> list[int]:
    if text.isascii():
        return [0] * len(text)
    # The library gives levels only in this report, with one for each byte of UTF-8.
    report = str(bidi.get_display(text, debug=True)).rpartition("levels: [")[2]
    levels = re.findall(r"Level\(\s*(\d+)", report)
    ends = itertools.accumulate(len(character.encode()) for character in text)
    return [int(levels[end - 1]) for end in ends]


def _scripts(text: str) -> list[str]:
    """Digits, marks and punctuation have no script, and take that of the letters before them, or else after."""
    own = [_script(character) for character in text]
    first = next(filter(None, own), "Latn")
    return list(itertools.accumulate(own, lambda before, script: script or before, initial=first))[1:]


@functools.cache
def _script(character: str) -> str:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script or ""
