"""How a panel reports a change."""

from typing import Protocol, TypeVar

T_contra = TypeVar("T_contra", contravariant=True)


class OnChange(Protocol[T_contra]):
    def __call__(self, value: T_contra, /, *, undo: str = "") -> None:
        """A removal or a reset says in `undo` what was done, as in "Removed dragon", and the page offers to undo it."""
