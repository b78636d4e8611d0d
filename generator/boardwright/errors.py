"""What users are told."""

import difflib
from collections.abc import Iterable

LONGEST_QUOTE = 80


class InputError(Exception):
    """A request that the user can mend. The message names the cause and ends with a way out.

    `keys` are the dotted names of the settings at fault, so that a form can show the message beside them.
    """

    def __init__(self, message: str, keys: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.keys = tuple(keys)


class CheckError(Exception):
    """A kit that failed its checks. `faults` has one line for each."""

    def __init__(self, faults: Iterable[str]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(self.faults)


def quote(value: object) -> str:
    """A value as a preset would spell it, cut short and free of control characters."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = "".join(c if c.isprintable() else "?" for c in str(value)[: LONGEST_QUOTE + 1])
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """' Did you mean "x"?' for the nearest known word, or nothing where none is near."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word[:LONGEST_QUOTE].casefold(), by_folded, n=1)
    return f' Did you mean "{by_folded[near[0]]}"?' if near else ""
