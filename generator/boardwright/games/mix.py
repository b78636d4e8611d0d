"""A list of kinds of tile with their counts, as a game offers it to a form.

A form shows it while other settings are half typed, so all here takes values as typed, by their dotted keys.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

import shapely

Values = Mapping[str, object]


@dataclass(frozen=True)
class Kind:
    title: str
    entry: Mapping[str, object]
    """Its entry in the list, but for the count."""
    count: object
    """As typed, or None for a kind that the list does not have."""
    picture: tuple[tuple[shapely.Geometry, str], ...]
    """Shapes with their colours, the lowest first."""


@dataclass(frozen=True)
class Verdict:
    share: float
    """The share of games that go well."""
    finding: str
    detail: str


class Mix(ABC):
    key: str
    """The list's key. Each entry has a `count`, and "auto" is the standard list."""
    counts_key: str
    """The key of the table that changes counts by name. A form has them in the list instead."""
    shape_key: str
    """The setting that decides which kinds there are. A list means something else at another value of it."""

    @abstractmethod
    def kinds(self, values: Values) -> tuple[Kind, ...]:
        """Those in the list, with the table's counts applied, and then every other that it could have."""

    @abstractmethod
    def verdict(self, values: Values) -> Verdict | None:
        """How the list plays, or None while a value that it depends on is not valid."""
