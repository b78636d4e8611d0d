"""Cutting a mesh into its pieces with manifold3d, and keeping each closed once it is rounded for an STL."""

from collections.abc import Iterator, Sequence

import shapely
from manifold3d import CrossSection, Manifold, OpType
from manifold3d import Mesh as RawMesh

from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import polygons
from boardwright.joints.bolt import Bolt
from boardwright.joints.sides import JointFeature

CRUMB = 0.5
"""A volume, in mm³, that a seam may leave loose: too small to print."""
TOLERANCES = (1e-4, 1e-3, 5e-3)
"""The lengths of edge that are collapsed, each in turn, until rounding joins no corners."""
FEW_PIECES = 4
"""So many pieces are cut straight from the solid, without halving it first."""
AROUND = 1.0137
"""How far a half reaches beyond its pieces. The odd fraction keeps its sides off the faces of the model."""


def solid_of(mesh: Mesh) -> Manifold:
    return Manifold(RawMesh(mesh.vertices.astype("f4"), mesh.faces.astype("u4")))


def area_of(section: CrossSection) -> shapely.Geometry:
    """The section with its holes, and any islands in them."""
    areas = []
    for piece in section.decompose():
        outer, *holes = sorted(map(shapely.Polygon, piece.to_polygons()), key=lambda ring: -ring.area)
        areas.append(shapely.Polygon(outer.exterior, [hole.exterior for hole in holes if hole.area > 1e-3]))
    return shapely.make_valid(shapely.MultiPolygon(areas), method="structure", keep_collapsed=False)


def shadow_of(solid: Manifold) -> shapely.Polygon:
    """One body, seen from above."""
    return max(polygons(area_of(solid.project())), key=lambda area: area.area)


def extrude(area: shapely.Geometry, bottom: float, top: float) -> Manifold:
    rings = shapely.get_rings(polygons(shapely.orient_polygons(area)))
    section = CrossSection([shapely.get_coordinates(ring)[:-1] for ring in rings])
    return section.extrude(top - bottom).translate((0, 0, bottom))


def cut_out(solid: Manifold, areas: Sequence[shapely.Geometry]) -> Iterator[Manifold]:
    """All of the solid over each area. It is halved first, so that many pieces do not each cost the whole mesh."""
    _, _, bottom, _, _, top = solid.bounding_box()
    if len(areas) <= FEW_PIECES:
        yield from (solid ^ extrude(area, bottom - 1, top + 1) for area in areas)
        return
    for half in (areas[: len(areas) // 2], areas[len(areas) // 2 :]):
        around = shapely.box(*shapely.total_bounds(half)).buffer(AROUND, join_style="mitre")
        yield from cut_out(solid ^ extrude(around, bottom - 1, top + 1), half)


def pockets(features: Sequence[JointFeature]) -> Manifold:
    tools = [
        Manifold.hull_points([(x, y, z) for x in (pocket.start, pocket.end) for y, z in pocket.section])
        .rotate((0, 0, feature.angle))
        .translate((feature.x, feature.y, 0))
        for feature in features
        for pocket in feature.side.pockets
    ]
    return Manifold.batch_boolean(tools, OpType.Add)


def bodies(solid: Manifold) -> list[Manifold]:
    """The separate bodies, the largest first, without crumbs."""
    return sorted((body for body in solid.decompose() if body.volume() > CRUMB), key=lambda body: -body.volume())


def closed_mesh(solid: Manifold) -> Mesh | None:
    """The solid as an STL will hold it, or None if it cannot be kept closed there."""
    for tolerance in TOLERANCES:
        if (mesh := _rounded(bodies(solid.simplify(tolerance))[0])).is_closed:
            return mesh
    return None


def _rounded(solid: Manifold) -> Mesh:
    made = solid.to_mesh64()
    return Mesh.from_triangles(made.vert_properties[made.tri_verts, :3])


def bolt(description: Bolt) -> Mesh:
    return _rounded(Manifold.hull_points([corner for ring in description.rings for corner in ring]))
