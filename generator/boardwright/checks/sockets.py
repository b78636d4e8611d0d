"""Every socket takes its pieces: the real mesh goes in from above, stands on the floor, and is held sideways."""

from collections.abc import Iterator

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType, Manifold
from numpy.typing import NDArray

from boardwright.checks.parts import TOUCH, Array, Body, area_of
from boardwright.checks.schema import Sockets
from boardwright.checks.sections import Sections

GRAZE = 0.06
"""How far a piece and a socket of one size overlap, each having its own facets."""
MOST_SLIDE = 2.1
"""The furthest that a piece may slide: a little more than any settings give."""
SOLE = 0.8
"""How far out towards the edge of a piece's underside the floor is felt for."""
_BEARINGS = np.exp(2j * np.pi * (np.arange(12) + 0.3) / 12)
_WAYS = np.c_[_BEARINGS.real, _BEARINGS.imag]


def socket_faults(
    sockets: Sockets, sections: Sections, standing: dict[str, Body], within: CrossSection | None = None
) -> Iterator[str]:
    """With `within`, only the sockets that lie wholly in that area are tried."""
    centres = np.array(sockets.centres)
    if within is not None:
        area = area_of(within.offset(MOST_SLIDE / 4, JoinType.Miter))
        centres = centres[shapely.covers(area, shapely.buffer(shapely.points(centres), sockets.diameter / 2))]
    bands = [(low, high) for low, high in sections.bands if low > sockets.floor - TOUCH]
    below = [(low + high) / 2 for low, high in sections.bands if abs(high - sockets.floor) < TOUCH]
    floor = area_of(sections.at(below[0]) if below else CrossSection())
    depth = max((high for _, high in bands), default=sockets.floor) - sockets.floor
    middles = [(low + high) / 2 for low, high in bands]
    layers = {height - sockets.floor: area_of(sections.at(height)) for height in middles}
    shapely.prepare([floor, *layers.values()])
    for name, foot in _feet(standing, depth + 2 * TOUCH).items() if len(centres) else ():
        blocked, held = np.zeros((2, len(centres)), bool)
        for height, walls in layers.items():
            # All of the piece that passes this height on its way down.
            passing = _outline(foot, height)
            blocked |= shapely.intersects(walls, shapely.polygons(passing + centres[:, None]))
            starts = centres[~held, None] + _furthest(passing)
            slides = shapely.linestrings(np.stack([starts, starts + MOST_SLIDE * _WAYS], axis=2))
            held[~held] = _surrounded(shapely.intersects(walls, slides))
        sole = centres[:, None] + SOLE * _furthest(_outline(foot, TOUCH))
        stands = _surrounded(shapely.contains_xy(floor, sole[..., 0], sole[..., 1]))
        for words, failed in (("does not go into", blocked), ("finds no floor in", ~stands), ("is not held by", ~held)):
            if failed.any():
                x, y = centres[failed][0]
                others = f" and {failed.sum() - 1} more" if failed.sum() > 1 else ""
                yield f"{name} {words} the socket at ({x:g}, {y:g}){others}"


def _feet(standing: dict[str, Body], depth: float) -> dict[str, Manifold]:
    """The different lower ends of the pieces, each under the name of the first that has it."""
    feet: dict[bytes, tuple[str, Manifold]] = {}
    for name, body in standing.items():
        foot = body.solid.trim_by_plane((0, 0, -1), -depth)
        feet.setdefault(np.round([foot.volume(), *foot.bounding_box()], 2).tobytes(), (name, foot))
    return dict(feet.values())


def _outline(foot: Manifold, height: float) -> Array:
    """The convex outline of what is below that height. A round socket cannot reach into a hollow in it."""
    rings = foot.trim_by_plane((0, 0, -1), -height).project().hull().offset(-GRAZE, JoinType.Miter).to_polygons()
    return np.array(rings[0]) if rings else np.zeros((3, 2))


def _furthest(outline: Array) -> Array:
    """The corner that leads in each of the ways."""
    return np.asarray(outline[(outline @ _WAYS.T).argmax(axis=0)])


def _surrounded(met: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each row of the ways in which something is met, whether they leave no half of the circle open."""
    halves = np.lib.stride_tricks.sliding_window_view(np.hstack([met, met]), len(_WAYS) // 2 - 1, axis=1)
    return np.asarray(np.all(halves.any(axis=2), axis=1))
