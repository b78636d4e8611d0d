"""Vale's mix for a form: every tile that there can be, and how often all nodes are found."""

import contextlib
import functools
from collections.abc import Iterator, Mapping
from typing import Any

import shapely

from boardwright.errors import InputError, counted
from boardwright.games.mix import Kind, Mix, Values, Verdict
from boardwright.games.vale.grid import SIDES, rotations
from boardwright.games.vale.mix import SHAPES, MixEntry, count_nodes, count_tiles, resolved_mix, standard_mix
from boardwright.games.vale.settings import PathTable, RoadTable, TileTable
from boardwright.games.vale.simulation import VERDICT_GAMES, Explorer
from boardwright.games.vale.tiles import Tile
from boardwright.reading.names import slug
from boardwright.settings.declare import Table, is_auto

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
            title = (entry.name or entry.slug).replace("-", " ").capitalize()
            picture = tuple(zip(_shapes(entry.kind, entry.exits, sides), (land, paths, land), strict=False))
            kinds.append(Kind(title, entry.model_dump(mode="json", exclude={"count"}), count, picture))
        return tuple(kinds)

    def verdict(self, values: Values) -> Verdict | None:
        try:
            sides = SIDES[TileTable.model_validate({"shape": values["tile.shape"]}).shape]
            road = RoadTable.model_validate({"length": values["road.length"]}).length
            entries = [MixEntry.model_validate({**dict(entry), "count": n}) for entry, n in _listed(values, sides)]
            mix = tuple(entry for entry in resolved_mix(entries, {}, sides) if entry.count)
        except (ValueError, InputError):
            return None
        share, usual = (_share_found(each, sides, road) for each in (mix, standard_mix(sides)))
        found = "The node is" if count_nodes(mix) == 1 else f"All {count_nodes(mix)} nodes are"
        compared = "" if mix == standard_mix(sides) else f" The standard mix gives {usual:.0%}."
        tiles = counted(count_tiles(mix), "tile")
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
                yield entry, counts.get(entry.slug, stated.get("count", entry.count))


def _others(listed: list[MixEntry], sides: int) -> Iterator[MixEntry]:
    taken = {(entry.kind, rotations(entry.exits, sides)) for entry in listed}
    names = {slug(entry.name, "") for entry in listed}
    for kind, prefix in (("path", ""), ("node", "node-")):
        for shape, exits in SHAPES[sides].items():
            if (kind, rotations(exits, sides)) not in taken:
                name = prefix + shape
                yield MixEntry.model_validate({"name": "" if name in names else name, "kind": kind, "exits": exits})


@functools.cache
def _shapes(kind: str, exits: tuple[int, ...], sides: int) -> tuple[shapely.Geometry, ...]:
    tile = Tile(kind, exits, sides)
    shapes = (tile.outline, tile.ways & tile.outline, *([GEM] if kind == "node" else []))
    return tuple(shape.simplify(0.1) for shape in shapes)


@functools.lru_cache(maxsize=256)
def _share_found(mix: tuple[MixEntry, ...], sides: int, road_length: int) -> float:
    """The share of games in which all nodes are found."""
    return sum(Explorer(mix, sides, road_length).outcomes()) / VERDICT_GAMES
