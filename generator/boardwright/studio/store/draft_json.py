"""A draft as JSON, with all that a preset cannot say: the other games' edits, and work that is half done."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

import boardwright as bw
from boardwright.errors import Aside
from boardwright.studio.store.draft import Draft, PrinterChoice
from boardwright.studio.store.user_files import Card, UserFile, UserSet

_CLASSES: dict[str, Any] = {
    "Draft": Draft,
    "PrinterChoice": PrinterChoice,
    "Printer": bw.Printer,
    "IconSet": UserSet,
    "Card": Card,
    "Icon": UserFile,
}
"""By the names that stored designs have for them. Fields are stored by name too, so a new field needs a default."""
_NAMES = {kind: name for name, kind in _CLASSES.items()}


def to_json(value: Any, keep: Callable[[bytes], str]) -> Any:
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
    if type(value) in _NAMES:
        fields = {each.name: to_json(getattr(value, each.name), keep) for each in dataclasses.fields(value)}
        return {"class": _NAMES[type(value)], "fields": fields}
    return value


def draft_from(stored: Any, fetch: Callable[[str], bytes]) -> Draft:
    """Raises ValueError or TypeError for what `to_json` did not write."""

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
            case {"class": str(name), "fields": dict(items)} if name in _CLASSES:
                return _CLASSES[name](**{key: read(item) for key, item in items.items()})
            case dict():
                raise ValueError(value)
        return value

    if not isinstance(draft := read(stored), Draft):
        raise TypeError(draft)
    return draft
