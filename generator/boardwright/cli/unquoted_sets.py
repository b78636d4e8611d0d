"""A symbol set that the shell split at its spaces, as in `--symbols cat, dog`."""

import itertools
import re
from typing import Any

from boardwright.cli.help import Command as PlainCommand
from boardwright.errors import InputError, shown

_FLAG_AND_VALUE = re.compile(r"--symbols=(.*)|(?:--set=)?(symbols\.set=.*)")


class Command(PlainCommand):
    """A command that takes a symbol set. It still refuses extra arguments, and says so if they are part of the set."""

    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        typed = list(args)
        if extra := super().parse_args(ctx, args):
            if len(words := _words_of_set(typed, ctx.params, extra)) > 1:
                raise InputError(
                    "The shell split the symbol set at its spaces.", hint=f'Put it in quotes: "{_rejoined(words)}"'
                )
            ctx.fail(f"Got unexpected extra arguments ({shown(' '.join(extra))})")
        return extra


def _words_of_set(typed: list[str], params: dict[str, Any], extra: list[str]) -> list[str]:
    """The set as it was read, and the loose words that follow it."""
    for at, word in enumerate(typed):
        if match := _FLAG_AND_VALUE.fullmatch(word):
            word = match[1] or match[2] or ""
        elif typed[at - 1] != "--symbols" and word != params.get("source"):
            continue
        following = list(itertools.takewhile(lambda each: not each.startswith("-"), typed[at + 1 :]))
        # One word more than is left over is the preset, given last.
        return [word, *following[: len(extra)]]
    return []


def _rejoined(words: list[str]) -> str:
    from boardwright.symbols.sets.icons import find_icon

    return shown(("," if all(map(find_icon, words)) else " ").join(words))
