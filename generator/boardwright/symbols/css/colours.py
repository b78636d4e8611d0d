"""Any CSS colour as the #rrggbbaa that the renderer knows. What is no colour raises ValueError."""

import math
from typing import TYPE_CHECKING

from tinycss2.color4 import parse_color

from boardwright.symbols.css.values import FIXED, Token, Tokens, keyword, number, significant, split, tokens_of

if TYPE_CHECKING:
    from coloraide import Color

CURRENT = "currentColor"
_SYSTEM = dict.fromkeys(("canvas", "field", "window", "buttonface"), "#ffffff") | dict.fromkeys(
    ("canvastext", "fieldtext", "windowtext", "buttontext", "marktext"), "#000000"
)
_SYSTEM |= {"graytext": "#808080", "linktext": "#0000ee", "accentcolor": "#0075ff", "highlight": "#0075ff"}
# For each function: its channels, what 100% of each is, and how many of its units make one of the library's.
_CHANNELS = {
    "rgb": ("rgb", (255, 255, 255), (255, 255, 255)),
    "hsl": ("hsl", (0, 100, 100), (1, 100, 100)),
    "hwb": ("hwb", (0, 100, 100), (1, 100, 100)),
    "lab": ("lab", (100, 125, 125), (1, 1, 1)),
    "lch": ("lch", (100, 150, 0), (1, 1, 1)),
    "oklab": ("lab", (1, 0.4, 0.4), (1, 1, 1)),
    "oklch": ("lch", (1, 0.4, 0), (1, 1, 1)),
}
_SPACES = {"rgb": "srgb", "xyz": "xyz-d65"}


def plain_colour(token: Token, current: str, is_dark: bool) -> str:
    """`current` is the value of `color`, and `is_dark` whether the colour scheme is dark."""
    name = token.lower_name if token.type == "function" else ""
    if keyword(token) == "currentcolor":
        return CURRENT
    if keyword(token) in _SYSTEM:
        return f"{_SYSTEM[keyword(token)]}ff"
    if name == "light-dark":
        (light,), (dark,) = split(significant(token.arguments))
        return plain_colour(dark if is_dark else light, current, is_dark)
    if (parsed := parse_color(token)) and parsed.space in ("srgb", "hsl", "hwb"):
        levels = [*parsed.to("srgb").coordinates, parsed.alpha]
    elif name:
        colour = _computed(name, significant(token.arguments), current, is_dark).convert("srgb")
        levels = [*colour.coords(nans=False), colour.alpha(nans=False)]
    else:
        raise ValueError(token.serialize())
    return "#" + bytes(round(255 * min(max(level or 0, 0), 1)) for level in levels).hex()


def _computed(function: str, arguments: Tokens, current: str, is_dark: bool) -> "Color":
    from coloraide import Color  # slow to import

    def inner(token: Token) -> Color:
        plain = plain_colour(token, current, is_dark)
        return Color(current if plain == CURRENT else plain)

    if function == "color-mix":
        *method, first, second = split(arguments)
        _, space, hue = [*map(keyword, method[0] if method else tokens_of("in oklab")), "shorter"][:3]
        (one, share), (other, rest) = map(_with_share, (first, second))
        share = (1 - rest if rest is not None else 0.5) if share is None else share
        total = share + (1 - share if rest is None else rest)
        if total <= 0 or _SPACES.get(space, space) not in Color.CS_MAP:
            raise ValueError(function)
        mixed = inner(one).mix(inner(other), 1 - share / total, space=_SPACES.get(space, space), hue=hue)
        return mixed.set("alpha", mixed.alpha() * min(total, 1))
    origin = None
    if len(arguments) > 2 and keyword(arguments[0]) == "from":
        origin, arguments = inner(arguments[1]), arguments[2:]
    space = function.removesuffix("a")
    if function == "color" and arguments:
        space, arguments = keyword(arguments[0]), arguments[1:]
        names, wholes, scales = "xyz" if space.startswith("xyz") else "rgb", (1.0, 1.0, 1.0), (1, 1, 1)
    elif space in _CHANNELS:
        names, wholes, scales = _CHANNELS[space]
    else:
        raise ValueError(function)
    space = _SPACES.get(space, space)
    units = {**FIXED, "=alpha": origin.alpha() if origin else 1}
    if origin:
        levels = origin.convert(space).coords(nans=False)
        units |= {f"={name}": level * scale for name, level, scale in zip(names, levels, scales, strict=True)}
    given = [token for token in arguments if token not in (",", "/")]
    given += tokens_of("alpha") if len(given) == 3 else []
    *channels, alpha = (
        math.nan if keyword(token) == "none" else number(token, units | {"%": whole / 100}) / scale
        for token, whole, scale in zip(given, (*wholes, 1), (*scales, 1), strict=True)
    )
    return Color(space, channels, alpha)


def _with_share(tokens: Tokens) -> tuple[Token, float | None]:
    """One of the two colours of a mix, and its percentage, which may stand on either side."""
    shares = [token for token in tokens if token.type == "percentage" or token.serialize().startswith("calc(")]
    (colour,) = (token for token in tokens if token not in shares)
    return colour, number(shares[0], {"%": 0.01}) if shares else None
