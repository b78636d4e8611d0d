"""Boards, their pieces and their bolts."""

from collections.abc import Iterable

import cadquery as cq
import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.cad.solids import OVERSHOOT, Profile, cut, extrude, loft, parted, polyhedron, revolve, workplane
from boardwright.cad.stamps import stamp, stand_alone
from boardwright.geometry.arcs import ROOM
from boardwright.geometry.shapes import CHAMFER, COINCIDENT, EMPTY, polygons
from boardwright.joints.bolt import Bolt
from boardwright.joints.sides import JointFeature
from boardwright.parts.slab import BEVEL, ON_EDGE, Slab
from boardwright.parts.tips import with_tips

LIP_OVERSHOOT = RIM_OVERSHOOT = 0.1
GRID = 1e-6
"""Rounding to this closes the hairlines that a union leaves."""
SEAM_BEARING = 22.5
"""The angle of the seam in a socket's wall: away from the directions in which a board is cut."""


def slab(description: Slab) -> cq.Workplane:
    """A board or a piece of one, face up."""
    top = description.thickness
    outline, edges, is_on_tip = with_tips(description.outline)
    bevels = [0 if edge in description.seams else BEVEL for edge in edges]
    chamfers = [0 if is_tip else CHAMFER for is_tip in is_on_tip] if is_on_tip.any() else CHAMFER
    body: cq.Shape = loft(outline, [(chamfers, 0), (0, CHAMFER), *([(0, top - BEVEL)] * any(bevels)), (bevels, top)])
    if bosses := [solid for boss in description.bosses for solid in extrude(boss.area, top, top + boss.height)]:
        body = body.fuse(*bosses, tol=COINCIDENT)
    above = top + max((boss.height for boss in description.bosses), default=0) + OVERSHOOT
    letters, others = parted(description.mark.area, _clear_below(description))
    tools = [tool for feature in description.features for tool in _pockets(feature)]
    tools += extrude(others, -OVERSHOOT, description.mark.depth)
    stamped = [(extrude(letters, 0, description.mark.depth), 0.0)]
    for number, recess in enumerate(description.recesses):
        beside = [other.area for index, other in enumerate(description.recesses) if index != number]
        alone, others = parted(recess.area, _clear(description, recess.depth, beside))
        tools += extrude(_past_the_rim(others, description.outline), top - recess.depth, above)
        stamped.append((extrude(alone, top - recess.depth, top), top))
    body = cut(body, tools)
    for dies, level in stamped:
        body = stamp(body, dies, level, sunk=True)
    # The sockets lie within the recesses, and tools that cross each other make one boolean slower than two.
    return workplane(_with_sockets(body, description, above))


def bolt(description: Bolt) -> cq.Workplane:
    """A bolt, lying on one side along X."""
    return workplane(polyhedron(description.rings))


def _past_the_rim(area: shapely.Geometry, outline: shapely.Polygon) -> shapely.Geometry:
    """The area, carried outwards wherever it ends on the outline. Chords along a true arc would leave slivers."""
    strips, rim = [], outline.boundary
    shapely.prepare(rim)
    for ring in shapely.get_rings(polygons(shapely.orient_polygons(area)) or EMPTY):
        starts = shapely.get_coordinates(ring)[:-1]
        ends = np.roll(starts, -1, axis=0)
        near = shapely.dwithin(rim, shapely.points([starts, (starts + ends) / 2, ends]), ON_EDGE).all(axis=0)
        if near.any():
            normals = _unit((ends - starts)[:, ::-1] * (1, -1)) * near[:, None]
            pushes = RIM_OVERSHOOT * _unit(normals + np.roll(normals, 1, axis=0))
            corners = [starts, starts + pushes, ends + np.roll(pushes, -1, axis=0), ends]
            strips += list(shapely.make_valid(shapely.polygons(np.stack(corners, axis=1)[near])))
    # No strip may take material, as one would that crosses a dovetail or starts from beyond the outline.
    strips = [strip for strip in strips if (strip & outline).area < ON_EDGE * strip.length]
    return shapely.union_all([area, *strips], grid_size=GRID).simplify(COINCIDENT) if strips else area


def _unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.maximum(np.hypot(*vectors.T), COINCIDENT)[:, None])


def _clear(slab: Slab, depth: float, taken: Iterable[shapely.Geometry] = ()) -> shapely.Geometry:
    """Where a hollow of that depth meets no edge, boss, joint or mark, nor any area that is `taken`."""
    if (floor := slab.thickness - depth - ROOM) <= 0 or depth < ROOM:
        return EMPTY
    beneath = [*_pockets_above(slab, floor), *[slab.mark.area] * (slab.mark.depth > floor)]
    return _inside(slab, [*taken, *beneath, *(boss.area for boss in slab.bosses)])


def _clear_below(slab: Slab) -> shapely.Geometry:
    """Where the mark meets no edge, no joint and nothing that is cut from above."""
    has_room = ROOM < slab.mark.depth < slab.thickness - slab.deepest - ROOM
    return _inside(slab, _pockets_above(slab, 0)) if has_room else EMPTY


def _inside(slab: Slab, obstacles: list[shapely.Geometry]) -> shapely.Geometry:
    within_bevel = slab.outline.buffer(-BEVEL, join_style="mitre", mitre_limit=np.inf)
    return within_bevel - shapely.union_all([*obstacles, EMPTY])


def _pockets_above(slab: Slab, height: float) -> list[shapely.Geometry]:
    """The joints' pockets that reach above that height, in plan."""
    return [
        feature.placed(shapely.box(pocket.start, -pocket.half_width, pocket.end, pocket.half_width))
        for feature in slab.features
        for pocket in feature.side.pockets
        if pocket.ridge > height
    ]


def _with_sockets(body: cq.Shape, slab: Slab, above: float) -> cq.Shape:
    """The body with its sockets: stamped where they open in one level face, and otherwise cut."""
    sockets, top = slab.sockets, slab.thickness
    if not sockets.centres:
        return body
    centres, radius, floor = np.array(sockets.centres), sockets.diameter / 2, top - sockets.depth
    if sockets.lip:
        mouth = top - sockets.mouth
        wall = [(radius, mouth - sockets.lip), (radius + sockets.lip + LIP_OVERSHOOT, mouth + LIP_OVERSHOOT)]
        # Where a boss may cover them, they cut on upwards from their lips.
        wall += [(wall[-1][0], above)] * bool(slab.bosses)
    else:
        wall = [(radius, above)]
    faces = _socket_faces(slab)
    body = cut(body, _placed([(radius, floor), *wall], centres[np.isnan(faces)]))
    for face in np.unique(faces[~np.isnan(faces)]).tolist():
        lip = [(radius, face - sockets.lip)] * bool(sockets.lip)
        dies = _placed([(radius, floor), *lip, (radius + sockets.lip, face)], centres[faces == face])
        body = stamp(body, dies, face, sunk=True)
    return body


def _socket_faces(slab: Slab) -> NDArray[np.float64]:
    """The height of the one face that each socket opens in, or NaN if it meets anything else."""
    sockets = slab.sockets
    points = shapely.points(sockets.centres)
    reach = sockets.diameter / 2 + (sockets.lip and sockets.lip + LIP_OVERSHOOT)
    alone, depths = stand_alone(points, _clear(slab, sockets.depth), reach), np.zeros(len(points))
    for recess in slab.recesses:
        area = shapely.MultiPolygon(polygons(recess.area))
        alone &= ~shapely.dwithin(area.boundary, points, reach + ROOM)
        depths = np.maximum(depths, recess.depth * shapely.intersects(area, points))
    alone &= depths + sockets.lip < sockets.depth - ROOM
    if sockets.lip:
        alone &= abs(depths - sockets.mouth) < COINCIDENT
    return np.where(alone, slab.thickness - depths, np.nan)


def _placed(profile: Profile, centres: NDArray[np.float64]) -> list[cq.Shape]:
    """A solid of revolution at each centre."""
    if not len(centres):
        return []
    tool = revolve(profile).rotate((0, 0, 0), (0, 0, 1), SEAM_BEARING)
    return [tool.translate((x, y, 0)) for x, y in centres.tolist()]


def _pockets(feature: JointFeature) -> list[cq.Shape]:
    frame = cq.Location(feature.x, feature.y, 0, 0, 0, feature.angle)
    return [
        polyhedron([[(x, y, z) for y, z in pocket.section] for x in (pocket.start, pocket.end)]).moved(frame)
        for pocket in feature.side.pockets
    ]
