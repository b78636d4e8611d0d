"""An assembly's pieces add up to the board that was planned: nothing is added, and only joints and fins are lost."""

import functools
import math
from collections.abc import Callable, Iterator

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType

from boardwright.checks.joints import joint_areas
from boardwright.checks.parts import SPECK, TOUCH, Body, Placed
from boardwright.checks.schema import Board, Joint, Ring, Sockets
from boardwright.checks.sections import Sections, in_place, union
from boardwright.checks.sockets import socket_faults

FACETS = 0.06
"""How far a mesh's facets and a planned outline's chords can lie apart, both standing for one curve."""
CLEARANCE = 0.7
"""The widest gap that a joint's clearance leaves, which is in a corner."""
LIP_SPARE = 0.1
FIN_SPARE = 0.1
"""How much wider than the nozzle a sliver beside a seam may be, and still be left out."""


def board_faults(
    board: Board,
    joints: list[Joint],
    pieces: dict[int, Placed],
    edited: set[str],
    standing: dict[str, Body],
    nozzle: float,
) -> Iterator[str]:
    """`pieces` lie face up, and go by their numbers. Those of an `edited` part may be anything."""
    judged = {number: piece for number, piece in pieces.items() if piece.part not in edited}
    if not judged:
        return
    levels = [0, board.thickness, *(level.height for level in (*board.recesses, *board.bosses))]
    sections = Sections(list(judged.values()), levels + ([board.sockets.floor] if board.sockets else []))
    # Where an edited piece was planned is not known, only that it was not where the others are.
    shadows = functools.cache(lambda: [in_place(piece.body.solid.project(), piece) for piece in judged.values()])
    within = None if len(judged) == len(pieces) else union(shadows())

    def fins(planned: CrossSection) -> CrossSection:
        return union([_fins(planned, shadow, nozzle + FIN_SPARE) for shadow in shadows() if len(pieces) > 1])

    for words, (height, area) in _differences(board, joints, sections, within, fins).items():
        spot = shapely.Polygon(max(area.decompose(), key=CrossSection.area).to_polygons()[0]).point_on_surface()
        number = min(judged, key=lambda number: judged[number].shadow.distance(spot))
        yield (
            f"its pieces {words} the planned board at ({spot.x:.1f}, {spot.y:.1f}, {height:.1f}), "
            f"by piece {number} ({judged[number].part})"
        )
    if board.sockets:
        yield from socket_faults(board.sockets, sections, standing, within)


def _differences(
    board: Board,
    joints: list[Joint],
    sections: Sections,
    within: CrossSection | None,
    fins: Callable[[CrossSection], CrossSection],
) -> dict[str, tuple[float, CrossSection]]:
    """For each way of differing, the lowest height at which the pieces do, and where."""
    most, least = _Planned(board, FACETS), _Planned(board, -FACETS)
    pockets, gaps = (joint_areas(joints, hidden=hidden) for hidden in (True, False))
    found: dict[str, tuple[float, CrossSection]] = {}
    for low, high in sections.bands:
        height = (low + high) / 2
        made = sections.at(height)
        if (added := _thicker(made - most.at(height), TOUCH)).area() > SPECK:
            found.setdefault("add to", (height, added))
        if height < board.underside:
            continue
        lacking = least.at(height) - made
        if within is not None:
            lacking ^= within
        hollow, lacking = lacking ^ pockets, lacking - pockets
        if not hollow.is_empty() and any(abs(high - level) < TOUCH for level in sections.levels):
            # A pocket must keep its roof.
            bare = hollow - most.at(high + TOUCH)
            lacking += bare if bare.is_empty() else bare - sections.at(high - TOUCH)
        # Where a seam slants into the board's edge, the bevel runs out along it.
        narrowest = board.bevel + TOUCH if least.is_bevelled(height) else TOUCH
        if _beyond_clearance(lacking, gaps, narrowest).area() > SPECK:  # fins are slow to find, and few boards have any
            lacking = _beyond_clearance(lacking - fins(least.at(height)), gaps, narrowest)
            if lacking.area() > SPECK:
                found.setdefault("fall short of", (height, lacking))
    return found


def _beyond_clearance(lacking: CrossSection, gaps: CrossSection, narrowest: float) -> CrossSection:
    return _thicker(lacking - gaps, narrowest) + _thicker(lacking ^ gaps, CLEARANCE)


def _fins(planned: CrossSection, shadow: CrossSection, width: float) -> CrossSection:
    """The slivers, up to `width`, that a piece's edge cuts off the planned section. They would not print."""
    share = planned ^ shadow
    sturdy = _thicker(share, width).offset(width / 2, JoinType.Miter)
    return (share - sturdy - _thicker(shadow, 2 * width)).offset(FACETS, JoinType.Miter)


def _thicker(area: CrossSection, width: float) -> CrossSection:
    """The core of what is wider than `width`."""
    return area.offset(-width / 2, JoinType.Miter)


def _grown(rings: list[Ring], by: float) -> CrossSection:
    return CrossSection([np.array(ring) for ring in rings]).offset(by, JoinType.Miter, 20)


class _Planned:
    """The planned board's sections, with all their edges moved outwards by `spare`, or inwards."""

    def __init__(self, board: Board, spare: float) -> None:
        self._board, self._spare = board, spare
        self._known: dict[tuple[object, ...], CrossSection] = {}
        self._bores = functools.cache(functools.partial(_bores, board.sockets))
        self._recesses = [_grown(level.area, -spare) for level in board.recesses]
        self._bosses = [_grown(level.area, spare) for level in board.bosses]

    def is_bevelled(self, height: float) -> bool:
        return self._spare < 0 < self._board.thickness - height < self._board.bevel

    def at(self, height: float) -> CrossSection:
        board, sockets = self._board, self._board.sockets
        inset = board.bevel * self.is_bevelled(height) if height < board.thickness else None
        bosses = tuple(i for i, boss in enumerate(board.bosses) if board.thickness <= height < boss.height)
        recesses = tuple(i for i, recess in enumerate(board.recesses) if height > recess.height)
        radius = 0.0
        if sockets and height > sockets.floor:
            lipped = self._spare < 0 < sockets.lip and height > sockets.lip_start
            radius = sockets.diameter / 2 - self._spare + lipped * (sockets.lip + LIP_SPARE)
        if (key := (inset, bosses, recesses, radius)) not in self._known:
            ground = (
                union([self._bosses[i] for i in bosses])
                if inset is None
                else _grown(board.outline, self._spare - inset)
            )
            self._known[key] = ground - union([self._recesses[i] for i in recesses]) - self._bores(radius)
        return self._known[key]


def _bores(sockets: Sockets | None, radius: float) -> CrossSection:
    if not sockets or radius <= TOUCH:
        return CrossSection()
    sides = max(8, math.ceil(math.pi / math.acos(1 - TOUCH / radius)))
    angles = np.arange(sides) * math.tau / sides
    ring = radius * np.c_[np.cos(angles), np.sin(angles)]
    return CrossSection([ring + centre for centre in sockets.centres])
