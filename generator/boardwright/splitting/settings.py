"""The [split] table."""

from typing import Literal

from boardwright.joints.registry import JointSettings
from boardwright.settings.declare import Table, choice


class _Mode(Table):
    mode: Literal["auto", "never", "grid"] = choice(
        "auto",
        "auto: whole if that fits, else in the fewest pieces that fit. never: always whole. "
        "grid: the same as auto, in a kit that has no quarters of its own.",
    )


class Split(JointSettings, _Mode):
    """How a board that is larger than the bed is cut and joined."""

    @property
    def always_preferred(self) -> bool:
        """Whether a board is cut in its game's own way even if it fits. A game with such a way adds a mode for it."""
        return False
