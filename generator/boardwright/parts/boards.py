"""From boards of any outline to their parts and assemblies, whole or split to fit the bed."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from boardwright.errors import InputError
from boardwright.geometry.shapes import CHAMFER, COINCIDENT, CRUMB, EMPTY, ROUNDNESS, polygons, rectangle, transformed
from boardwright.geometry.transforms import IDENTITY
from boardwright.joints.registry import choose_joint
from boardwright.kit import Assembly, Design, Flat, Part, Placement, Recipe
from boardwright.kit.assemblies import Board, Seats
from boardwright.packing.bed import Bed
from boardwright.parts.board_pieces import board_pieces
from boardwright.parts.board_spec import BoardSpec as BoardSpec
from boardwright.parts.board_warnings import board_warnings
from boardwright.parts.seam_costs import cost_map
from boardwright.parts.slab import BEVEL, Boss, Recess, Slab, Sockets
from boardwright.settings.tables import Print
from boardwright.splitting.assembly import assemble
from boardwright.splitting.labels import board_tag
from boardwright.splitting.settings import Split
from boardwright.splitting.splitter import Workpiece, preferred_split, split

PIECE_NOUNS = {2: "half", 4: "quarter"}
BRIDGE = 0.1
"""The side of the square that joins two areas which meet at a point: too small for a nozzle to show."""


def design_boards(
    boards: Sequence[BoardSpec], colour: str, settings: Split, printing: Print, bed: Bed | None, *, level: bool = True
) -> Design:
    """The boards' parts and fasteners, with an assembly for each. `level` makes whole ones as high as split ones."""
    kind = choose_joint(settings, printing)
    boards = [_printable(board, printing) for board in boards]
    cut = {}
    for board in boards:
        if splits := split(_workpiece(board, printing), settings, kind, bed):
            tag = board_tag(board.stem or board.name, [other.stem or other.name for other in boards])
            cut[board.name] = board_pieces(board.part_name, board.slab, splits, kind, printing, tag)
    thicknesses = [cut[board.name].thickness if board.name in cut else board.slab.thickness for board in boards]
    if level and 0 < len(cut) < len(boards):
        thicknesses = [max(thicknesses)] * len(boards)

    parts, assemblies = [], []
    warnings = [warning for board in boards for warning in board.warnings]
    for board, thickness in zip(boards, thicknesses, strict=True):
        if pieces := cut.get(board.name):
            counts = Counter(placement.part for placement in pieces.placements)
            called = f"{board.noun} {PIECE_NOUNS.get(counts.total(), 'piece')}"
            for name, place in {placement.part: placement for placement in pieces.placements}.items():
                part = _part(board, place, pieces.slabs[name], thickness, colour)
                parts.append(dataclasses.replace(part, quantity=counts[name], called=called))
            assembly = assemble(board.name, pieces.placements, pieces.split, kind, thickness)
            key = [f"The {board.noun}'s pieces are marked {pieces.tag}."] if pieces.split.plan.marked else []
            whole = _declared(board, thickness, max(slab.mark.depth for slab in pieces.slabs.values()))
            assemblies.append(
                dataclasses.replace(assembly, advice=(*assembly.advice, *key), board=whole, called=board.called)
            )
            warnings += board_warnings(board, pieces, kind)
        else:
            place = Placement(board.part_name, IDENTITY)
            parts.append(_part(board, place, board.slab, thickness, colour))
            whole = _declared(board, thickness, board.slab.mark.depth)
            assemblies.append(Assembly(board.name, (place,), board=whole))
    joints = sum(len(assembly.joints) for assembly in assemblies)
    if joints and (fastener := kind.fastener(joints, colour)):
        parts.append(fastener)
    credits = dict.fromkeys(credit for board in boards for credit in board.credits)
    return Design(tuple(parts), tuple(assemblies), credits=tuple(credits), warnings=tuple(warnings))


def preferred_pieces(board: BoardSpec, settings: Split, printing: Print) -> list[Slab]:
    """The different pieces of a board that is cut in its game's own way, whatever the bed."""
    kind = choose_joint(settings, printing)
    splits = preferred_split(_workpiece(board, printing), settings, kind)
    return list(board_pieces(board.name, board.slab, splits, kind, printing).slabs.values())


def slab_part(name: str, role: str, slab: Slab, colour: str, quantity: int = 1, standing: tuple[str, ...] = ()) -> Part:
    """`standing` is for a slab that is in no board: the roles or names of the parts that its sockets take."""
    recipe = Recipe("boardwright.cad.boards:slab", slab)
    details = {"sockets": _seats(slab.sockets, slab.thickness, standing)} if standing else {}
    return Part(name, role, recipe, slab.outline, slab.height, colour, quantity, details=details)


def _part(board: BoardSpec, place: Placement, slab: Slab, thickness: float, colour: str) -> Part:
    """The board, or a piece of it, at the thickness that it has come to."""
    part = slab_part(place.part, board.role, dataclasses.replace(slab, thickness=thickness), board.colour or colour)
    part = dataclasses.replace(part, called=board.called)
    if board.engraving is not None:
        burnt = transformed(board.engraving, np.linalg.inv(place.transform).tolist()).buffer(0) & slab.outline
        flat = Flat(slab.outline, shapely.MultiPolygon(polygons(burnt, CRUMB)))
        part = dataclasses.replace(part, flat=flat, size_keys=(board.size_key.name,) if board.size_key else ())
    if board.accent:
        start = round(board.accent.start + thickness - board.slab.thickness, 6)
        if part.height > start + 1e-6:
            return dataclasses.replace(part, relief=dataclasses.replace(board.accent, start=start))
    return part


def _declared(board: BoardSpec, thickness: float, mark_depth: float) -> Board:
    """The uncut board, for the checks. Hidden joints may have made it thicker, which lifts its whole face."""
    slab = board.slab
    return Board(
        slab.outline,
        thickness,
        BEVEL,
        max(CHAMFER, mark_depth),
        tuple((recess.area, round(thickness - recess.depth, 6)) for recess in slab.recesses),
        tuple((boss.area, round(thickness + boss.height, 6)) for boss in slab.bosses),
        _seats(slab.sockets, thickness, board.standing),
    )


def _seats(sockets: Sockets, top: float, standing: tuple[str, ...]) -> Seats | None:
    floor, lip_start = round(top - sockets.depth, 6), round(top - sockets.mouth - sockets.lip, 6)
    return (
        Seats(sockets.centres, sockets.diameter, floor, sockets.lip, lip_start, standing) if sockets.centres else None
    )


def _printable(board: BoardSpec, printing: Print) -> BoardSpec:
    """The board with its areas unpinched and its bosses kept off the bevel. One that cannot be made is refused."""
    slab = board.slab
    _require_sound(board.noun, slab, printing)
    depths = [(recess.area, recess.depth) for recess in slab.recesses]
    recesses = tuple(Recess(area, depth) for area, depth in _unpinched(depths))
    heights = _unpinched([(boss.area, boss.height) for boss in slab.bosses])
    level = slab.outline.buffer(-BEVEL - 4 * ROUNDNESS, join_style="mitre")
    bosses = tuple(Boss(area & level, height) for area, height in heights)
    return dataclasses.replace(board, slab=dataclasses.replace(slab, recesses=recesses, bosses=bosses))


def _require_sound(name: str, slab: Slab, printing: Print) -> None:
    if not isinstance(slab.outline, shapely.Polygon) or slab.outline.is_empty or not slab.outline.is_valid:
        raise InputError(
            f"The outline of the {name} is not one area, or it crosses itself.",
            hint="Make a board of each separate area.",
        )
    areas = [("recess", "depth", recess.area, recess.depth) for recess in slab.recesses]
    areas += [("boss", "height", boss.area, boss.height) for boss in slab.bosses]
    for what, measure, area, size in areas:
        if not area.is_valid:
            raise InputError(
                f"The area of a {what} of the {name} crosses itself.", hint=f"Make a {what} of each separate area."
            )
        if not size > 0:
            raise InputError(f"A {what} of the {name} has a {measure} of {size:g} mm.", hint="Use more than 0.")
    if slab.sockets.centres and not (slab.sockets.diameter > 0 and slab.sockets.depth > 0):
        raise InputError(f"The sockets of the {name} have no size.", hint="Give them a diameter and a depth above 0.")
    floored = round(slab.deepest + printing.floor, 6)
    if slab.thickness < (least := max(floored, 2 * BEVEL)) - 1e-6:
        lack = f"less than {printing.floor:g} mm of floor" if least == floored else "no room for its chamfers"
        raise InputError(
            f"The {name} is {slab.thickness:g} mm thick, which leaves {lack}.",
            hint=f"Make it at least {least:g} mm thick{', or its pockets shallower' * (slab.deepest > 0)}.",
        )


def _unpinched(areas: Sequence[tuple[shapely.Geometry, float]]) -> Iterator[tuple[shapely.Geometry, float]]:
    """Each area with its depth or height, bridged wherever it meets itself or a deeper one at a point.

    The squares of a chessboard meet so, and four faces would share an upright edge, which no closed mesh has.
    """
    sizes = {size for _, size in areas}
    pinches = {least: _pinches([area for area, size in areas if size >= least]) for least in sizes}
    for area, size in areas:
        own = pinches[size][shapely.dwithin(area, pinches[size], COINCIDENT)]
        bridges = shapely.buffer(own, BRIDGE / 2, cap_style="square")
        yield (shapely.union_all([area, *bridges]) if len(own) else area), size


def _pinches(areas: Sequence[shapely.Geometry]) -> np.ndarray:
    """The points at which two rings of the areas' union touch."""
    rings = shapely.get_rings(polygons(shapely.union_all(areas) if len(areas) > 1 else areas[0]) or EMPTY)
    first, second = shapely.STRtree(rings).query(rings, "intersects")
    once = first < second
    return np.asarray(shapely.get_parts(shapely.intersection(rings[first[once]], rings[second[once]])))


def _workpiece(board: BoardSpec, printing: Print) -> Workpiece:
    if board.cells and not rectangle(*board.cells.size).buffer(1e-6).covers(board.slab.outline):
        raise ValueError(f"the {board.name} reaches beyond its cells and their border")
    seams = board.seams or cost_map(board.slab, printing)
    return Workpiece(board.noun, board.slab.outline, seams, board.preferred, board.size_key)
