"""Pieces that lie face up, cut across at any height."""

import functools
import itertools

import numpy as np
from manifold3d import CrossSection, OpType

from boardwright.checks.parts import TOUCH, Placed

MOST_BANDS = 24
STRAIGHT = 1e-3
"""A corner this close to a line is only where a wall's diagonal was cut."""


def union(sections: list[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(sections, OpType.Add)


def in_place(section: CrossSection, piece: Placed) -> CrossSection:
    return section.transform(piece.matrix[:2][:, [0, 1, 3]])


class Sections:
    """A board is mostly upright walls, so one section between each two heights of its corners shows all of it."""

    def __init__(self, pieces: list[Placed], levels: list[float]) -> None:
        """`levels` are heights at which the plan has a face, whether or not the pieces have one."""
        self.levels = sorted(set(levels))
        self.at = functools.cache(functools.partial(_section, pieces))
        lying = {(piece.body, piece.matrix[2, 3]) for piece in pieces}
        corners = [body.mesh.vertices[:, 2] + lift for body, lift in lying]
        heights = np.unique(np.concatenate([*corners, levels]).round(3)).tolist()
        bands = [(low, high) for low, high in itertools.pairwise(heights) if high - low > TOUCH]

        def rank(band: tuple[float, float]) -> tuple[bool, float]:
            return np.abs(np.subtract.outer(band, levels)).min() > TOUCH, band[0] - band[1]

        self.bands = sorted(sorted(bands, key=rank)[: MOST_BANDS + 2 * len(levels)])
        """The (low, high) of each band: those next to a level, and the thickest of the others."""


def _section(pieces: list[Placed], height: float) -> CrossSection:
    cut = functools.cache(lambda body, z: body.solid.slice(z).simplify(STRAIGHT))
    return union([in_place(cut(piece.body, height - piece.matrix[2, 3]), piece) for piece in pieces])
