import functools

import pytest


def assert_same_solid(model, other):
    """Two shapes or workplanes have the same size, surface and spread of mass."""
    first, second = (_measures(shape.val() if hasattr(shape, "val") else shape) for shape in (model, other))
    assert first == pytest.approx(second, rel=1e-6, abs=1e-4)


@functools.cache
def _measures(shape):
    box, inertia = shape.BoundingBox(), [value for row in shape.matrixOfInertia(shape) for value in row]
    return shape.Volume(), shape.Area(), box.xlen, box.ylen, box.zmin, box.zmax, *shape.Center().toTuple(), *inertia
