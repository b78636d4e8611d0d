"""From a user's own model and a printer to a plan. Only a STEP file loads the CAD kernel."""

import dataclasses
import os
from collections.abc import Iterable, Mapping

from boardwright.errors import Argument, InputError, Key, Message
from boardwright.games import SPLIT_PRESET
from boardwright.kit import Plan
from boardwright.pipeline.planning import plan
from boardwright.printers import Printer
from boardwright.project.loading import load_preset
from boardwright.reading.files import find_path, slug

_ARGUMENTS = {"model.scale": "scale", "split.joint": "joint"}


def plan_split(
    model: str | os.PathLike[str],
    printer: Printer | None,
    *,
    scale: float | str | None = None,
    joint: str | None = None,
    overrides: Mapping[str, object] | None = None,
    only: str | Iterable[str] = (),
    slicer: str | None = None,
    cache: bool = True,
) -> Plan:
    """The pieces, joints and plates of an STL, 3MF, OBJ or STEP model, laid flat and cut to fit the printer.

    `scale` multiplies its lengths, and `joint` is "auto", "bolt", "screw" or "dovetail". `overrides` are other
    settings, as for `load_preset`: `{"print.clearance": 0.2}`. The rest are as for `plan`.
    """
    path = find_path(model)
    given = {key: value for key, value in zip(_ARGUMENTS, (scale, joint), strict=True) if value is not None}
    named = {"name": path.stem, **(overrides or {}), **given, "model.file": path}
    try:
        settings = load_preset(SPLIT_PRESET, named, printer=printer)
    except InputError as error:
        raise InputError.of_all(_as_argument(fault, given) for fault in error.faults) from None
    settings = settings.with_origin(dataclasses.replace(settings.origin, name=slug(path.stem, "model")))
    return plan(settings, only=only, slicer=slicer, cache=cache)


def _as_argument(fault: InputError, given: Mapping[str, object]) -> InputError:
    """A fault in a setting that was given as an argument, in that argument's name."""
    if not given.keys() & set(fault.keys):
        return fault
    runs = (Argument(_ARGUMENTS[run.name], run.value) if isinstance(run, Key) else run for run in fault.reason.runs)
    return InputError(Message(*runs), hint=fault.hint, choices=fault.choices)
