"""The profile being read: where it is, which of its printers is wanted, and how to refuse it."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import PurePath

from boardwright.errors import LONGEST_QUOTE, Argument, InputError, Refusal, did_you_mean, quote
from boardwright.printers.profiles.neighbours import Neighbours, or_the_size
from boardwright.reading.files import QUOTES, decode
from boardwright.reading.names import fold

NAMES_LISTED = 12

_HINT = "Export the profile from the slicer again"
_FOLDERS = re.compile(r"(?<![\w+)])(?:[a-z]:[\\/]|[~.]*/(?=\S)).*[\\/]|[^\s(]*\\(?:.*\\)?", re.IGNORECASE)


class MissingParentError(InputError):
    """The profile is a printer's, and its bed is in a file that is not there."""


@dataclass(frozen=True)
class Source:
    label: str
    """What an error calls the file."""
    path: PurePath
    neighbours: Neighbours
    wanted: str | None
    """The name of the printer that was asked for."""

    def refuse(self, reason: str, hint: str = _HINT) -> InputError:
        return InputError(f"{self.label} {reason}.", ["printer"], hint=or_the_size(hint))

    def decode(self, data: bytes, hint: str = _HINT) -> str:
        try:
            return decode(data)
        except Refusal as refusal:
            raise self.refuse(refusal.reason.rstrip("."), hint) from None

    def about(self, path: PurePath) -> "Source":
        """This source, for errors in a parent, an include or a member of an archive."""
        return replace(self, label=f"{self.label}: {plain_name(path.name)}")

    def lacks_parent(self, parent: str, key: str, hint: str, suffix: str = "") -> InputError:
        """`suffix` is that of the parent's file, where it is one of its own."""
        hint = self.neighbours.hint_for(plain_name(parent) + suffix, hint) if suffix else hint
        reason = f"{self.label} has no {key}: it inherits from {quote(plain_name(parent))}, which is missing."
        return MissingParentError(reason, ["printer"], hint=or_the_size(hint))

    def loops(self, parent: str) -> InputError:
        return self.refuse(f"inherits in a loop, through {quote(plain_name(parent))}", "Correct its inherits")

    def choose(self, names: Collection[str]) -> str:
        """The only name, or the one that is wanted: exactly, else loosely, else by some of its words."""
        if not self.wanted:
            if len(names) == 1:
                return next(iter(names))
            raise self._ask(f"holds {len(names)} printers.", names)
        if self.wanted in names:
            return self.wanted
        folded = fold(self.wanted.strip().strip(QUOTES))
        matches = [name for name in names if fold(name) == folded]
        matches = matches or [name for name in names if set(folded.split("-")) <= set(fold(name).split("-"))]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise self._ask(f"holds {len(matches)} printers that match {quote(self.wanted)}.", matches)
        guess = did_you_mean(self.wanted, map(plain_name, list(names)[:2000]))
        raise self._ask(f"holds no printer named {quote(self.wanted)}.{guess}", names)

    def _ask(self, reason: str, names: Collection[str]) -> InputError:
        choices = [plain_name(name) for name in names]
        lines = choices[:NAMES_LISTED]
        if len(choices) > NAMES_LISTED:
            lines.append(f"and {len(choices) - NAMES_LISTED} more; a word of the name narrows the list")
        hint = ("Choose one with ", Argument("name", "NAME"), "\n  ".join([":", *lines]))
        return InputError(f"{self.label} {reason}", ["printer_name"], hint=hint, choices=choices)


def plain_name(name: object) -> str:
    """A name fit to show and to store. Slicers name a preset after the file it came from, folders and all."""
    if not isinstance(name, str):
        return ""
    printable = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name[:1000]))
    return " ".join(_FOLDERS.sub("", printable).split()).strip('"')[:LONGEST_QUOTE].strip()
