"""Checks of a description that a user wrote. They allow far more than a preset does: whatever makes a solid."""

import dataclasses
import inspect
import warnings
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from boardwright.errors import Argument, InputError, read_argument
from boardwright.geometry.shapes import CHAMFER
from boardwright.reading.numbers import parse_length
from boardwright.settings.declare import read_choice

if TYPE_CHECKING:
    import cadquery as cq

SHORTEST, LONGEST = 0.01, 10_000.0


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    return read_argument(name, value, lambda word: read_choice(word, choices))


def with_lengths(description: Any, *, may_be_zero: Collection[str] = (), signed: Collection[str] = ()) -> Any:
    """The description with each of its lengths as a number that a solid can have."""
    lengths = {}
    for name in (field.name for field in dataclasses.fields(description) if field.type in (float, "float")):
        lengths[name] = read_argument(name, getattr(description, name), parse_length)
        least = -LONGEST if name in signed else 0 if name in may_be_zero else SHORTEST
        hint = f"Use a value from {least:g} to {LONGEST:g} mm."
        require(least <= lengths[name] <= LONGEST, description, name, "is out of range.", hint)
    return dataclasses.replace(description, **lengths)


def require(holds: object, description: object, field: str, reason: str, hint: str) -> None:
    """Refuses that field of the description unless `holds`."""
    if not holds:
        value = getattr(description, field)
        subject = Argument(field, None if isinstance(value, shapely.Geometry) else value)
        raise InputError((f"The {type(description).__name__}'s ", subject, f" {reason}"), hint=hint)


def require_chamfer(description: object, field: str, least: float = CHAMFER) -> None:
    reason = "is too little for the chamfer at the bottom."
    require(getattr(description, field) > least, description, field, reason, f"Use more than {least:g}.")


def with_area(description: Any, field: str) -> Any:
    """The description with that field as a valid area, or empty."""
    shape = getattr(description, field)
    hint = "Give polygons in millimetres, or leave the description out and give a picture as the keyword symbol."
    require(isinstance(shape, shapely.Geometry), description, field, "is not shapely geometry.", hint)
    require(np.isfinite(shapely.get_coordinates(shape)).all(), description, field, "is not finite.", hint)
    area = shape if shape.is_valid else shapely.make_valid(shape, method="structure")
    require(shape.is_empty or area.area, description, field, "has no area.", "Give lines a width with buffer().")
    if area is not shape:
        warn(f"The {type(description).__name__}'s {field} has been made valid: {shapely.is_valid_reason(shape)}.")
    return dataclasses.replace(description, **{field: area})


def checked_solid(
    model: "Callable[[Any], cq.Workplane]", description: object, *, one_solid: bool = True
) -> "cq.Workplane":
    """The model of a description, refused if sizes that are each possible make no valid solid together."""
    refusal = InputError(
        f"The sizes of this {type(description).__name__} make no sound solid together.",
        hint="Bring them nearer to the default's proportions, or give keywords, from which the rest is worked out.",
    )
    try:
        built = model(description)
        solids = built.solids().vals()
    except Exception as error:  # the kernel's exceptions share no narrower base
        raise refusal from error
    if not solids or (one_solid and len(solids) > 1) or not all(solid.isValid() for solid in solids):  # type: ignore[union-attr]
        raise refusal
    return built


def warn(warning: str) -> None:
    """A warning that points at the user's own call."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("boardwright."):
        frame, level = frame.f_back, level + 1
    warnings.warn(str(warning), stacklevel=level)
