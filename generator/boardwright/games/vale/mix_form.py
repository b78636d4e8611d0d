"""Vale's mix for a form: every tile that there can be, and how often all nodes are found."""

import contextlib
import functools
import random
from collections.abc import Iterator, Mapping
from typing import Any

import shapely

from boardwright.errors import InputError, counted
from boardwright.games.mix import Kind, Mix, Values, Verdict
from boardwright.games.vale.grid import SIDES, as_bits
from boardwright.games.vale.mix import MixEntry, count_nodes, settled, standard_mix
from boardwright.games.vale.settings import PathTable, RoadTable, TileTable
from boardwright.games.vale.simulation import VERDICT_GAMES, Explorer
from boardwright.games.vale.tiles import Tile
from boardwright.reading.names import slug
from boardwright.settings.declare import Table, is_auto

# Every way to lay paths on a tile, but for turning it.
SHAPES = {
    4: {"straight": (0, 2), "curve": (0, 1), "junction": (0, 1, 2), "crossing": (0, 1, 2, 3), "dead-end": (0,)},
    6: {
        "straight": (0, 3),
        "curve": (0, 2),
        "hairpin": (0, 1),
        "junction": (0, 2, 4),
        "fork-left": (0, 1, 3),
        "fork-right": (0, 3, 5),
        "fan": (0, 1, 2),
        "wide-fan": (0, 1, 2, 3),
        "trident": (0, 2, 3, 4),
        "crossing": (0, 1, 3, 4),
        "five-ways": (0, 1, 2, 3, 4),
        "six-ways": (0, 1, 2, 3, 4, 5),
        "dead-end": (0,),
    },
}
GEM = shapely.Polygon([(0, -7.5), (7.5, 1.5), (4, 6), (-4, 6), (-7.5, 1.5)])
"""What marks a node in a picture."""


class ValeMix(Mix):
    key, counts_key, shape_key = "mix", "counts", "tile.shape"

    def kinds(self, values: Values) -> tuple[Kind, ...]:
        sides = SIDES[_or_default(TileTable, "shape", values.get("tile.shape"))]
        land = _or_default(TileTable, "colour", values.get("tile.colour"))
        paths = _or_default(PathTable, "colour", values.get("path.colour"))
        listed = list(_listed(values, sides))
        kinds = []
        for entry, count in (*listed, *((other, None) for other in _others([entry for entry, _ in listed], sides))):
            title = (entry.name or _name(entry)).replace("-", " ").capitalize()
            picture = tuple(zip(_shapes(entry.kind, entry.exits, sides), (land, paths, land), strict=False))
            kinds.append(Kind(title, entry.model_dump(mode="json", exclude={"count"}), count, picture))
        return tuple(kinds)

    def verdict(self, values: Values) -> Verdict | None:
        try:
            sides = SIDES[TileTable.model_validate({"shape": values["tile.shape"]}).shape]
            road = RoadTable.model_validate({"length": values["road.length"]}).length
            entries = [MixEntry.model_validate({**dict(entry), "count": n}) for entry, n in _listed(values, sides)]
            mix = tuple(entry for entry in settled(entries, {}, sides) if entry.count)
        except (ValueError, InputError):
            return None
        share, usual, nodes = _found(mix, sides, road), _found(standard_mix(sides), sides, road), count_nodes(mix)
        found = "The node is" if nodes == 1 else f"All {nodes} nodes are"
        compared = "" if mix == standard_mix(sides) else f" The standard mix gives {usual:.0%}."
        tiles = counted(sum(entry.count for entry in mix), "tile")
        detail = f"{tiles} in the bag, and {VERDICT_GAMES} games played at random.{compared}"
        return Verdict(share, f"{found} found in {share:.0%} of games", detail)


def _or_default(table: type[Table], name: str, typed: object) -> Any:
    try:
        return getattr(table.model_validate({name: typed}), name)
    except ValueError:
        return table.model_fields[name].default


def _listed(values: Values, sides: int) -> Iterator[tuple[MixEntry, object]]:
    """Each entry that can be drawn, and its count as typed."""
    given, table = values.get("mix"), values.get("counts")
    counts = {slug(name, name): count for name, count in (table.items() if isinstance(table, Mapping) else ())}
    for typed in standard_mix(sides) if is_auto(given) or not isinstance(given, list | tuple) else given:
        with contextlib.suppress(ValueError, TypeError):
            stated = dict(typed)
            entry = MixEntry.model_validate(stated | {"count": 1})
            if all(0 <= side < sides for side in entry.exits):
                yield entry, counts.get(slug(entry.name, _name(entry)), stated.get("count", entry.count))


def _name(entry: MixEntry) -> str:
    return "-".join([entry.kind, *map(str, entry.exits)])


def _others(listed: list[MixEntry], sides: int) -> Iterator[MixEntry]:
    taken = {(entry.kind, as_bits(entry.exits, sides, steps)) for entry in listed for steps in range(sides)}
    names = {slug(entry.name, "") for entry in listed}
    for kind, prefix in (("path", ""), ("node", "node-")):
        for shape, exits in SHAPES[sides].items():
            if (kind, as_bits(exits, sides)) not in taken:
                name = prefix + shape
                yield MixEntry.model_validate({"name": "" if name in names else name, "kind": kind, "exits": exits})


@functools.cache
def _shapes(kind: str, exits: tuple[int, ...], sides: int) -> tuple[shapely.Geometry, ...]:
    tile = Tile(kind, exits, sides)
    shapes = (tile.outline, tile.ways & tile.outline, *([GEM] if kind == "node" else []))
    return tuple(shape.simplify(0.1) for shape in shapes)


@functools.lru_cache(maxsize=256)
def _found(mix: tuple[MixEntry, ...], sides: int, road_length: int) -> float:
    """These are the games that the warning about a poor mix counts, so that the two agree."""
    explorer, chance = Explorer(mix, sides, road_length), random.Random(0)
    found = (sum(tile.node for tile in explorer.play(chance)) for _ in range(VERDICT_GAMES))
    return sum(nodes == explorer.nodes for nodes in found) / VERDICT_GAMES
