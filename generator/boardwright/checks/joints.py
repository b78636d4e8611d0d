"""What each kind of joint must hold, and how much of its pieces it may take away."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from manifold3d import CrossSection

from boardwright.checks.collisions import OVERLAP, Collisions, box
from boardwright.checks.parts import Placed, unit
from boardwright.checks.schema import Joint

BOLT_PUSH = 1.0
DOVETAIL_PULL = 1.5
GLUE_PUSH = 0.5
UP = np.array([0.0, 0.0, 1.0])

# Boxes about a screw's axis, as (start, end) along it and a half-width. They suit every size of screw.
_SHANK = (-6.0, 8.0, 0.9)
_HEAD_AND_KEY = (-30.0, -4.1, 2.3)
_NUT = (4.1, 5.9, 2.4)
_CLAMPED = ((-3.5, -0.5), (0.5, 3.5))


@dataclass(frozen=True)
class _Kind:
    """The checks' own knowledge of one kind of joint."""

    holds: Callable[[Joint, list[Placed], Collisions], bool]
    reach: tuple[float, float, float]
    """What its largest size takes, seen from above: (start, end) along its axis, and a half-width."""
    hidden: bool
    """Whether it takes pockets under the face. Otherwise it takes only its clearance, right through."""


def holds(joint: Joint, pieces: list[Placed], collisions: Collisions, *, of_model: bool = False) -> bool:
    """Whether the joint stops the movement that it is there to stop."""
    return (_OF_MODELS if of_model else _KINDS)[joint.kind].holds(joint, pieces, collisions)


def joint_areas(joints: list[Joint], *, hidden: bool, of_model: bool = False) -> CrossSection:
    """Where the hidden joints, or else the others, may take material."""
    rings = []
    for joint in joints:
        if (kind := (_OF_MODELS if of_model else _KINDS)[joint.kind]).hidden == hidden:
            (start, end, half), (x, y, _) = kind.reach, unit(joint.axis)
            corners = np.array([(start, -half), (end, -half), (end, half), (start, half)])
            rings.append(corners @ [[x, y], [-y, x]] + joint.position[:2])
    return CrossSection(rings)


def _bolt_holds(joint: Joint, pieces: list[Placed], collisions: Collisions) -> bool:
    if joint.bolt is None:
        return False
    aside = np.cross(unit(joint.axis), UP)
    pushes = BOLT_PUSH * np.array([UP, -UP, aside, -aside])
    return all(min(collisions.volumes(pieces[joint.bolt], pieces[side], pushes)) > 5 * OVERLAP for side in joint.pieces)


def _dovetail_holds(joint: Joint, pieces: list[Placed], _: Collisions, reach: float = 6) -> bool:
    # Only this joint's own surroundings count, or one good dovetail would pass for all on its seam.
    around = box(*(np.array(joint.position) + np.outer((-1, 1), (reach, reach, 50))))
    tail, socket = (pieces[side].body.solid.transform(pieces[side].matrix[:3]) ^ around for side in joint.pieces)
    return bool((tail ^ socket.translate(tuple(DOVETAIL_PULL * unit(joint.axis)))).volume() > OVERLAP)


def _glue_holds(joint: Joint, pieces: list[Placed], collisions: Collisions) -> bool:
    """The pieces have faces that meet across the seam."""
    first, second = (pieces[side] for side in joint.pieces)
    return collisions.volumes(second, first, -GLUE_PUSH * unit(joint.axis)[None])[0] > OVERLAP


def _screw_holds(joint: Joint, pieces: list[Placed], _: Collisions) -> bool:
    """The shank passes, there is a wall on each side to clamp, and the head, key and nut can get in from below."""
    heading = float(np.degrees(np.arctan2(joint.axis[1], joint.axis[0])))
    x, y, z = joint.position
    solids = [pieces[side].body.solid.transform(pieces[side].matrix[:3]) for side in joint.pieces]

    def material(side: int, start: float, end: float, half: float, bottom: float, top: float) -> float:
        probe = box(np.array([start, -half, bottom]), np.array([end, half, top]))
        return float((solids[side] ^ probe.rotate((0, 0, heading)).translate((x, y, 0))).volume())

    half = _SHANK[2]
    free = [material(side, *_SHANK, z - half, z + half) for side in (0, 1)]
    free += [material(0, *_HEAD_AND_KEY, 0, z), material(1, *_NUT, 0, z)]
    walls = [material(side, *span, 2.5, z - 2.5, z + 2.5) for side, span in enumerate(_CLAMPED)]
    return max(free) < OVERLAP < min(walls)


_KINDS = {
    "bolt": _Kind(_bolt_holds, (-16.5, 16.5, 5.2), hidden=True),
    "screw": _Kind(_screw_holds, (-36.5, 9.5, 6.0), hidden=True),
    "dovetail": _Kind(_dovetail_holds, (-0.5, 5.0, 5.5), hidden=False),
    "glue": _Kind(lambda *_: False, (0, 0, 0), hidden=False),  # a game's seams all have real joints
}
# In a user's model, a dovetail is as large as the material allows, and a seam may have room for none.
_OF_MODELS = _KINDS | {
    "dovetail": _Kind(functools.partial(_dovetail_holds, reach=12), (-0.5, 9.0, 8.5), hidden=False),
    "glue": _Kind(_glue_holds, (0, 0, 0), hidden=False),
}
