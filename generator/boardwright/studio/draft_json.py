"""A draft as JSON, with all that a preset cannot say: the other games' edits, and work that is half done."""

import dataclasses
import sys
from collections.abc import Callable, Mapping
from typing import Any

import boardwright as bw
from boardwright.errors import Aside
from boardwright.studio.draft import Draft


def to_json(value: object, keep: Callable[[bytes], str]) -> Any:
    """`keep` stores a file's content, and gives the name to find it by."""
    if isinstance(value, bytes):
        return {"file": keep(value)}
    if isinstance(value, Aside):
        return {"aside": str(value)}
    if isinstance(value, list | tuple):
        items = [to_json(item, keep) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    if isinstance(value, Mapping):
        return {"table": {key: to_json(item, keep) for key, item in value.items()}}
    if dataclasses.is_dataclass(value):
        fields = {each.name: to_json(getattr(value, each.name), keep) for each in dataclasses.fields(value)}
        return {"class": type(value).__name__, "fields": fields}
    return value


def draft_from(stored: Any, fetch: Callable[[str], bytes]) -> Draft:
    """Raises ValueError or TypeError for what `to_json` did not write."""
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(f"{__package__}.")]
    classes = {name: each for module in modules for name, each in vars(module).items() if _is_ours(each)}
    classes["Printer"] = bw.Printer

    def read(value: Any) -> Any:
        match value:
            case list():
                return [read(item) for item in value]
            case {"file": str(name)}:
                return fetch(name)
            case {"aside": str(text)}:
                return Aside(text)
            case {"tuple": list(items)}:
                return tuple(map(read, items))
            case {"table": dict(items)}:
                return {key: read(item) for key, item in items.items()}
            case {"class": str(name), "fields": dict(items)} if name in classes:
                return classes[name](**{key: read(item) for key, item in items.items()})
            case dict():
                raise ValueError(value)
        return value

    if not isinstance(draft := read(stored), Draft):
        raise TypeError(draft)
    return draft


def _is_ours(value: object) -> bool:
    return (
        isinstance(value, type) and dataclasses.is_dataclass(value) and value.__module__.startswith(f"{__package__}.")
    )
