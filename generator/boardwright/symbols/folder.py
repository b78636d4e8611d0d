"""The files in a set's folder."""

import os
import re
import unicodedata
from pathlib import Path

from boardwright.errors import InputError, Key, did_you_mean, quote
from boardwright.reading.files import QUOTES, find_path, lies_within
from boardwright.reading.names import fold, natural_order

# These are often the originals of a set's pictures, kept beside them.
ORIGINALS = (".heic", ".heif", ".hif", ".avif", ".tif", ".tiff")
PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", *ORIGINALS)
FORMATS = "SVG, PNG, JPEG, WebP, HEIC, AVIF, TIFF, GIF or BMP"
LITTER = (".", "~$", "__MACOSX")
MAX_LISTED = 30


def contents(folder: Path) -> list[Path]:
    """What the folder holds in natural order, less what systems and editors leave there."""
    try:
        entries = [path for path in folder.iterdir() if not path.name.startswith(LITTER)]
    except OSError as error:
        raise InputError(
            (folder, f" cannot be read: {error.strerror}."), hint="Check its name and permissions."
        ) from None
    return sorted(entries, key=lambda path: natural_order(path.name))


def pictures_in(folder: Path, count: int | None = None) -> list[Path]:
    return pictures_among([path for path in contents(folder) if not path.is_dir()], count)


def pictures_among(files: list[Path], count: int | None = None) -> list[Path]:
    """The pictures, less any original that has a copy in another format, or that `count` others leave no room for."""
    pictures = [path for path in files if path.suffix.casefold() in PICTURES]
    others = [path for path in pictures if path.suffix.casefold() not in ORIGINALS]
    copied = {fold(name) for path in others for name in (path.stem, Path(path.stem).stem)}
    if count and len(others) >= count:
        return others
    return [path for path in pictures if path.suffix.casefold() not in ORIGINALS or fold(path.stem) not in copied]


def printable(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFC", name) if c.isprintable())


def name_of(picture: Path) -> str:
    """A symbol's name from its file's: "03_red-dragon.svg" is "red dragon"."""
    words = re.sub(r"^\d{1,2}[\s._-]+(?=[^\W\d])", "", printable(picture.stem))
    return " ".join(re.split(r"[\s_-]+", words)).strip() or "symbol"


def picture_named(name: str, pictures: list[Path]) -> Path | None:
    """The picture that a symbol with only a name stands for."""
    return next((path for path in pictures if fold(name) in map(fold, (path.name, path.stem, name_of(path)))), None)


def file_in(folder: Path, typed: str, key: str) -> Path:
    """The file that a set.toml names. A set may come from a stranger, so it can name none outside its folder."""
    # Even where such a path leads back into the folder, it would not in a kit's copy of the set.
    is_fixed = re.match(rf"[\s{QUOTES}]*([/\\]|~[/\\]|[A-Za-z]:)", typed) or ".." in re.split(r"[/\\]", typed)
    if is_fixed or not lies_within(path := find_path(typed, folder), folder):
        hint = "Copy the file there and name it alone."
        raise InputError((Key(key, typed), " is outside the set's folder."), hint=hint)
    if not os.path.lexists(path):
        names = [entry.name for entry in contents(folder)]
        raise InputError(
            (Key(key, typed), f" is not in the set's folder.{did_you_mean(typed, names)}"),
            hint="Add the file, or correct the name.",
            choices=names,
        )
    return path


def listing(names: list[str]) -> str:
    rest = len(names) - MAX_LISTED
    return ", ".join(quote(name).strip('"') for name in names[:MAX_LISTED]) + (f" and {rest} more" if rest > 0 else "")
