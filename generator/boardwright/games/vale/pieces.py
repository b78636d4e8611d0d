"""Meeples and resource bags, as descriptions and as 2D shapes."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import EMPTY, disc, round_footprint
from boardwright.geometry.transforms import Matrix, transform

CARRIED = 2
NARROWEST_BAG = 6.0
BAG_CLEARANCE = 0.4
"""Room beside a bag in a meeple, and above the upper one, so that bags tip out freely."""
OVERHANG = 1.1
"""Rise for each unit of run under a meeple's shoulder: a little steeper than 45°, to need no supports."""

# Proportions, as shares of a meeple's width.
RIM, CROWN, SQUARE, CUT_CORNER, WINDOW = 0.075, 0.2, 0.88, 0.11, 0.15

# In widths of the circle that holds a bag. Half of a sack: its bottom, belly, tied neck and tuft.
_SACK = (
    *((0.17, -0.445), (0.31, -0.39), (0.41, -0.285), (0.456, -0.15), (0.44, -0.02), (0.36, 0.1), (0.26, 0.18)),
    *((0.14, 0.24), (0.31, 0.39), (0.18, 0.455), (0.09, 0.41)),
)
_SACK_TOP = (0, 0.475)
_FIVE = ((0.15, 0.22), (-0.1, 0.22), (-0.12, 0.03), (0.06, 0.04), (0.15, -0.04), (0.15, -0.15), (0.06, -0.23))
_FIVE_TAIL, _FIVE_STROKE, _FIVE_PITCH = (-0.16, -0.22), 0.1, 0.18
STURDY = 1.05
"""The finest line of the 5, in nozzle widths."""


@dataclass(frozen=True)
class Bag:
    """A resource token: a sack worth one, or a pentagon worth five."""

    worth: int = 1
    width: float = 11.0
    """Diameter of the circle that holds the bag."""
    thickness: float = 2.0
    mark: float = 0.6
    """How deep the 5 is sunk in a five."""
    nozzle: float = 0.0
    """The nozzle that the 5 must suit, if any."""

    @property
    def outline(self) -> shapely.Polygon:
        if self.worth == 5:
            angles = (math.tau * (index / 5 + 1 / 4) for index in range(5))
            return shapely.Polygon([(self.width / 2 * math.cos(a), self.width / 2 * math.sin(a)) for a in angles])
        return shapely.Polygon(np.array([*_SACK, _SACK_TOP, *((-x, y) for x, y in reversed(_SACK))]) * self.width)

    @property
    def numeral(self) -> shapely.Geometry:
        """The 5, with its strokes and the land between them wider than the nozzle; empty if that does not fit."""
        if self.worth != 5:
            return EMPTY
        line = STURDY * self.nozzle
        size = max(self.width, 2 * line / _FIVE_PITCH)
        stroke = min(_FIVE_STROKE * size, _FIVE_PITCH * size - line)
        middle = shapely.LineString(np.array([*_FIVE, _FIVE_TAIL]) * size)
        numeral = middle.buffer(stroke / 2, cap_style="flat", join_style="mitre")
        return numeral if self.outline.buffer(-line).covers(numeral) else EMPTY


@dataclass(frozen=True)
class Meeple:
    """A cup with a well for two bags. The foot of the next meeple stands on the ledge above them, inside the crown."""

    side: str = "duke"
    """Whose meeple it is: "duke" is round, with six points, and "kahn" square, with four horns."""
    width: float = 20.0
    ledge: float = 7.0
    """The height at which the next meeple stands."""
    crown: float = 4.0
    """How far the points rise above the ledge."""
    well_width: float = 11.8
    well_depth: float = 4.4
    play: float = 0.25
    """Clearance on each side of a foot in a crown."""
    wall: float = 0.8
    floor: float = 0.8

    @property
    def height(self) -> float:
        return round(self.ledge + self.crown, 6)

    @property
    def across(self) -> float:
        """Width across the flats. The square is the narrower, so that the two sides look the same size."""
        return self.width if self.side == "duke" else SQUARE * self.width

    @property
    def rim(self) -> float:
        return max(RIM * self.width, self.wall)

    @property
    def shoulder(self) -> float:
        """How far the body stands out from the foot."""
        return self.rim + self.play

    @property
    def widest_bag(self) -> float:
        return self.across - 2 * (self.shoulder + self.wall + BAG_CLEARANCE)

    @property
    def outline(self) -> shapely.Polygon:
        if self.side == "duke":
            return disc(self.width)
        # An edge across a corner shortens as it moves inwards, and must outlast the foot.
        half, cut = self.across / 2, max(CUT_CORNER * self.width, self.shoulder)
        core = shapely.box(cut - half, cut - half, half - cut, half - cut)
        return core.buffer(cut, join_style="bevel")

    @property
    def window(self) -> shapely.Polygon:
        """A slot down the front to the floor of the well, which shows what each meeple of a stack carries."""
        return shapely.box(-WINDOW * self.width / 2, -self.width, WINDOW * self.width / 2, 0)

    @property
    def footprint(self) -> shapely.Polygon:
        body = round_footprint(self.width) if self.side == "duke" else self.outline
        # The window starts at the well's floor, which in a tall meeple is above some or all of the shoulder.
        risen = np.clip((self.ledge - self.well_depth - self.crown) / OVERHANG, 0, self.shoulder)
        sill = body.buffer(risen - self.shoulder, join_style="mitre")
        return shapely.GeometryCollection([body - self.window, sill]).convex_hull

    def carrying(self, bag: Bag, place: int) -> Matrix:
        """Where the first or the second bag lies in it."""
        return transform(z=self.ledge - self.well_depth + place * bag.thickness)

    def holding(self, bag: Bag, height: float | None, to_layer: Callable[[float], float]) -> "Meeple":
        """The meeple with a well for that bag, of that height or else the lowest. `to_layer` rounds a height up."""
        crown, well_depth = CROWN * self.width, CARRIED * bag.thickness + BAG_CLEARANCE
        ledge = to_layer(max(self.floor + well_depth, crown + OVERHANG * self.shoulder + self.floor))
        top = to_layer(ledge + crown - self.floor / 2)
        raised = max(0, to_layer(height) - top) if height else 0
        return dataclasses.replace(
            self,
            ledge=round(ledge + raised, 6),
            crown=round(top - ledge, 6),
            well_width=round(bag.width + 2 * BAG_CLEARANCE, 6),
            well_depth=round(to_layer(ledge + well_depth) - ledge, 6),
        )
