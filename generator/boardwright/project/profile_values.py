"""The [print] keys that follow the printer and the slicer, unless the user states them."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from boardwright.errors import InputError, Key, Message, Term
from boardwright.printers import Printer
from boardwright.settings.slicers import CURA_MARGIN, default_margin
from boardwright.settings.tables import Print, PrintValues, Settings
from boardwright.settings.validate import Source, validate

PROFILE_KEYS = ("nozzle", "layer", "first_layer", "filaments")
LAYER_KEYS = ("layer", "first_layer")
THICKEST_LAYER = 0.8
"""The thickest layer that slicers advise, as a share of the nozzle's diameter."""
_READ_ELSEWHERE = ("extends", "printer", "printer.bed", "printer.slicer")
S = TypeVar("S", bound=Settings)
T = TypeVar("T")


def validate_for(
    table: type[S],
    document: Mapping[str, Any],
    printer: Printer | None,
    slicer: str,
    source: Source | Callable[[str], Source] = None,
) -> S:
    """The settings, with what the document leaves unstated filled in. They still know which keys it stated."""
    try:
        given = validate(PrintValues, document.get("print", {}))
    except InputError:
        return validate(table, dict(document), source, _READ_ELSEWHERE)  # with all other faults
    values = {"margin": default_margin(slicer), **_profile(printer), **given.stated}
    for key in _too_thick(printer, given):
        del values[key]
    nozzle = values.get("nozzle", given.nozzle)
    # A nozzle that the user states keeps the default layers for as long as it can lay them at all.
    thickest = nozzle if "nozzle" in given.stated else _thickest(nozzle)
    values = {key: round(nozzle / 2, 6) for key in LAYER_KEYS if getattr(given, key) > thickest} | values
    # An inlay keeps its two filaments, as profiles often leave out the unit that feeds the second.
    single = "filaments" not in given.stated and values.get("filaments") == 1
    settings = validate(
        table, {**document, "print": values | ({"filaments": None} if single else {})}, source, _READ_ELSEWHERE
    )
    used = dict(settings.print) | ({"filaments": 1} if single and not settings.inlaid else {})
    return settings.model_copy(update={"print": Print.model_construct(given.model_fields_set, **used)})


def suited(settings: S, printer: Printer | None, slicer: str) -> S:
    """The settings for this printer and slicer, whichever they were for before."""
    checked = validate_for(type(settings), dict(settings) | {"print": settings.print.stated}, printer, slicer)
    return checked.with_origin(settings.origin)


def blaming_profile(attempt: Callable[[Printer | None], T], printer: Printer | None) -> T:
    """The result of `attempt` for the printer. A fault that goes when its profile's values do says so."""
    try:
        return attempt(printer)
    except InputError as error:
        if not printer or not _profile(printer):
            raise
        faults = error.faults

    def remaining(*without: str) -> set[str]:
        blank: dict[str, Any] = dict.fromkeys(without)
        try:
            attempt(dataclasses.replace(printer, **blank))
        except InputError as other:
            return {str(fault) for fault in other.faults}
        return set()

    regardless = remaining(*PROFILE_KEYS)
    if all(str(fault) in regardless for fault in faults):
        raise InputError.of_all(faults)
    left = {key: remaining(key) for key in _profile(printer)}
    raise InputError.of_all(
        fault if str(fault) in regardless else _blamed(fault, printer, [k for k in left if str(fault) not in left[k]])
        for fault in faults
    )


def _blamed(fault: InputError, printer: Printer, keys: list[str]) -> InputError:
    values = [Key(f"print.{key}", value) for key, value in _profile(printer).items() if key in keys or not keys]
    return InputError(
        (fault.reason, f" The profile of {printer.name} gives ", _listed(values), "."),
        dict.fromkeys([*fault.keys, *(value.name for value in values)]),
        hint=(fault.hint, " A value that you state wins over the profile's."),
        choices=fault.choices,
        source=fault.source,
    )


def keys_from(printer: Printer | None, printing: Print) -> tuple[str, ...]:
    """The dotted keys whose values are the profile's."""
    taken = (key for key, value in _profile(printer).items() if getattr(printing, key) == value)
    return tuple(f"print.{key}" for key in taken if key not in printing.stated)


def print_warnings(settings: Settings, printer: Printer | None, slicer: str) -> Iterator[str]:
    """A warning for each value in use that the user's slicer may not share."""
    printing, profile = settings.print, _profile(printer)
    for key, value in profile.items():
        if printer and printing.stated.get(key, value) != value:
            yield Message(
                Key(f"print.{key}", printing.stated[key]),
                f" is used, but the profile of {printer.name} has {value:g}. "
                'Set your slicer to match, or use "auto" to follow the profile.',
            )
    if printer and settings.inlaid and profile.get("filaments") == 1 and "filaments" not in printing.stated:
        yield (
            f"The profile of {printer.name} has one filament, and an inlay needs two at once, so the plates are for "
            "two. Add a second in your slicer, or choose a style without inlay."
        )
    expected = {key: profile.get(key, Print.model_fields[key].default) for key in LAYER_KEYS} | printing.stated
    if thinner := [key for key in LAYER_KEYS if getattr(printing, key) != expected[key]]:
        whose = "profile's" if profile.keys() & thinner else "usual"
        yield Message(
            Key("print.nozzle", printing.nozzle),
            f" is too fine for the {whose} layers, so the kit is for ",
            _listed([Key(f"print.{key}", getattr(printing, key)) for key in thinner]),
            ". Slice it so, or state your own.",
        )
    if printer and slicer == "cura" and printing.margin < CURA_MARGIN:
        yield Message(
            Key("print.margin", printing.margin),
            " leaves no room for Cura's usual brim, so Cura may refuse parts near the edge. "
            f"Turn its brim off, or use a margin of {CURA_MARGIN:g}.",
        )


def _profile(printer: Printer | None) -> dict[str, Any]:
    return {key: value for key in PROFILE_KEYS if (value := getattr(printer, key, None)) is not None}


def _too_thick(printer: Printer | None, printing: PrintValues) -> list[str]:
    """The profile's layers that give way, because the user states another nozzle, which is too fine for them."""
    profile, stated = _profile(printer), printing.stated
    if "nozzle" not in stated or printing.nozzle == profile.get("nozzle"):
        return []
    return [key for key in LAYER_KEYS if key not in stated and profile.get(key, 0) > _thickest(printing.nozzle)]


def _thickest(nozzle: float) -> float:
    return round(THICKEST_LAYER * nozzle, 6)


def _listed(keys: list[Key]) -> Message:
    runs: list[str | Term] = [run for key in keys for run in (" and ", key)]
    return Message(*runs[1:])
