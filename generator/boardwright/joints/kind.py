"""What every kind of joint provides."""

from dataclasses import dataclass
from typing import ClassVar, Self

from boardwright.geometry.transforms import IDENTITY, Matrix
from boardwright.joints.sides import JointSide
from boardwright.kit import Hardware, Part
from boardwright.settings.tables import Print

SIDE_WALL = 1.2


def side_wall(printing: Print) -> float:
    """The wall that is left standing beside and beyond a joint."""
    return max(SIDE_WALL, printing.wall)


@dataclass(frozen=True)
class Instructions:
    """A joint's words and picture. In the guide's figures the grey side rests, and the blue side is brought to it."""

    summary: str
    """A few words for the list of choices."""
    advice: str
    step: str
    """How to close one seam."""
    diagram: str
    """The contents of an SVG of 360 × 120."""
    caption: str
    tried_with: str
    """What to try in the coupon's samples."""


class JointKind:
    """A kind of joint at a printer's clearance. A subclass takes its settings and sets both sides."""

    name: ClassVar[str]
    instructions: ClassVar[Instructions]
    most_on_a_seam: ClassVar[int] = 4
    least_thickness: ClassVar[float] = 0
    pressed_down: ClassVar[bool] = False
    """Whether the pieces are joined from above, which leaves the joint in sight. Otherwise they slide together."""
    face_down: ClassVar[bool] = False
    """Whether the joint is fastened from underneath."""

    first: JointSide
    second: JointSide
    axis_height: float | None = None
    """The height of the joint's axis above the bed; None for a joint through the whole thickness."""
    fastener_pose: Matrix = IDENTITY
    """The motion that takes the printed fastener from the bed into a joint at the origin, along X."""

    def __init__(self, printing: Print) -> None:
        self.printing = printing
        self.wall = side_wall(printing)
        self.cover = max(printing.floor, printing.wall)
        """The least material over a pocket."""

    @property
    def overhang(self) -> float:
        """How far the first side sticks out past the seam."""
        return 0.0 if self.first.added.is_empty else float(-self.first.added.bounds[0])

    @property
    def roof(self) -> float:
        """The height of the cover over its highest pocket."""
        roofs = (pocket.ridge + self.cover for side in (self.first, self.second) for pocket in side.pockets)
        return max(roofs, default=0)

    def cramped(self) -> Self:
        """The same joint in less room, perhaps at the price of a thicker board."""
        return self

    def hardware(self, joints: int) -> tuple[Hardware, ...]:
        """What to buy for that many joints."""
        return ()

    def sample_hardware(self) -> tuple[Hardware, ...]:
        """What to buy to try the coupon."""
        return self.hardware(1)

    def fastener(self, joints: int, colour: str) -> Part | None:
        """The printed part that goes into each joint, if there is one. It is named after the joint."""
        return None
