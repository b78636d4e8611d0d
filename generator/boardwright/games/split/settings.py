"""The settings of a split model."""

from typing import Literal, Self

from pydantic import model_validator

from boardwright.errors import InputError, Key
from boardwright.joints.registry import JOINTS
from boardwright.settings import declare
from boardwright.settings.declare import Table, choice, flag, model_file, number
from boardwright.settings.tables import Settings
from boardwright.splitting.settings import Split

AUTO = "auto"


class ModelTable(Table):
    """The file, and how it is read."""

    file: str = model_file("An STL, 3MF, OBJ or STEP file.")
    scale: float = number(1, 0.0001, 10_000, "What its lengths are multiplied by: 25.4 for an STL or OBJ in inches.")
    underside: Literal["bottom", "top", "front", "back", "left", "right"] | None = choice(
        None, "The side to put on the bed, as the file has it. Auto: the flat side that leaves least in the air."
    )
    colour: str = declare.colour("#4f7c9b", "Filament for the pieces.")


class ModelSplit(Split):
    """How a model that is larger than the bed is cut and joined."""

    joint: Literal[AUTO, *JOINTS] = choice(  # type: ignore[valid-type]
        AUTO, "auto: each joint suits the material that is there. Any other is used wherever there is room for it."
    )
    marked: bool = flag(True, "Cut each piece's place into its underside. Turn it off if the face lies on the bed.")


class SplitModel(Settings):
    model: ModelTable = ModelTable()
    split: ModelSplit = ModelSplit()

    @model_validator(mode="after")
    def _has_no_box(self) -> Self:
        if self.box.include:
            raise InputError(
                (Key("box.include", True), " makes a box for a game's loose pieces, and a split model has none."),
                hint="Leave it out.",
            )
        return self
