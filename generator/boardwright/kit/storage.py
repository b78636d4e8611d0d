"""A box with its lid shut, and every piece in its place."""

from dataclasses import dataclass
from typing import Literal

from boardwright.geometry.transforms import Vector
from boardwright.kit.parts import Placement

BOX_ROLE = "box"
"""The role of boxes and their lids."""
Manner = Literal["upright", "on edge", "stacked", "loose"]


@dataclass(frozen=True)
class Well:
    """One compartment of a box, for whoever packs it."""

    mouth: Vector
    """The middle of its opening."""
    manner: Manner
    holds: tuple[tuple[str, int], ...]
    """Each part's name and count, in order. A piece with a cap goes by the cap."""


@dataclass(frozen=True)
class Storage:
    """The box stands upright on z = 0."""

    box: Placement
    lid: Placement
    opens: Vector
    """The direction in which the lid slides off."""
    contents: tuple[Placement, ...] = ()
    wells: tuple[Well, ...] = ()
