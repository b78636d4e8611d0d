"""How a panel reports a change."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

T_contra = TypeVar("T_contra", contravariant=True)


@dataclass(frozen=True)
class PutAside:
    """A setting's new value, with the old one to keep for when it is wanted again."""

    old: object
    new: object


@dataclass(frozen=True)
class Last:
    """A setting's value, whose key goes after all others. Tables are in the order of their keys."""

    value: object


class OnChange(Protocol[T_contra]):
    def __call__(self, value: T_contra, /, *, undo: str = "") -> None:
        """A removal or a reset says in `undo` what was done, as in "Removed dragon", and the page offers to undo it."""
