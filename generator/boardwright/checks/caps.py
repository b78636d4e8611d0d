"""Each cap goes into its place from above, and is held there."""

from collections.abc import Iterator, Sequence

import numpy as np

from boardwright.checks.collisions import OVERLAP, Collisions
from boardwright.checks.parts import Body, Placed
from boardwright.checks.schema import Part

WAY_IN = np.array([(0, 0, lift) for lift in (0, 1, 2, 4, 8)], float)
PUSHES = 0.5 * np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
PRESS = np.array([(0, 0, -0.2)])


def cap_faults(parts: Sequence[Part], bodies: dict[str, Body]) -> Iterator[str]:
    planned, collisions = {part.name for part in parts if not part.edited}, Collisions()
    for part in parts:
        if not part.fits or not {part.name, part.fits.part} <= planned:
            continue
        cap = Placed(part.name, bodies[part.name], np.array(part.fits.transform))
        host = Placed(part.fits.part, bodies[part.fits.part], np.eye(4))
        if not cap.rigid:
            yield f"{part.name} is placed scaled or mirrored"
        elif max(collisions.volumes(cap, host, WAY_IN)) > OVERLAP:
            yield f"{part.name} does not go into {host.part}"
        elif min(collisions.volumes(cap, host, PUSHES)) <= 0:
            yield f"{part.name} is loose in {host.part}"
        elif collisions.volumes(cap, host, PRESS)[0] <= OVERLAP:
            yield f"{part.name} does not reach its seat in {host.part}"
