"""Colours by the names under which filament is sold."""

import functools
from collections import Counter

from boardwright.kit import Plan
from boardwright.symbols.palette import nearest

# A name with several shades is listed for each, as one point cannot stand for all that people call "green".
_NAMES = {
    "#ffffff": "white", "#fffff0": "ivory", "#ece4cf": "ivory", "#e0cfa6": "beige", "#c9a878": "tan",
    "#c8c8c8": "light grey", "#8c8c8c": "grey", "#555555": "dark grey", "#2b2b2b": "black", "#000000": "black",
    "#ff0000": "red", "#c62828": "red", "#800000": "dark red", "#a85c5c": "dull red", "#c08f8f": "dull pink",
    "#ff8c00": "orange", "#e85510": "orange", "#ffb080": "peach", "#f88070": "coral",
    "#8b5a2b": "brown", "#a0522d": "brown", "#5c3317": "dark brown", "#722c08": "dark brown",
    "#ffff00": "yellow", "#ffdd20": "yellow", "#fff5a0": "light yellow", "#d4af37": "gold", "#808000": "olive",
    "#00ff00": "bright green", "#9acd32": "lime green", "#98e098": "light green", "#90b090": "sage green",
    "#008000": "green", "#50a830": "green", "#109860": "green", "#5a8a4a": "green", "#104018": "dark green",
    "#008080": "teal", "#094d55": "dark teal", "#30d5d0": "turquoise", "#00ffff": "cyan",
    "#add8e6": "light blue", "#55b4f5": "light blue", "#0000ff": "blue", "#1e70e0": "blue", "#3549c6": "blue",
    "#4678a8": "blue", "#7070b0": "slate blue", "#000080": "navy blue", "#18254f": "navy blue",
    "#800080": "purple", "#7040a0": "purple", "#3f0878": "dark purple", "#a850ea": "violet", "#c8a8e8": "lilac",
    "#ff00ff": "magenta", "#c81590": "magenta", "#ff70b8": "pink", "#ffc0cb": "pink", "#581030": "wine red",
}  # fmt: skip
# Typed as these words, a colour keeps its word, though it lies nearer to another shade above.
_TYPED = {
    "#ffd700": "gold", "#c0c0c0": "silver", "#f5f5dc": "beige", "#a52a2a": "brown", "#ee82ee": "violet",
    "#006400": "dark green", "#ffffe0": "light yellow", "#32cd32": "lime green", "#6a5acd": "slate blue",
}  # fmt: skip


@functools.cache
def colour_name(colour: str) -> str:
    return _TYPED.get(colour) or _NAMES[nearest(colour, list(_NAMES))]


def colour_names(plan: Plan) -> dict[str, str]:
    """A name for each colour of a kit. Those that would share one keep their codes, so that no two are confused."""
    bodies = (body for part in plan.parts for body in (part, part.inlay, part.relief) if body)
    names = {body.colour: colour_name(body.colour) for body in bodies}
    counts = Counter(names.values())
    return {colour: name if counts[name] == 1 else f"{name} ({colour})" for colour, name in names.items()}
