"""Exploring, played at random with exact fit, to tell whether a mix of tiles makes a game."""

import functools
import itertools
import json
import math
import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from boardwright.cache import Cache
from boardwright.errors import Key, Message
from boardwright.games.vale.grid import STEPS, Cell, as_bits, centre, road_exits
from boardwright.games.vale.mix import ROAD_TILES, MixEntry, count_nodes, count_tiles
from boardwright.games.vale.settings import Vale
from boardwright.settings.declare import Table, choice

ROOMY = 0.95
"""The share of games that the larger of the two table sizes holds."""
VERDICT_GAMES = 400
SURE = 1.7
"""A lead over half of the games, in square roots of their number, that chance gives less than once in a thousand."""


class Options(Table):
    misfits: Literal["return", "discard"] = choice("return", "What becomes of a drawn tile that does not fit.")


@dataclass(frozen=True)
class Laid:
    """The tile of that name, turned anticlockwise by `steps` sides."""

    name: str
    cell: Cell
    steps: int
    node: bool = False


class Explorer:
    """Lays the road, then picks open path ends at random and draws for each until a tile fits."""

    def __init__(self, mix: Sequence[MixEntry], sides: int, road_length: int, misfits: str = "return") -> None:
        self.mix, self.sides, self.road_length, self.discard = mix, sides, road_length, misfits == "discard"
        self.nodes = count_nodes(mix)
        self.road_tiles = 2 * road_length + 3
        self._bag = [index for index, entry in enumerate(mix) for _ in range(entry.count)]
        self._fitting = functools.cache(self._rotations_that_fit)

    def play(self, chance: random.Random) -> list[Laid]:
        """The tiles of one game in the order laid, the road first."""
        land = _Land(self.sides)
        laid = []
        for tile, exits in self._road(chance):
            laid.append(tile)
            land.lay(tile.cell, exits)
        bag, found = list(self._bag), 0
        while found < self.nodes and bag and (cell := land.open_end(chance)) is not None:
            fitting = self._fitting(*land.edges[cell])
            if (index := self._draw(bag, fitting, chance)) is None:
                land.closed.add(cell)
                continue
            steps, exits = chance.choice(fitting[index])
            land.lay(cell, exits)
            laid.append(Laid(self.mix[index].name, cell, steps, self.mix[index].kind == "node"))
            found += laid[-1].node
        return laid

    def outcomes(self) -> Iterator[bool]:
        """Whether each game finds all nodes. The games are always the same, so a form agrees with a kit's warning."""
        chance = random.Random(0)
        return (sum(tile.node for tile in self.play(chance)) == self.nodes for _ in range(VERDICT_GAMES))

    def _road(self, chance: random.Random) -> Iterator[tuple[Laid, int]]:
        duke, kahn, ritual, road = ROAD_TILES
        end, about = self.road_length + 1, self.sides // 2
        fixed = {-end: (duke, "camp", 0), 0: (ritual, "ritual", 0), end: (kahn, "camp", about)}
        for x in range(-end, end + 1):
            name, kind, steps = fixed.get(x) or (road, "road", chance.choice((0, about)))
            yield Laid(name, (x, 0), steps), as_bits(road_exits(self.sides)[kind], self.sides, steps)

    def _rotations_that_fit(self, known: int, needed: int) -> list[list[tuple[int, int]]]:
        """For each tile of the mix, the steps and exits with which it has exactly `needed` among the `known` sides."""
        rotated = (
            ((steps, as_bits(entry.exits, self.sides, steps)) for steps in range(self.sides)) for entry in self.mix
        )
        return [[(steps, exits) for steps, exits in ways if exits & known == needed] for ways in rotated]

    def _draw(self, bag: list[int], fitting: list[list[tuple[int, int]]], chance: random.Random) -> int | None:
        misfits: list[int] = []
        drawn = None
        while bag and drawn is None:
            index = bag.pop(int(chance.random() * len(bag)))
            if fitting[index]:
                drawn = index
            else:
                misfits.append(index)
        if not self.discard:
            bag += misfits
        return drawn


class _Land:
    def __init__(self, sides: int) -> None:
        self.closed: set[Cell] = set()
        """The cells with a tile, and those that no tile fits."""
        self.edges: dict[Cell, tuple[int, int]] = {}
        """For a cell, a bit for each side that has a neighbour, and for each of those that has a path."""
        self._ends: list[Cell] = []
        self._ways = [
            (dx, dy, 1 << side, 1 << (side + sides // 2) % sides) for side, (dx, dy) in enumerate(STEPS[sides])
        ]

    def lay(self, cell: Cell, exits: int) -> None:
        self.closed.add(cell)
        for dx, dy, side, facing in self._ways:
            if (beside := (cell[0] + dx, cell[1] + dy)) not in self.closed:
                known, needed = self.edges.get(beside, (0, 0))
                if exits & side:
                    needed |= facing
                    self._ends.append(beside)
                self.edges[beside] = (known | facing, needed)

    def open_end(self, chance: random.Random) -> Cell | None:
        """The cell at a random open path end. One that two paths lead to is twice as likely."""
        while self._ends:
            if (cell := self._ends.pop(int(chance.random() * len(self._ends)))) not in self.closed:
                return cell
        return None


def simulate(settings: Vale, games: int, seed: int, options: Options) -> dict[str, object]:
    explorer = Explorer(settings.in_bag, settings.sides, settings.road.length, options.misfits)
    chance = random.Random(seed)
    played = (explorer.play(chance) for _ in range(games))
    nodes, tiles, widths, depths = zip(
        *((sum(tile.node for tile in laid), len(laid), *_extent(laid, settings)) for laid in played), strict=True
    )
    roomy = math.ceil(ROOMY * games) - 1
    return {
        "games": games,
        "tiles_in_bag": count_tiles(settings.in_bag),
        "nodes_in_bag": explorer.nodes,
        "all_nodes_found": nodes.count(explorer.nodes) / games,
        "mean_nodes": round(statistics.fmean(nodes), 3),
        "mean_tiles": round(statistics.fmean(tiles) - explorer.road_tiles, 3),
        "mean_table_mm": [round(statistics.fmean(lengths)) for lengths in (widths, depths)],
        "roomy_table_mm": [round(sorted(lengths)[roomy]) for lengths in (widths, depths)],
    }


def _extent(laid: Sequence[Laid], settings: Vale) -> tuple[float, float]:
    """The size of the laid tiles, along the road and across it."""
    sides, size = settings.sides, settings.tile.size
    xs, ys = zip(*(centre(tile.cell, sides, size) for tile in laid), strict=True)
    return max(xs) - min(xs) + size, max(ys) - min(ys) + (size if sides == 4 else size / math.cos(math.pi / sides))


def mix_warnings(settings: Vale, cache: Cache) -> tuple[str, ...]:
    explorer = Explorer(settings.in_bag, settings.sides, settings.road.length)
    mix = [(entry.kind, entry.exits, entry.count) for entry in settings.in_bag]
    key = ("vale verdict", mix, settings.sides, settings.road.length)
    complete, games = json.loads(cache.remember(key, lambda: json.dumps(_verdict(explorer)).encode()))
    if 2 * complete >= games:
        return ()
    found = f"all {explorer.nodes} nodes were" if explorer.nodes > 1 else "the node was"
    return (
        Message(
            f"With this mix, {found} found in only {complete / games:.0%} of {games} simulated games. ",
            *("Add junctions, remove dead ends or raise ", Key("road.length"), ", and simulate the mix again."),
        ),
    )


def _verdict(explorer: Explorer) -> tuple[int, int]:
    """The games in which all nodes were found, and the games played. A mix that is clearly sound takes few."""
    for games, complete in enumerate(itertools.accumulate(explorer.outcomes(), initial=0)):
        if complete - games / 2 > SURE * math.sqrt(games):
            break
    return complete, games
