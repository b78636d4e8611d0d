"""A meeple as a person with a pack: its sizes, and the convex blocks that it is carved from.

A figure faces -Y. It stands on the shoulders of the one below, whose head goes up into its coat and looks out between
its legs. Proportions are in millimetres of the standard figure, about the axis of its body.
"""

import dataclasses
import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.games.vale.pieces import BAG_CLEARANCE, CARRIED, OVERHANG, Bag, Meeple
from boardwright.geometry.shapes import CHAMFER, Point
from boardwright.geometry.transforms import Matrix

Block = NDArray[np.float64]
"""Points in space, which stand for their convex hull."""

STANDARD_WIDTH, STANDARD_LEDGE, STANDARD_HEAD = 24.0, 14.8, 13.2
WAIST, HAT, NECK = 6.1, 4.95, 3.3
"""Distances from the axis to the back, and to the outside of the hat and of the neck."""
BRIM = 11.4
"""The height above the shoulders up to which a hat may have its full width."""
SMALLEST_HEAD = 0.7
"""As a share of a head in proportion. Thick walls and a loose fit take their room from the head."""
LANKIEST = 0.8
"""The highest that a bag may push the shoulders, as a share of the width."""
STRIDE, KNEE = 2.9, 4.4
"""Half of the gap between the legs, and the height at which it starts to close."""
TOE = 8.9
"""How far the boots reach forwards."""
BOOT = ((3.3, -2), (3.3, -7.4), (4.7, -TOE), (7.6, -TOE), (9.2, -7.2), (9.2, -2))
BOOT_HEIGHT, INSTEP = 1.7, ((3.3, -2, 4.2), (3.3, -5.2, 4.2), (6.3, -4.6, 4.2), (6.8, -2, 4.2))
PACK_BACK, PACK_TOP = 1.6, 2.2
"""The thickness of the pack's back, and half of its width at the top."""
BASKET = 0.22
"""The height of the pack's sides, as a share of its length: below a bag's middle, which is left for two fingers."""
BELT = ((-0.2, 7.4), (0.5, 8.3), (0.5, 9.4))
"""How far the belt stands out from the waist, at each height."""
LIMB_FACETS = 8
BEAD = ((0.0, -1.65), (1.0, -0.35), (1.0, 0.35), (0.55, 0.9))
"""A joint of a limb, as (radius, height) in its own radii: a ball with a point underneath, to need no supports."""


@dataclass(frozen=True)
class Physique:
    """What tells one side's figure from the other's."""

    section: tuple[Point, ...]
    """The right half of a level cut through the coat, from front to back, as shares of its reach."""
    coat: tuple[tuple[float, float, float], ...]
    """Half of its width, how far it reaches forwards, and the height: at the hem, waist, chest and shoulders."""
    arm: tuple[tuple[float, float, float, float], ...]
    """The x, y, z and radius of a shoulder, an elbow and a hand."""
    head: tuple[Point, ...]
    """Radius and height above the shoulders, from the neck to the top of the hat."""


_FACE = ((NECK, 0), (NECK, 0.3), (4.2, 1.4), (4.55, 2.8), (4.55, 5.4))
PHYSIQUES = {
    "duke": Physique(
        section=((0.26, -1), (0.68, -0.8), (0.92, -0.45), (1, 0), (0.92, 0.45), (0.7, 0.8), (0.36, 1)),
        coat=((10.2, 7.0, 0.8), (6.6, WAIST, 8.0), (7.0, 6.9, 12.4), (6.6, 6.3, STANDARD_LEDGE)),
        arm=((7.3, -0.2, 12.8, 2.4), (10.0, -0.6, 8.7, 2.0), (8.0, -2.2, 5.2, 1.8)),
        head=(*_FACE, (4.35, 6.6), (HAT, 7.4), (HAT, 8.1), (4.55, 8.3), (HAT, BRIM)),
    ),
    "kahn": Physique(
        section=((0.62, -1), (1, -0.55), (1, 0.4), (0.5, 1)),
        coat=((9.6, 6.8, 0.8), (6.5, WAIST, 8.0), (7.2, 6.8, 12.4), (6.6, 6.1, STANDARD_LEDGE)),
        arm=((7.6, -0.3, 12.7, 3.3), (10.0, -0.2, 9.0, 2.0), (8.5, -1.2, 5.2, 2.2)),
        head=(*_FACE, (4.4, 6.2), (HAT, 6.9), (HAT, 8.2), (4.2, 8.3), (3.4, 10), (1.0, 11.9), (0.7, STANDARD_HEAD)),
    ),
}


@dataclass(frozen=True)
class Figure(Meeple):
    """A meeple that is a person. `ledge` is the height of its shoulders, and `crown` that of its head above them.

    Its well is the pack on its back, in which two bags stand on edge: `well_width` long and `well_depth` wide.
    """

    width: float = STANDARD_WIDTH
    ledge: float = STANDARD_LEDGE
    crown: float = STANDARD_HEAD
    well_width: float = 13.8
    well_depth: float = 6.4

    @property
    def scale(self) -> float:
        return self.width / STANDARD_WIDTH

    @property
    def socket(self) -> float:
        """The radius of the hollow for the head of the figure below."""
        return min(HAT * self.scale + self.play, WAIST * self.scale - self.wall)

    @property
    def head_scale(self) -> float:
        return (self.socket - self.play) / HAT

    @property
    def pack_back(self) -> float:
        return max(PACK_BACK * self.scale, self.wall)

    @property
    def depth(self) -> float:
        """From the toes to the back of the pack."""
        return (TOE + WAIST) * self.scale + self.well_depth + self.pack_back

    @property
    def thickest_bag(self) -> float:
        """The thickness of the bags that would make it as deep as it is wide."""
        return (self.width - self.depth + self.well_depth - BAG_CLEARANCE) / CARRIED

    @property
    def axis(self) -> float:
        """The y of the body's axis, which puts the middle of the footprint at the origin."""
        return TOE * self.scale - self.depth / 2

    @property
    def back(self) -> float:
        """The y of the back, where the well starts."""
        return self.axis + WAIST * self.scale

    @property
    def lowest_ledge(self) -> float:
        """The shoulders are above the bags, and leave a wall between the neck and the socket's roof."""
        roof = BRIM * self.head_scale + self.play + OVERHANG * (self.socket - NECK * self.head_scale + self.wall)
        return max(STANDARD_LEDGE * self.scale, self.floor + self.well_width, roof)

    @property
    def in_proportion(self) -> bool:
        """Whether its walls and its pack leave a figure that is no deeper than it is wide, and stacks firmly."""
        stout = self.lowest_ledge <= LANKIEST * self.width and self.depth <= self.width + 1e-9
        return stout and self.head_scale >= SMALLEST_HEAD * self.scale and self.pack_length <= self.width

    @property
    def pack_length(self) -> float:
        return self.well_width + 2 * self.wall

    @property
    def head(self) -> list[Point]:
        """The head and hat as (radius, z), up to the figure's full height."""
        return [(radius * self.head_scale, self.ledge + z * self._head_rise) for radius, z in PHYSIQUES[self.side].head]

    @property
    def blocks(self) -> list[Block]:
        """All but the head: the coat, boots, arms and pack."""
        limbs = [self._boot(), *self._arm()]
        return [*self._coat(), *limbs, *(limb * (-1, 1, 1) for limb in limbs), *self._pack()]

    @property
    def footprint(self) -> shapely.Polygon:
        return shapely.multipoints(np.concatenate(self.blocks)[:, :2]).convex_hull

    def carrying(self, bag: Bag, place: int) -> Matrix:
        y = self.back + (place + 1) * (bag.thickness + BAG_CLEARANCE / (CARRIED + 1))
        return (1, 0, 0, 0), (0, 0, -1, y), (0, 1, 0, self.floor - bag.outline.bounds[1]), (0, 0, 0, 1)

    def holding(self, bag: Bag, height: float | None, to_layer: Callable[[float], float]) -> "Figure":
        """The figure with a pack for that bag, of that height or else the lowest. `to_layer` rounds a height up."""
        length, across = bag.width + BAG_CLEARANCE, CARRIED * bag.thickness + BAG_CLEARANCE
        packed = dataclasses.replace(self, well_width=round(length, 6), well_depth=round(across, 6))
        ledge = to_layer(packed.lowest_ledge)
        # Rounded down, so that the hat stays under the socket's roof.
        crown = round(ledge - to_layer(ledge - PHYSIQUES[self.side].head[-1][1] * self.head_scale), 6)
        return dataclasses.replace(packed, ledge=round(max(ledge, to_layer(height or 0) - crown), 6), crown=crown)

    def on_head(self, points: Iterable[Sequence[float]] | Block) -> Block:
        """Points of the standard head, on this one."""
        scales = (self.head_scale, self.head_scale, self._head_rise)
        return np.array(list(points), float) * scales + (0, self.axis, self.ledge)

    @property
    def _head_rise(self) -> float:
        return self.crown / PHYSIQUES[self.side].head[-1][1]

    def _placed(self, points: Iterable[Sequence[float]] | Block) -> Block:
        """Points of the standard figure's body, on this one."""
        scales = (self.scale, self.scale, self.ledge / STANDARD_LEDGE)
        return np.array(list(points), float) * scales + (0, self.axis, 0)

    def _coat(self) -> list[Block]:
        physique = PHYSIQUES[self.side]

        def ring(half: float, front: float, z: float) -> Block:
            return self._placed(mirrored((x * half, y * (front if y < 0 else WAIST), z) for x, y in physique.section))

        hem, waist, chest, shoulders = itertools.starmap(ring, physique.coat)
        half, front, _ = physique.coat[1]
        belt = [ring(half + proud, front + proud, z) for proud, z in BELT]
        return [np.concatenate(rings) for rings in ([_sole(hem), waist], [waist, chest, shoulders], belt)]

    def _boot(self) -> Block:
        toe_cap = self._placed((x, y, BOOT_HEIGHT) for x, y in BOOT)
        return np.concatenate([_sole(toe_cap), toe_cap, self._placed(INSTEP)])

    def _arm(self) -> list[Block]:
        angles = np.arange(LIMB_FACETS) * math.tau / LIMB_FACETS
        joints = [
            self._placed(
                (x + size * reach * math.cos(a), y + size * reach * math.sin(a), min(z + size * rise, STANDARD_LEDGE))
                for reach, rise in BEAD
                for a in angles
            )
            for x, y, z, size in PHYSIQUES[self.side].arm
        ]
        return [np.concatenate(ends) for ends in itertools.pairwise(joints)]

    def _pack(self) -> list[Block]:
        """A basket, and a back that rises from it to carry the pack of the figure above."""
        half, rear, rim = self.pack_length / 2, self.depth / 2, self.floor + BASKET * self.well_width
        corner = self.pack_back
        plan = [(half, self.axis), (half, rear - corner), (half - corner, rear)]
        basket = mirrored((x, y, rim) for x, y in plan)
        top = max(PACK_TOP * self.scale, self.wall)
        levels = ((half / 2, CHAMFER), (half / 2, rim), (top, self.ledge))
        back = mirrored((x, y, z) for x, z in levels for y in (rear - self.pack_back, rear))
        return [np.concatenate([_sole(basket), basket]), back]


def mirrored(half: Iterable[Sequence[float]]) -> Block:
    """Points with their reflections in x = 0."""
    points = np.array(list(half), float)
    return np.concatenate([points, points[points[:, 0] != 0] * (-1, 1, 1)])


def _sole(ring: Block) -> Block:
    """The chamfered bottom of an upright block with that outline."""
    outline = shapely.multipoints(ring[:, :2]).convex_hull
    levels = ((outline.buffer(-CHAMFER, join_style="mitre"), 0), (outline, CHAMFER))
    return np.array([(x, y, z) for shape, z in levels for x, y in shape.exterior.coords[:-1]])
