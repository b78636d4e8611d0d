"""Settings by their dotted keys."""

import functools
from typing import Any, TypeVar

from boardwright.settings.declare import Table

T = TypeVar("T", bound=Table)


def value_of(table: Table, key: str) -> Any:
    return functools.reduce(_member, key.split("."), table)


def with_value(table: T, key: str, value: object) -> T:
    """A copy to try a value on. It is not validated, and may break any limit."""
    changed: T = _changed(table, key.split("."), value)
    return changed


def _member(holder: Any, name: str) -> Any:
    return holder[name] if isinstance(holder, dict) else getattr(holder, name)


def _changed(holder: Any, steps: list[str], value: object) -> Any:
    name, *rest = steps
    update = {name: _changed(_member(holder, name), rest, value) if rest else value}
    return holder | update if isinstance(holder, dict) else holder.model_copy(update=update)
