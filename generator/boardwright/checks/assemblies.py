"""Each board, put together: nothing overlaps, every seam is joined, every joint holds, and the steps can be taken."""

from collections.abc import Iterator

import numpy as np
import shapely

from boardwright.checks.collisions import OVERLAP, Collisions
from boardwright.checks.joints import holds
from boardwright.checks.parts import Array, Placed, unit
from boardwright.checks.schema import Assembly

LONGEST_BARE_SEAM = 20.0
SEAM_GAP = 0.5
APPROACH = np.array([0.3, 1, 2, 4, 8, 16, 32])


def assembly_faults(assembly: Assembly, pieces: list[Placed], fasteners: set[str]) -> Iterator[str]:
    collisions = Collisions()
    everything = list(range(len(pieces)))
    for i, j in _near(pieces, everything, everything, np.zeros(3)):
        if i > j and (volume := collisions.volumes(pieces[i], pieces[j])[0]) > OVERLAP:
            yield f"{_name(pieces, j)} and {_name(pieces, i)} overlap by {volume:.1f} mm³"
    for joint in assembly.joints:
        if not holds(joint, pieces, collisions, of_model=bool(assembly.source)):
            first, second = (_name(pieces, number) for number in joint.pieces)
            yield f"the {joint.kind} between {first} and {second} does not hold"
    yield from _seam_faults(assembly, pieces, [number for number in everything if pieces[number].part not in fasteners])
    yield from _step_faults(assembly, pieces, collisions)


def _name(pieces: list[Placed], number: int) -> str:
    return f"piece {number} ({pieces[number].part})"


def _near(pieces: list[Placed], moving: list[int], fixed: list[int], way: Array) -> list[tuple[int, int]]:
    """The pairs whose bounding boxes meet in plan, as the first travels along `way`."""

    def boxes(numbers: list[int], sweep: Array) -> Array:
        bounds = np.reshape([pieces[number].bounds[:, :2] for number in numbers], (-1, 4))
        return shapely.box(*(bounds + np.append(np.minimum(sweep, 0), np.maximum(sweep, 0))).T)

    pairs = shapely.STRtree(boxes(fixed, np.zeros(2))).query(boxes(moving, way[:2]))
    return sorted((moving[i], fixed[j]) for i, j in pairs.T.tolist())


def _seam_faults(assembly: Assembly, pieces: list[Placed], boards: list[int]) -> Iterator[str]:
    if not boards:
        yield "it has nothing but fasteners"
        return
    if tilted := [number for number in boards if not pieces[number].upright]:
        yield f"{_name(pieces, tilted[0])} does not lie face up"
        return
    joined = {frozenset(joint.pieces) for joint in assembly.joints}
    reach = [pieces[number].shadow.buffer(SEAM_GAP, join_style="mitre") for number in boards]
    if shapely.get_num_geometries(shapely.union_all(reach)) > 1:
        yield "its pieces do not meet"
    for i, j in shapely.STRtree(reach).query(reach).T.tolist():
        pair = boards[i], boards[j]
        if i < j and frozenset(pair) not in joined:
            seam = (pieces[pair[0]].shadow.boundary & reach[j]).length - 2 * SEAM_GAP
            if seam > LONGEST_BARE_SEAM:
                yield f"no joint holds the seam between {_name(pieces, pair[0])} and {_name(pieces, pair[1])}"


def _step_faults(assembly: Assembly, pieces: list[Placed], collisions: Collisions) -> Iterator[str]:
    groups = [frozenset([number]) for number in range(len(pieces))]
    for number, step in enumerate(assembly.steps, 1):
        moving, fixed = (frozenset().union(*(groups[i] for i in listed)) for listed in (step.move, step.onto))
        back = -APPROACH[:, None] * unit(step.direction)
        pairs = _near(pieces, sorted(moving), sorted(fixed), back[-1])
        if moving & fixed or any(max(collisions.volumes(pieces[i], pieces[j], back)) > OVERLAP for i, j in pairs):
            yield f"step {number} cannot be carried out"
        together = moving | fixed
        for member in together:
            groups[member] = together
    if len(set(groups)) > 1:
        yield f"the steps leave it in {len(set(groups))} separate groups"
