"""The text of an option as a value, with an error that names the option."""

from collections.abc import Callable
from typing import TypeVar

from boardwright.errors import Argument, BadValue, InputError

T = TypeVar("T")


def read_option(name: str, typed: str, read: Callable[[str], T]) -> T:
    try:
        return read(typed)
    except ValueError as error:
        raise BadValue.of(error).about(Argument(name, typed)) from None


def read_length(name: str, typed: str, limits: tuple[float, float]) -> float:
    from boardwright.reading.numbers import parse_length

    length = read_option(name, typed, parse_length)
    if not limits[0] <= length <= limits[1]:
        raise InputError(
            (Argument(name, typed), " is out of range."), hint=f"Use a value from {limits[0]:g} to {limits[1]:g} mm."
        )
    return length
