"""Each box: its contents fit, its lid slides and stays shut, nothing mixes on edge, and a finger can get in."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import affinity

from boardwright.checks.collisions import OVERLAP, Collisions
from boardwright.checks.parts import TOUCH, Array, Body, Placed, area_of, unit
from boardwright.checks.schema import Manifest, Storage

LIFT = 1.2
"""A lid that can rise this far is not held down."""
DETENT_TRAVEL = np.arange(0.5, 8, 0.5)
FREE_FROM = 10.0
"""How far a lid has opened when it must run freely."""
FINGERTIP, NEAR, GRASP = 11.0, 4.0, 4.0
"""A fingertip's width, how near to a piece it must come, and how far down the piece's side."""
FOOTHOLD = 0.5
"""How much of a wall must be in a piece's way."""
SHRUNK = 0.9
"""The share of its size at which a piece is moved about, so that one which only just fits still has a place."""


def packing_faults(manifest: Manifest) -> Iterator[str]:
    """A whole kit that has a box has a place there for every loose piece, and for nothing else."""
    if not manifest.storage or manifest.only:
        return
    packed = Counter(piece.part for storage in manifest.storage for piece in storage.contents)
    outside = {each.part for storage in manifest.storage for each in (storage.box, storage.lid)}
    outside |= {part.name for part in manifest.parts if part.assembled or part.fastener}
    for part in manifest.parts:
        wanted = 0 if part.name in outside or (part.fits and part.fits.part in outside) else part.quantity
        if packed[part.name] != wanted:
            yield f"{part.name} is packed {packed[part.name]} times, not {wanted}"


def storage_faults(manifest: Manifest, storage: Storage, bodies: dict[str, Body]) -> Iterator[str]:
    """Whoever edits a box or a lid is warned then that it is not checked."""
    parts = {part.name: part for part in manifest.parts}
    box, lid, *contents = (Placed.of(each, bodies) for each in (storage.box, storage.lid, *storage.contents))
    if warped := [each for each in (box, lid, *contents) if not each.rigid]:
        yield from (f"{each.part} is placed scaled or mirrored" for each in warped)
    elif not parts[box.part].edited and not parts[lid.part].edited:
        # A partial kit's box is made for the whole game's pieces as they were planned.
        contents = [each for each in contents if not (manifest.only and parts[each.part].edited)]
        found = [*_lid_faults(box, lid, unit(storage.opens), contents), *_fit_faults(box, lid, contents)]
        caps = [each for each in contents if parts[each.part].fits]
        pieces = [each for each in contents if not parts[each.part].fits]
        yield from found or _well_faults(box, lid, pieces, caps, full=not manifest.only)


def _lid_faults(box: Placed, lid: Placed, way: Array, contents: Sequence[Placed]) -> Iterator[str]:
    collisions = Collisions()

    def meets(shifts: Array) -> list[float]:
        return collisions.volumes(lid, box, np.reshape(shifts, (-1, 3)))

    if meets(np.zeros(3))[0] > OVERLAP:
        yield "the lid does not shut"
        return
    if min(meets(LIFT * np.array([(0, 0, 1), (0, 0, -1), -way]))) <= OVERLAP:
        yield "the lid is not held: it lifts off, drops in or slides through"
    if max(meets(np.outer(DETENT_TRAVEL, way))) <= OVERLAP / 10:
        yield "no detent keeps the lid shut"
    travel = np.outer(np.linspace(FREE_FROM, np.ptp(lid.bounds @ way), 6), way)
    in_the_way = (piece for piece in contents if piece.bounds[1, 2] > lid.bounds[0, 2] + TOUCH)
    if max(meets(travel)) > OVERLAP or any(max(collisions.volumes(lid, each, travel)) > OVERLAP for each in in_the_way):
        yield "the lid does not slide open"


def _fit_faults(box: Placed, lid: Placed, contents: Sequence[Placed]) -> Iterator[str]:
    collisions, everything = Collisions(), [box, lid, *contents]
    low, high = np.array([each.bounds for each in everything]).swapaxes(0, 1)
    for number, piece in enumerate(contents, 2):
        if (low[number] < low[0]).any() or (high[number] > high[0]).any():
            yield f"{piece.part} is outside the box"
        near = ((low[number] < high[:number] - 1e-3) & (low[:number] < high[number] - 1e-3)).all(axis=1)
        for other in itertools.compress(everything, near):
            if collisions.volumes(piece, other)[0] > OVERLAP:
                yield f"{piece.part} runs into {other.part}"


def _well_faults(
    box: Placed, lid: Placed, pieces: Sequence[Placed], caps: Sequence[Placed], full: bool
) -> Iterator[str]:
    """Each piece is raised until it meets the lid, and slid wherever the walls then let it go.

    A finger is tried only in a `full` box, since a partial kit may lack the piece at the end of a row.
    """
    solid, ceiling = box.body.solid.transform(box.matrix[:3]), lid.bounds[0, 2]
    around = shapely.box(*(box.bounds[:, :2] + [[-100], [100]]).ravel())
    plans, cap_plans = (
        np.array([shapely.box(*each.bounds[:, :2].ravel()) for each in some], object) for some in (pieces, caps)
    )
    sizes = [tuple(np.ptp(piece.bounds, axis=0).round(1)) for piece in pieces]

    def room_above(height: float) -> shapely.Geometry:
        between = solid.trim_by_plane((0, 0, 1), height).trim_by_plane((0, 0, -1), TOUCH - ceiling)
        return around - area_of(between.project())

    for size in dict.fromkeys(sizes):
        like = np.array([each == size for each in sizes])
        room = room_above(ceiling - size[2] + FOOTHOLD)
        for reach in shapely.get_parts(_inset(room, SHRUNK * size[0] / 2, SHRUNK * size[1] / 2)):
            if not (held := like & shapely.intersects(reach, shapely.centroid(plans))).any():
                continue
            own = list(itertools.compress(pieces, held))
            well = _inset(reach, -size[0] / 2 * SHRUNK, -size[1] / 2 * SHRUNK)
            travel = np.ptp(np.reshape(reach.bounds, (2, 2)), axis=0)
            # Pieces that are too large to pass each other keep their order, whatever their kinds.
            company = shapely.intersects(well, shapely.centroid(plans)) & ~(held & (travel < size[:2]).any())
            if not shapely.box(*box.bounds[:, :2].ravel()).covers(well):
                yield f"{own[0].part} can fall out when the box stands on edge"
            elif others := {each.part for each in itertools.compress(pieces, company)} - {own[0].part}:
                yield f"{own[0].part} can mix with {min(others)} when the box stands on edge"
            elif full and travel.min() < FINGERTIP:
                level = max(piece.bounds[1, 2] for piece in own) - min(GRASP, size[2])
                free = room_above(level) & shapely.box(*box.bounds[:, :2].ravel())
                free -= shapely.union_all(plans[[piece.bounds[1, 2] > level for piece in pieces]])
                capped = [*plans[held], *cap_plans[shapely.dwithin(shapely.union_all(plans[held]), cap_plans, TOUCH)]]
                if not shapely.dwithin(free.buffer(-FINGERTIP / 2), capped, FINGERTIP / 2 + NEAR).any():
                    yield f"there is no room for a finger beside {own[0].part}"


def _inset(area: shapely.Geometry, x: float, y: float) -> shapely.Geometry:
    """The area drawn in by one distance in X and another in Y."""
    squared = affinity.scale(area, 1 / abs(x), 1 / abs(y), origin=(0, 0))
    return affinity.scale(squared.buffer(-np.sign(x), join_style="mitre"), abs(x), abs(y), origin=(0, 0))
