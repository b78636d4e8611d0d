"""The shape of a manifest, as far as the checks rely on it. Keys that they do not need are passed over."""

import math
from pathlib import Path
from typing import Annotated, Literal, Self

import shapely
from pydantic import AfterValidator, BaseModel, Field, SkipValidation, ValidationError, model_validator

from boardwright.errors import InputError, quote
from boardwright.reading.manifest import LONGEST_NAME, LONGEST_PATH, MANIFEST, read_manifest


def _with_area(ring: list[tuple[float, float]]) -> list[tuple[float, float]]:
    if not shapely.Polygon(ring).buffer(0).area > 1e-6:
        raise ValueError("it encloses no area")
    return ring


def _with_length(vector: tuple[float, float, float]) -> tuple[float, float, float]:
    if math.hypot(*vector) < 1e-6:
        raise ValueError("it has no length")
    return vector


Length = Annotated[float, Field(ge=-1e5, le=1e5)]
Size = Annotated[float, Field(ge=0, le=1e4)]
Fine = Annotated[float, Field(ge=0.01, le=10)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
File = Annotated[str, Field(max_length=LONGEST_PATH)]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$"), AfterValidator(str.lower)]
Vector = tuple[Length, Length, Length]
Direction = Annotated[Vector, AfterValidator(_with_length)]
Row = tuple[Length, Length, Length, Length]
Factors = Annotated[list[Annotated[float, Field(ge=-1e20, le=1e20)]], Field(min_length=4, max_length=4)]
Ring = Annotated[list[tuple[Length, Length]], Field(min_length=3)]


class Print(BaseModel):
    nozzle: Fine = 0.4
    layer: Fine = 0.2
    first_layer: Fine = 0.2


class Settings(BaseModel):
    print: Print = Print()


class Printer(BaseModel):
    bed: Annotated[Ring, AfterValidator(_with_area)]
    height: Length | None
    exclude: list[Ring]
    margin: Size


class Sockets(BaseModel):
    centres: Annotated[list[tuple[Length, Length]], Field(min_length=1)]
    diameter: Size
    floor: Size
    lip: Size
    lip_start: Length
    parts: list[Name]
    """The parts that stand in them."""


class Level(BaseModel):
    """An area of a board whose face is at another height than the board's top."""

    area: list[Ring]
    height: Size


class Board(BaseModel):
    outline: Annotated[list[Ring], Field(min_length=1)]
    thickness: Size
    bevel: Size
    underside: Size
    """The height up to which chamfers and marks are cut from below."""
    recesses: list[Level]
    bosses: list[Level]
    sockets: Sockets | None


class Relief(BaseModel):
    start: Size
    colour: Colour


class Artwork(BaseModel):
    diameter: Size
    start: Length


class Placement(BaseModel):
    part: Name
    transform: tuple[Row, Row, Row, Row]


class Part(BaseModel):
    name: Name
    role: str = ""
    file: File
    quantity: Count
    spares: Count
    size: Vector
    colour: Colour
    inlay_colour: Colour | None = None
    relief: Relief | None = None
    artwork: Artwork | None = None
    sockets: Sockets | None = None
    """The sockets of a part that is in no board."""
    fits: Placement | None = None
    """The part that a cap is pressed into, which a partial kit may lack, and the motion that seats it."""
    fastener: bool = False
    assembled: bool = False
    """Whether every copy but the spares belongs in an assembly."""
    edited: bool = False
    """Whether it is the user's own solid, which the plan does not describe."""

    @property
    def of_model(self) -> bool:
        """Whether it is a piece of the user's own model, whose walls, overhangs and voids are theirs."""
        return self.role == "piece"


class Joint(BaseModel):
    kind: Literal["bolt", "screw", "dovetail", "glue"]
    pieces: tuple[Count, Count]
    position: Vector
    axis: Direction
    bolt: Count | None = None


class Step(BaseModel):
    move: list[Count]
    onto: list[Count]
    direction: Direction


class Source(BaseModel):
    file: File
    transform: tuple[Factors, Factors, Factors, Factors]
    body: File
    """The kit's file of the body that the pieces must add up to, in the coordinates of `file`."""


class Assembly(BaseModel):
    name: Name
    board: Board | None = None
    source: Source | None = None
    pieces: list[Placement]
    joints: list[Joint]
    steps: list[Step]

    @model_validator(mode="after")
    def _numbers_name_pieces(self) -> Self:
        numbers = [number for joint in self.joints for number in (*joint.pieces, joint.bolt or 0)]
        numbers += [number for step in self.steps for number in (*step.move, *step.onto)]
        if max(numbers, default=0) >= len(self.pieces):
            raise ValueError("it refers to a piece that it does not have")
        return self


class Storage(BaseModel):
    box: Placement
    lid: Placement
    opens: Direction
    contents: Annotated[list[Placement], Field(max_length=10_000)]


class Plate(BaseModel):
    file: File | None
    colours: list[Colour]
    filament_change: Size | None
    change_colour: Colour | None = None
    wipe_tower: Ring | None = None
    items: list[Placement]

    @property
    def changed_by_hand(self) -> bool:
        return self.change_colour is not None and self.change_colour not in self.colours


class Manifest(BaseModel):
    game: str = ""
    generator: str | None = None
    """The version that wrote it. 0.1.0 did not say."""
    settings: Settings = Settings()
    printer: Printer | None
    only: list[str] | None = None
    parts: Annotated[list[Part], Field(min_length=1)]
    assemblies: list[Assembly]
    storage: list[Storage] = []
    plates: list[Plate]
    # A user's picture may have a name that is not UTF-8, which pydantic takes for no string.
    files: dict[SkipValidation[str], str] = {}


def load_manifest(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate(read_manifest(folder))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(quote(step).strip('"') for step in fault["loc"])
        reason = fault["msg"].removeprefix("Value error, ")
        raise InputError(
            (folder / MANIFEST, f" is damaged at {place}: {reason}."), hint="Build the kit again."
        ) from None
