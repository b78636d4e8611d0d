"""A part: one file to print, and what goes with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import shapely

from boardwright.geometry.transforms import Matrix, Vector


@dataclass(frozen=True)
class Recipe:
    """A body, as a pure function of its description. The recipe is its cache key."""

    model: str
    """A function, as "module:name", that takes the description and returns a CadQuery Workplane."""
    description: object
    """Frozen dataclasses, tuples, plain values and shapely geometry."""
    gives_mesh: bool = False
    """Whether the function returns a `Mesh` in place of a Workplane. Such a part needs no kernel, and has no STEP."""


@dataclass(frozen=True)
class Inlay:
    """A second body for a second extruder. It fills a recess of its part, in the part's coordinates."""

    name: str
    recipe: Recipe
    colour: str


@dataclass(frozen=True)
class Relief:
    """A raised symbol: all of the part above `start`, a layer boundary at which the filament can be changed."""

    start: float
    colour: str
    name: str = "tops"
    """What is in that colour, as it follows "the"."""


@dataclass(frozen=True)
class Artwork:
    """Where a part has a picture, whose lines tracing judges: within a circle about the Z axis, above `start`."""

    diameter: float
    start: float


@dataclass(frozen=True)
class Flat:
    """A part as a laser cuts it from a sheet, before kerf compensation."""

    cut: shapely.Polygon
    engrave: shapely.Geometry


@dataclass(frozen=True)
class Hardware:
    """Something to buy."""

    name: str
    quantity: int
    shared: bool = False
    """Whether one purchase serves the whole kit, as glue or a key does."""
    called: str = ""
    """What to ask for in a shop, where the name will not do."""


@dataclass(frozen=True)
class Placement:
    """One copy of the part with that name, moved from its STL's coordinates."""

    part: str
    transform: Matrix
    label: str = ""
    """The place of a grid's piece, as marked underneath it."""


@dataclass(frozen=True)
class Part:
    """One file to print. Its solid lies as it prints, on z = 0."""

    name: str
    """A name that is unique in the kit, and safe in a file's name."""
    role: str
    recipe: Recipe
    footprint: shapely.Polygon
    """The solid's shadow on the bed, in the solid's coordinates."""
    height: float
    colour: str
    quantity: int = 1
    spares: int = 0
    inlay: Inlay | None = None
    relief: Relief | None = None
    plate_group: str = ""
    """Parts of different groups never share a plate."""
    flat: Flat | None = None
    details: Mapping[str, object] = field(default_factory=dict)
    """Further keys of the part's manifest entry."""
    size_keys: tuple[str, ...] = ()
    """The settings to lower if the part does not fit the printer."""
    height_keys: tuple[str, ...] = ()
    """The settings to lower if it is too tall, where they are not `size_keys`."""
    fastener: bool = False
    """Whether it is there to join other parts, as a printed bolt is."""
    hardware: tuple[Hardware, ...] = ()
    """What to buy for all its copies together."""
    advice: tuple[str, ...] = ()
    """What to do with it once it is printed, a sentence or two each."""
    edited: bool = False
    """Whether its solid is the user's own, so that the settings no longer describe it."""
    called: str = ""
    """What a person calls one copy, where the role will not do: "gameboard quarter"."""
    artwork: Artwork | None = None
    fits: Placement | None = None
    """For a part that is pressed into another, as a cap is: that part's name, and the motion that seats it there."""

    @property
    def noun(self) -> str:
        return self.called or self.role

    @property
    def coloured_relief(self) -> Relief | None:
        """The relief, unless that is in the body's own colour."""
        return self.relief if self.relief and self.relief.colour != self.colour else None

    @property
    def copies(self) -> int:
        return self.quantity + self.spares

    @property
    def file(self) -> str:
        return f"stl/{self.name}_x{self.copies}.stl"

    @property
    def size(self) -> Vector:
        left, front, right, back = self.footprint.bounds
        return round(right - left, 2), round(back - front, 2), round(self.height, 2)
