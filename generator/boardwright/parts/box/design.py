"""A design with its boxes: the parts, what lies where in them, and their place on the table."""

import dataclasses
import functools
import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from boardwright.errors import InputError, Key, Message, counted, plural
from boardwright.geometry.shapes import ROUNDNESS, transformed
from boardwright.geometry.transforms import IDENTITY, compose, transform
from boardwright.kit import Design, Part, Placement, Recipe, Relief
from boardwright.kit.storage import BOX_ROLE, Storage
from boardwright.packing.bed import Bed
from boardwright.parts.box.contents import Family, families
from boardwright.parts.box.fitting import fit
from boardwright.parts.box.layout import LEAST_SIDE, Layout, Limits, lay_out
from boardwright.parts.box.lettering import lettering
from boardwright.parts.box.shell import LIGHT, LIGHT_DEPTH, Lid, Shell, Tray, divider_width, rim_width
from boardwright.settings.tables import Settings
from boardwright.symbols.model import UnusableError

MODELS = "boardwright.cad.box"
OPENS = (1.0, 0.0, 0.0)
MOST_BOXES = 12
MOST_PIECES = 3000
GUARD = 0.02
"""What rounding may add to a box."""
TABLE_GAP = 20.0
WIDE_TABLE = 1.3
"""A scene that is wider than this, in depths, has the boxes behind it. Any other has them beside it."""
WITHOUT = Key("box.include", False)


def with_boxes(design: Design, settings: Settings, bed: Bed | None) -> Design:
    """The design with a place for each loose piece, if its settings ask for a box and it has none yet."""
    if not settings.box.include or design.storage or design.is_coupon:
        return design
    layouts = _layouts(families(design), settings, bed)
    parts, storage, unlettered = [], [], {}
    for number, layout in enumerate(layouts, 1):
        name = f"{BOX_ROLE}-{number}" if layouts[1:] else BOX_ROLE
        fitted = fit(layout, settings.print)
        lid = Lid.on(fitted.tray.shell, settings.box.lid_play, settings.print)
        try:
            lid = dataclasses.replace(lid, lettering=lettering(_words(settings), lid.panel, settings.print.nozzle))
        except UnusableError as error:
            unlettered[f"{name}-lid"] = error.reason
        relief = Relief(
            lid.shell.lid, settings.box.relief_colour, "lid's ornament" if lid.lettering.is_empty else "name"
        )
        tray = tray_part(f"{name}-tray", BOX_ROLE, fitted.tray, settings.box.colour)
        cover = dataclasses.replace(lid_part(f"{name}-lid", BOX_ROLE, lid, settings.box.colour), relief=relief)
        parts += [tray, cover]
        storage.append(dataclasses.replace(shut(tray, cover, lid.shell), contents=fitted.contents, wells=fitted.wells))
    return dataclasses.replace(
        design,
        parts=(*design.parts, *parts),
        storage=tuple(storage),
        table=(*design.table, *_beside(design, storage, {part.name: part for part in (*design.parts, *parts)})),
        box_warnings=tuple(_lettering_warnings(unlettered, len(layouts), settings)),
    )


def without_boxes(design: Design) -> Design:
    gone = {part.name for part in design.parts if part.role == BOX_ROLE}
    return dataclasses.replace(
        design,
        parts=tuple(part for part in design.parts if part.name not in gone),
        table=tuple(piece for piece in design.table if piece.part not in gone),
        storage=(),
        box_warnings=(),
    )


def tray_part(name: str, role: str, tray: Tray, colour: str) -> Part:
    outline = tray.shell.outline
    footprint = outline.buffer(ROUNDNESS, join_style="mitre") & outline.envelope
    return Part(name, role, Recipe(f"{MODELS}:tray", tray), footprint, tray.shell.top, colour, called="box")


def lid_part(name: str, role: str, lid: Lid, colour: str) -> Part:
    return Part(name, role, Recipe(f"{MODELS}:lid", lid), lid.outline, lid.height, colour, called="lid")


def shut(tray: Part, lid: Part, shell: Shell) -> Storage:
    return Storage(Placement(tray.name, IDENTITY), Placement(lid.name, transform(z=shell.shelf)), OPENS)


def _words(settings: Settings) -> str:
    return (settings.box.text or settings.name) if settings.box.lettered else ""


def _lettering_warnings(unlettered: dict[str, str], lids: int, settings: Settings) -> Iterator[str]:
    """A kit's name need not suit a lid, but words that were meant for one must go on at least one."""
    if not unlettered:
        return
    words = Key("box.text" if settings.box.text else "name", _words(settings))
    reason = Message(words, f" {next(iter(unlettered.values()))}")
    hint = Message("Put other words in ", Key("box.text"), ", or use ", Key("box.lettered", False), ".")
    if settings.box.text and len(unlettered) == lids:
        raise InputError(reason, hint=hint)
    yield Message(reason, f" There are no words on {', '.join(unlettered)}. ", hint)


def _layouts(contents: Sequence[Family], settings: Settings, bed: Bed | None) -> list[Layout]:
    if not 0 < (pieces := sum(len(family.pieces) for family in contents)) <= MOST_PIECES:
        reason = f" needs from 1 to {MOST_PIECES:,} loose pieces, and this kit has {pieces:,}."
        raise InputError((Key("box.include", True), reason), hint=("Use ", WITHOUT, "."))
    limits = _limits(settings, bed)
    layouts = lay_out(contents, limits)
    if not bed or 0 < len(layouts) <= MOST_BOXES:
        return layouts
    room = Message(bed.description, f", {bed.height:g} mm tall" if bed.height else "")
    if layouts:
        reason = (
            f"The {pieces} loose pieces would take {counted(len(layouts), 'box')}, and the most is {MOST_BOXES}, on "
        )
        raise InputError((reason, room, "."), ["box.include"], hint=("Use a larger printer, or ", WITHOUT, "."))
    worst = next((family for family in contents if not lay_out([family], limits)), contents[0])
    size = " × ".join(f"{side:.3g}" for side in worst.size)
    raise InputError(
        (f"No box for the {plural(worst.part.noun)}, which are {size} mm and need room for a finger, fits ", room, "."),
        ["box.include"],
        hint=("Use a larger printer, or ", WITHOUT, "."),
    )


def _limits(settings: Settings, bed: Bed | None) -> Limits:
    printing, rims = settings.print, 2 * rim_width(settings.print)

    @functools.cache
    def widest(length: float) -> float:
        """In the middle of the bed, where a slicer puts it, lying either way."""
        if not bed:
            return math.inf
        widths = np.arange(LEAST_SIDE, max(bed.size), 0.5)
        (x, y), across, along = bed.centre, (widths + rims + GUARD) / 2, (length + rims + GUARD) / 2
        ways = (shapely.box(x - dx, y - dy, x + dx, y + dy) for dx, dy in ((across, along), (along, across)))
        return max(float(widths[shapely.covers(bed.usable, boxes)].max(initial=0)) for boxes in ways)

    height = math.inf
    if bed and bed.height is not None:
        deep = Shell.around(LEAST_SIDE, LEAST_SIDE, 2 * LIGHT_DEPTH, printing)
        height = bed.height - (deep.top - 2 * LIGHT_DEPTH) - printing.layer
    return Limits(widest, height, functools.partial(divider_width, printing=printing), max(LIGHT[0], printing.wall))


def _beside(design: Design, storage: Sequence[Storage], parts: dict[str, Part]) -> Iterator[Placement]:
    """The shut boxes in a line, behind the game or to its left."""
    if not design.table:
        return
    scene = [transformed(parts[piece.part].footprint.envelope, piece.transform) for piece in design.table]
    left, front, right, back = shapely.total_bounds(scene)
    behind = right - left > WIDE_TABLE * (back - front)
    sizes = [parts[each.box.part].size for each in storage]
    steps = [size[0 if behind else 1] + TABLE_GAP for size in sizes]
    for number, (each, (length, width, _)) in enumerate(zip(storage, sizes, strict=True)):
        along = sum(steps[:number]) + (steps[number] - sum(steps)) / 2
        if behind:
            place = transform((left + right) / 2 + along, back + TABLE_GAP + width / 2)
        else:
            place = transform(left - TABLE_GAP - length / 2, (front + back) / 2 - along)
        yield from (Placement(part.part, compose(part.transform, place)) for part in (each.box, each.lid))
