"""A mesh from above, against shapes whose areas are known."""

import pytest
from manifold3d import Manifold

from boardwright.geometry.mesh import Mesh
from boardwright.geometry.top_view import covered, floors


def mesh_of(solid):
    mesh = solid.to_mesh()
    return Mesh(mesh.vert_properties, mesh.tri_verts)


def test_what_covers_the_bed_above_each_height():
    """A tray with a well and a post, under a roof that the post carries."""
    tray = Manifold.cube((20, 10, 3)) - Manifold.cube((4, 4, 9)).translate((2, 2, 1))
    roof = Manifold.cube((6, 10, 1)).translate((14, 0, 7))
    mesh = mesh_of(tray + Manifold.cube((2, 2, 7)).translate((16, 4, 0)) + roof)
    assert floors(mesh) == [3, 1]
    assert [area.area for area in covered(mesh, [0, 2, 4, 9])] == pytest.approx([200, 184, 60, 0])


def test_a_slope_is_cut_at_the_height():
    (area,) = covered(mesh_of(Manifold.cylinder(10, 10, 0, 4)), [5])
    assert area.area == pytest.approx(50)
