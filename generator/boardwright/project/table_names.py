"""Tables that the user names, such as [tokens.king]. Their names match as keys do, in any letter case."""

import dataclasses
import difflib
from collections.abc import Collection, Iterator

from boardwright.errors import Aside, Key, offer
from boardwright.project.layers import Layer
from boardwright.settings.declare import key_name

SLIP = 0.8
"""How alike two names are, from 0 to 1, where one is likely a slip for the other."""


def with_names(layers: list[Layer], headings: Collection[str]) -> list[Layer]:
    """The layers with only the names under these headings, each spelled everywhere as it was first."""
    first: dict[tuple[str, str], str] = {}
    for heading, name in (pair for layer in layers for pair in layer.names if pair[0] in headings):
        first.setdefault((heading, key_name(name)), name)

    def respelled(key: str) -> str:
        heading, *steps = key.split(".")
        return ".".join((heading, first.get((heading, steps[0]), steps[0]), *steps[1:])) if steps else key

    def misheaded(layer: Layer) -> dict[str, object]:
        """[board.main] with no keys would go unseen, and the game would lack it. As a value, validation refuses it."""
        bare = (f"{heading}.{name}" for heading, name in layer.names if f"{heading}s" in headings)
        return {key: {} for key in bare}

    return [
        dataclasses.replace(
            layer,
            values=misheaded(layer) | {respelled(key): value for key, value in layer.values.items()},
            names=tuple((each, first[each, key_name(name)]) for each, name in layer.names if each in headings),
        )
        for layer in layers
    ]


def names_of(layers: list[Layer]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for heading, name in dict.fromkeys(pair for layer in layers for pair in layer.names):
        names.setdefault(heading, []).append(name)
    return names


def slip_warnings(layers: list[Layer]) -> Iterator[str]:
    """A warning for each new table that was more likely meant to change one beneath it, or that removes none."""
    for number, layer in enumerate(layers):
        known = names_of(layers[:number])
        for heading, name in layer.names:
            key, older = f"{heading}.{name}", known.get(heading, [])
            if name in older or not older:
                continue
            near = difflib.get_close_matches(name, older, n=1, cutoff=SLIP)
            guess = offer(near)
            if key in layer.values:
                yield Aside(Key(key), f" is not there to be removed.{guess}")
            elif near and sum(given.startswith(f"{key}.") for given in layer.values) == 1:
                yield Aside(Key(key), f" is a new table, with one key of its own.{guess}")
