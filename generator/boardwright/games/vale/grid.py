"""Square and hexagonal grids. Side 0 faces +X, and sides count anticlockwise."""

import math
from collections.abc import Iterable

Cell = tuple[int, int]
"""Steps through side 0, and steps through side 1."""

SIDES = {"square": 4, "hex": 6}
STEPS: dict[int, tuple[Cell, ...]] = {
    4: ((1, 0), (0, 1), (-1, 0), (0, -1)),
    6: ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)),
}


def centre(cell: Cell, sides: int, size: float) -> tuple[float, float]:
    angle = math.tau / sides
    return size * (cell[0] + cell[1] * math.cos(angle)), size * cell[1] * math.sin(angle)


def as_bits(exits: Iterable[int], sides: int, steps: int = 0) -> int:
    """A bit for each side that has an exit, once the tile is turned by `steps` sides."""
    return sum(1 << (side + steps) % sides for side in exits)


def rotations(exits: tuple[int, ...], sides: int) -> frozenset[int]:
    """The exits as bits, at each turn of the tile. Two tiles with the same rotations are one tile."""
    return frozenset(as_bits(exits, sides, steps) for steps in range(sides))


def road_exits(sides: int) -> dict[str, tuple[int, ...]]:
    """The exits of each kind of tile in the road, which runs through side 0 and the side opposite."""
    return {"camp": (0,), "ritual": (0, sides // 2), "road": (0, 1, sides // 2)}
