"""The slicers that plates are laid out for."""

import re

from boardwright.errors import read_argument
from boardwright.settings.declare import read_choice

SLICERS = ("prusa", "orca", "bambu", "cura")
USUAL_MARGIN = 3.0
CURA_MARGIN = 8.0
"""Cura prints no part whose brim would leave the bed, and its stock brim is 7.14 mm wide on an UltiMaker S3."""


def default_margin(slicer: str) -> float:
    """Millimetres kept free at the bed's edge, unless a preset says otherwise."""
    return CURA_MARGIN if slicer == "cura" else USUAL_MARGIN


def read_slicer(typed: object) -> str:
    """One of `SLICERS`, from that word or the program's name."""
    return read_choice(re.sub(r"(?i)[\s-]*(slicer|studio)$", "", str(typed)), SLICERS)


def choose_slicer(wanted: str) -> str:
    """The slicer that a call's `slicer` argument names."""
    return read_argument("slicer", wanted, read_slicer)
