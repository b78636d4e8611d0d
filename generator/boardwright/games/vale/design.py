"""The whole kit of Vale, from its settings."""

import dataclasses
from collections.abc import Iterator

import shapely

from boardwright.cache import Cache
from boardwright.errors import Key, Message, counted
from boardwright.games.vale.emblems import PLACES, load_emblems, upright
from boardwright.games.vale.faces import FACES
from boardwright.games.vale.grid import road_exits
from boardwright.games.vale.limits import LIMITS, five_is_legible, meeples_are_figures
from boardwright.games.vale.mix import ROAD_TILES, count_nodes, count_tiles
from boardwright.games.vale.position import SPAWN, position
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.simulation import mix_warnings
from boardwright.games.vale.tiles import Tile, emblem_room
from boardwright.geometry.shapes import EMPTY
from boardwright.kit import Artwork, Design, Flat, Hardware, Inlay, Part, Recipe, Relief
from boardwright.packing.bed import Bed
from boardwright.settings.limits import advise

MODELS = "boardwright.games.vale.models.solids"
CLOTH_BAG = Hardware("cloth bag", 1, shared=True, called="a cloth bag that a hand fits in, to draw tiles from")
BADGE = 0.85
"""The width of the emblem on a flat meeple, as a share of the meeple's."""


def design(settings: Vale, bed: Bed | None, cache: Cache) -> Design:
    room, emblems = emblem_room(settings.tile.size, settings.wall), load_emblems(settings.symbols.set, cache)
    fitted = FACES.fit(settings, emblems.symbols, cache, alike=bool(settings.symbols.set))
    outlines = dict(zip(PLACES, fitted.outlines["tile"], strict=True))
    meeples = (_meeple(settings, side, outlines[side], room) for side in ("duke", "kahn"))
    tiles = _tiles(settings, outlines, emblems.advice)
    return Design(
        parts=(*tiles, *meeples, *_bags(settings)),
        table=position(settings),
        credits=emblems.credits,
        symbol_count=len(outlines),
        warnings=(
            *mix_warnings(settings, cache),
            *_supply_warnings(settings),
            *advise(settings, meeples_are_figures, LIMITS),
            *advise(settings, five_is_legible, LIMITS),
            *emblems.symbols.warnings,
            *fitted.warnings,
        ),
        has_fine_detail=fitted.has_fine_detail,
    )


def _tiles(settings: Vale, emblems: dict[str, shapely.Geometry], emblem_advice: tuple[str, ...]) -> Iterator[Part]:
    def tile(name: str, kind: str, exits: tuple[int, ...], count: int, place: str, *first: str) -> Part:
        emblem = upright(place, emblems[place]) if place else EMPTY
        advice = (*first, *_colour_advice(settings), *(emblem_advice if place else ()))
        return _tile(settings, name, settings.describe_tile(kind, exits, emblem), count, advice)

    for name, (kind, place) in ROAD_TILES.items():
        count = 2 * settings.road.length if kind == "road" else 1
        yield tile(name, kind, road_exits(settings.sides)[kind], count, place)
    drawn = (
        f"The {count_tiles(settings.in_bag)} path and node tiles go in the cloth bag. Print them all "
        "from the same spools, so that their backs match."
    )
    for entry in settings.in_bag:
        part = tile(entry.name, entry.kind, entry.exits, entry.count, "node" if entry.kind == "node" else "", drawn)
        yield dataclasses.replace(part, hardware=(CLOTH_BAG,))


def _tile(settings: Vale, name: str, tile: Tile, count: int, advice: tuple[str, ...]) -> Part:
    part = Part(
        f"tile-{name}",
        "tile",
        Recipe(f"{MODELS}:tile", tile),
        tile.outline,
        tile.thickness,
        settings.tile.colour,
        count,
        flat=Flat(tile.outline, tile.face),
        details={"tile": {"kind": tile.kind, "sides": tile.sides, "exits": list(tile.exits)}},
        size_keys=("tile.size",),
        height_keys=("tile.thickness",),
        advice=advice,
        artwork=None if tile.emblem.is_empty else Artwork(emblem_room(tile.size, tile.wall), settings.path_floor),
    )
    if settings.inlaid:
        return dataclasses.replace(part, inlay=Inlay("paths", Recipe(f"{MODELS}:inlay", tile), settings.path.colour))
    if settings.path.style == "layered":
        land = Relief(settings.path_floor, part.colour, "land")
        return dataclasses.replace(part, colour=settings.path.colour, relief=land)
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
        size_keys=("meeple.width",),
        height_keys=("meeple.height",),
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
                flat=Flat(bag.outline, dataclasses.replace(bag, nozzle=0).numeral),
                details={"worth": worth},
                size_keys=("bag.width",),
                height_keys=("bag.thickness",),
            )


def _colour_advice(settings: Vale) -> Iterator[str]:
    change = f"start in the paths' filament and change to the land's above {settings.path_floor:g} mm"
    if settings.path.style == "layered":
        yield f"The tiles {change}."
    elif not settings.inlaid:
        layered = Key("path.style", "layered")
        yield Message(f"For paths in a second colour, {change}. With ", layered, " the plates are made for that.")


def _supply_warnings(settings: Vale) -> Iterator[str]:
    nodes, bag = count_nodes(settings.in_bag), settings.bag
    if (spawned := SPAWN * nodes * (nodes + 1) // 2) > (worth := bag.ones + 5 * bag.fives):
        yield Message(
            f"The {counted(nodes, 'node')} can spawn {spawned} bags, and ",
            *(Key("bag.ones", bag.ones), " with ", Key("bag.fives", bag.fives)),
            f" are worth {worth}. Raise either, or keep the score on paper.",
        )
