"""A user's rules, from a text file of headings, paragraphs and lists. All else in it stays as it was typed."""

import itertools
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from boardwright.errors import InputError, Key, Message
from boardwright.games.custom.settings import Custom
from boardwright.kit import Section
from boardwright.reading.files import MIB, read_bytes, read_text

LARGEST = MIB // 4
FIRST_HEADING = "How to play"
_AFTER_HASHES = r"(?: |(?=[^\W\d]))"
_HEADING = re.compile(rf"#{{1,6}}{_AFTER_HASHES}(.*?)(?:\s+#+)?\s*")
_BEFORE_SECTION = re.compile(f"^(?=##?{_AFTER_HASHES})", re.MULTILINE)
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RULING = re.compile(r"[-*_= ]{3,}|(?=.*(?:--|==|:-|-:))[-=|: ]+|-(?:\|-)+\|?")
"""A line across the page, or under the head of a table. A row such as | - | * | is neither."""
_SHORT_RULING = re.compile(r"\|-(?:\|-)+\|?")
"""A ruling as a table's second row, and cells anywhere else."""
_FENCED = re.compile(r"^```[^`\n]*\n((?:(?!```)[^\n]*\n)*)```$", re.MULTILINE)
_SIGNED = re.compile(r"[-+] \d")
_ITEM = re.compile(r"(?:([-*+•])|\d{1,3}[.)])\s+")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^*]{1,500}?)(?<=[^\s_])\1(?![\w*])")
_NOT_TEXT = (b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
"""How the files of word processors and cameras begin."""


def rules(settings: Custom) -> tuple[Section, ...]:
    if not settings.rules:
        return ()
    try:
        text = _text_of(Path(settings.rules))
    except InputError as error:
        raise error.amended(keys=["rules"]) from None
    sections: list[tuple[str, list[str]]] = [(FIRST_HEADING, [])]
    for is_heading, words in _blocks(text):
        if is_heading:
            sections.append((words, []))
        else:
            sections[-1][1].append(words)
    if not sections[0][1]:
        del sections[0]
    # The guide has a heading for the game already.
    if sections and not sections[0][1] and sections[0][0].casefold() in (settings.name.casefold(), "rules"):
        del sections[0]
    return tuple(Section(heading, tuple(paragraphs)) for heading, paragraphs in sections)


def rules_warnings(settings: Custom) -> Iterator[str]:
    if settings.rules and not any(section.paragraphs for section in rules(settings)):
        yield Message(
            Key("rules"), " names a file with no rules in it, so the guide has none. Write them there, and save it."
        )


def _text_of(path: Path) -> str:
    if read_bytes(path, LARGEST).startswith(_NOT_TEXT) or re.search(r"[\x00-\x08]", text := read_text(path, LARGEST)):
        raise InputError((path, " is not plain text."), hint="Save the rules as a .txt or .md file.")
    return text


def _blocks(text: str) -> Iterator[tuple[bool, str]]:
    """Each heading, paragraph, item of a list and line of a fenced diagram, with whether it is a heading."""
    every = [" ".join(line.split()) for line in text.strip().splitlines()]
    # Notepad wraps lines by itself, so its users press Enter once for a new paragraph.
    is_unspaced = all(every)
    # No other line starts with a space now, so one marks a fenced line.
    marked = _FENCED.sub(lambda fence: "\n" + textwrap.indent(fence[1], " "), "\n".join(every))
    for section in _BEFORE_SECTION.split(marked):
        for is_heading, words in _section_blocks(section.splitlines(), is_unspaced):
            yield is_heading, words[1:] if words.startswith(" ") else _EMPHASIS.sub(r"\2", words)


def _section_blocks(every: list[str], is_unspaced: bool) -> Iterator[tuple[bool, str]]:
    has_signs = _has_signs(every)
    lines: list[str] = []
    row = 0
    for line in (*every, ""):
        if line.startswith(" "):
            yield False, line
            continue
        heading, item = _HEADING.fullmatch(line), _ITEM.match(line)
        row = row + 1 if line.startswith("|") else 0
        is_gap = not line or _RULING.fullmatch(line) or (row == 2 and _SHORT_RULING.fullmatch(line))
        if lines and (heading or item or is_gap or line[0] == "|" or (is_unspaced and not line[0].islower())):
            yield bool(_UNDERLINE.fullmatch(line)) and len(lines) == 1, " ".join(lines)
            lines = []
        if heading:
            yield True, heading[1]
        elif item and item[1] and not is_gap and not (has_signs and _SIGNED.match(line)):
            lines.append(f"• {line[item.end() :]}")
        elif not is_gap:
            lines.append(line)


def _has_signs(lines: list[str]) -> bool:
    """Beside "+ 1 for a cat", "- 2 for a dog" has a sign. Beside "+ a board", "+ 2 dice" has a bullet."""
    signs = {line[0] for line in lines if _SIGNED.match(line)}
    runs = (run for is_plus, run in itertools.groupby(lines, lambda line: line.startswith("+ ")) if is_plus)
    return signs == {"+", "-"} or any(all(map(_SIGNED.match, run)) for run in runs)
