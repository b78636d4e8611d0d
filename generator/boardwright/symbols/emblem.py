"""What a setting of the kind "picture" names: a file, an icon, or words."""

import re
from dataclasses import dataclass
from pathlib import Path

import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError, Key, Message, offer, shown
from boardwright.geometry.shapes import EMPTY
from boardwright.reading.files import find_path
from boardwright.reading.names import AS_TEXT, names_a_file
from boardwright.settings.declare import NONE
from boardwright.symbols.inscription import line_for
from boardwright.symbols.sets import font_awesome
from boardwright.symbols.sets.credits import credits_for
from boardwright.symbols.sets.icon_search import SLIP, nearest_icons, spelled_like
from boardwright.symbols.sets.icons import Icon, find_icon
from boardwright.symbols.sources import read_picture


@dataclass(frozen=True)
class Emblem:
    outline: shapely.Geometry
    """As read, a picture within the unit circle, or words with capitals 1 tall. It is empty for no emblem."""
    is_text: bool = False
    warnings: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()
    reading: str = ""
    """Which of a file's paint was taken."""


def read_emblem(setting: Key, cache: Cache, large: bool = False, ink: str = "auto") -> Emblem:
    """The emblem that a setting's value stands for. Where it could be an icon or words, a warning says which it is.

    `large` is for a picture that will fill a board, and `ink` says which of a file's paint is meant.
    """
    value = str(setting.value)
    if value.casefold() in ("", NONE):
        return Emblem(EMPTY)
    if names_a_file(value):
        return _picture(setting, Path(value), cache, large, ink)
    if value.casefold().startswith(AS_TEXT):
        return Emblem(line_for(setting, value[len(AS_TEXT) :], cache), is_text=True)
    if len(value) == 1 or value.isdecimal():  # an initial or a number, though there are icons of those names
        return Emblem(line_for(setting, value, cache), is_text=True)
    icon = find_icon(value)
    # With a capital, one of Font Awesome's many names may well be somebody's: Dolly, Venus, Bell.
    if icon and (icon.is_built_in or value.islower() or value.casefold().startswith(font_awesome.PREFIX)):
        trace, _ = icon.read(cache)
        if not icon.is_built_in:
            return Emblem(trace.outline, credits=(icon.credit,))
        return Emblem(trace.outline, warnings=() if value.islower() else (_either(setting, "the icon", icon),))
    outline = line_for(setting, value, cache)
    doubt = _either(setting, "a word", icon) if icon else _slip(setting, value)
    return Emblem(outline, is_text=True, warnings=(doubt,) if doubt else ())


def _picture(setting: Key, path: Path, cache: Cache, large: bool, ink: str) -> Emblem:
    try:
        trace, _ = read_picture(find_path(path), ink, cache, large)
    except InputError as error:
        raise error.amended(keys=(setting.name,)) from None
    notes = tuple(f"{shown(path.name)} {note}" for note in trace.notes)
    # A kit keeps the picture under its setting's name, and must give the same guide from that copy.
    return Emblem(
        trace.outline, warnings=notes, credits=credits_for(_label(setting), trace.credit), reading=trace.reading
    )


def _label(setting: Key) -> str:
    return setting.name.rpartition(".")[2].replace("_", " ")


def _either(setting: Key, taken: str, icon: Icon) -> Message:
    return Message(
        setting,
        f" could be an icon or a word, and is set as {taken}. Write ",
        Key(setting.name, icon.name),
        " for the icon, or ",
        Key(setting.name, f"{AS_TEXT}{setting.value}"),
        " for the word.",
    )


def _slip(setting: Key, value: str) -> Message | None:
    """A warning for words that were more likely meant as a picture. A name has a capital, and no slash."""
    is_like_a_name = (value.islower() and " " not in value) or re.search(r"[/\\]", value)
    if not (is_like_a_name or (re.search(r"[ _-]", value) and spelled_like(value, SLIP))):
        return None
    return Message(
        setting,
        f" is no icon's name, so it is set as a word.{offer(nearest_icons(value))} ",
        "Give an icon's name or a picture's file, or ",
        Key(setting.name, AS_TEXT + value),
        " for the word.",
    )
