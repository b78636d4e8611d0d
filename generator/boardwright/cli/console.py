"""Results go to standard output; warnings and errors to standard error. Users' words never control the terminal."""

import json
import sys
from collections.abc import Iterable, Sequence

from boardwright.cli.interrupts import stop_if_interrupted
from boardwright.errors import Argument, Call, InputError, Term, quote, shown, shown_lines, worded

_FLAGS = {"formats": "--format", "name": "--printer-name", "overrides": "--set"}
_COMMANDS = {
    "list_printers": "printers list",
    "plan_coupon": "coupon",
    "plan_split": "split",
    "boardwright.symbols.search_icons": "symbols search WORD",
}


def as_typed(term: Term) -> str:
    """An argument as its flag, a call as its command, and a setting as a preset spells it."""
    if isinstance(term, Call):
        return f"`boardwright {_COMMANDS.get(term.name, term.name)}`"
    if not isinstance(term, Argument):
        return str(term)
    flag = _FLAGS.get(term.name, f"--{term.name.replace('_', '-')}")
    return flag if term.value is None else f"{flag} {quote(term.value)}"


def say(text: str = "") -> None:
    print(shown_lines(text))


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {worded(warning, as_typed)}", file=sys.stderr)


def complain(error: InputError | str) -> None:
    stop_if_interrupted()  # the error is then only what a library made of Ctrl-C
    print(f"Error: {shown_lines(error) if isinstance(error, str) else error.worded(as_typed)}", file=sys.stderr)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Plain aligned columns, never wrapped or cut, so that a file name can be copied whole."""
    lines = [list(headings), *([shown(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
