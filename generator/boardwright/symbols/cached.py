"""Outlines kept in the cache. Each is the same to the last bit, whether or not it had to be made."""

import json
from collections.abc import Callable
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from boardwright.cache import Cache
from boardwright.symbols.model import Trace


def cached_outline(cache: Cache, key: object, make: Callable[[], Any]) -> tuple[BaseGeometry, dict[str, Any]]:
    """The `outline` of the dataclass that `make` gives, and its other fields as JSON holds them."""

    def packed() -> bytes:
        fields = dict(vars(make()))
        outline = fields.pop("outline")
        return json.dumps(fields).encode() + b"\n" + outline.wkb

    fields, _, outline = cache.remember(key, packed).partition(b"\n")
    return shapely.from_wkb(outline), json.loads(fields)


def cached_trace(cache: Cache, key: object, make: Callable[[], Trace]) -> Trace:
    outline, fields = cached_outline(cache, key, make)
    return Trace(outline, notes=tuple(fields.pop("notes")), **fields)
