"""Each part as a slicer sees it, layer by layer: walls that the nozzle can lay, whole floors, and no overhang."""

import bisect
import math
from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection, JoinType, OpType
from numpy.typing import NDArray

from boardwright.checks.parts import Body

LONGEST_FIN = 4.0
"""Every corner tapers to nothing. A thin stretch that is shorter than this only prints a little rounder."""
FLOOR_LAYERS = 4
LONGEST_BRIDGE = 3.0
"""A ceiling that is held on both sides, as over lettering, needs no support up to this width."""
MOST_LAYERS = 25_000
"""A metre of the finest layers that the settings allow. Each layer of a slope is cut and measured."""
FACETS = 0.02
"""How far a section may lie from the curve that it stands for."""
SPECK = 0.05
"""Areas up to this, in mm², are rounding."""
LEVEL, UPRIGHT, FLATTEST = 1 - 1e-6, 1e-4, math.cos(math.radians(44))
"""The vertical part of the normal of a level face, of an upright one, and of the flattest that needs no support."""


class Layers:
    """A body's sections through the middle of each layer, numbered from 0. Step n is from layer n - 1 to layer n."""

    def __init__(self, body: Body, layer: float, first_layer: float) -> None:
        self.height = layer
        above_first = np.arange(first_layer + layer / 2, body.mesh.bounds[1, 2], layer)
        self.middles = np.append(first_layer / 2, above_first)
        self.facing = body.mesh.face_normals[:, 2]
        heights = body.mesh.triangles[:, :, 2]
        self._spans = np.searchsorted(self.middles, [heights.min(axis=1), heights.max(axis=1)])
        self._changes = self.steps_of(np.abs(self.facing) > UPRIGHT)
        self._solid = body.solid
        self._sections: dict[int, CrossSection] = {}

    def steps_of(self, faces: NDArray[np.bool_]) -> list[int]:
        """The steps in which any of those faces lies."""
        first, last = self._spans[:, faces]
        steps = np.arange(len(self.middles) + 1)
        begun, ended = np.searchsorted(np.sort(first), steps, "right"), np.searchsorted(np.sort(last), steps)
        return list(map(int, steps[begun > ended]))

    def like(self, number: int) -> int:
        """The lowest layer from which the walls rise upright to this one, so that their sections are the same."""
        return self._changes[max(0, bisect.bisect_right(self._changes, number) - 1)]

    def __getitem__(self, number: int) -> CrossSection:
        if not 0 <= number < len(self.middles):
            return CrossSection()
        if (like := self.like(number)) not in self._sections:
            self._sections[like] = self._solid.slice(self.middles[like]).simplify(FACETS)
        return self._sections[like]


def layer_faults(
    body: Body, nozzle: float, layer: float, first_layer: float, artwork: tuple[float, float] | None = None
) -> Iterator[str]:
    """What will not print, each as it follows the part's name.

    `artwork` is the diameter of a symbol about the Z axis and the height where it starts. Its lines are left out of
    the walls: they are the user's to keep as drawn, and tracing has warned of any that are too fine.
    """
    if (top := body.mesh.bounds[1, 2]) > MOST_LAYERS * layer + first_layer:
        yield f"is {top:.0f} mm tall, and more than {MOST_LAYERS:,} layers of {layer:g} mm cannot be checked"
        return
    layers = Layers(body, layer, first_layer)
    yield from _first(_walls(layers, nozzle, artwork))
    yield from _first(_floors(layers, nozzle))
    yield from _first(_overhangs(layers))


def _first(faults: Iterator[str]) -> list[str]:
    return [fault] if (fault := next(faults, None)) else []


def _grown(area: CrossSection, distance: float) -> CrossSection:
    return area.offset(distance, JoinType.Miter)


def _where(area: CrossSection, height: float) -> str:
    x, y = np.reshape(area.bounds(), (2, 2)).mean(axis=0)
    return f"near x = {x:.0f}, y = {y:.0f}, z = {height:.1f}"


def _walls(layers: Layers, nozzle: float, artwork: tuple[float, float] | None) -> Iterator[str]:
    """Walls thinner than the nozzle that go on for two layers, so that the edge of a slope does not count."""
    known: dict[int, CrossSection] = {}

    def thin(number: int) -> CrossSection:
        if (like := layers.like(number)) not in known:
            section = layers[number]
            symbol = CrossSection()
            if artwork and layers.middles[like] > artwork[1]:
                symbol = CrossSection.circle(artwork[0] / 2, 48)
            # Filled in, the symbol costs nothing to measure, and leaves no false edge on the rim round it.
            filled = section + symbol
            reached = _grown(_grown(filled, FACETS - nozzle / 2), nozzle / 2 + FACETS)
            known[like] = filled - reached
        return known[like]

    # Of any two layers that lie together, one has an odd number.
    for odd in range(1, len(layers.middles), 2):
        if thin(odd).area() < SPECK / 10:
            continue
        for beside in (number for number in (odd - 1, odd + 1) if number < len(layers.middles)):
            for fin in (thin(odd) ^ thin(beside)).decompose():
                if (length := _perimeter(fin) / 2) > LONGEST_FIN and fin.area() > SPECK / 10:
                    place = _where(fin, layers.middles[odd])
                    yield f"has {length:.0f} mm of wall that is thinner than the {nozzle:g} mm nozzle, {place}"


def _perimeter(area: CrossSection) -> float:
    return float(sum(np.linalg.norm(ring - np.roll(ring, 1, axis=0), axis=1).sum() for ring in area.to_polygons()))


def _floors(layers: Layers, nozzle: float) -> Iterator[str]:
    """Level faces with too few layers beneath them. A chamfer or a corbel thins an edge, and that is no floor."""
    for step in layers.steps_of(layers.facing > LEVEL):
        top = layers[step - 1]
        beneath = [layers[step - depth] for depth in range(2, FLOOR_LAYERS + 1)]
        hollow = [top - lower for lower in beneath if lower is not top]
        thin = CrossSection.batch_boolean(hollow, OpType.Add) - layers[step]
        if (thin := _grown(thin, -nozzle / 2)).area() > SPECK:
            thin ^= _grown(top, -FLOOR_LAYERS * layers.height)
            for floor in (floor for floor in thin.decompose() if floor.area() > SPECK):
                yield f"has a floor of fewer than {FLOOR_LAYERS} layers, {_where(floor, layers.middles[step - 1])}"


def _overhangs(layers: Layers) -> Iterator[str]:
    """What is laid on air: beyond a slope of 45° from the layer beneath, and too wide to be a bridge."""
    for step in layers.steps_of(layers.facing < -FLATTEST):
        if step and not (upper := layers[step]).is_empty():
            bridged = _grown(_grown(layers[step - 1], LONGEST_BRIDGE / 2), -LONGEST_BRIDGE / 2)
            bridged += layers[step - 1]  # mitres can bite into a curve on their way back
            reach = layers.middles[step] - layers.middles[step - 1] + 2 * FACETS
            for ledge in (upper - _grown(bridged, reach)).decompose():
                if ledge.area() > SPECK:
                    yield f"has an overhang that needs supports, {_where(ledge, layers.middles[step])}"
