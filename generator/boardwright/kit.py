"""A kit as frozen data. Every decision is in here before a solid is built. Lengths are millimetres."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import shapely

from boardwright.motion import Matrix, Vector
from boardwright.printers.printer import Printer
from boardwright.reading.files import slug
from boardwright.settings.tables import Settings


@dataclass(frozen=True)
class Recipe:
    """A solid, as a pure function of its description. The two together are its cache key."""

    model: str
    """A function, as "module:name", that takes the description and returns a CadQuery Workplane."""
    description: object
    """Frozen dataclasses, tuples, plain values and shapely geometry."""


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


@dataclass(frozen=True)
class Flat:
    """A part as a laser cuts it from a sheet, before kerf compensation."""

    cut: shapely.Polygon
    engrave: shapely.Geometry


@dataclass(frozen=True)
class Part:
    """One file to print. Its solid lies as it prints, on z = 0."""

    name: str
    """Unique in the kit, and safe in a file name."""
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


@dataclass(frozen=True)
class Placement:
    """One copy of the part with that name, moved from its STL's coordinates."""

    part: str
    transform: Matrix
    label: str = ""
    """The place of a grid's piece, as marked underneath it."""


@dataclass(frozen=True)
class Joint:
    kind: str
    pieces: tuple[int, int]
    position: Vector
    axis: Vector
    """Across the seam, from the first piece to the second. A screw's head is in the first."""
    bolt: int | None = None


@dataclass(frozen=True)
class Step:
    """The pieces in `move` travel along `direction` until seated against those in `onto`."""

    move: tuple[int, ...]
    onto: tuple[int, ...]
    direction: Vector


@dataclass(frozen=True)
class Assembly:
    name: str
    pieces: tuple[Placement, ...]
    joints: tuple[Joint, ...] = ()
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Hardware:
    """Something to buy."""

    name: str
    quantity: int


@dataclass(frozen=True)
class Plate:
    items: tuple[Placement, ...]
    colours: tuple[str, ...]
    """The filaments loaded at once, in the order of their extruders."""
    filament_change: float | None = None


@dataclass(frozen=True)
class Design:
    """What a game makes of its settings and a bed."""

    parts: tuple[Part, ...]
    assemblies: tuple[Assembly, ...] = ()
    hardware: tuple[Hardware, ...] = ()
    table: tuple[Placement, ...] = ()
    """The game set up for play, on z = 0, for the preview."""
    advice: tuple[str, ...] = ()
    """What to do with the printed parts, a sentence or two each."""
    credits: tuple[str, ...] = ()
    """For the symbols. The game's own credit comes with its rules."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Plan:
    """All that `build` will make."""

    settings: Settings
    printer: Printer | None
    design: Design
    plates: tuple[Plate, ...] = ()
    only: tuple[str, ...] = ()
    """The roles and parts that a partial kit is limited to."""

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.design.parts

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*(self.printer.warnings if self.printer else ()), *self.design.warnings)

    @property
    def default_folder(self) -> Path:
        words = (self.settings.preset, self.printer.id if self.printer else "", slug("-".join(self.only), ""))
        return Path("output", "-".join(filter(None, words)))

    def part(self, name: str) -> Part:
        return {part.name: part for part in self.parts}[name]
