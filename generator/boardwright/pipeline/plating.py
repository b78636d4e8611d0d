"""A plan's plates, which are cached because packing is the slowest part of planning."""

import dataclasses
import json
from typing import Any

from boardwright.cache import NO_CACHE, Cache
from boardwright.kit import Part, Placement, Plan, Plate
from boardwright.packing.bed import Bed
from boardwright.printers import Printer
from boardwright.settings.tables import Settings


def bed_of(settings: Settings, printer: Printer, slicer: str) -> Bed:
    return Bed(printer, settings.print.margin, slicer)


def with_plates(plan: Plan, cache: Cache = NO_CACHE) -> Plan:
    """The plan with plates for the parts that it has now."""
    if not (printer := plan.printer):
        return dataclasses.replace(plan, plates=())
    settings = plan.settings

    def packed() -> bytes:
        from boardwright.packing.plates import pack_plates  # slow to import, and not needed for cached plates

        plates = pack_plates(plan.parts, bed_of(settings, printer, plan.slicer), settings.filaments)
        return json.dumps(plates, default=vars).encode()

    parts = [_as_packed(part) for part in plan.parts]
    key = ("plates", parts, printer, settings.print.margin, settings.filaments, plan.slicer)
    return dataclasses.replace(plan, plates=tuple(map(_plate, json.loads(cache.remember(key, packed)))))


def _as_packed(part: Part) -> tuple[object, ...]:
    """All of a part that decides its plate and its place there."""
    colours = (part.colour, part.inlay and part.inlay.colour, part.relief)
    return part.name, part.role, part.footprint, part.height, part.copies, part.plate_group, colours


def _plate(stored: dict[str, Any]) -> Plate:
    items = tuple(Placement(**_frozen(item)) for item in stored.pop("items"))
    return Plate(items, **_frozen(stored))


def _frozen(value: Any) -> Any:
    """JSON's lists as the tuples that they were."""
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
