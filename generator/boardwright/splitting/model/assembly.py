"""From a split model to its assembly: the joints, the fasteners in their places, and the steps."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from boardwright.geometry.shapes import Point
from boardwright.geometry.transforms import Vector, compose, transform
from boardwright.joints.glue import GlueJoint
from boardwright.joints.kind import JointKind
from boardwright.joints.seam import Seam
from boardwright.kit import Assembly, Joint, Placement, Step
from boardwright.settings.tables import Print
from boardwright.splitting.assembly import DOWN
from boardwright.splitting.model.height_map import HeightMap
from boardwright.splitting.model.search import SplitResult


def assemble(
    name: str, pieces: Sequence[Placement], split: SplitResult, heights: HeightMap, printing: Print
) -> Assembly:
    """The assembly of a split. `pieces` has a placement for each of its pieces."""
    placed, joints, steps = list(pieces), [], []
    kinds: dict[str, JointKind] = {}

    def add(kind: JointKind, seam: Seam, point: Point) -> None:
        kinds.setdefault(kind.name, kind)
        cells = heights.index(point + np.outer((-1, 1), seam.across) * heights.cell)
        middle = round(float(heights.bottom.take(cells).max() + heights.base.take(cells).min()) / 2, 3)
        position, fastener = (*point, kind.axis_height or middle), kind.fastener(1, colour="")
        axis = _level(seam.across)
        joints.append(Joint(kind.name, (seam.first, seam.second), position, axis, len(placed) if fastener else None))
        if fastener:
            placed.append(Placement(fastener.name, compose(kind.fastener_pose, transform(*position, seam.heading))))

    for merge in split.merges:
        before = len(placed)
        for joint in merge.joints:
            add(joint.kind, joint.site.seam, joint.site.point)
        for pair in merge.glued:
            longest = max(split.seams[pair], key=lambda stretch: stretch.length)
            add(GlueJoint(printing), longest, longest.at(longest.length / 2))
        direction = _level(merge.slide) if merge.slide and merge.joints else DOWN
        if fasteners := tuple(range(before, len(placed))):
            steps.append(Step(fasteners, merge.fixed, direction))
        steps.append(Step(merge.moving, merge.fixed, direction))
    counts = Counter(joint.kind for joint in joints)
    hardware = dict.fromkeys(item for kind in kinds.values() for item in kind.hardware(counts[kind.name]))
    advice = tuple(kind.instructions.advice for kind in kinds.values())
    return Assembly(name, tuple(placed), tuple(joints), tuple(steps), tuple(hardware), advice)


def _level(way: Point) -> Vector:
    return way[0] + 0.0, way[1] + 0.0, 0.0
