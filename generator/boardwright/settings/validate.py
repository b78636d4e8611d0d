"""Validation of a table, with pydantic's findings put in the user's terms."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from boardwright.errors import InputError, did_you_mean, quote
from boardwright.settings.declare import Table

MAX_REPORTED = 20
T = TypeVar("T", bound=Table)


def validate(table: type[T], data: dict[str, Any], source: str | Callable[[str], str]) -> T:
    """The table, or an InputError with a line for each fault.

    `source` names the file, or gives the file that set a dotted key.
    """
    source_of = source if callable(source) else lambda _: source
    try:
        return table.model_validate(data)
    except ValidationError as error:
        faults = {_dotted(fault["loc"]): fault for fault in error.errors()[:MAX_REPORTED]}
        lines = [f"{source_of(key)}: {_explain(table, key, dict(fault))}" for key, fault in faults.items()]
        raise InputError("\n".join(lines), faults) from None
    except InputError as error:  # a rule across keys, from a model validator
        raise InputError(f"{source_of(error.keys[0] if error.keys else '')}: {error}", error.keys) from None


def _dotted(location: tuple[int | str, ...]) -> str:
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in location).lstrip(".")


def _explain(table: type[Table], key: str, fault: dict[str, Any]) -> str:
    value = fault["input"]
    subject = (key or "the file") if isinstance(value, dict) else f"{key} = {quote(value)}"
    match fault["type"]:
        case "value_error":
            return f"{subject} {fault['ctx']['error']}"
        case "extra_forbidden":
            return _unknown_key(table, fault["loc"], value)
        case "missing":
            return f"{key} is missing. Add it."
        case "model_type" | "dict_type":
            return f"{subject} should be a table. Put its keys on their own lines, under [{key}]."
    return f"{subject} cannot be used: {fault['msg'][0].lower()}{fault['msg'][1:]}. Correct it, or remove the line."


def _unknown_key(table: type[Table], location: tuple[int | str, ...], value: object) -> str:
    *parents, last = location
    name = str(last)
    home: type[Table] | None = table
    for step in parents:
        if home and step in home.model_fields:
            home = _table_in(home.model_fields[str(step)].annotation)
    beside = list(home.model_fields) if home else []
    prefix = _dotted(tuple(parents)) + "." if parents else ""
    elsewhere = [key for key in _keys(table) if key.rpartition(".")[2] == name]
    if elsewhere:
        hint = f" Did you mean {' or '.join(map(quote, elsewhere))}?"
    else:
        hint = did_you_mean(name, beside).replace('"', f'"{prefix}', 1)
    if isinstance(value, dict) and len(value) == 1:
        name += f".{next(iter(value))}"
    return f"{quote(prefix + name)} is not a known key.{hint} The keys there are: {', '.join(beside)}."


def _table_in(annotation: Any) -> type[Table] | None:
    if isinstance(annotation, type) and issubclass(annotation, Table):
        return annotation
    return next(filter(None, map(_table_in, get_args(annotation))), None)


def _keys(table: type[Table], prefix: str = "") -> Iterator[str]:
    for name, field in table.model_fields.items():
        yield prefix + name
        if inner := _table_in(field.annotation):
            yield from _keys(inner, f"{prefix}{name}.")
