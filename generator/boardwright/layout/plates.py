"""Which parts may share a plate, and the plates that result."""

from collections.abc import Iterator, Sequence

from boardwright.errors import InputError
from boardwright.kit import Part, Placement, Plate
from boardwright.layout.bed import Bed
from boardwright.layout.nesting import nest
from boardwright.motion import move

GAP = 2.0
"""The least distance between two parts on a plate."""


def pack_plates(parts: Sequence[Part], bed: Bed, filaments: int) -> tuple[Plate, ...]:
    for part in parts:
        _require_fit(part, bed)
    plates = []
    for batch in _batches(parts, filaments):
        # A hundredth more, so that the gap survives the rounding of positions and meshes.
        for spots in nest([part.footprint for part in batch], [part.copies for part in batch], bed, GAP + 0.01):
            placed = [batch[spot.index] for spot in spots]
            items = (
                Placement(part.name, move(round(spot.x, 3), round(spot.y, 3), turn=spot.turn))
                for part, spot in zip(placed, spots, strict=True)
            )
            colours = [placed[0].colour, *(part.inlay.colour for part in placed if part.inlay)]
            plates.append(Plate(tuple(items), tuple(dict.fromkeys(colours)), _filament_change(placed)))
    return tuple(plates)


def _require_fit(part: Part, bed: Bed) -> None:
    width, depth, height = part.size
    way_out = f"Use a larger printer{''.join(f', or lower {key}' for key in part.size_keys)}."
    if bed.height is not None and height > bed.height:
        raise InputError(
            f"{part.name} is {height:g} mm tall, and {bed.name} prints {bed.height:g} mm. {way_out}", part.size_keys
        )
    if not bed.fits(part.footprint):
        raise InputError(f"{part.name} is {width:g} × {depth:g} mm, too large for {bed}. {way_out}", part.size_keys)


def _batches(parts: Sequence[Part], filaments: int) -> Iterator[list[Part]]:
    """Parts that can be printed together.

    Bodies of two colours never share a plate, even where the printer could: it would purge on every layer.
    """
    alike: dict[tuple[str, str, float | None], list[Part]] = {}
    for part in parts:
        change = part.relief.start if part.relief else None
        alike.setdefault((part.plate_group, part.colour, change), []).append(part)
    for (_, body, _), group in alike.items():
        seconds = list(dict.fromkeys(p.inlay.colour for p in group if p.inlay and p.inlay.colour != body))
        batches: dict[int, list[Part]] = {}
        for part in group:
            second = part.inlay.colour if part.inlay else body
            batches.setdefault(0 if second == body else seconds.index(second) // (filaments - 1), []).append(part)
        yield from batches.values()


def _filament_change(parts: Sequence[Part]) -> float | None:
    return parts[0].relief.start if parts[0].relief else None
