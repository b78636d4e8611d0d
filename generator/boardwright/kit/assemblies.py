"""An assembly: parts in their places, the joints between them, and the order of joining."""

from dataclasses import dataclass, field

import shapely

from boardwright.geometry.shapes import Point
from boardwright.geometry.transforms import Matrix, Vector
from boardwright.kit.parts import Hardware, Placement


@dataclass(frozen=True)
class Joint:
    kind: str
    pieces: tuple[int, int]
    position: Vector
    axis: Vector
    """The direction across the seam, from the first piece to the second. A screw's head is in the first."""
    bolt: int | None = None
    """The piece that is this joint's printed fastener."""


@dataclass(frozen=True)
class Step:
    """The pieces in `move` travel along `direction` until seated against those in `onto`."""

    move: tuple[int, ...]
    onto: tuple[int, ...]
    direction: Vector


@dataclass(frozen=True)
class Seats:
    """Round sockets, all alike, and what stands in them. Heights are from the table."""

    centres: tuple[Point, ...]
    diameter: float
    floor: float
    lip: float
    """How much wider a socket may be, on each side, above the height `lip_start`."""
    lip_start: float
    parts: tuple[str, ...]
    """The roles or names of the parts that stand in them."""


@dataclass(frozen=True)
class Board:
    """What an assembly's pieces must add up to, however it was cut. Heights are from the table."""

    outline: shapely.Polygon
    thickness: float
    bevel: float
    underside: float
    """The height up to which chamfers and marks are cut from below."""
    recesses: tuple[tuple[shapely.Geometry, float], ...]
    """Each area with the height of its floor."""
    bosses: tuple[tuple[shapely.Geometry, float], ...]
    """Each area with the height of its top."""
    sockets: Seats | None


@dataclass(frozen=True)
class Source:
    """The body of a user's model that an assembly's pieces must add up to."""

    file: str
    """The name of the model's file."""
    transform: Matrix
    """From that file's coordinates to the assembly's, with the scale."""
    body: bytes = field(repr=False)
    """Its `Mesh`, in the assembly's coordinates."""
    turned: str = ""
    """How it was turned to lie flat, as it follows "was"."""
    overhang: int = 0
    """The area of it that is laid on air, in mm²."""


@dataclass(frozen=True)
class Assembly:
    name: str
    pieces: tuple[Placement, ...]
    joints: tuple[Joint, ...] = ()
    steps: tuple[Step, ...] = ()
    hardware: tuple[Hardware, ...] = ()
    advice: tuple[str, ...] = ()
    board: Board | None = None
    source: Source | None = None
    called: str = ""
    """What a person calls it, where the name will not do: "main board"."""

    @property
    def bodies(self) -> tuple[Placement, ...]:
        """The pieces that are joined, without the fasteners that join them."""
        fasteners = {joint.bolt for joint in self.joints}
        return tuple(piece for number, piece in enumerate(self.pieces) if number not in fasteners)
