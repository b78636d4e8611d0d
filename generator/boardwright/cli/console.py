"""Results go to standard output; warnings and errors to standard error. Users' words are never read as markup."""

import json
import sys
from collections.abc import Iterable, Sequence


def say(text: str = "") -> None:
    print(text)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def complain(error: object) -> None:
    print(f"Error: {error}", file=sys.stderr)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Plain aligned columns, never wrapped or cut, so that a file name can be copied whole."""
    lines = [list(headings), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
