"""What a set.toml may say."""

import math
from pathlib import Path
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from boardwright.errors import BadValue, InputError, Key, did_you_mean, listed
from boardwright.reading.names import fold
from boardwright.reading.numbers import parse_quantity
from boardwright.reading.toml import read_toml
from boardwright.settings import declare
from boardwright.settings.declare import Table, key_name, read_colour
from boardwright.settings.validate import validate

FORMAT = 1
MAX_SYMBOLS = 100
MAX_LETTERS = 64  # as typed: an icon font draws a long name as one glyph
MAX_OFFSET = 0.9
INKS = ("auto", "all", "dark", "light", "woodcut")


def nothing_to_show(icon: str = "cat") -> BadValue:
    hint = f'Give it file = "rocket.svg", icon = "{icon}", text = "A" or colour = "red".'
    return BadValue("has nothing to show.", hint)


def _path(description: str) -> Any:
    # Not declared as text, which would tidy away two spaces in a name, and the \t of "art\tower.svg".
    return Field(default=None, description=description, max_length=declare.MAX_TEXT)


class Entry(Table):
    """One [[symbol]]."""

    file: str | None = _path("A picture in the set's folder.")
    icon: str | None = declare.text(None, "An icon's name, in place of a picture.")
    text: str | None = declare.text(None, "A letter, number or word, in place of a picture.")
    name: str | None = declare.text(None, "What players call it. The default comes from the file, icon or text.")
    colour: str | None = declare.colour(None, "The colour of its pieces. The default is the next in the palette.")
    credit: str | None = declare.text(None, "Who drew it, and under what licence.")
    scale: float = declare.number(1, 0.1, 1, "Its size, where 1 fills the face.")
    turn: float = declare.number(0, -360, 360, "How far to turn it, anticlockwise.", "°")
    offset: tuple[float, float] = Field(
        default=(0, 0), description="How far to move it right and up, in radii of the face."
    )
    ink: str = declare.text("auto", "Which paint is the symbol: auto, woodcut, all, dark, light or a colour.")
    font: str | None = _path("A font file in the set's folder, for the text.")
    bold: bool = declare.flag(True, "Whether the text is bold, in the default font or a variable one.")
    underline: bool = declare.flag(False, "A bar under the text, which tells 6 from 9.")

    @field_validator("offset", mode="before")
    @classmethod
    def _read_offset(cls, value: object) -> tuple[float, float]:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise BadValue("is not a pair.", "Write right, then up, such as [0.1, -0.2].")
        right, up = map(parse_quantity, value)
        if math.hypot(right, up) > MAX_OFFSET:
            raise BadValue("is off the face, whose radius is 1.", f"Move it by at most {MAX_OFFSET}.")
        return right, up

    @field_validator("ink")
    @classmethod
    def _read_ink(cls, value: str) -> str:
        return read_ink(value)

    @field_validator("text")
    @classmethod
    def _check_length(cls, value: str | None) -> str | None:
        if value and len(value) > MAX_LETTERS:
            raise BadValue("is too long for a symbol.", f"Use at most {MAX_LETTERS} characters.")
        return value

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        sources = {"a file": self.file, "an icon": self.icon, "a text": self.text}
        if len(given := [source for source, value in sources.items() if value]) > 1:
            raise BadValue(f"has {'both ' * (len(given) == 2)}{listed(given)}.", "Keep one.")
        if not (given or self.name or self.colour):
            raise nothing_to_show()
        if self.icon and self.ink not in ("auto", "all"):
            raise BadValue("has an ink, and an icon has only one paint.", "Remove the ink.")
        if not self.text and (self.font or self.underline):
            raise BadValue("has a font or an underline but no text.", 'Add text = "A", or remove them.')
        return self


class SetFile(Table):
    format: int = declare.count(FORMAT, 1, FORMAT, "The version of this file's layout.")
    name: str | None = declare.text(None, "The set's name. The default is the folder's.")
    credit: str | None = declare.text(None, "Who drew the symbols, and under what licence.")
    font: str | None = _path("A font file in the set's folder, for every text that names none.")
    symbol: tuple[Entry, ...] = Field(default=(), description="The symbols in order. With none, they are the pictures.")

    @field_validator("symbol", mode="before")
    @classmethod
    def _check_list(cls, value: object) -> object:
        if not isinstance(value, list | tuple):
            raise BadValue("should be a list.", "Begin each symbol with [[symbol]], in double brackets.")
        if len(value) > MAX_SYMBOLS:
            raise BadValue(f"has {len(value)} entries.", f"List at most {MAX_SYMBOLS}.")
        return value


def read_ink(word: str) -> str:
    """One of `INKS`, or a colour as #rrggbb."""
    if fold(word) in INKS:
        return fold(word)
    try:
        return read_colour(word)
    except ValueError:
        hint = f'Use {", ".join(INKS)} or a colour such as "#d55e00".'
        raise BadValue(f"is not an ink.{did_you_mean(word, INKS)}", hint, INKS) from None


def read_set_file(path: Path) -> SetFile:
    return set_file_from(read_toml(path), path)


def set_file_from(document: dict[str, Any], path: Path) -> SetFile:
    """`path` is only what an error calls the file."""
    for key, value in document.items():
        if key_name(key) == "format" and _is_newer(value):
            raise InputError(
                (Key("format", value), f" is newer than this Boardwright, which reads format {FORMAT}."),
                hint="Upgrade Boardwright.",
                source=path,
            )
    return validate(SetFile, document, path)


def _is_newer(value: object) -> bool:
    try:
        return parse_quantity(value) > FORMAT
    except ValueError:
        return False
