"""A dovetail through the whole thickness. The first side has the tail, and the second its socket."""

from typing import Self

import shapely

from boardwright.joints.kind import Instructions, JointKind
from boardwright.joints.sides import JointSide
from boardwright.settings.declare import Table
from boardwright.settings.tables import Print

HALF_NECK = 2.5
REACH = 4.0
UNDERCUT = 1.05
ROOT = 0.5
"""How far the tail runs back into its own piece, so that the two unite."""


class DovetailJoint(JointKind):
    name = "dovetail"
    pressed_down = True
    instructions = Instructions(
        summary="keeps the board thin.",
        advice="Lay the pieces face up on a flat table and press each dovetail in from above. "
        "A drop of super glue in each keeps the board together when it is lifted.",
        step="Face up. Hold the blue side over the grey so that the dovetails line up, and press it straight down.",
        diagram='<path d="M0 14H160V42L200 30V84L160 72V100H0Z" fill="#a9adb3"/>'
        '<path d="M360 14H162V39L202 27V87L162 75V100H360Z" fill="#6fa3d8"/>'
        '<text x="180" y="112">seen from above</text>',
        caption="A dovetail is wider at its end, so it cannot slide in from the side.",
        tried_with="the tail",
    )

    def __init__(self, settings: Table, printing: Print) -> None:
        super().__init__(printing)
        self._shape(HALF_NECK, REACH, UNDERCUT, 2 * self.wall, self.wall)

    @classmethod
    def sized(cls, printing: Print, half_neck: float, reach: float, undercut: float, jaw: float) -> Self:
        """A dovetail of another size, with `jaw` left standing round its socket."""
        joint = cls(Table(), printing)
        # A short tail would be pulled most of the way out before a wide clearance was taken up.
        undercut += max(0, printing.clearance - 0.15) * (reach < REACH)
        joint._shape(half_neck, reach, undercut, jaw, jaw / 2)
        return joint

    def _shape(self, neck: float, reach: float, undercut: float, jaw: float, shoulder: float) -> None:
        # The clearance eats into the undercut, so the undercut grows with it.
        head = neck + undercut + self.printing.clearance
        tail = shapely.Polygon([(ROOT, neck), (0, neck), (-reach, head), (-reach, -head), (0, -neck), (ROOT, -neck)])
        mirrored = shapely.transform(tail, lambda points: points * (-1, 1))
        socket = mirrored.buffer(self.printing.clearance, join_style="mitre")
        socket = (socket & shapely.box(0, -2 * head, 2 * reach, 2 * head)).simplify(1e-9)
        _, _, depth, half_width = socket.bounds
        self.first = JointSide(shapely.box(0, -neck - shoulder, jaw, neck + shoulder), added=tail)
        self.second = JointSide(shapely.box(0, -half_width - jaw, depth + jaw, half_width + jaw), removed=socket)
