"""A plate's 3MF: it holds the manifest's parts, closed, in their places and in their filaments."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from boardwright.checks.collisions import Collisions
from boardwright.checks.parts import TOUCH, Array, Placed
from boardwright.checks.schema import Part, Plate, Print
from boardwright.checks.threemf_reader import Contents, Unreadable, Volume, read_threemf

ROUNDING = 2e-5
"""How far a corner may move in being written, as a 32-bit number, to another file."""
GRAZE = 0.01
"""The mean depth by which an inlay and its recess may overlap, each having its own facets."""
_REMINDER = re.compile(r"change filament above (\d+\.?\d*) mm")


def threemf_faults(
    path: Path, plate: Plate, items: list[Placed], parts: dict[str, Part], printing: Print
) -> Iterator[str]:
    try:
        faults = list(_faults(read_threemf(path), plate, items, parts, printing))
    except Unreadable as error:
        faults = [str(error)]
    return (f"{path.name} {fault}" for fault in faults)


def _faults(
    contents: Contents, plate: Plate, items: list[Placed], parts: dict[str, Part], printing: Print
) -> Iterator[str]:
    if not all(volume.body.closed for held in contents.items for volume in held.volumes):
        yield "holds a mesh that is not closed"
    elif len(contents.items) != len(items):
        yield f"holds {len(contents.items)} parts, and {len(items)} are listed"
    else:
        collisions = Collisions()
        for held, item in zip(contents.items, items, strict=True):
            yield from _item_faults(held.volumes, item, parts[item.part], plate, collisions)
    if contents.filaments != plate.colours:
        yield "lists other filaments than the manifest"
    if not _has_its_change(contents, plate, printing):
        yield "does not have the filament change that the manifest gives"


def _item_faults(
    volumes: list[Volume], item: Placed, part: Part, plate: Plate, collisions: Collisions
) -> Iterator[str]:
    """The part comes first, parted at the change if the second colour has a slot, and then any inlay."""
    reaches_the_change = item.bounds[1, 2] > (plate.filament_change or 0) + TOUCH
    tops = [plate.change_colour] if plate.change_colour and not plate.changed_by_hand and reaches_the_change else []
    colours = [part.colour, *tops, *filter(None, [part.inlay_colour])]
    placed = [Placed(part.name, volume.body, volume.matrix) for volume in volumes]
    own, inlay = placed[: 1 + len(tops)], placed[-1]
    if len(volumes) != len(colours):
        yield f"holds {part.name} as {len(volumes)} bodies, and its colours make {len(colours)}"
    elif np.abs(_bounds(placed) - item.bounds).max() > TOUCH:
        yield "does not hold its parts where the manifest puts them"
    elif not _is_same_solid(own, item):
        yield f"holds another shape than {part.file} in its place"
    elif tops and abs(own[1].bounds[0, 2] - (plate.filament_change or 0)) > TOUCH:
        yield f"starts the second colour of {part.name} at {own[1].bounds[0, 2]:.2f} mm, not at the filament change"
    elif part.inlay_colour and collisions.volumes(inlay, item)[0] > GRAZE * inlay.body.area:
        yield f"holds an inlay that does not fit {part.name}"
    for volume, colour in zip(volumes, colours, strict=False):
        if volume.colours != {colour} or dict(enumerate(plate.colours)).get(volume.slot) != colour:
            yield f"gives {part.name} another filament than the manifest"


def _bounds(bodies: list[Placed]) -> Array:
    corners = np.concatenate([body.bounds for body in bodies])
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _is_same_solid(bodies: list[Placed], part: Placed) -> bool:
    """Whether the bodies together have the part's volume, centre of mass and inertia, which tell symbols apart."""
    scale = 2 / np.linalg.norm(np.ptp(part.bounds, axis=0))

    def moments(group: list[Placed]) -> Array:
        centring = np.diag([scale, scale, scale, 1])
        centring[:3, 3] = -scale * _bounds(group).mean(axis=0)
        motions = [(centring @ each.matrix, each) for each in group]
        return np.sum([np.linalg.det(each.matrix) * move @ each.body.moments @ move.T for move, each in motions], 0)

    return bool(np.abs(moments(bodies) - moments([part])).max() <= ROUNDING * part.body.area)


def _has_its_change(contents: Contents, plate: Plate, printing: Print) -> bool:
    """A change by hand is in the file for PrusaSlicer, and in the objects' names for the other slicers."""
    stated = [(top - printing.layer, colour) for top, colour in contents.changes]
    reminders = {float(height) for item in contents.items for height in _REMINDER.findall(item.name)}
    stated += [(height, plate.change_colour or "") for height in reminders]
    if not plate.changed_by_hand:
        return not stated
    return [(abs(height - (plate.filament_change or 0)) < 1e-3, colour) for height, colour in stated] == [
        (True, plate.change_colour)
    ]
