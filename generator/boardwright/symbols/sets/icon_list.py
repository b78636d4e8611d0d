"""A set that is typed as a list of icons' names: "cat,dog,fish"."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from boardwright.errors import InputError, Key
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


def read_items(items: Iterable[object], key: Key) -> str:
    """The text for a list that was given as one, in TOML or in Python. It never names a folder."""
    items = list(items)
    are_names = all(isinstance(item, str | int) and not isinstance(item, bool) for item in items)
    if not (are_names and is_list(typed := as_list(map(str, items)))):
        raise InputError(
            (key, " is a list of something other than icons' names."),
            hint='List names such as "cat" and "dog". For pictures, name their folder in place of the list.',
        )
    return as_list(names_in(typed))


def as_list(names: Iterable[str]) -> str:
    """The text that a setting holds for these names. Even one name has a comma."""
    text = ",".join(names)
    return text if "," in text else f"{text},"
