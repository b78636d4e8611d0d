"""Errors and warnings in the page's terms: a setting by its field's label, and a picture by its name alone."""

from pathlib import PurePath

import boardwright as bw
from boardwright.errors import Argument, Key, SymbolCountError, Term, counted, quote, worded

BED_SIZE, PRINTER_IN_PROFILE, SYMBOL_SET = "Bed size", "Printer in this profile", "Symbol set"
_LABELS = {"bed": BED_SIZE, "name": PRINTER_IN_PROFILE, "symbols.set": SYMBOL_SET}
_COMMANDS = {"boardwright.symbols.search_icons": "the command “boardwright symbols search WORD”"}
_SPACED = str.maketrans("._[", "   ", "]")


def for_page(message: bw.InputError | str) -> list[str]:
    """A line for each fault, or a warning's one line. Sources are left out: every value came from the page."""
    if isinstance(message, str):
        return [worded(message, on_page)]
    return [_fault(fault) for fault in message.faults]


def on_page(term: Term) -> str:
    if isinstance(term, PurePath):
        return term.name
    if not isinstance(term, Key):
        return _COMMANDS.get(term.name, str(term))
    label = _LABELS.get(term.name) or label_of(term.name)
    if term.value is None:
        return f"“{label}”"
    return f"{label} {quote(term.value)}" if isinstance(term, Argument) else f"{label} = {quote(term.value)}"


def _fault(fault: bw.InputError) -> str:
    if isinstance(fault, SymbolCountError) and fault.needed:
        return _miscount(fault.found, fault.needed, fault.count_key)
    return worded((fault.reason, " ", fault.hint), on_page).strip()


def _miscount(found: int, needed: int, count_key: str) -> str:
    """The library's own words are about a folder, which the user of the page does not have."""
    change = f"{'Add' if found < needed else 'Remove'} {abs(needed - found)}"
    resize = f"change {on_page(Key(count_key))}" if count_key and found else "choose a built-in set"
    pictures = counted(found, "picture") if found else "no pictures"
    return f"Your set has {pictures}, and {needed} are needed. {change}, or {resize}."


def label_of(key: str) -> str:
    """A key in words: "board.socket_depth" is "Board socket depth"."""
    return key.translate(_SPACED).capitalize()
