"""From a file's triangles to a closed surface, or to the place where it is broken."""

from collections import Counter

import numpy as np

from boardwright.errors import Refusal, counted
from boardwright.geometry.graphs import Indices, components, row_numbers
from boardwright.meshes.holes import REPAIR, filled
from boardwright.meshes.junctions import parted
from boardwright.meshes.surface import Surface, place
from boardwright.meshes.topology import Edges, groups, in_runs, proper, welded

CRACKS = (0.0005, 0.005, 0.02, 0.05)
"""The widths of crack that are closed, in millimetres. Each is tried only if those before it leave some open."""
LARGEST_FLAP = 0.25
"""The most of a surface's area that a sheet on it or in it may have, and be dropped."""


class Mender:
    """Mends the surfaces of one file, and keeps count. `millimetre` is one in the file's coordinates."""

    def __init__(self, millimetre: float) -> None:
        self.millimetre = millimetre
        self.counts = Counter[tuple[str, str]]()
        """How often each thing was done, by verb and noun."""
        self.largest_hole: tuple[float, str] | None = None
        """The area of the largest hole that was filled, and its place."""

    @property
    def repairs(self) -> list[str]:
        return [f"{verb} {counted(count, noun)}" for (verb, noun), count in self.counts.items() if count]

    def shells(self, surface: Surface) -> list[Surface]:
        """The closed surfaces that the triangles make, each connected, and in whichever sense the file has it."""
        shares_vertices = len(surface.vertices) < surface.faces.size
        # Welding would join bodies that the file keeps apart.
        if not (shares_vertices and (edges := Edges(proper(surface.faces))).is_closed):
            surface = welded(surface)
            edges = Edges(surface.faces)
        surface = surface.with_faces(proper(surface.faces))
        if not edges.is_closed:
            surface = in_runs(surface) or self._mended(surface)
            edges = Edges(surface.faces)
        return [surface.with_faces(surface.faces[each]).compact() for each in groups(edges.patches)]

    def _mended(self, surface: Surface) -> Surface:
        surface = self._without_duplicates(self._without_cracks(self._without_duplicates(surface)))
        surface = self._oriented(self._without_flaps(surface))
        surface, holes = filled(surface, self.millimetre)
        real = [hole for hole in holes if not hole.is_crack]
        self.counts["closed", "crack"] += len(holes) - len(real)
        self.counts["filled", "hole"] += len(real)
        known = [self.largest_hole] if self.largest_hole else []
        self.largest_hole = max([*known, *((hole.area, place(hole.middle)) for hole in real)], default=None)
        edges = Edges(surface.faces)
        if len(wrong := np.flatnonzero(edges.excess[edges.numbers])):
            where = place(surface.vertices[[edges.starts[wrong[0]], edges.ends[wrong[0]]]].mean(axis=0))
            raise Refusal(f"has faces with no one inside and outside, which cannot be mended, near {where}.", REPAIR)
        self.counts["parted", "non-manifold edge"] += int((edges.uses > 2).sum())
        return parted(surface, edges)

    def _without_duplicates(self, surface: Surface) -> Surface:
        """Of triangles on the same corners, none, one or all stay: whichever leaves the surface most nearly closed."""
        faces = surface.faces
        numbers, firsts = row_numbers(np.sort(faces, axis=1))
        if len(firsts) == len(faces):
            return surface
        senses = np.where((faces < np.roll(faces, -1, axis=1)).sum(axis=1) == 2, 1, -1)
        net = np.sign(np.bincount(numbers, senses))
        # Two that are back to back are the wall between bodies that touch.
        one_each = np.where((net * senses[firsts] < 0)[:, None], faces[firsts, ::-1], faces[firsts])
        choices = [each for each in (one_each[net != 0], one_each, faces) if len(each)]
        kept = min(choices, key=lambda each: Edges(each).odd)
        self.counts["dropped", "duplicate face"] += len(faces) - len(kept)
        return surface.with_faces(kept)

    def _without_cracks(self, surface: Surface) -> Surface:
        edges = Edges(surface.faces)
        for width in (self.millimetre * each for each in CRACKS):
            if not edges.odd:
                break
            from scipy.spatial import KDTree  # slow to import, and needed only for a broken mesh

            odd = edges.uses[edges.numbers] % 2 == 1
            loose = np.union1d(edges.starts[odd], edges.ends[odd])
            points = surface.vertices[loose]
            distances, nearest = KDTree(points).query(points, 8, distance_upper_bound=width)
            near = np.isfinite(distances)
            roots = components(len(loose), np.nonzero(near)[0], nearest[near])
            # A fine curve would be drawn together link by link.
            roots = np.where(np.linalg.norm(points - points[roots], axis=1) > 2 * width, np.arange(len(loose)), roots)
            onto = np.arange(len(surface.vertices))
            onto[loose] = loose[roots]
            if (after := Edges(faces := proper(onto[surface.faces]))).odd < edges.odd:
                self.counts["joined", "split corner"] += len(loose) - len(np.unique(roots))
                surface, edges = surface.with_faces(faces), after
        return surface

    def _without_flaps(self, surface: Surface) -> Surface:
        """The surface without the sheets that hang on one of its edges, or stand as a wall inside it."""
        edges, areas = Edges(surface.faces), surface.areas
        uses, kept = edges.uses.copy(), np.ones(len(areas), bool)
        crowded = (uses % 2 == 1) & (uses > 1)
        suspects = np.flatnonzero(np.isin(edges.patches, edges.patches[crowded[edges.numbers].reshape(-1, 3).any(1)]))
        patches = [suspects[each] for each in groups(edges.patches[suspects])]
        largest = LARGEST_FLAP * areas.sum()
        for patch in sorted(patches, key=lambda each: areas[each].sum()):
            own, times = np.unique(edges.numbers.reshape(-1, 3)[patch], return_counts=True)
            rim = uses[own[times % 2 == 1]]
            if len(rim) and (rim % 2).all() and (rim > 1).any() and areas[patch].sum() <= largest:
                uses[own] -= times
                kept[patch] = False
        self.counts["dropped", "stray face"] += int((~kept).sum())
        return surface.with_faces(surface.faces[kept])

    def _oriented(self, surface: Surface) -> Surface:
        """The surface with each triangle facing as most of its patch does."""
        edges, count = Edges(surface.faces), len(surface.faces)
        first, second = edges.pairs
        clash: Indices = count * (edges.rising[first] == edges.rising[second])
        if not clash.any():
            return surface
        # Node n is triangle n as it is, and node count + n is that triangle turned over.
        sides = components(
            2 * count,
            np.append(first // 3, first // 3 + count),
            np.append(second // 3 + clash, second // 3 + count - clash),
        )
        as_given = np.bincount(sides[:count], surface.areas, 2 * count)
        own, other = sides[:count], sides[count:]
        turn = (as_given[own] < as_given[other]) | ((as_given[own] == as_given[other]) & (own > other))
        self.counts["turned", "reversed face"] += int(turn.sum())
        return surface.with_faces(np.where(turn[:, None], surface.faces[:, ::-1], surface.faces))
