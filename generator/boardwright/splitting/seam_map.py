"""What the splitter asks of the material that it cuts."""

from collections.abc import Iterator
from typing import Protocol

import shapely

from boardwright.joints.placement import Material
from boardwright.packing.bed import Bed
from boardwright.splitting.plan import SplitPlan


class SeamMap(Material, Protocol):
    """Where seams may run, and where there is material for a joint."""

    @property
    def smallest_piece(self) -> float:
        """The side of the square that a bed must hold for any split to be worth having."""
        ...

    @property
    def fallback(self) -> "SeamMap | None":
        """Worse places for seams, which are tried if these give no split."""
        return None

    def grids(self, outline: shapely.Polygon, bed: Bed, overhang: float) -> Iterator[SplitPlan]:
        """The grids to try on that bed, the best first, for joints that stick out by `overhang`."""
        ...

    def cells_cut(self, plan: SplitPlan) -> int:
        """How many of the cells that it would have kept whole are cut by a plan of its fallback's."""
        return 0
