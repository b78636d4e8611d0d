"""The three kinds of joint, as shapes.

Each half of a joint is described in its own frame: the origin on the seam, X into the piece, Z up from the bed.
The first half has the screw's head or the dovetail's tail; the second, the nut or the tail's socket.
"""

import csv
import dataclasses
import math
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import shapely

from boardwright.kit import Hardware
from boardwright.layout.shapes import EMPTY, Point
from boardwright.settings.tables import Print, Split

ROOT2 = math.sqrt(2)
SIDE_WALL = 1.2
"""Left standing beside and beyond a joint, unless the nozzle needs more."""
UNDER_HOLE = 0.2
"""Added to the floor under a hole, whose mouth loses some of it to the bottom chamfer."""
END_PLAY = 1.0
SCREW_LENGTH = 12
SCREW_WALL = 4.0
"""Between the seam and the screw's head, and between the seam and the nut."""


@dataclass(frozen=True)
class Tunnel:
    """A void along X whose roof, 45° or steeper, prints without supports. The roof starts at height `eaves`."""

    start: float
    end: float
    half_width: float
    eaves: float
    open_below: bool = False
    steepness: float = 1

    @property
    def ridge(self) -> float:
        return self.eaves + self.half_width * self.steepness

    @property
    def section(self) -> tuple[Point, ...]:
        """(y, z) corners: a square on its corner, or a house whose walls run down through the underside."""
        half = self.half_width
        below = ((-half, -1.0), (half, -1.0)) if self.open_below else ((0.0, self.eaves - half),)
        return ((half, self.eaves), (0.0, self.ridge), (-half, self.eaves), *below)

    def zone(self, wall: float) -> shapely.Polygon:
        return shapely.box(max(self.start, 0), -self.half_width - wall, self.end + wall, self.half_width + wall)


@dataclass(frozen=True)
class Half:
    """What a joint does to one of its two pieces."""

    zone: shapely.Polygon
    """Must lie within the piece, and belongs to this joint alone."""
    tunnels: tuple[Tunnel, ...] = ()
    trench: shapely.Polygon = EMPTY
    """Must lie within the piece too, but may cross another trench."""
    added: shapely.Polygon = EMPTY
    removed: shapely.Polygon = EMPTY


@dataclass(frozen=True)
class Joinery:
    """A kind of joint at a printer's clearance."""

    kind: str
    first: Half
    second: Half
    axis_height: float | None
    """Above the bed; None for a joint through the whole thickness."""
    cramped_first: Half | None = None
    """A first half that needs less room, at the price of a thicker board."""
    most_on_a_seam: int = 4
    least_thickness: float = 0
    bought: tuple[Hardware, ...] = ()
    """For each joint."""
    tools: tuple[Hardware, ...] = ()
    """For the whole kit."""
    advice: str = ""

    @property
    def overhang(self) -> float:
        """How far the first half sticks out past the seam."""
        return 0.0 if self.first.added.is_empty else float(-self.first.added.bounds[0])


@dataclass(frozen=True)
class Bolt:
    """A printed pin of square section, lying along X."""

    DEFAULTS: ClassVar[Split] = Split()
    width: float = DEFAULTS.bolt_width
    length: float = DEFAULTS.bolt_length


def choose_joinery(split: Split, printing: Print) -> Joinery:
    make = {"bolt": _bolt, "screw": _screw, "dovetail": _dovetail}[split.joint]
    return make(split, printing, max(SIDE_WALL, printing.wall))


def _hole(width: float, depth: float, printing: Print) -> Tunnel:
    half_diagonal = (width + 2 * printing.clearance) / ROOT2
    axis = math.ceil((printing.floor + UNDER_HOLE + half_diagonal) * 10) / 10
    return Tunnel(-1, depth, half_diagonal, axis)


def _bolt(split: Split, printing: Print, wall: float) -> Joinery:
    hole = _hole(split.bolt_width, split.bolt_length / 2 + END_PLAY, printing)
    half = Half(hole.zone(wall), (hole,))
    advice = "The printed bolts align the pieces and glue holds them. Try each seam dry, then glue it on a flat table."
    return Joinery("bolt", half, half, hole.eaves, tools=(Hardware("glue", 1),), advice=advice)


def _screw(split: Split, printing: Print, wall: float) -> Joinery:
    # ISO 273 medium holes, ISO 4762 knurled heads and ISO 4032 nuts. A trench takes the head and a key's short leg.
    with Path(__file__).with_name("screws.csv").open(encoding="utf-8", newline="") as table:
        row = next(row for row in csv.DictReader(table) if row["size"] == split.screw)
    size = {name: float(value) for name, value in row.items() if name != "size"}
    play = printing.clearance
    neck = _hole(size["hole"], SCREW_WALL + 1, printing)
    axis = neck.eaves
    # A roof that clears the round head makes the trench wide enough to swing the key through a sixth of a turn.
    trench = Tunnel(SCREW_WALL, SCREW_WALL + size["trench"], (size["head"] / 2 + max(play, 0.15)) * ROOT2, axis, True)
    bearing = Tunnel(0, SCREW_WALL, trench.half_width, axis).zone(wall)
    head = Half((bearing | trench.zone(wall)).envelope, (neck, trench))
    # Where two 45° roofs cross, the edges between them slope at only 35°.
    crossing = Half(bearing, (neck, dataclasses.replace(trench, steepness=ROOT2)), trench.zone(wall))
    # The nut goes in point upwards, and its shoulders meet the roof when it is level with the screw.
    shoulders = axis + size["nut_flats"] / 2 / math.sqrt(3)
    slot = Tunnel(
        SCREW_WALL, SCREW_WALL + size["nut_thickness"] + 2 * play, size["nut_flats"] / 2 + play, shoulders, True
    )
    tip = _hole(size["hole"], SCREW_LENGTH - SCREW_WALL + END_PLAY, printing)
    nut = Half((tip.zone(wall) | slot.zone(wall)).envelope, (tip, slot))
    return Joinery(
        "screw",
        head,
        nut,
        axis,
        cramped_first=crossing,
        most_on_a_seam=2,
        least_thickness=10,
        bought=(Hardware(f"{split.screw} x {SCREW_LENGTH} socket head screw", 1), Hardware(f"{split.screw} nut", 1)),
        tools=(Hardware(f"{size['key']:g} mm hex key", 1),),
        advice="With the pieces face down, drop a nut into each narrow slot, lay a screw in each long trench, "
        "and tighten it with the short leg of the key. No glue is needed.",
    )


def _dovetail(split: Split, printing: Print, wall: float) -> Joinery:
    neck, reach, root = 2.5, 4.0, 0.5
    # The clearance eats into the undercut, so the undercut grows with it.
    head = neck + 1.05 + printing.clearance
    tail = shapely.Polygon([(root, neck), (0, neck), (-reach, head), (-reach, -head), (0, -neck), (root, -neck)])
    socket = shapely.Polygon([(-x, y) for x, y in tail.exterior.coords]).buffer(printing.clearance, join_style="mitre")
    socket = (socket & shapely.box(0, -2 * head, 2 * reach, 2 * head)).simplify(1e-9)
    _, _, depth, half_width = socket.bounds
    jaw = 2 * wall
    return Joinery(
        "dovetail",
        Half(shapely.box(0, -neck - wall, jaw, neck + wall), added=tail),
        Half(shapely.box(0, -half_width - jaw, depth + jaw, half_width + jaw), removed=socket),
        None,
        advice="Lay the pieces face up on a flat table and press each dovetail in from above. "
        "A drop of glue in each keeps the board together when it is lifted.",
    )
