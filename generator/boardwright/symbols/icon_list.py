"""A set that is typed as a list of icons' names: "cat,dog,fish"."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from boardwright.reading.files import QUOTES, find_path

_COMMAS = ",，、،"


def is_list(source: object) -> bool:
    """Whether this is text with a comma and no slash. A folder of that name wins: see `names_icons`."""
    return isinstance(source, str) and any(comma in source for comma in _COMMAS) and not re.search(r"[/\\]", source)


def names_icons(typed: object, base: Path = Path()) -> bool:
    """Whether what was typed in the folder `base` is a list, and not the name of a folder there."""
    return is_list(typed) and not os.path.isdir(find_path(str(typed), base))  # noqa: PTH112 - never raises


def names_in(typed: str) -> list[str]:
    """The names as typed, less the space, quotes and brackets round them."""
    names = (" ".join(name.split()).strip(f" []{QUOTES}") for name in re.split(f"[{_COMMAS};；\n]", typed))
    return [name for name in names if name]


def as_list(names: Iterable[str]) -> str:
    """The text that a setting holds for these names. Even one name has a comma."""
    text = ",".join(names)
    return text if "," in text else f"{text},"
