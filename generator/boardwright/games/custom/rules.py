"""A user's rules, from a text file of headings, paragraphs and lists. All else in it stays as it was typed."""

import re
from collections.abc import Iterator
from pathlib import Path

from boardwright.errors import InputError, Key, Message
from boardwright.games.custom.settings import Custom
from boardwright.kit import Section
from boardwright.reading.files import MIB, read_bytes, read_text

LARGEST = MIB // 4
FIRST_HEADING = "How to play"
_HASHES = r"#{1,6}(?: |(?=[^\W\d]))"
_HEADING = re.compile(rf"{_HASHES}(.*?)(?:\s+#+)?\s*")
_BEFORE_HEADING = re.compile(f"^(?={_HASHES})", re.MULTILINE)
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RULING = re.compile(r"[-*_= ]{3,}|(?=.*(?:--|==|:-|-:))[-=|: ]+|\|?-(?:\|-)+\|?")
"""A line across the page, or under the head of a table. A row such as | - | * | is neither."""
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
    for number, stretch in enumerate(_FENCED.split("\n".join(every))):
        if number % 2:
            yield from ((False, line) for line in stretch.splitlines() if line)
        else:
            for section in _BEFORE_HEADING.split(stretch):
                blocks = _prose(section.splitlines(), is_unspaced)
                yield from ((is_heading, _EMPHASIS.sub(r"\2", words)) for is_heading, words in blocks)


def _prose(every: list[str], is_unspaced: bool) -> Iterator[tuple[bool, str]]:
    # Beside "+ 1 for a cat", the mark in "- 2 for a dog" is a sign and no bullet.
    pluses = [line for line in every if line.startswith("+ ")]
    has_signs = bool(pluses) and all(map(_SIGNED.match, pluses))
    lines: list[str] = []
    for line in (*every, ""):
        heading, item = _HEADING.fullmatch(line), _ITEM.match(line)
        is_gap = not line or _RULING.fullmatch(line)
        if lines and (heading or item or is_gap or line[0] == "|" or (is_unspaced and not line[0].islower())):
            yield bool(_UNDERLINE.fullmatch(line)) and len(lines) == 1, " ".join(lines)
            lines = []
        if heading:
            yield True, heading[1]
        elif item and item[1] and not is_gap and not (has_signs and _SIGNED.match(line)):
            lines.append(f"• {line[item.end() :]}")
        elif not is_gap:
            lines.append(line)
