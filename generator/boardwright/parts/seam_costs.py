"""What it costs to run a seam across a slab, from its own sockets, recesses and bosses."""

import shapely

from boardwright.joints.kind import side_wall
from boardwright.parts.slab import Slab
from boardwright.settings.tables import Print
from boardwright.splitting.costs import CostMap

SOCKET_COST, AREA_COST, FIN_COST = 10.0, 2.0, 30.0
"""The cost of a millimetre of seam: in a socket, in a sunken or raised area, and close beside an edge of either."""


def cost_map(slab: Slab, printing: Print) -> CostMap:
    sockets, wall = slab.sockets.area, side_wall(printing)
    areas = [recess.area for recess in slab.recesses] + [boss.area for boss in slab.bosses]
    costs = [(sockets, SOCKET_COST), *((area, AREA_COST) for area in areas)]
    fins = shapely.union_all([area.buffer(wall) - area.buffer(-wall) for area, _ in costs])
    depths = ((sockets, slab.sockets.depth), *((recess.area, recess.depth) for recess in slab.recesses))
    thin = tuple((area, slab.thickness - depth) for area, depth in depths)
    return CostMap(slab.thickness, (*costs, (fins, FIN_COST)), thin)
