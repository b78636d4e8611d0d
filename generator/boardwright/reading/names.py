"""Names as people type them: matched loosely, made safe for files, put in order, and told from paths."""

import itertools
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

AS_TEXT = "text:"
"""Before a picture setting's value, this says that the rest is words, whatever it looks like."""


def fold(name: str) -> str:
    """A key or a name with its letter case, accent encoding and word separators made uniform."""
    return re.sub(r"[\s_\-‐‑–—]+", "-", unicodedata.normalize("NFC", name).strip().casefold())


def slug(name: str, fallback: str) -> str:
    """A name that is safe in a file name on any system."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.sub(r"[^a-z0-9]+", "-", plain.casefold())[:40].strip("-") or fallback


def slugs(names: Sequence[str], fallback: str) -> tuple[str, ...]:
    """A different slug for each name."""
    return distinct(tuple(slug(name, f"{fallback}-{index + 1}") for index, name in enumerate(names)), "-")


def distinct(names: Sequence[str], joiner: str) -> tuple[str, ...]:
    """The names, with a number after each repeat."""
    given: list[str] = []
    for name in names:
        numbered = (f"{name}{joiner}{number}" for number in itertools.count(2))
        given.append(next(n for n in numbered if n not in given and n not in names) if name in given else name)
    return tuple(given)


def natural_order(filename: str) -> tuple[list[str | int], str]:
    """A sort key that puts 2 before 10, and is the same on every system."""
    runs = re.split(r"(\d+)", unicodedata.normalize("NFD", Path(filename).stem).casefold())
    return [int(run) if index % 2 else run for index, run in enumerate(runs)], filename


def names_a_file(value: object) -> bool:
    """Whether a picture setting's value is a path: it starts like one, or ends in an extension."""
    if isinstance(value, str) and not value.casefold().startswith(AS_TEXT):
        return bool(re.search(r"^([.~]*[/\\]|[a-z]:[/\\])|\S\.[a-z][a-z0-9]{1,4}$", value.strip(" \"'"), re.IGNORECASE))
    return isinstance(value, os.PathLike)
