"""From a user's own model and a printer to a plan. Only a STEP file loads the CAD kernel."""

import dataclasses
import os
import re
import zlib
from collections.abc import Iterable, Mapping

from boardwright.errors import Argument, InputError, Key, Message
from boardwright.games import SPLIT_PRESET
from boardwright.kit import Plan
from boardwright.pipeline.planning import plan
from boardwright.printers import Printer
from boardwright.project.loading import load_preset
from boardwright.reading.files import find_path
from boardwright.reading.names import slug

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

    `scale` multiplies its lengths, as 1.5 or "150%", and `joint` is "auto", "bolt", "screw" or "dovetail".
    `overrides` are other settings, as for `load_preset`: `{"print.clearance": 0.2}`. `scale` and `joint` win over
    them. The rest are as for `plan`.
    """
    path = find_path(model)
    if "model.file" in (overrides or {}):
        raise InputError((Key("model.file"), " names a second model."), hint="Leave it out, and split one at a time.")
    if isinstance(scale, str) and (percent := re.fullmatch(r"\s*(\d+(?:[.,]\d+)?)\s*%\s*", scale)):
        scale = float(percent[1].replace(",", ".")) / 100
    given = {key: value for key, value in zip(_ARGUMENTS, (scale, joint), strict=True) if value is not None}
    named = {"name": path.stem, **(overrides or {}), **given, "model.file": path}
    try:
        settings = load_preset(SPLIT_PRESET, named, printer=printer)
    except InputError as error:
        raise InputError.of_all(_as_argument(fault, given) for fault in error.faults) from None
    settings = settings.with_origin(dataclasses.replace(settings.origin, name=_short_name(path.stem)))
    return plan(settings, only=only, slicer=slicer, cache=cache)


def _short_name(stem: str) -> str:
    """The start of the kit's folder. Names in other alphabets would all give one, and replace each other's kits."""
    name = slug(stem, "model")
    is_lost = any(letter.isalnum() and not slug(letter, "") for letter in stem)
    return f"{name}-{zlib.crc32(os.fsencode(stem)) % 10_000:04d}" if is_lost else name


def _as_argument(fault: InputError, given: Mapping[str, object]) -> InputError:
    """A fault in a setting that was given as an argument, in that argument's name."""
    if not given.keys() & set(fault.keys):
        return fault
    runs = (Argument(_ARGUMENTS[run.name], run.value) if isinstance(run, Key) else run for run in fault.reason.runs)
    return InputError(Message(*runs), hint=fault.hint, choices=fault.choices)
