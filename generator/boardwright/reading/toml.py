"""TOML as people write it, with the slips that have one possible meaning put right."""

import re
import tomllib
from pathlib import Path
from typing import Any

from boardwright.errors import InputError, quote
from boardwright.reading.files import MIB, read_text

MAX_BYTES = MIB // 4
MAX_NESTING = 8
MAX_MENDED_LINES = 200

_STRAIGHT = str.maketrans(dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’", "'") | {"\u00a0": " ", "\u200b": ""})
_ASSIGNMENT = re.compile(r"(\s*[\w.\-]+\s*=\s*)(.*)")
_BARE_HEADING = re.compile(r"\s*\[([\w-]+)\.(\w[\w -]*)\](\s*(?:#.*)?)")
_BARE_VALUE = re.compile(r"([^\"'\[{#=]+)(#.*)?")
_WINDOWS_PATH = re.compile(r'"([^"\']*\\[^"\']*)"(\s*(?:#.*)?)')
_DEEP_KEY = re.compile(rf"^[ \t\[]*(?:(?:[\w\-]+|\"[^\"\n]*\"|'[^'\n]*')[ \t]*\.[ \t]*){{{MAX_NESTING}}}", re.MULTILINE)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_BYTES), path)


def parse_toml(text: str, source: str | Path) -> dict[str, Any]:
    """The document. Only a line that the parser refuses is ever changed, so valid TOML keeps its meaning."""
    too_deep = InputError(
        (source, f" is nested more than {MAX_NESTING} deep."), hint="Use plain tables such as [board]."
    )
    if _DEEP_KEY.search(text):
        raise too_deep
    lines = text.split("\n")
    written = list(lines)
    for _ in range(MAX_MENDED_LINES):
        try:
            document = tomllib.loads("\n".join(lines) + "\n")
        except RecursionError:
            raise too_deep from None
        except ValueError as error:
            place = re.search(r"\s*\(at line (\d+), column \d+\)", str(error))
            index = min(int(place[1]), len(lines)) - 1 if place else len(text.rstrip().split("\n")) - 1
            mended = _mend(lines[index])
            if mended == lines[index]:
                reason = str(error)[: place.start() if place else None][:200]
                raise InputError(
                    (source, f", line {index + 1}: {reason}, in {quote(written[index].strip())}."),
                    hint='Write each key once, as key = 17.5 or key = "text", under a heading such as [board].',
                ) from None
            lines[index] = mended
        else:
            if _depth(document) > MAX_NESTING:
                raise too_deep
            return document
    raise InputError(
        (source, f" has over {MAX_MENDED_LINES} lines that are not TOML."), hint="Save it from a plain text editor."
    )


def _mend(line: str) -> str:
    """The line with straight quotes, a Windows path taken literally, or quotes round 17,5 mm or a table's name."""
    if (straight := line.translate(_STRAIGHT)) != line:
        return straight
    if (heading := _BARE_HEADING.fullmatch(line)) and not re.fullmatch(r"[\w-]+ *", heading[2], re.ASCII):
        return f'[{heading[1]}."{heading[2].strip()}"]{heading[3]}'
    if not (assignment := _ASSIGNMENT.fullmatch(line)):
        return line
    key, value = assignment.groups()
    if path := _WINDOWS_PATH.fullmatch(value):
        return f"{key}'{path[1]}'{path[2]}"
    if (bare := _BARE_VALUE.fullmatch(value)) and bare[1].strip():
        return f"{key}'{bare[1].strip()}'"
    return line


def _depth(document: object) -> int:
    depth, level = 0, [document]
    while level := [item for item in level if isinstance(item, dict | list)]:
        depth += 1
        level = [child for item in level for child in (item.values() if isinstance(item, dict) else item)]
    return depth
