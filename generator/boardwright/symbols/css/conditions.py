"""Whether an @media or @supports rule holds, on a light screen. What cannot be judged raises ValueError."""

import itertools
import operator
import re
from collections.abc import Callable

import tinycss2

from boardwright.symbols.css.colours import plain_colour
from boardwright.symbols.css.units import DPI
from boardwright.symbols.css.values import FIXED, Token, Tokens, keyword, number, significant, split, tokens_of

_MEDIA = {
    "prefers-color-scheme": "light",
    "forced-colors": "none",
    "inverted-colors": "none",
    "-ms-high-contrast": "none",
    "hover": "hover",
    "any-hover": "hover",
    "pointer": "fine",
    "any-pointer": "fine",
    "color-gamut": "srgb",
    "dynamic-range": "standard",
    **{f"prefers-{wish}": "no-preference" for wish in ("contrast", "reduced-motion", "reduced-transparency")},
}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_UNITS = {**FIXED, "dppx": 1, "x": 1, "dpi": 1 / DPI}


def media_holds(query: Tokens, page: tuple[float, float]) -> bool:
    """`page` is the picture's size in pixels, which is the screen that its own queries ask about."""
    sizes = {"width": page[0], "height": page[1], "resolution": 1, "color": 8, "monochrome": 0}
    words = {**_MEDIA, "orientation": "landscape" if page[0] > page[1] else "portrait"}
    units = _UNITS | {f"={name}": size for name, size in sizes.items()}

    def feature(token: Token) -> bool:
        if token.type != "() block":
            return keyword(token) in ("all", "screen")
        text = tinycss2.serialize(token.content).strip().lower()
        name, _, value = (part.strip() for part in text.partition(":"))
        if name in words:
            return words[name] == value if value else words[name] not in ("none", "no-preference")
        if value:
            sign = {"min-": ">=", "max-": "<="}.get(name[:4], "=")
            text = f"{re.sub('^m(in|ax)-', '', name)} {sign} {value}"
        parts = re.split(r"([<>]=?|=)", text)
        values = [number(each, units) for (each,) in map(tokens_of, parts[::2])]
        pairs = zip(parts[1::2], itertools.pairwise(values), strict=True)
        return all(_COMPARISONS[sign](*pair) for sign, pair in pairs) if len(values) > 1 else bool(values[0])

    return any(_holds(each, feature) for each in split(query))


def is_supported(condition: Tokens) -> bool:
    """Whether a browser of today has it: anything but an unknown colour, or a maker's own property."""

    def feature(token: Token) -> bool:
        if token.type != "() block":
            return token.type == "function" and token.lower_name == "selector"
        declaration = tinycss2.parse_one_declaration(token.content)
        if declaration.type != "declaration" or re.match(r"-\w", declaration.name):
            return False
        if declaration.lower_name not in ("color", "fill", "stroke") or "var(" in token.serialize():
            return True
        try:
            return all(plain_colour(each, "#000", False) for each in significant(declaration.value))
        except ValueError:
            return False

    return _holds(condition, feature)


def _holds(condition: Tokens, feature: Callable[[Token], bool]) -> bool:
    words = [keyword(token) for token in significant(condition)]

    def term(token: Token) -> bool:
        inside = significant(token.content) if token.type == "() block" else []
        is_group = inside and (inside[0].type in ("() block", "function") or keyword(inside[0]) == "not")
        return _holds(inside, feature) if is_group else feature(token)

    terms = (term(token) for token in significant(condition) if keyword(token) not in ("not", "and", "or", "only"))
    return (any(terms) if "or" in words else all(terms)) != (words[:1] == ["not"])
