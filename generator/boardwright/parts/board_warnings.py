"""What splitting costs a board: thin edges, cut sockets and missing marks."""

import itertools
from collections.abc import Iterator

import shapely

from boardwright.errors import Key, Message, plural
from boardwright.joints.bolt import BoltJoint
from boardwright.joints.kind import JointKind
from boardwright.parts.board_pieces import BoardPieces
from boardwright.parts.board_spec import BoardSpec
from boardwright.parts.slab import Sockets


def board_warnings(board: BoardSpec, pieces: BoardPieces, kind: JointKind) -> Iterator[str]:
    sockets, plan, printing = board.slab.sockets, pieces.split.plan, kind.printing
    if board.cells and (wall := (board.cells.pitch - sockets.diameter) / 2) < printing.wall - 1e-6:
        yield Message(
            f"The {board.noun}'s seams pass {wall:.2g} mm from its sockets, which is less than two lines. Raise ",
            Key(board.size_key.name) if board.size_key else "the pitch",
            f" to {sockets.diameter + 2 * printing.wall:g} for sturdier edges.",
        )
    if not board.cells and sockets.centres:
        seams = shapely.MultiLineString([(seam.start, seam.at(seam.length)) for seam in plan.seams])
        if cut := int(shapely.dwithin(seams, shapely.points(sockets.centres), sockets.diameter / 2).sum()):
            yield f"The {board.noun}'s seams run through {cut} of its sockets. A larger bed may spare them."
    if board.seams and (cut := board.seams.cells_cut(plan)):
        yield Message(
            f"The {board.noun}'s seams run straight through {cut} of its cells, as no way along the walls fits the bed "
            f"and holds {plural(kind.name)}. A larger bed or another ",
            Key("split.joint"),
            " may spare them",
            *((", or another ", Key(board.size_key.name)) if board.size_key else ()),
            ".",
        )
    if (cells := board.cells) and sockets.centres and (nicked := _nicked_sockets(sockets, pieces)):
        needed = cells.border_for(kind)
        narrow = cells.border < needed and not cells.spares_sockets(kind)
        yield Message(
            f"The {board.noun}'s {plural(kind.name)} run through {nicked} of its sockets, for want of room. ",
            f"A border of {needed:g} mm holds one at each end of a seam. " * narrow,
            "To keep every socket whole, use ",
            Key("split.joint", BoltJoint.name),
            " or a larger bed.",
        )
    if plan.marked and (bare := [name for name, slab in pieces.slabs.items() if slab.mark.area.is_empty]):
        yield f"There is no room for a mark under {', '.join(bare)}. The guide shows where each goes."


def _nicked_sockets(sockets: Sockets, pieces: BoardPieces) -> int:
    features = itertools.chain(*pieces.split.joints.features)
    notches = shapely.union_all([feature.placed(feature.side.removed) for feature in features])
    return int(shapely.dwithin(notches, shapely.points(sockets.centres), sockets.diameter / 2).sum())
