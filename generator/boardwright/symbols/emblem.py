"""What a setting of the kind "picture" names: a file, a built-in symbol, or words."""

import re
from dataclasses import dataclass
from pathlib import Path

import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError, Key, Message, did_you_mean, shown
from boardwright.geometry.shapes import EMPTY
from boardwright.reading.files import find_path
from boardwright.reading.picture_names import AS_TEXT, names_a_file
from boardwright.settings.declare import NONE
from boardwright.symbols.inscription import line_of
from boardwright.symbols.model import UnusableError
from boardwright.symbols.named import icon, icon_names
from boardwright.symbols.sources import read_picture


@dataclass(frozen=True)
class Emblem:
    outline: shapely.Geometry
    """A picture within the unit circle, or words with capitals 1 tall. It is empty for no emblem."""
    is_text: bool = False
    warnings: tuple[str, ...] = ()


def read_emblem(setting: Key, cache: Cache) -> Emblem:
    """The emblem that a setting's value stands for."""
    value = str(setting.value)
    if value.casefold() in ("", NONE):
        return Emblem(EMPTY)
    if names_a_file(value):
        try:
            trace, _ = read_picture(find_path(value), "auto", cache)
        except InputError as error:
            raise error.amended(keys=(setting.name,)) from None
        return Emblem(trace.outline, warnings=tuple(f"{shown(Path(value).name)} {note}" for note in trace.notes))
    if symbol := icon(value, cache):
        return Emblem(symbol.outline)
    try:
        outline = line_of(re.sub(f"(?i)^{AS_TEXT}", "", value), cache)
    except UnusableError as error:
        raise error.about(setting) from None
    if value.casefold().startswith(AS_TEXT) or not (
        re.search(r"[/\\]", value) or (value.islower() and " " not in value)
    ):
        return Emblem(outline, is_text=True)
    # A name has a capital and no slash. This was more likely meant as a picture.
    guess = Message(
        setting,
        f" is no built-in symbol, so it is set as a word.{did_you_mean(value, icon_names())} ",
        "Give a picture's file, or ",
        Key(setting.name, AS_TEXT + value),
        " for the word.",
    )
    return Emblem(outline, is_text=True, warnings=(guess,))
