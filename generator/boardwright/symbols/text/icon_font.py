"""Fonts whose ligatures turn a name into an icon. A mistyped name gives blanks, letters, or the icons of its parts."""

import io
import re
import string
import unicodedata

from boardwright.errors import did_you_mean, quote
from boardwright.symbols.model import UnusableError
from boardwright.symbols.text.fonts import Font

FEATURES = {"dlig": True}
"""Some icon fonts keep their names among the discretionary ligatures."""
_BY_CODE = 'give the icon\'s code, in double quotes, as in "\\uF015"'
_LIGATURE, _EXTENSION = 4, 7  # types of lookup in a GSUB table


def is_icon_font(font: Font) -> bool:
    """Whether its small letters are blanks, or it has none of its own and is mostly private-use characters."""
    small = [letter for letter in string.ascii_lowercase if font.has(letter)]
    if small and all(font.is_blank(font.index(letter)) for letter in small):
        return True
    if any(font.index(letter) != font.index(letter.upper()) for letter in small):
        return False
    return 2 * len(_private(font)) > len({font.index(chr(code)) for code in font.face.unicodes})


def as_named(text: str, font: Font) -> str:
    """The text, or for "arrow up" the font's "arrow_up" or "arrow-up": each of the words may be an icon too."""
    joined = (joiner.join(text.split()) for joiner in "_-")
    return next((name for name in joined if len(font.shape(name, FEATURES)) == 1), text)


def check_names(text: str, font: Font) -> tuple[str, ...]:
    """Refuses a word that is not the whole of an icon's name. One that the font can spell out gets a note."""
    notes = []
    for word in re.findall(r"[!-~]{2,}", text):
        clusters = font.shape(word, FEATURES)
        drawn = not any(all(font.is_blank(glyph.number) for glyph in cluster.glyphs) for cluster in clusters)
        if not drawn or 1 < len(clusters) < len(word):
            raise _unknown(word, font)
        if len(clusters) > 1 and word.islower():
            notes.append(f"is spelt out, since its font {_unknown(word, font)}")
    return tuple(notes)


def _private(font: Font) -> dict[int, int]:
    """The code of each glyph that is a private-use character."""
    return {font.index(chr(code)): code for code in font.face.unicodes if unicodedata.category(chr(code)) == "Co"}


def _unknown(word: str, font: Font) -> UnusableError:
    if names := _names(font):
        reason = f"has no icon named {quote(word)}.{did_you_mean(word, names)}"
        return UnusableError(reason, f"Check the name in the font's list, or {_BY_CODE}.")
    reason = f"cannot turn a name such as {quote(word)} into an icon."
    if code := _private(font).get(font.glyph_named(word)):
        escape = f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
        return UnusableError(reason, f'Give the icon\'s code: text = "{escape}".')
    return UnusableError(reason, f"Look in the font's list, and {_BY_CODE}.")


def _names(font: Font) -> list[str]:
    from fontTools.ttLib import TTFont

    try:
        tables = TTFont(io.BytesIO(font.data), fontNumber=0, lazy=True)
        tables.setGlyphOrder([str(index) for index in range(font.face.glyph_count)])  # its own names are not needed
        letters = {tables.getGlyphName(font.index(chr(code))): chr(code) for code in range(33, 127)}
        return [
            "".join(letters.get(glyph, "?") for glyph in (first, *ligature.Component))
            for lookup in tables["GSUB"].table.LookupList.Lookup
            for subtable in lookup.SubTable
            if (table := subtable.ExtSubTable if lookup.LookupType == _EXTENSION else subtable).LookupType == _LIGATURE
            for first, ligatures in table.ligatures.items()
            for ligature in ligatures
        ]
    except Exception:  # there is no such table, or it is damaged
        return []
