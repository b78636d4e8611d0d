"""What each plate holds, and which filament prints what."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from boardwright.errors import counted, listed, plural
from boardwright.export.instructions.colours import colour_names
from boardwright.kit import Part, Plan, Plate
from boardwright.settings.tables import Print


@dataclass(frozen=True)
class Filament:
    colour: str
    name: str
    use: str
    """What it prints."""


@dataclass(frozen=True)
class Change:
    """A filament change by hand, by the first layer that is printed in the new filament."""

    filament: Filament
    above: float
    layer: int
    """The layer's number from 1, as slicers show it."""
    top: float
    """The height of that layer's top, as slicers show it."""

    def __str__(self) -> str:
        return f"change to {self.filament.name} at layer {self.layer} ({self.top:g} mm) for the {self.filament.use}"


@dataclass(frozen=True)
class PlateLabel:
    contents: str
    slots: tuple[Filament, ...]
    change: Change | None

    @property
    def lines(self) -> list[str]:
        """A line for each filament, in the order of loading."""
        lines = [f"slot {number}: {each.name}, {each.use}" for number, each in enumerate(self.slots, 1)]
        return (lines if lines[1:] else [self.slots[0].name]) + ([str(self.change)] if self.change else [])


def plate_labels(plan: Plan, formats: tuple[str, ...]) -> list[PlateLabel]:
    parts, names = {part.name: part for part in plan.parts}, colour_names(plan)
    # An STL file has one body, and so no second slot.
    plates = (plate if "3mf" in formats else replace(plate, colours=plate.colours[:1]) for plate in plan.plates)
    return [_label(plate, [parts[item.part] for item in plate.items], names, plan.settings.print) for plate in plates]


def nouns(parts: Iterable[Part]) -> dict[str, str]:
    """What each part is called, by its name: in the plural, unless it is the only piece of its kind."""
    distinct = {part.name: part for part in parts}.values()
    copies = Counter(part.noun for part in distinct for _ in range(part.copies))
    return {part.name: part.noun if copies[part.noun] == 1 else plural(part.noun) for part in distinct}


def filaments(parts: Sequence[Part], names: Mapping[str, str]) -> dict[str, Filament]:
    """The filament for each colour of the parts. `names` are the colours' own."""
    uses: dict[str, dict[str, None]] = {}
    called = nouns(parts)
    for part in parts:
        uses.setdefault(part.colour, {})[called[part.name]] = None
        for body in (body for body in (part.inlay, part.relief) if body):
            uses.setdefault(body.colour, {})[body.name] = None
    return {colour: Filament(colour, names[colour], listed(words)) for colour, words in uses.items()}


def part_changes(plan: Plan) -> dict[str, Change]:
    """The change for each part that has a second colour, by its name, for printing it from its own file."""
    names = colour_names(plan)
    return {part.name: change for part in plan.parts if (change := _change(part, names, plan.settings.print))}


def _change(part: Part, names: Mapping[str, str], printing: Print) -> Change | None:
    if not (relief := part.coloured_relief):
        return None
    filament = Filament(relief.colour, names[relief.colour], relief.name)
    return Change(filament, relief.start, *printing.layer_above(relief.start))


def _label(plate: Plate, parts: list[Part], names: Mapping[str, str], printing: Print) -> PlateLabel:
    counts, used = Counter(part.noun for part in parts), filaments(parts, names)
    return PlateLabel(
        ", ".join(counted(count, noun) for noun, count in counts.items()),
        tuple(used[colour] for colour in plate.colours),
        _change(next(part for part in parts if part.coloured_relief), names, printing)
        if plate.changed_by_hand
        else None,
    )
