"""Which settings a coupon tries, and at which values."""

from dataclasses import dataclass

from boardwright.kit import Plan
from boardwright.parts.box.coupon import plays_to_try
from boardwright.parts.coupon import clearances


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


def trials(coupon: Plan) -> list[Trial]:
    clearance, play, found = coupon.settings.print.clearance, coupon.settings.box.lid_play, []
    if any(part.called == "sample" or part.fits for part in coupon.parts):
        found.append(Trial("print.clearance", "sample", "The kit's clearance", tuple(clearances(clearance)), clearance))
    if coupon.design.storage:
        found.append(Trial("box.lid_play", "lid", "The play of the kit's lid", tuple(plays_to_try(play)), play))
    return found
