"""Boards, their pieces and their bolts."""

import cadquery as cq

from boardwright.cad.solids import OVERSHOOT, cut, polyhedron, prisms, stepped, turned, workplane
from boardwright.layout.joinery import Bolt
from boardwright.layout.shapes import CHAMFER, corners
from boardwright.layout.slab import BEVEL, Fitting, Slab, Sockets

LIP_OVERSHOOT = 0.1


def slab(description: Slab) -> cq.Workplane:
    """A board or a piece of one, face up."""
    top = description.thickness
    edges = range(len(corners(description.outline)))
    bevels = [0 if edge in description.seams else BEVEL for edge in edges]
    body: cq.Shape = stepped(
        description.outline, [(CHAMFER, 0), (0, CHAMFER), *([(0, top - BEVEL)] * any(bevels)), (bevels, top)]
    )
    recesses = [
        tool for recess in description.recesses for tool in prisms(recess.area, top - recess.depth, top + OVERSHOOT)
    ]
    tunnels = [tool for fitting in description.fittings for tool in _tunnels(fitting)]
    mark = prisms(description.mark.area, -OVERSHOOT, description.mark.depth)
    # The sockets lie within the recesses, and tools that cross each other make one boolean slower than two.
    return workplane(cut(cut(body, [*recesses, *tunnels, *mark]), _sockets(description.sockets, top)))


def bolt(description: Bolt) -> cq.Workplane:
    """A bolt, lying on one side along X. Its tapered ends find the holes."""
    middle = description.width / 2

    def ring(x: float, half: float) -> list[tuple[float, float, float]]:
        flat = half - CHAMFER
        quarter = [(half, -flat), (half, flat), (flat, half), (-flat, half)]
        return [(x, sign * y, middle + sign * z) for sign in (1, -1) for y, z in quarter]

    end, taper = description.length / 2, CHAMFER * 1.5
    rings = [
        ring(-end, middle - taper),
        ring(taper - end, middle),
        ring(end - taper, middle),
        ring(end, middle - taper),
    ]
    return workplane(polyhedron(rings))


def _sockets(sockets: Sockets, top: float) -> list[cq.Shape]:
    if not sockets.centres:
        return []
    radius, floor, mouth = sockets.diameter / 2, top - sockets.depth, top - sockets.mouth
    if sockets.lip:
        above = [(radius, mouth - sockets.lip), (radius + sockets.lip + LIP_OVERSHOOT, mouth + LIP_OVERSHOOT)]
    else:
        above = [(radius, top + OVERSHOOT)]
    tool = turned([(radius, floor), *above])
    # A tool's own seam is turned away from the directions in which a board is cut.
    return [tool.moved(cq.Location(x, y, 0, 0, 0, 22.5)) for x, y in sockets.centres]


def _tunnels(fitting: Fitting) -> list[cq.Shape]:
    frame = cq.Location(fitting.x, fitting.y, 0, 0, 0, fitting.turn)
    return [
        polyhedron([[(x, y, z) for y, z in tunnel.section] for x in (tunnel.start, tunnel.end)]).moved(frame)
        for tunnel in fitting.half.tunnels
    ]
