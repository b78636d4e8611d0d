"""A position part-way through a game, for the preview."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from boardwright.games.vale.grid import Cell, centre
from boardwright.games.vale.pieces import CARRIED
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.simulation import Explorer, Laid
from boardwright.geometry.transforms import compose, transform
from boardwright.kit import Placement

SPAWN = 3
"""The bags that a node spawns at a time."""
EXPLORED, NODES, TRIES = 20, 3, 12
"""The tiles to lay beside the road, the nodes wanted among them, and the games to choose from."""
GAP = 0.3
"""The distance between two tiles."""
PILE, MOST_PILES = 3, 4
"""The bags in a pile before another is started, and the piles on one tile."""
SPREAD = 0.31
"""How far a pile of bags is from a square tile's centre along each axis, as a share of its size."""


def position(settings: Vale) -> tuple[Placement, ...]:
    """Every bag that the nodes have spawned is on its node, in a meeple or home in a camp."""
    table = _Table(settings)
    laid = _explored(settings)
    for tile in laid:
        table.put(f"tile-{tile.name}", tile.cell, z=0, angle=tile.steps * 360 / settings.sides)
    nodes = [tile.cell for tile in laid if tile.node]
    waiting = Counter({cell: SPAWN * (len(nodes) - order) for order, cell in enumerate(nodes)})
    end = settings.road.length + 1
    paths = sorted(tile.cell for tile in laid[2 * end + 1 :] if not tile.node)

    for side, sign in (("duke", -1), ("kahn", 1)):
        camp, road = (sign * end, 0), (sign, 0)
        scouts = [paths.pop(0 if sign < 0 else -1) for _ in range(2) if paths] + [(sign * (end - 1), 0)] * (end > 2)
        # Each is a cell, a height of stack, the bags in its top meeple, and its angle from the front to the far camp.
        out = zip(scouts, (1, 1, 1), (CARRIED, 0, CARRIED), (20, 10, 115), strict=False)
        stacks = [(road, 3, 1, 35), *out, (camp, settings.meeple.count, 0, 0)]
        left = settings.meeple.count
        for cell, height, load, angle in stacks:
            if height := min(height, left):
                table.stack(side, cell, height, _take(waiting, load), -sign * angle)
                left -= height
        if settings.meeple.count <= sum(height for cell, height, *_ in stacks if cell != camp):
            table.pile(camp, _take(waiting, CARRIED))  # there is no room beside a meeple
    for cell, bags in waiting.items():
        table.pile(cell, bags)
    return tuple(table.placed)


def _explored(settings: Vale) -> Sequence[Laid]:
    """The opening of a game: of a few, one that has found some nodes and stays between the camps."""
    explorer, chance = Explorer(settings.in_bag, settings.sides, settings.road.length), random.Random(1)
    openings = (explorer.play(chance)[: explorer.road_tiles + EXPLORED] for _ in range(TRIES))

    def flaws(laid: Sequence[Laid]) -> tuple[int, int, float]:
        sprawl = max(abs(centre(tile.cell, settings.sides, 1)[0]) for tile in laid)
        return -len(laid), -min(NODES, sum(tile.node for tile in laid)), sprawl

    return min(openings, key=flaws)


def _take(waiting: Counter[Cell], wanted: int) -> int:
    for cell, bags in waiting.most_common(1):
        waiting[cell] -= min(wanted, bags)
        return min(wanted, bags)
    return 0


class _Table:
    def __init__(self, settings: Vale) -> None:
        self.settings = settings
        self.placed: list[Placement] = []
        self._bags = iter(range(settings.bag.ones))

    def put(self, part: str, cell: Cell, z: float, angle: float = 0, shift: tuple[float, float] = (0, 0)) -> None:
        x, y = centre(cell, self.settings.sides, self.settings.tile.size + GAP)
        self.placed.append(Placement(part, transform(x + shift[0], y + shift[1], z, angle)))

    def stack(self, side: str, cell: Cell, height: int, load: int, angle: float) -> None:
        meeple, bag = self.settings.describe_meeple(side), self.settings.describe_bag()
        for level in range(height):
            self.put(f"meeple-{side}", cell, self.settings.tile_thickness + level * meeple.ledge, angle)
        top = self.placed[-1].transform
        self.placed += [Placement("bag-one", compose(meeple.carrying(bag, place), top)) for place in self._drawn(load)]

    def pile(self, cell: Cell, bags: int) -> None:
        settings = self.settings
        corners = min(math.ceil(bags / PILE), MOST_PILES)
        reach = SPREAD * settings.tile.size * math.sqrt(8 / settings.sides)
        for index in self._drawn(bags):
            level, corner = divmod(index, corners)
            angle = (corner + 0.5) * math.tau / settings.sides
            z = settings.tile_thickness + level * settings.describe_bag().thickness
            self.put("bag-one", cell, z, 25 * (index % 5 - 2), (reach * math.cos(angle), reach * math.sin(angle)))

    def _drawn(self, bags: int) -> Iterator[int]:
        """Counts up to `bags`, while the kit has any left."""
        return (index for index, _ in zip(range(bags), self._bags, strict=False))
