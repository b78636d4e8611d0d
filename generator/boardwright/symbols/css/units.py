"""The units that have a fixed size. A plain SVG needs these, and not the CSS parser."""

import math

DPI = 96
PIXELS = {"": 1, "px": 1, "pt": DPI / 72, "pc": DPI / 6, "in": DPI, "cm": DPI / 2.54, "mm": DPI / 25.4}
PIXELS |= {"q": DPI / 101.6, "rem": 16, "em": 16}
DEGREES = {"deg": 1, "rad": 180 / math.pi, "grad": 0.9, "turn": 360}
