"""Which parts may share a plate, and the plates that result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import shapely

from boardwright.errors import InputError, Key, Words
from boardwright.geometry.shapes import corners, transformed
from boardwright.geometry.transforms import transform
from boardwright.kit import Part, Placement, Plate, Relief
from boardwright.packing.arranging import Arrangement
from boardwright.packing.bed import SKIRT, Bed
from boardwright.packing.wipe_tower import LEAST_SIDE, TowerRoom, tower_rooms

GAP = 2.0
"""The least distance between two parts on a plate."""
SKIRT_SPARE = 0.15
"""How much less room than packing aims for still keeps the path of a default skirt on the bed."""
DEFAULT_TOWER_COST = 1.25
"""How many times as many plates it is worth to leave the wipe tower where the slicer puts it."""


@dataclass(frozen=True)
class _Batch:
    """Parts that can be printed together."""

    parts: list[Part]
    relief_in_slot: bool
    """Whether the colour of their relief is loaded with the others, and not changed to by hand."""

    def colours(self, parts: Sequence[Part]) -> tuple[str, ...]:
        """The filaments to load for some of the parts."""
        relief = _relief_of(parts)
        inlays = (part.inlay.colour for part in parts if part.inlay)
        return tuple(
            dict.fromkeys([parts[0].colour, *inlays, *([relief.colour] if relief and self.relief_in_slot else [])])
        )


def _relief_of(parts: Sequence[Part]) -> Relief | None:
    """The one relief that any of a batch's parts have."""
    return next((part.coloured_relief for part in parts if part.coloured_relief), None)


def pack_plates(parts: Sequence[Part], bed: Bed, filaments: int) -> tuple[Plate, ...]:
    for part in parts:
        _require_fit(part, bed)
    footprints = {part.name: part.footprint for part in parts}
    plates = (plate for batch in _batches(parts, filaments) for plate in _pack(batch, bed))
    return tuple(replace(plate, skirt_room=_skirt_room(plate, footprints, bed)) for plate in plates)


def _skirt_room(plate: Plate, footprints: Mapping[str, shapely.Polygon], bed: Bed) -> float | None:
    """The room round the parts and any wipe tower, if it is too little for a skirt."""
    placed = [transformed(footprints[item.part], item.transform) for item in plate.items]
    room = round(bed.clearance(shapely.MultiPolygon([*placed, shapely.Polygon(plate.wipe_tower)]).convex_hull), 1)
    return room if SKIRT - room > SKIRT_SPARE else None


def _pack(batch: _Batch, bed: Bed) -> list[Plate]:
    coloured = [part for part in batch.parts if len(batch.colours([part])) > 1]
    if not coloured:
        return _plates(batch, _arrange(batch.parts, bed))
    rooms = tower_rooms([part.footprint for part in coloured], len(batch.colours(coloured)), bed, GAP)
    if not rooms:
        return _without_tower(batch, bed)
    # A plain part that is too large to lie beside the tower needs none on a plate of its own.
    apart = [p for p in batch.parts if p not in coloured and not all(room.bed.fits(p.footprint) for room in rooms)]
    beside = replace(batch, parts=[part for part in batch.parts if part not in apart])
    room, arrangement = _best_room(beside.parts, rooms)
    small = f"The room for a wipe tower on {bed.name} is only {LEAST_SIDE:g} mm square. Make it smaller in the slicer."
    tower = tuple((round(x, 3), round(y, 3)) for x, y in corners(room.area).tolist())
    return _plates(replace(batch, parts=apart), _arrange(apart, bed)) + [
        replace(plate, wipe_tower=tower, warnings=(small,) if room.is_small else ()) if plate.colours[1:] else plate
        for plate in _plates(beside, arrangement)
    ]


def _best_room(parts: Sequence[Part], rooms: Sequence[TowerRoom]) -> tuple[TowerRoom, Arrangement]:
    options = []
    for room in rooms:
        options.append((room, _arrange(parts, room.bed)))
        if len(options[-1][1]) == 1:
            break
    fewest = min(len(arrangement) for _, arrangement in options)
    return next(
        (room, arrangement)
        for room, arrangement in options
        if len(arrangement) <= fewest * (DEFAULT_TOWER_COST if room.is_default else 1)
    )


def _without_tower(batch: _Batch, bed: Bed) -> list[Plate]:
    roles = " or ".join(dict.fromkeys(part.role for part in batch.parts if len(batch.colours([part])) > 1))
    by_hand = replace(batch, relief_in_slot=False)
    inlaid = len(by_hand.colours(batch.parts)) > 1
    hint = "Turn the tower off in the slicer." if inlaid else "Their second colour is a filament change by hand."
    warning = f"{bed.name} has no room for a wipe tower beside the {roles} parts. {hint}"
    plates = _plates(batch if inlaid else by_hand, _arrange(batch.parts, bed))
    return [replace(plate, warnings=(warning,)) for plate in plates]


def _arrange(parts: Sequence[Part], bed: Bed) -> Arrangement:
    # A hundredth more, so that the gap survives the rounding of positions and meshes.
    return Arrangement([part.footprint for part in parts], [part.copies for part in parts], bed, GAP + 0.01)


def _plates(batch: _Batch, arrangement: Arrangement) -> list[Plate]:
    plates = []
    for positions in arrangement.layouts():
        placed = [batch.parts[position.index] for position in positions]
        items = (
            Placement(part.name, transform(round(position.x, 3), round(position.y, 3), angle=position.angle))
            for part, position in zip(placed, positions, strict=True)
        )
        relief = _relief_of(placed)
        start, second = (relief.start, relief.colour) if relief else (None, None)
        plates.append(Plate(tuple(items), batch.colours(placed), start, second))
    return plates


def _require_fit(part: Part, bed: Bed) -> None:
    width, depth, height = part.size

    def refuse(reason: Words, keys: tuple[str, ...]) -> InputError:
        lower = (run for key in keys for run in (", or lower ", Key(key)))
        return InputError(reason, keys, hint=("Use a larger printer", *lower, "."))

    if bed.height is not None and height > bed.height:
        reason = f"{part.name} is {height:g} mm tall, and {bed.name} prints {bed.height:g} mm."
        raise refuse(reason, part.height_keys or part.size_keys)
    if not bed.fits(part.footprint):
        size = f"{part.name} is {width:g} × {depth:g} mm"
        raise refuse((f"{size}, too large for ", bed.description, "."), part.size_keys)


def _shared_relief(part: Part, parts: Sequence[Part]) -> Relief | None:
    """The part's relief. A plain part takes that of others, if it is finished before their filament changes."""
    if part.coloured_relief or part.inlay:
        return part.coloured_relief
    alike = (other for other in parts if (other.plate_group, other.colour) == (part.plate_group, part.colour))
    above = (relief for other in alike if (relief := other.coloured_relief) and relief.start >= part.height - 1e-6)
    return max(above, key=lambda relief: relief.start, default=None)


def _batches(parts: Sequence[Part], filaments: int) -> Iterator[_Batch]:
    """The parts in batches, none of which needs more than `filaments` colours at once.

    Bodies of two colours never share a plate, even where the printer could: it would purge on every layer.
    """
    alike: dict[tuple[str, str, Relief | None], list[Part]] = {}
    for part in parts:
        alike.setdefault((part.plate_group, part.colour, _shared_relief(part, parts)), []).append(part)
    for (_, body, relief), group in alike.items():
        inlays = list(dict.fromkeys(p.inlay.colour for p in group if p.inlay and p.inlay.colour != body))
        if inlays and filaments < 2:
            raise InputError(
                (Key("print.filaments", filaments), " cannot print an inlay, which needs two colours at once."),
                hint="Use 2 or more, or a style without inlay.",
            )
        # An inlay must have a slot. A relief can do without one.
        others = [colour for colour in inlays if not relief or colour != relief.colour]
        in_slot = relief is not None and filaments > (2 if others else 1)
        waiting, slots = (others, filaments - 2) if in_slot else (inlays, filaments - 1)
        batches: dict[int, list[Part]] = {}
        for part in group:
            colour = part.inlay.colour if part.inlay else body
            batches.setdefault(waiting.index(colour) // slots if colour in waiting else 0, []).append(part)
        yield from (_Batch(batch, in_slot) for batch in batches.values())
