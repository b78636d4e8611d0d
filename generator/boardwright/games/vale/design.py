"""The whole kit of Vale, from its settings."""

import dataclasses
from collections.abc import Iterator, Mapping

import shapely

from boardwright.cache import Cache
from boardwright.games.vale.emblems import load_emblems
from boardwright.games.vale.grid import road_exits
from boardwright.games.vale.mix import ROAD_NAMES, count_nodes
from boardwright.games.vale.position import SPAWN, position
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.simulation import mix_warnings
from boardwright.games.vale.tiles import Tile, emblem_room
from boardwright.kit import Design, Flat, Inlay, Part, Recipe, Relief
from boardwright.layout.bed import Bed
from boardwright.layout.shapes import EMPTY, moved

MODELS = "boardwright.games.vale.models"
BADGE = 0.85
"""The width of the emblem on a flat meeple, as a share of the meeple's."""


def design(settings: Vale, bed: Bed | None, cache: Cache) -> Design:
    room = emblem_room(settings.tile.size, settings.wall)
    emblems = load_emblems(settings.symbols.set, room, settings.print.nozzle, settings.symbols.mend, cache)
    meeples = (_meeple(settings, side, emblems.outlines[side], room) for side in ("duke", "kahn"))
    return Design(
        parts=(*_tiles(settings, emblems.outlines), *meeples, *_bags(settings)),
        table=position(settings),
        advice=(
            f"Find a cloth bag that a hand fits in, for the {sum(entry.count for entry in settings.in_bag)} path and "
            "node tiles. Print them all from one spool, so that their backs match.",
            *_colour_advice(settings),
            *emblems.advice,
        ),
        credits=emblems.credits,
        warnings=(*mix_warnings(settings, cache), *_supply_warnings(settings), *emblems.warnings),
    )


def _tiles(settings: Vale, emblems: Mapping[str, shapely.Geometry]) -> Iterator[Part]:
    duke, kahn, ritual, road = ROAD_NAMES
    exits = road_exits(settings.sides)
    yield _tile(settings, duke, "camp", exits["camp"], 1, emblems["duke"])
    # This camp lies turned about at the far end of the road, and its emblem should then be upright like the others.
    yield _tile(settings, kahn, "camp", exits["camp"], 1, moved(emblems["kahn"], turn=180))
    yield _tile(settings, ritual, "ritual", exits["ritual"], 1, emblems["ritual"])
    yield _tile(settings, road, "road", exits["road"], 2 * settings.road.length, EMPTY)
    for entry in settings.in_bag:
        yield _tile(settings, entry.name, entry.kind, entry.exits, entry.count, emblems.get(entry.kind, EMPTY))


def _tile(settings: Vale, name: str, kind: str, exits: tuple[int, ...], count: int, emblem: shapely.Geometry) -> Part:
    tile = Tile(
        kind,
        exits,
        settings.sides,
        settings.tile.size,
        settings.tile_thickness,
        settings.path.width,
        settings.path_depth,
        settings.wall,
        emblem,
        settings.tile.trees,
    )
    part = Part(
        f"tile-{name}",
        "tile",
        Recipe(f"{MODELS}:tile", tile),
        tile.outline,
        tile.thickness,
        settings.tile.colour,
        count,
        flat=Flat(tile.outline, tile.face),
        details={"tile": {"kind": kind, "sides": tile.sides, "exits": list(exits)}},
        size_keys=("tile.size",),
    )
    if settings.inlaid:
        return dataclasses.replace(part, inlay=Inlay("paths", Recipe(f"{MODELS}:inlay", tile), settings.path.colour))
    if settings.path.style == "layered":
        return dataclasses.replace(part, colour=settings.path.colour, relief=Relief(settings.path_floor, part.colour))
    return part


def _meeple(settings: Vale, side: str, emblem: shapely.Geometry, emblem_width: float) -> Part:
    meeple = settings.describe_meeple(side)
    badge = shapely.transform(emblem, lambda points: points * BADGE * meeple.across / emblem_width)
    return Part(
        f"meeple-{side}",
        "meeple",
        Recipe(f"{MODELS}:meeple", meeple),
        meeple.footprint,
        meeple.height,
        getattr(settings.meeple, f"{side}_colour"),
        settings.meeple.count,
        flat=Flat(meeple.outline, badge),
        size_keys=("meeple.width", "meeple.height"),
    )


def _bags(settings: Vale) -> Iterator[Part]:
    for name, worth, count in (("one", 1, settings.bag.ones), ("five", 5, settings.bag.fives)):
        bag = settings.describe_bag(worth)
        if count:
            yield Part(
                f"bag-{name}",
                "bag",
                Recipe(f"{MODELS}:bag", bag),
                bag.outline.convex_hull,
                bag.thickness,
                settings.bag.colour,
                count,
                flat=Flat(bag.outline, bag.numeral),
                details={"worth": worth},
                size_keys=("bag.width",),
            )


def _colour_advice(settings: Vale) -> Iterator[str]:
    if not settings.inlaid:
        yield (
            "For paths in a second colour from one extruder, start the tiles in the paths' filament and change to the "
            f"land's on the first layer above {settings.path_floor:g} mm."
        )


def _supply_warnings(settings: Vale) -> Iterator[str]:
    nodes, bag = count_nodes(settings.in_bag), settings.bag
    if (spawned := SPAWN * nodes * (nodes + 1) // 2) > (worth := bag.ones + 5 * bag.fives):
        yield (
            f"The {nodes} nodes can spawn {spawned} bags, and bag.ones = {bag.ones} with bag.fives = {bag.fives} are "
            f"worth {worth}. Raise either, or keep the score on paper."
        )
