"""A bed from its size as people type it."""

import re
import unicodedata

from boardwright.errors import Argument, BadValue, InputError, quote
from boardwright.printers.printer import Printer
from boardwright.printers.shapes import DECIMALS, ellipse, rectangle, size_fault
from boardwright.reading.files import QUOTES
from boardwright.reading.numbers import MILLIMETRES, parse_length

LONGEST_TEXT = 100

_ROUND_WORD = r"(?:diameter|diam\.?|dia\.?|round|circle|circular|[dø⌀∅φ])"
_ROUND = re.compile(rf"^{_ROUND_WORD}[\s=:]*|(?<![a-z]){_ROUND_WORD}(?=\s*(?:x|$))")
_TIMES = re.compile(r"[×✕✖⨯*х]|(?<![a-z])by(?![a-z])")  # the last letter in the brackets is Cyrillic
_UNIT = re.compile(r"[^\d]*$")
_HINT = "Write WIDTHxDEPTH or WIDTHxDEPTHxHEIGHT, such as 250x210x220, or d200 for a round bed."


def parse_bed(typed: str) -> Printer:
    def refuse(reason: str, hint: str = _HINT) -> InputError:
        return InputError((Argument("bed", typed), f" {reason}."), hint=hint)

    if len(typed) > LONGEST_TEXT:
        raise refuse("is too long")
    text, marks = _ROUND.subn("", _plain(typed))
    is_round = marks > 0
    terms = [term.strip() for term in text.split("x")]
    if len(terms) > (2 if is_round else 3):
        raise refuse("has too many numbers")

    units = [_UNIT.findall(term)[0].strip(" .,") for term in terms]
    if not any(units[:-1]):
        terms = [f"{term} {units[-1]}" for term in terms[:-1]] + terms[-1:]
    elif not all(units) and {MILLIMETRES.get(unit) for unit in units} > {1.0}:
        raise refuse("has a unit on some numbers only", "Give each a unit, or one at the end, such as 22x22cm.")
    sizes = []
    for term in terms:
        try:
            sizes.append(round(parse_length(term), DECIMALS))
        except BadValue as error:
            why = f": {quote(term.strip())} {error.reason.removesuffix('.')}"
            raise refuse(f"is not a size{why if any(map(str.isdigit, term)) else ''}") from None

    width, depth, *rest = [sizes[0], *sizes] if is_round or len(sizes) == 1 else sizes
    height = rest[0] if rest else None
    if fault := size_fault(width, depth, height):
        raise refuse(fault, "Give millimetres, such as 220x220, or name the unit, such as 22x22cm or 9x9in.")
    up = "" if height is None else f"x{height:g}"
    if is_round:
        return Printer(f"Round bed, {width:g} mm across", ellipse(width, depth), height, id=f"d{width:g}{up}")
    return Printer(f"{width:g} x {depth:g} mm bed", rectangle(width, depth), height, id=f"{width:g}x{depth:g}{up}")


def _plain(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed.strip().rstrip("²³")).casefold().strip()
    # A closing quote alone is the sign for inches.
    if len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES:
        text = text[1:-1].strip()
    return _TIMES.sub("x", text)
