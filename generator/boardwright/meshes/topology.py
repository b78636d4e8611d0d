"""Which triangles meet at which edges. Half-edge 3n + k runs from corner k of triangle n to its next corner."""

import functools

import numpy as np

from boardwright.geometry.graphs import Indices, components, row_numbers
from boardwright.meshes.surface import Surface


def welded(surface: Surface) -> Surface:
    """The surface with equal vertices made one."""
    numbers, firsts = row_numbers(surface.vertices)
    return Surface(surface.vertices[firsts], proper(numbers[surface.faces]))


def proper(faces: Indices) -> Indices:
    """The triangles that use no vertex twice."""
    return faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def in_runs(surface: Surface) -> Surface | None:
    """The surface with separate vertices for each body, if it lists closed bodies one after another."""
    faces = surface.faces
    # Each half-edge adds a scrambled number that its opposite takes away, so the sum is 0 where a body ends.
    own, other = np.random.default_rng(0).integers(1 << 62, size=(2, len(surface.vertices)))
    ends = np.roll(faces, -1, axis=1)
    closes = np.cumsum((own[faces] * other[ends] - own[ends] * other[faces]).sum(axis=1)) == 0
    runs = np.cumsum(closes) - closes
    kept, apart = np.unique(runs[:, None] * len(own) + faces, return_inverse=True)
    if np.bincount(runs).min() < 4 or not Edges(apart := apart.reshape(-1, 3)).is_closed:
        return None
    return Surface(surface.vertices[kept % len(own)], apart)


def groups(labels: Indices) -> list[Indices]:
    """For each label, the indices at which it occurs."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else []


class Edges:
    """The edges of some triangles. `starts`, `ends`, `numbers` and `rising` are indexed by half-edge."""

    def __init__(self, faces: Indices) -> None:
        self.starts, self.ends = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
        keys = np.minimum(self.starts, self.ends) << 32 | np.maximum(self.starts, self.ends)
        self._order = np.argsort(keys, kind="stable")
        fresh = np.diff(keys[self._order], prepend=-1) != 0
        self.numbers = np.empty(len(keys), np.int64)
        """The edge of each half-edge."""
        self.numbers[self._order] = np.cumsum(fresh) - 1
        self._firsts = np.flatnonzero(fresh)
        self.uses = np.diff(self._firsts, append=len(keys))
        """How many triangles have each edge."""
        self.rising = self.starts < self.ends
        self.excess = 2 * np.bincount(self.numbers[self.rising], minlength=len(self.uses)) - self.uses
        """How many more pass each edge towards its higher vertex than away from it."""

    @property
    def is_closed(self) -> bool:
        return bool((self.uses == 2).all() and not self.excess.any())

    @property
    def odd(self) -> int:
        """The number of edges that no closed surface could have."""
        return int((self.uses % 2).sum())

    @functools.cached_property
    def pairs(self) -> tuple[Indices, Indices]:
        """The two half-edges of each edge that has just two."""
        firsts = self._firsts[self.uses == 2]
        return self._order[firsts], self._order[firsts + 1]

    @functools.cached_property
    def patches(self) -> Indices:
        """A label for each triangle, shared with those that it reaches over edges that have just two."""
        return components(len(self.starts) // 3, self.pairs[0] // 3, self.pairs[1] // 3)
