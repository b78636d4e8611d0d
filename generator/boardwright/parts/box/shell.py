"""A tray and its sliding lid, as descriptions. Both are centred on the Z axis, and the lid slides off towards +X.

The lid runs in a half dovetail: on a flat shelf, under a 45° roof. Two ramps on the front wall are its detents. They
run in channels under the lid, and a land across each channel rides over them in the last few millimetres.
"""

import math
from dataclasses import dataclass

import shapely

from boardwright.geometry.shapes import CHAMFER, EMPTY, corners, disc, moved, rectangle
from boardwright.settings.tables import Print

GROOVE = 1.6
"""How far the groove goes into the rim."""
GROOVE_WALL = 0.6
"""The upright part of the groove and of the lid's edge, below the slope."""
LIP = 0.6
"""The least thickness of the groove's roof, at its tip."""
HEADROOM = 0.4
LIGHT, STURDY = (1.6, 1.2, 1.6), (2.0, 1.6, 2.0)
"""The thickness of the walls, the floor and the lid."""
LIGHT_SPAN, LIGHT_DEPTH = 160.0, 30.0
"""A box that is longer or deeper than this inside is built the sturdier way."""
LIGHT_DIVIDER, STURDY_DIVIDER = 0.8, 1.6
RELIEF, GRIP_HEIGHT = 0.6, 1.2
DETENT, LEAST_DETENT = 0.6, 0.5
"""The height of the detents. The lid flexes by as much of this as its play does not take up."""
DETENT_WIDTH, CHANNEL_WIDTH, LAND = 1.6, 2.8, 3.0
MOUTH = 3.0
"""How far a channel keeps its least depth, inside the back wall."""
DETENT_INSET = 7.0
"""The detents' distance from the side walls. Near its rails a lid is about as stiff whatever its size."""
BORDER, COVE = 1.6, 6.0
"""The width of the border, and the radius of its hollow corners."""
CHEVRONS, CHEVRON_SPAN, CHEVRON_SWEEP = 3, 18.0, 3.5
MARGIN = 3.0
"""The space between the things that are raised on the lid."""
LEAST_BORDERED = 56.0
"""A narrower lid needs all its room for the words."""


def rim_width(printing: Print) -> float:
    return max(LIGHT[0], printing.wall) + GROOVE


def divider_width(depth: float, printing: Print) -> float:
    return max(LIGHT_DIVIDER if depth <= LIGHT_DEPTH else STURDY_DIVIDER, printing.wall)


@dataclass(frozen=True)
class Shell:
    """What a tray and its lid agree on. `length` (X) and `width` (Y) are inside; heights are from the table."""

    length: float
    width: float
    wall: float
    rim: float
    floor: float
    shelf: float
    """The height on which the lid slides."""
    top: float
    lid: float
    """The lid's thickness."""
    detent: float
    """The height of the detents above the shelf."""

    @classmethod
    def around(cls, length: float, width: float, depth: float, printing: Print) -> "Shell":
        """The shell for contents of that size. A lid with any play fits it."""
        wall, floor, lid = LIGHT if max(length, width) <= LIGHT_SPAN and depth <= LIGHT_DEPTH else STURDY
        floor = printing.boundary_above(max(floor, printing.floor))
        shelf = printing.boundary_above(floor + depth + HEADROOM)
        least = math.ceil(LEAST_DETENT / printing.layer - 1e-6) * printing.layer
        detent = printing.whole_layers(max(DETENT, least))
        lid = printing.boundary_above(max(lid, printing.boundary_above(detent) + printing.layer + printing.floor))
        top = printing.boundary_above(shelf + max(GROOVE_WALL + GROOVE + LIP, lid + printing.whole_layers(GRIP_HEIGHT)))
        sizes = round(length, 3), round(width, 3), max(wall, printing.wall), rim_width(printing)
        return cls(*sizes, floor, shelf, top, lid, detent)

    @property
    def inside(self) -> shapely.Polygon:
        return rectangle(self.length, self.width)

    @property
    def outline(self) -> shapely.Polygon:
        return rectangle(self.length + 2 * self.rim, self.width + 2 * self.rim, self.rim)

    @property
    def front(self) -> float:
        """Where the lid ends, and the detents with it."""
        return self.length / 2 + self.rim - CHAMFER

    @property
    def detent_lines(self) -> tuple[float, float]:
        y = self.width / 2 - min(DETENT_INSET, self.width / 4)
        return -y, y


@dataclass(frozen=True)
class Block:
    """The walls and raised floor of a well, before its pocket is cut."""

    area: shapely.Polygon
    top: float


@dataclass(frozen=True)
class Pocket:
    area: shapely.Polygon
    floor: float
    scoop: float = 0
    """The width of a 45° slope round the floor."""


@dataclass(frozen=True)
class Tray:
    shell: Shell
    blocks: tuple[Block, ...] = ()
    pockets: tuple[Pocket, ...] = ()


@dataclass(frozen=True)
class Lid:
    """A sliding lid, face up, as it both prints and slides."""

    shell: Shell
    play: float
    channel: float
    """The depth of the detents' channels at their open ends."""
    vault: float
    """Their depth in between."""
    line: float
    """The width of the border and of the grip's ridges."""
    relief: float
    grip_height: float
    lettering: shapely.Geometry = EMPTY

    @classmethod
    def on(cls, shell: Shell, play: float, printing: Print) -> "Lid":
        heights = printing.whole_layers(RELIEF), printing.whole_layers(GRIP_HEIGHT)
        channel = printing.boundary_above(shell.detent)
        return cls(shell, play, channel, round(channel + printing.layer, 6), max(BORDER, printing.wall), *heights)

    @property
    def outline(self) -> shapely.Polygon:
        x, y = (side / 2 + GROOVE - self.play for side in (self.shell.length, self.shell.width))
        return shapely.box(-x, -y, self.shell.front, y)

    @property
    def height(self) -> float:
        return round(self.shell.lid + self.grip_height, 6)

    @property
    def channels(self) -> shapely.Geometry:
        """The channels underneath, from end to end but for the lands just behind the front wall."""
        wall, end = self.shell.length / 2, self.shell.front + self.shell.rim
        return self._along_detents((-end, wall - LAND), (wall, end))

    @property
    def vaults(self) -> shapely.Geometry:
        """The channels' deeper stretches. A slicer may bridge a long one aslant, and would support an open end."""
        wall = self.shell.length / 2
        return self._along_detents((MOUTH - wall, wall - LAND))

    def _along_detents(self, *runs: tuple[float, float]) -> shapely.Geometry:
        half = CHANNEL_WIDTH / 2
        return shapely.MultiPolygon(
            [shapely.box(start, y - half, stop, y + half) for y in self.shell.detent_lines for start, stop in runs]
        )

    @property
    def border(self) -> shapely.Geometry:
        """A raised line round the face. It runs over the channels, and makes up for what they take."""
        if self.shell.width < LEAST_BORDERED:
            return EMPTY
        length, width = self.shell.length - 2 * DETENT_INSET, self.shell.width - 2 * DETENT_INSET

        def plaque(grown: float) -> shapely.Geometry:
            coves = (disc(2 * COVE - grown, (x, y)) for x, y in corners(rectangle(length, width)))
            return rectangle(length + grown, width + grown) - shapely.union_all(list(coves))

        return plaque(self.line) - plaque(-self.line)

    @property
    def _face(self) -> shapely.Polygon:
        """The room for the grip and the words."""
        inset = MARGIN + (0 if self.border.is_empty else DETENT_INSET + self.line / 2)
        return rectangle(self.shell.length - 2 * inset, self.shell.width - 2 * inset)

    @property
    def grip(self) -> shapely.Geometry:
        """Ridges for a thumb, which point the way that the lid opens."""
        _, _, tip, side = self._face.bounds
        half, back = min(CHEVRON_SPAN / 2, side), -CHEVRON_SWEEP
        front_edge = [(back, -half), (0, 0), (back, half)]
        chevron = shapely.Polygon([*front_edge, *((x - self.line, y) for x, y in reversed(front_edge))])
        return shapely.MultiPolygon([moved(chevron, tip - 2 * self.line * number) for number in range(CHEVRONS)])

    @property
    def panel(self) -> shapely.Polygon:
        """The room for the words, which may be empty."""
        left, front, _, back = self._face.bounds
        left += 0 if self.border.is_empty else COVE / 2
        right = self.grip.bounds[0] - MARGIN
        return shapely.box(left, front, right, back) if right > left else EMPTY
