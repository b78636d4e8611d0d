"""Errors and warnings in the page's terms: a setting by its field's label, and a picture by its name alone."""

import re
from collections.abc import Mapping
from pathlib import PurePath

import boardwright as bw
from boardwright.errors import Argument, Call, Key, SymbolCountError, Term, Words, as_message, counted, quote, worded
from boardwright.studio.phrases import rephrased
from boardwright.symbols.sets.catalogue import SET_FILE

BED_SIZE, PRINTER_IN_PROFILE, SYMBOL_SET = "Bed size", "Printer in this profile", "Symbol set"
NOUNS = {"boards": "board", "tokens": "token"}
"""What one table is called, under each heading whose tables the user names."""
_LABELS = {"symbols.set": SYMBOL_SET, "symbols.mend": "Mend fine detail", "box.include": "Add a box"}
_LABELS |= {"box.lettered": "Words on the lid", "split.marked": "Mark the pieces", "tile.trees": "Trees"}
_ARGUMENTS = {"bed": BED_SIZE, "name": PRINTER_IN_PROFILE, "scale": "Model scale", "joint": "Split joint"}
_CALLS = {
    "boardwright.symbols.search_icons": "the search on a symbol's card",
    "list_printers": "the list of printers",
    "plan_split": "this page by itself",
    "build": "Boardwright",
}
_SPACED = str.maketrans("._[", "   ", "]")


def for_page(message: bw.InputError | str, labels: Mapping[str, str] | None = None) -> list[str]:
    """A line for each fault, or a warning's one line. Sources are left out: every value came from the page.

    `labels` are those of keys that only one panel can name, such as the entries of a list.
    """
    if isinstance(message, str):
        return [_said(message, labels or {})]
    return [_said(_words(fault), labels or {}).strip() for fault in message.faults]


def on_page(term: Term, label: str = "") -> str:
    if isinstance(term, PurePath):
        return "Your set" if term.name == SET_FILE and term.is_absolute() else term.name
    if isinstance(term, Call):
        return _CALLS.get(term.name, "Boardwright")
    if term.name == "formats":
        return "the download" if term.value is None else "the laser sheets, by ticking them for the download"
    label = label or (isinstance(term, Argument) and _ARGUMENTS.get(term.name)) or label_of(term.name)
    if term.value is None:
        return f"“{label}”"
    if isinstance(term.value, bool):
        return f"“{label}” switched {'on' if term.value else 'off'}"
    if label == SYMBOL_SET and (term.value == "" or PurePath(str(term.value)).is_absolute()):
        return f"your own “{label}”" if term.value else f"no “{label}”"
    return f"an empty “{label}”" if term.value == "" else f"{label} = {_value(term.value)}"


def label_of(key: str) -> str:
    """A key in words: "board.socket_depth" is "Board socket depth", and "tokens.man.size" is "Size of man"."""
    match key.split(".", 2):
        case [heading, name] if heading in NOUNS:
            return f"{NOUNS[heading].capitalize()} {name}"
        case [heading, name, own] if heading in NOUNS:
            return f"{label_of(own)} of {name}"
    if entry := re.fullmatch(r"(\w+)\[(\d+)\]\.(\w+)", key):
        return f"{label_of(entry[3])} of number {entry[2]} in the {'set' if entry[1] == 'symbol' else entry[1]}"
    return _LABELS.get(key) or key.translate(_SPACED).capitalize()


def help_for(setting: bw.Setting) -> str:
    """What a field says of itself, less what it says of each choice."""
    words = _described(setting)[0].strip()
    if setting.low is None:
        return words
    unbroken = f"{setting.low:g} to {setting.high:g} {setting.unit}".strip().replace(" ", "\N{NO-BREAK SPACE}")
    return f"{words} {unbroken}."


def choices_explained(setting: bw.Setting) -> dict[str, str]:
    """What a description says of single choices, as in "raised: it stands out. engraved: sunk."."""
    _, *rest = _described(setting)
    return {word: text.rstrip() for word, text in zip(rest[::2], rest[1::2], strict=True)}


def _described(setting: bw.Setting) -> list[str]:
    """The general words, then each choice and its own. They were written for a preset, and may name other keys."""
    words = re.sub(r"\b[a-z]{3,}\.[a-z_]{3,}\b", lambda key: f"“{label_of(key[0])}”", rephrased(setting.description))
    if setting.when:  # the field is there only where it is used
        words = re.sub(r"^For [a-z ]+: (.)", lambda rest: rest[1].upper(), words)
    choices = "|".join(map(re.escape, setting.choices))
    return re.split(rf"(?:^|(?<=\. ))({choices}): ", words) if choices else [words]


def _said(words: Words, labels: Mapping[str, str]) -> str:
    runs = tuple(rephrased(run) if isinstance(run, str) else run for run in as_message(words).runs)
    line = worded(runs, lambda term: on_page(term, labels.get(term.name, "") if isinstance(term, Key) else ""))
    return line[:1].upper() + line[1:] if runs and isinstance(runs[0], Key) else line


def _value(value: object) -> str:
    """As its field shows it. A number came as typed text, and an upload as the path where it was put."""
    if isinstance(value, str) and re.fullmatch(r"-?\d{1,15}([.,]\d{1,15})?", value):
        return value
    if isinstance(value, str | PurePath) and len((path := PurePath(value)).parts) > 2 and path.is_absolute():
        return quote(path.name)
    return quote(value)


def _words(fault: bw.InputError) -> Words:
    if isinstance(fault, SymbolCountError) and fault.needed:
        return _miscount(fault.found, fault.needed, fault.count_key)
    match fault.reason.runs:
        case (Key(name, ""), *_):
            return Key(name), " is empty. ", fault.hint
    return fault.reason, " ", fault.hint


def _miscount(found: int, needed: int, count_key: str) -> Words:
    """The library's own words are about a folder, which the user of the page does not have."""
    change = f"{'Add' if found < needed else 'Remove'} {abs(needed - found)}"
    resize = ("change ", Key(count_key)) if count_key and found else ("choose a built-in set",)
    symbols = counted(found, "symbol") if found else "no symbols"
    return f"Your set has {symbols}, and {needed} are needed. {change}, or ", *resize, "."
