"""Which settings a coupon tries, and at which values."""

from dataclasses import dataclass

from boardwright.kit import Plan
from boardwright.parts.box.coupon import plays_to_try
from boardwright.parts.coupon import clearances
from boardwright.settings.dotted import value_of


@dataclass(frozen=True)
class Trial:
    """A setting that the coupon tries, with the number on each of its samples."""

    key: str
    sample: str
    """What one sample is called."""
    what: str
    """The setting, as the subject of a sentence."""
    values: tuple[float, ...]
    current: float


_KINDS = {
    "print.clearance": ("sample", "The kit's clearance", clearances),
    "box.lid_play": ("lid", "The play of the kit's lid", plays_to_try),
}


def trials(coupon: Plan) -> list[Trial]:
    found = []
    for key in coupon.design.tries:
        (sample, what, values), current = _KINDS[key], value_of(coupon.settings, key)
        found.append(Trial(key, sample, what, tuple(values(current)), current))
    return found
