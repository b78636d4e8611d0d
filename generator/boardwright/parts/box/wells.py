"""The two kinds of compartment. A lane holds like pieces in single file, and a bin holds small ones loose.

Each is measured across (X), along (Y), and down from the lid, so that it suits a box of any greater height.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from boardwright.geometry.transforms import IDENTITY, Matrix, Vector, compose, roll, transform
from boardwright.kit.storage import Manner
from boardwright.parts.box.contents import Family, Piece, kind_of

CLEARANCE = 0.3
"""The room on each side of a piece."""
OVERSIZE = 0.06
"""How much larger than drawn each piece of a row or a stack may print."""
FINGER, DEEP_FINGER = 12.0, 16.0
"""The gap at the end of a lane for a fingertip, and for a finger that reaches down behind a wall."""
KERB = 2.4
"""The height of the ridge round pieces that the lid keeps from tipping over it."""
KERB_OVER_CAP = 1.6
"""How much higher that ridge is at least than a cap stands above its piece, so that it holds one without a cap too."""
STOUT = 9.6
"""A piece whose width squared is this many times its height jams under the lid before it can tip."""
FLAT = 0.45
"""The most that a flat piece's height is, in widths."""
SMALL_FLAT, SMALL = 24.0, 9.0
"""Thin chips, and any other pieces, that are narrower than this are too fiddly to line up."""
HANDFUL = 10
POURED = 0.5
"""The share of a bin that pieces fill when they are poured in."""
SCOOP = 4.0
"""The slope round a bin's floor, up which a finger slides a piece."""
PINCH, PINCH_DEPTH = 18.0, 20.0
"""How much wider than its pieces a bin is at least, and how deep fingers reach into the smallest."""
SKINS, INFILL = 2.6, 0.2
"""For comparing layouts: the solid thickness of a floor and a lid together, and the density of a raised floor."""


@dataclass(frozen=True)
class Pose:
    """A way for a family's pieces to lie, and the size of one that lies so."""

    manner: Manner
    rotation: Matrix
    across: float
    along: float
    rise: float
    kerb: float = KERB

    @property
    def kerbed(self) -> bool:
        """Whether a low ridge is enough to hold it, with the lid just above."""
        stout = min(self.across, self.along) ** 2 >= STOUT * self.rise
        return self.manner == "upright" and stout and self.rise >= self.kerb + KERB

    @property
    def finger(self) -> float:
        return FINGER if self.kerbed and self.across >= DEEP_FINGER else DEEP_FINGER

    def most(self, length: float, height: float) -> int:
        """How many one lane holds, in a box of that length and height inside."""
        in_row = math.floor((length - self.finger - 2 * CLEARANCE) / (self.along + OVERSIZE) + 1e-6)
        if in_row < 1 or self.rise > height:
            return 0
        return math.floor(height / (self.rise + OVERSIZE) + 1e-6) if self.manner == "stacked" else in_row


@dataclass(frozen=True)
class Lane:
    pose: Pose
    pieces: tuple[Piece, ...]

    @property
    def manner(self) -> Manner:
        return self.pose.manner

    @property
    def width(self) -> float:
        return self.pose.across + 2 * CLEARANCE

    @property
    def length(self) -> float:
        return (1 if self.manner == "stacked" else len(self.pieces)) * (self.pose.along + OVERSIZE) + 2 * CLEARANCE

    @property
    def depth(self) -> float:
        return len(self.pieces) * (self.pose.rise + OVERSIZE) if self.manner == "stacked" else self.pose.rise

    @property
    def bare(self) -> float:
        """How much of its pieces stands above its walls. Other than over a kerb, too little for one to pass."""
        pose = self.pose
        return pose.rise - pose.kerb if pose.kerbed else max(0, min(pose.across, pose.along, pose.rise) / 2 - 1)

    def places(self) -> Iterator[tuple[Matrix, Vector]]:
        """Each piece's rotation, and its middle from the middle of the floor. The first is at the back or bottom."""
        pose, last = self.pose, len(self.pieces) - 1
        for index in range(last + 1):
            if self.manner == "stacked":
                yield pose.rotation, (0, 0, (index + 0.5) * pose.rise)
            else:
                yield pose.rotation, (0, (last / 2 - index) * (pose.along + OVERSIZE), pose.rise / 2)


@dataclass(frozen=True)
class Bin:
    family: Family
    width: float
    length: float
    depth: float
    manner: Manner = "loose"
    bare: float = 0

    @classmethod
    def of_width(cls, family: Family, width: float, height: float) -> "Bin | None":
        """The shortest bin of that width, in a box of that height inside, that holds them poured or in stacks."""
        across, along, rise = family.size
        depth = min(height, bin_depth(family))
        if width < across + PINCH or depth < rise:
            return None
        rows = math.ceil(len(family.pieces) / _stacks_in(width, across) / math.floor(depth / rise + 1e-6))
        stacked = rows * (along + CLEARANCE) + 2 * SCOOP + CLEARANCE
        return cls(family, width, max(along + PINCH, stacked, _poured(family) / depth / width + SCOOP / 2), depth)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.family.pieces

    def places(self) -> Iterator[tuple[Matrix, Vector]]:
        """The pieces in level stacks, clear of the slope."""
        across, along, rise = self.family.size
        columns = min(len(self.pieces), _stacks_in(self.width, across))
        rows = min(math.ceil(len(self.pieces) / columns), _stacks_in(self.length, along))
        for index in range(len(self.pieces)):
            level, place = divmod(index, columns * rows)
            row, column = divmod(place, columns)
            x, y = (column - (columns - 1) / 2) * (across + CLEARANCE), ((rows - 1) / 2 - row) * (along + CLEARANCE)
            yield IDENTITY, (x, y, (level + 0.5) * rise)


def _stacks_in(span: float, size: float) -> int:
    return math.floor((span - 2 * SCOOP - CLEARANCE) / (size + CLEARANCE) + 1e-6)


def _poured(family: Family) -> float:
    return len(family.pieces) * family.volume / POURED


def bin_depth(family: Family) -> float:
    """The depth past which the last piece would be hard to reach."""
    return max(PINCH_DEPTH, math.cbrt(_poured(family)))


def _is_flat(family: Family) -> bool:
    return family.size[2] <= FLAT * min(family.size[:2])


def goes_loose(family: Family) -> bool:
    """Whether they are small, and not so many kinds that a bin for each would hold only a few."""
    kinds = len(set(map(kind_of, family.pieces)))
    is_chip = _is_flat(family) and family.size[2] < 2 * KERB
    return max(family.size) < (SMALL_FLAT if is_chip else SMALL) and len(family.pieces) > HANDFUL * (kinds - 1)


def poses(family: Family) -> list[Pose]:
    width, depth, height = family.size
    found, kerb = [], max(KERB, height - family.part.height + KERB_OVER_CAP)
    ways = [(0, width, depth), *([(90, depth, width)] if width != depth else [])]
    for angle, across, along in ways:
        rotation = transform(angle=angle)
        upright = Pose("upright", rotation, across, along, height, kerb)
        found += [upright] if upright.kerbed or not _is_flat(family) else []
        found += [replace(upright, manner="stacked")] if _is_flat(family) else []
        found.append(Pose("on edge", compose(rotation, roll(90)), across, height, along))
    return found


def material(well: Lane | Bin, height: float, divider: float) -> float:
    """About how much a well's walls and raised floor take, in a box of that height inside."""
    walls = (well.width + well.length) * divider * (height - well.bare)
    return walls + well.width * well.length * (height - well.depth) * INFILL
