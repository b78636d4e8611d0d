"""The tiles that go in the bag: a list of exits and counts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import field_validator

from boardwright.errors import BadValue, InputError, Key, did_you_mean, quote
from boardwright.games.vale.grid import rotations
from boardwright.reading.names import slug
from boardwright.reading.numbers import parse_quantity
from boardwright.settings.declare import Table, choice, count, text

MOST_OF_A_TILE = 100
MOST_TILES = 300
MOST_ENTRIES = 30
ROAD_TILES = {
    "duke-camp": ("camp", "duke"),
    "kahn-camp": ("camp", "kahn"),
    "ritual-site": ("ritual", "ritual"),
    "road": ("road", ""),
}
"""The tiles that stay out of the bag, by name: the kind of each, and whose emblem it has."""
EXAMPLE = '{ name = "curve", exits = [0, 1], count = 14 }'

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
"""Every way to lay paths on a tile, but for turning it: the exits of each, by its name and the tile's sides."""
_STANDARD_PATHS = {
    4: {"straight": 12, "curve": 14, "junction": 12, "crossing": 2, "dead-end": 4},
    6: {"straight": 10, "curve": 18, "junction": 6, "fork-left": 3, "fork-right": 3, "dead-end": 4},
}
_STANDARD_NODES = {"dead-end": 4, "straight": 2, "curve": 2}


class MixEntry(Table):
    name: str = text("", "Names the tile's file. Left out, it is made from the kind and the exits.")
    kind: Literal["path", "node"] = choice("path", "A node is a path with a resource on it.")
    exits: tuple[int, ...]
    count: int = count(1, 0, MOST_OF_A_TILE, "How many go in the bag.")

    @field_validator("exits", mode="before")
    @classmethod
    def _read_exits(cls, value: Any) -> tuple[int, ...]:
        return read_exits(value)

    @property
    def slug(self) -> str:
        """The tile's name in files and in `counts`."""
        return slug(self.name, "-".join([self.kind, *map(str, self.exits)]))


def read_exits(value: object) -> tuple[int, ...]:
    """Sides in rising order, from a list of them or from text."""
    listed = re.findall(r"[^\s,;\[\]()]+", value) if isinstance(value, str) else value
    try:
        sides = [parse_quantity(side) for side in (listed if isinstance(listed, list | tuple) else [listed])]
    except ValueError:
        sides = []
    if not sides or not all(side.is_integer() for side in sides):
        raise BadValue("is not a list of sides.", "Name at least one by its number, as in [0, 2].")
    if len(set(sides)) < len(sides):
        raise BadValue("has a side twice.", "Name each once.")
    return tuple(sorted(map(int, sides)))


def standard_mix(sides: int) -> tuple[MixEntry, ...]:
    exits = SHAPES[sides]
    paths = (MixEntry(name=name, exits=exits[name], count=n) for name, n in _STANDARD_PATHS[sides].items())
    nodes = (
        MixEntry(name=f"node-{name}", kind="node", exits=exits[name], count=n) for name, n in _STANDARD_NODES.items()
    )
    return (*paths, *nodes)


def resolved_mix(entries: Sequence[MixEntry], counts: Mapping[str, object], sides: int) -> tuple[MixEntry, ...]:
    """The mix with every tile named and `counts` applied, or an error for one that cannot be made."""
    named: dict[str, MixEntry] = {}
    shapes: dict[tuple[str, frozenset[int]], str] = {}
    for number, entry in enumerate(entries, 1):
        key = f"mix[{number}]"
        _require_sides(key, entry.exits, sides)
        name, shape = entry.slug, (entry.kind, rotations(entry.exits, sides))
        if shape in shapes:
            raise InputError(
                (
                    Key(f"{key}.exits", list(entry.exits)),
                    f" is the same {entry.kind} tile as ",
                    Key(shapes[shape]),
                    ", or that tile turned.",
                ),
                ["mix"],
                hint="Keep one of the two, and add up their counts.",
            )
        if name in (*named, *ROAD_TILES):
            raise InputError(
                (Key(f"{key}.name", name), " is the name of another tile."), ["mix"], hint="Choose a new one."
            )
        shapes[shape] = key
        named[name] = entry.model_copy(update={"name": name})
    for typed, value in counts.items():
        name = slug(typed, typed)
        named[name] = _recounted(named, name, f"counts.{typed}", value)
    _require_playable(tuple(named.values()), "counts" if counts else "mix")
    return tuple(named.values())


def _require_sides(key: str, exits: tuple[int, ...], sides: int) -> None:
    if strays := [side for side in exits if not 0 <= side < sides]:
        other = (", or ", Key("tile.shape", "hex")) if sides == 4 and all(0 <= side < 6 for side in strays) else ()
        raise InputError(
            (
                Key(f"{key}.exits", list(exits)),
                f" has side {quote(strays[0])}, which a tile of {sides} sides does not have.",
            ),
            ["mix", "tile.shape"],
            hint=(f"Use sides 0 to {sides - 1}", *other, "."),
        )


def _recounted(named: Mapping[str, MixEntry], name: str, key: str, value: object) -> MixEntry:
    if name not in named:
        raise InputError(
            f"{quote(key)} names no tile of the mix.{did_you_mean(name, named)}",
            ["counts"],
            hint=f"Use one of: {', '.join(named)}.",
            choices=named,
        )
    try:
        return MixEntry.model_validate(named[name].model_dump() | {"count": value})
    except ValueError:
        raise InputError(
            (Key(key, value), " is not a count."), ["counts"], hint=f"Use a whole number from 0 to {MOST_OF_A_TILE}."
        ) from None


def _require_playable(mix: Sequence[MixEntry], key: str) -> None:
    if (total := count_tiles(mix)) > MOST_TILES:
        raise InputError((Key(key), f" puts {total} tiles in the bag."), hint=f"Use at most {MOST_TILES}.")
    if not count_nodes(mix):
        raise InputError(
            (Key(key), " puts no resource node in the bag, so nobody could score."),
            hint='Give a count above 0 to a tile of kind = "node".',
        )


def count_tiles(mix: Sequence[MixEntry]) -> int:
    return sum(entry.count for entry in mix)


def count_nodes(mix: Sequence[MixEntry]) -> int:
    return sum(entry.count for entry in mix if entry.kind == "node")
