"""A user's names, made safe for a folder or a file on any system."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

from boardwright.errors import shown

LONGEST_NAME = 60
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]')


def tidy(name: str, room: int = 0) -> str:
    """A design's name on one line. It may hold anything that shows, and leaves `room` for more letters."""
    return shown(unicodedata.normalize("NFC", " ".join(name.split())))[: LONGEST_NAME - room].strip()


def folder_name(name: str) -> str:
    """Letters and digits of any alphabet, with hyphens between them, which no shell needs quoted."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    words = "-".join(word for word in "".join(kept).lower().split() if any(map(str.isalnum, word)))
    words = words[:LONGEST_NAME].strip("-") or "design"
    return f"{words}-design" if _DEVICE.fullmatch(words) else words


def file_name(name: str) -> str:
    stem, dot, suffix = _FORBIDDEN.sub("-", name).strip(" .").rpartition(".")
    stem, suffix = (stem, dot + suffix[:10]) if dot else (suffix, "")
    plain = (stem[:50].strip() or "file") + suffix
    return f"_{plain}" if _DEVICE.fullmatch(plain) else plain


def is_plain(name: str) -> bool:
    """Whether every system takes this as the name of an ordinary file or folder."""
    return bool(name.strip(". ")) and not _FORBIDDEN.search(name) and not _DEVICE.fullmatch(name)


def unused(name: str, taken: Iterable[str], joiner: str = " ", suffix: str = "") -> str:
    """The name, with a number after it if it is taken in any letter case."""
    folded = {unicodedata.normalize("NFC", each).casefold() for each in taken}
    numbered = (f"{name}{joiner}{number}{suffix}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name + suffix], numbered) if each.casefold() not in folded)
