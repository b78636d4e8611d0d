"""The limits on a model's size, and what a size suggests of its unit."""

from collections.abc import Iterator

from boardwright.errors import Argument, InputError, Message
from boardwright.meshes.surface import Points

SCALE = "scale"
SMALLEST, LARGEST = 2.0, 2000.0
"""The limits on the longest side, in millimetres."""
INCH = 25.4


def measures(size: Points) -> str:
    return " × ".join(f"{side:.4g}" if side < 1e4 else f"{side:,.0f}" for side in size.round(6)) + " mm"


def limit_size(name: str, size: Points, scale: float) -> None:
    """Refuses a model that is too small or too large. `size` already includes `scale`."""
    longest, scaled = size.max(), (" at ", Argument(SCALE, scale)) if scale != 1 else ()
    if SMALLEST <= longest <= LARGEST:
        return
    is_small = longest < SMALLEST
    units = {"metres": 1000.0, "inches": INCH} if is_small else {"tenths of a millimetre": 0.1, "microns": 0.001}
    fitting = [(unit, factor) for unit, factor in units.items() if 10 <= longest / scale * factor <= LARGEST]
    hint = Message("Make it larger with " if is_small else "Make it smaller with ", Argument(SCALE), ".")
    if fitting and scale == 1:
        unit, factor = fitting[0]
        hint = Message(
            f"If it is in {unit}, use ", Argument(SCALE, factor), f", which makes it {measures(size * factor)}."
        )
    limit = f"at least {SMALLEST:g}" if is_small else f"at most {LARGEST:,g}"
    raise InputError(
        (f"{name} measures {measures(size)}", *scaled, f", and its longest side must be {limit} mm."),
        [SCALE],
        hint=hint,
    )


def unit_warnings(name: str, size: Points) -> Iterator[str]:
    """The warning for a file that is taken to be in millimetres, and is very small or very thin in them."""
    longest, thinnest = size.max(), size.min()
    if longest <= 25 or (thinnest <= 0.75 and longest * INCH <= LARGEST):
        yield Message(
            f"{name} measures only {measures(size)}. If it was drawn in inches, use ",
            Argument(SCALE, INCH),
            f", which makes it {measures(size * INCH)}; if in centimetres, ",
            Argument(SCALE, 10),
            ".",
        )
