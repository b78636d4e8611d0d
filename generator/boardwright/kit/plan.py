"""A plan: a design, and the plates that print it."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from boardwright.errors import Aside
from boardwright.geometry.transforms import transform
from boardwright.kit.assemblies import Assembly
from boardwright.kit.parts import Hardware, Part, Placement
from boardwright.kit.rules import Rulebook
from boardwright.kit.storage import Storage
from boardwright.printers.printer import Printer, Ring
from boardwright.reading.names import slug
from boardwright.settings.tables import Settings

TABLE_GAP = 8.0
WIPE_TOWER_BRIM = 3.0
"""The part of a wipe tower's area, all round, that is for its brim."""


@dataclass(frozen=True)
class Plate:
    items: tuple[Placement, ...]
    colours: tuple[str, ...]
    """The filaments loaded at once, in the order of their extruders."""
    filament_change: float | None = None
    """The height above which everything on the plate is in `change_colour`."""
    change_colour: str | None = None
    wipe_tower: Ring | None = None
    """The area that is kept free for a wipe tower, on a plate of several filaments."""
    warnings: tuple[str, ...] = ()
    skirt_room: float | None = None
    """The distance from the print to the bed's edge or a zone, where that is too little for a default skirt."""

    @property
    def changed_by_hand(self) -> bool:
        """Whether the print has to stop for its second colour, because that is not loaded in a slot."""
        return self.change_colour is not None and self.change_colour not in self.colours


def plate_file(number: int) -> str:
    return f"plates/{number:02d}.3mf"


@dataclass(frozen=True)
class ModelFile:
    """A user's own model, as it was read."""

    path: Path = field(compare=False)
    name: str
    """The name of the kit's copy."""
    data: bytes = field(repr=False)
    overhangs: bool
    """Whether it may need supports, however it is cut."""


@dataclass(frozen=True)
class Design:
    """The parts of a kit and how they go together, before they are put on plates."""

    parts: tuple[Part, ...]
    assemblies: tuple[Assembly, ...] = ()
    table: tuple[Placement, ...] = ()
    """The game set up for play, on z = 0, for the preview."""
    credits: tuple[str, ...] = ()
    """Credits for the symbols. The game's own credit comes with its rules."""
    warnings: tuple[str, ...] = ()
    rulebook: Rulebook | None = None
    """The rules and the credit, or None for a kit that is no game."""
    is_coupon: bool = False
    tries: tuple[str, ...] = ()
    """The settings, by dotted key, whose best values a coupon finds."""
    storage: tuple[Storage, ...] = ()
    box_warnings: tuple[str, ...] = ()
    """Warnings about the boxes, which go when those are made afresh or left out."""
    has_fine_detail: bool = False
    """Whether a symbol is too fine for the nozzle anywhere, so that mending changes it."""
    symbol_count: int | None = None
    """How many symbols the game has room for, which tells a set's pictures from others in its folder."""
    model: ModelFile | None = None

    @property
    def hardware(self) -> tuple[Hardware, ...]:
        """All that the assemblies and parts need, with what they can share at the end."""
        totals: dict[str, Hardware] = {}
        for item in (item for owner in self._owners for item in owner.hardware):
            before = totals[item.name].quantity if item.name in totals else 0
            quantity = max(before, item.quantity) if item.shared else before + item.quantity
            totals[item.name] = replace(item, quantity=quantity)
        return tuple(sorted(totals.values(), key=lambda item: item.shared))

    @property
    def advice(self) -> tuple[str, ...]:
        """The advice of every assembly and part, each sentence once."""
        return tuple(dict.fromkeys(line for owner in self._owners for line in owner.advice))

    @property
    def _owners(self) -> tuple[Assembly | Part, ...]:
        return (*self.assemblies, *self.parts)


@dataclass(frozen=True)
class Plan:
    """All that `build` will make."""

    settings: Settings
    printer: Printer | None
    design: Design
    plates: tuple[Plate, ...] = ()
    only: tuple[str, ...] = ()
    """The roles and parts that a partial kit is limited to, each with any count: "tower-dragon:1"."""
    chosen_slicer: str | None = None
    """The slicer that the plates are laid out for, if it is not the printer's own."""
    from_printer: tuple[str, ...] = ()
    """The keys, such as "print.nozzle", whose values in `settings` are those of the printer's profile."""
    print_warnings: tuple[str, ...] = ()
    """Warnings that the [print] settings may not be those of the user's slicer."""
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False, hash=False)
    """The files of the user's symbol set as they were read, by their paths in its folder."""
    part_warnings: tuple[str, ...] = ()
    """Warnings that a part will not stand, or that what is on it will not be seen."""
    setting_warnings: tuple[str, ...] = ()
    """Warnings that a value which the user gave changes nothing."""

    @property
    def slicer(self) -> str:
        return self.chosen_slicer or (self.printer or Printer).slicer

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.design.parts

    @property
    def warnings(self) -> tuple[str, ...]:
        printer = self.printer.warnings if self.printer else ()
        plates = dict.fromkeys(warning for plate in self.plates for warning in plate.warnings)
        given = (*self.settings.origin.warnings, *self.setting_warnings, *printer, *self.print_warnings)
        return (*given, *self.design.warnings, *self.design.box_warnings, *self.part_warnings, *plates)

    @property
    def lasting_warnings(self) -> tuple[str, ...]:
        """The warnings that belong in the kit's own files."""
        return tuple(warning for warning in self.warnings if not isinstance(warning, Aside))

    @property
    def table(self) -> tuple[Placement, ...]:
        """The game set up for play, or where there is no such scene, every copy of every part in rows."""
        # Without the rest of the kit, pieces that stand on a board would hang in the air.
        return self.design.table if self.design.table and not self.only else tuple(_in_rows(self.parts))

    @property
    def default_folder(self) -> Path:
        words = (self.settings.preset, self.printer.id if self.printer else "", slug("-".join(self.only), ""))
        folder = Path("output", "-".join(filter(None, words)) or "kit")
        # A kit that is the input is replaced only if the user says so.
        is_source = Path(os.path.realpath(folder)) == self.settings.origin.kit
        return folder.with_name(f"{folder.name}-again") if is_source else folder

    def part(self, name: str) -> Part:
        return {part.name: part for part in self.parts}[name]


def _in_rows(parts: Sequence[Part]) -> Iterator[Placement]:
    """Every copy of every part, in rows that are read from the back left, as a page is."""
    copies = [part for part in parts for _ in range(part.copies)]
    width = math.sqrt(1.2 * sum((part.size[0] + TABLE_GAP) * (part.size[1] + TABLE_GAP) for part in copies))
    x = y = depth = 0.0
    for part in copies:
        left, front, right, back = part.footprint.bounds
        if x and x + (right - left) / 2 > width:
            x, y, depth = 0.0, y - depth - TABLE_GAP, 0.0
        yield Placement(part.name, transform(x - left, y - back))
        x, depth = x + right - left + TABLE_GAP, max(depth, back - front)
