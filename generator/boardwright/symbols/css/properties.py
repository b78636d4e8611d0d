"""The properties that bear on an SVG's picture, and each one's value in the terms that the renderer knows."""

import re

from boardwright.symbols.css.colours import plain_colour
from boardwright.symbols.css.values import Token, Units, keyword, number, tokens_of

PAINTS = ("fill", "stroke")
COLOURS = ("color", "stop-color", "flood-color", "lighting-color", "background-color")
SHARES = ("opacity", "fill-opacity", "stroke-opacity", "stop-opacity", "flood-opacity")
ACROSS, DOWN = ("x", "cx", "x1", "x2", "rx", "width"), ("y", "cy", "y1", "y2", "ry", "height")
LENGTHS = (*ACROSS, *DOWN, "r", "stroke-width", "stroke-dasharray", "stroke-dashoffset", "stroke-miterlimit")
TRANSFORMS = ("translate", "rotate", "scale", "transform", "transform-origin", "transform-box")
STYLE_ONLY = re.compile(r"font.*|marker|mix-blend-mode|isolation|background-color")
"""The renderer reads these, or their shorthand, only from a `style`."""
_BOXED = ("x", "y", "width", "height")
_OF_TAGS = {
    **dict.fromkeys(("image", "svg", "use", "symbol"), _BOXED),
    "rect": (*_BOXED, "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "line": ("x1", "y1", "x2", "y2"),
    "path": ("d",),
}
GEOMETRY = frozenset(name for names in _OF_TAGS.values() for name in names)
_AS_WRITTEN = (
    *("display", "visibility", "overflow", "fill-rule", "clip-rule", "stroke-linecap", "stroke-linejoin"),
    *("paint-order", "clip-path", "mask", "mask-type", "filter", "marker", "marker-start", "marker-mid", "marker-end"),
    *("mix-blend-mode", "isolation", "color-interpolation-filters", "shape-rendering", "image-rendering"),
    *("font", "font-family", "font-size", "font-style", "font-weight", "font-stretch", "font-variant", "font-kerning"),
    *("text-anchor", "text-decoration", "letter-spacing", "word-spacing", "direction", "writing-mode"),
    *("dominant-baseline", "alignment-baseline", "baseline-shift", "vector-effect", "color-scheme"),
)
PROPERTIES = frozenset((*PAINTS, *COLOURS, *SHARES, *LENGTHS, *TRANSFORMS, "d", *_AS_WRITTEN))
INITIAL = {
    **dict.fromkeys(("fill", "color", "stop-color", "flood-color"), "#000000"),
    **dict.fromkeys(("stroke", "stroke-dasharray", "marker", "marker-start", "marker-mid", "marker-end"), "none"),
    **dict.fromkeys(("stroke-width", "fill-opacity", "stroke-opacity"), "1"),
    **{"fill-rule": "nonzero", "stroke-linecap": "butt", "stroke-linejoin": "miter", "visibility": "visible"},
}
"""The initial value of each property that would otherwise be inherited."""
_FILTERS = ("blur", "brightness", "contrast", "grayscale", "hue-rotate", "invert", "opacity", "saturate", "sepia")


def applies(name: str, tag: str) -> bool:
    return name in PROPERTIES and (name not in GEOMETRY or name in _OF_TAGS.get(tag, ()))


def plain_value(name: str, text: str, units: Units, colour: str, is_dark: bool) -> str:
    """Raises ValueError if the value is of no use. `units` has what "%" is worth for this property."""
    if name in TRANSFORMS or (name == "d" and "(" not in text):
        return text

    def plain(token: Token) -> str:
        function = token.lower_name if token.type == "function" else ""
        if token.type == "url" or function == "url":
            return token.serialize()
        if name in PAINTS and keyword(token) in ("none", "context-fill", "context-stroke"):
            return keyword(token)
        if name in (*PAINTS, *COLOURS):
            return "" if function == "icc-color" else plain_colour(token, colour, is_dark)
        if name in (*SHARES, *LENGTHS):
            is_word = keyword(token) == ("none" if name == "stroke-dasharray" else "auto")
            return keyword(token) if is_word else "" if token in (",", ".") else repr(number(token, units))
        if name == "d" and function == "path":
            return "".join(each.value for each in token.arguments if each.type == "string").replace("\n", " ")
        if name == "filter" and function in (*_FILTERS, "drop-shadow"):
            return token.serialize()
        if function or (token.type == "dimension" and token.lower_unit not in ("em", "ex")):
            return repr(number(token, units))
        return keyword(token) if keyword(token) and not name.startswith(("font", "color-in")) else token.serialize()

    tokens = tokens_of(text)
    if not tokens:
        raise ValueError(text)
    return text if name in ("font", "font-family") else " ".join(filter(None, map(plain, tokens)))
