"""The icons that a list names, or all that is wrong with it."""

import re

from boardwright.errors import InputError, Key, Message, Term, counted, offer, quote
from boardwright.reading.names import names_a_file
from boardwright.symbols.folder import listing
from boardwright.symbols.sets.icon_list import as_list, names_in
from boardwright.symbols.sets.icon_search import nearest_icons, search_hint
from boardwright.symbols.sets.icons import Icon, find_icon
from boardwright.symbols.sets.set_file import MAX_SYMBOLS

_SET = Key("symbols.set")


def read_list(typed: str, count: int | None, count_key: str) -> list[Icon]:
    """An icon for each name. `count` is how many there must be, and `count_key` the setting that says so."""
    names = names_in(typed)
    if not 0 < len(names) <= MAX_SYMBOLS:
        raise InputError(
            (_SET, f" lists {counted(len(names), 'icon')}."),
            hint=f'List {count or f"from 1 to {MAX_SYMBOLS}"}, with commas between them: "cat,dog,fish".',
        )
    icons: dict[Icon, str] = {}
    faults = []
    for name in names:
        if not (icon := find_icon(name)):
            faults.append(unknown_icon(name, f"{quote(name)} in ", _SET))
        elif icon in icons:
            again = "twice" if icons[icon] == name else f"and {quote(name)}, which is the same icon"
            reason = (_SET, f" lists {quote(icons[icon])} {again}.")
            faults.append(InputError(reason, hint="Players could not tell them apart: change one."))
        else:
            icons[icon] = name
    if not icons:
        reason = (Key(_SET.name, typed), " is no folder, so it is read as a list of icons.")
        faults.insert(0, InputError(reason, hint="For a folder, check its name and where you are."))
    if count not in (None, len(names)):
        faults.append(_miscount(names, count or 0, count_key))
    if faults:
        raise InputError.of_all(faults)
    return list(icons)


def unknown_icon(name: str, *subject: str | Term) -> InputError:
    """The error for a name that no icon has. `subject` says where it was given."""
    if names_a_file(name):
        hint = "For a picture of your own, put it in a folder, and give it as a file in the folder's set.toml."
        return InputError((*subject, " looks like a file, and is no icon's name."), hint=hint)
    near = nearest_icons(name)
    words = [word for word in name.split() if word.casefold() not in ("and", "&")]
    several = len(words) > 1 and _are_icons(words)
    hint = Message("If those are several, put commas between them. " * several, search_hint())
    return InputError((*subject, f" is no icon's name.{offer(near)}"), hint=hint, choices=near)


def list_hint(typed: str) -> str:
    """How to list icons, for text that names no set: with its own words, if they are icons' names."""
    attempts = (re.split(r"\s*[;+|.:]\s*", typed.strip()), typed.split())
    names = next((each for each in attempts if _are_icons(each)), ["cat", "dog", "fish"])
    return f'For icons, list their names with commas: "{as_list(names)}".'


def _are_icons(names: list[str]) -> bool:
    return 0 < len(names) <= MAX_SYMBOLS and all(map(find_icon, names))


def _miscount(names: list[str], count: int, count_key: str) -> InputError:
    change = f"{'Add' if len(names) < count else 'Remove'} {abs(len(names) - count)}"
    return InputError(
        (_SET, f" lists {counted(len(names), 'icon')} ({listing(names)}), and {count} are needed."),
        hint=(change, *((", or change ", Key(count_key)) if count_key else ()), "."),
    )
