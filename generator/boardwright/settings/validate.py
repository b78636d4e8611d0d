"""Validation of a table, with pydantic's findings put in the user's terms."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from boardwright.errors import BadValue, InputError, Key, Term, did_you_mean, offer, quote
from boardwright.settings.declare import Table
from boardwright.settings.describe import ANY_NAME, headings_of

MAX_REPORTED = 20
T = TypeVar("T", bound=Table)
Source = str | Term | None


def validate(
    table: type[T], data: object, source: Source | Callable[[str], Source] = None, other_keys: Sequence[str] = ()
) -> T:
    """The table, or an InputError with all its faults.

    `source` is the file that the data came from, or gives the file that set a dotted key. `other_keys` are
    dotted keys of the same file that are read elsewhere, and that an unknown key may have been meant for.
    """
    source_of = source if callable(source) else lambda _: source
    try:
        return table.model_validate(data)
    except ValidationError as error:
        found = {_dotted(fault["loc"]): fault for fault in error.errors()[:MAX_REPORTED]}
        faults = (
            _explain(table, key, dict(fault), other_keys).amended(keys=[key], source=source_of(key))
            for key, fault in found.items()
        )
        raise InputError.of_all(faults) from None
    except InputError as error:  # a rule across keys, from a model validator
        raise error.amended(source=source_of(error.keys[0] if error.keys else "")) from None


def _dotted(location: tuple[int | str, ...]) -> str:
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in location).lstrip(".")


def _explain(table: type[Table], key: str, fault: dict[str, Any], other_keys: Sequence[str]) -> InputError:
    value = fault["input"]
    subject = Key(key, None if isinstance(value, dict) else value) if key else "the file"
    match fault["type"]:
        case "value_error":
            return BadValue.of(fault["ctx"]["error"]).about(subject)
        case "extra_forbidden":
            return _unknown_key(table, fault["loc"], value, other_keys)
        case "missing":
            return InputError((Key(key), " is missing."), hint="Add it.")
        case "model_type" | "dict_type":
            return InputError((subject, " should be a table."), hint=f"Put its keys on their own lines, under [{key}].")
    finding = fault["msg"][0].lower() + fault["msg"][1:]
    return InputError((subject, f" cannot be used: {finding}."), hint="Correct it, or remove the line.")


def _unknown_key(
    table: type[Table], location: tuple[int | str, ...], value: object, other_keys: Sequence[str]
) -> InputError:
    *parents, last = location
    name = str(last)
    home: type[Table] | None = table
    steps = iter(parents)
    for step in steps:
        if home and step in headings_of(home):
            home, _ = headings_of(home)[str(step)], next(steps)
        elif home and step in home.model_fields:
            home = _table_in(home.model_fields[str(step)].annotation)
    beside = list(home.model_fields) if home else []
    beside += [] if parents else [key for key in other_keys if "." not in key]
    prefix = _dotted(tuple(parents)) + "." if parents else ""
    known = [*_keys(table), *other_keys]
    if isinstance(value, dict):  # only another table can have been meant
        known = [key.rpartition(".")[0] for key in known]
    elsewhere = [key for key in dict.fromkeys(known) if key.rpartition(".")[2] == name]
    guess = offer(elsewhere) or did_you_mean(name, beside, prefix)
    if isinstance(value, dict) and len(value) == 1:
        name += f".{next(iter(value))}"
    return InputError(
        f"{quote(prefix + name)} is not a known key.{guess}",
        hint=f"The keys there are: {', '.join(beside)}.",
        choices=dict.fromkeys([*elsewhere, *(prefix + key for key in beside)]),
    )


def _table_in(annotation: Any) -> type[Table] | None:
    if isinstance(annotation, type) and issubclass(annotation, Table):
        return annotation
    return next(filter(None, map(_table_in, get_args(annotation))), None)


def _keys(table: type[Table], prefix: str = "") -> Iterator[str]:
    for name, field in table.model_fields.items():
        yield prefix + name
        if inner := _table_in(field.annotation):
            yield from _keys(inner, f"{prefix}{name}." + f"{ANY_NAME}." * (name in headings_of(table)))
