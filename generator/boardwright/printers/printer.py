"""A printer, as far as a kit needs to know it."""

from dataclasses import dataclass

Point = tuple[float, float]
Ring = tuple[Point, ...]


@dataclass(frozen=True)
class Printer:
    """Millimetres, with the origin at the front left of the bed's bounding box."""

    name: str
    bed: Ring
    height: float | None = None
    exclude: tuple[Ring, ...] = ()
    id: str = "custom"
    """Safe in a file name; the default output folder ends with it."""
    slicer: str = "prusa"
    """The 3MF flavour that its owner most likely needs: prusa, orca, bambu or cura."""
    warnings: tuple[str, ...] = ()
    unreached: tuple[Ring, ...] = ()
    """Strips of the bed that one of two nozzles misses. The slicer does not exclude them, but no part goes there."""
    nozzle: float | None = None
    """The nozzle's diameter. This and the next three are None unless a profile states them."""
    layer: float | None = None
    first_layer: float | None = None
    filaments: int | None = None
    origin: Point | None = None
    """Where the slicer's X and Y are 0. None is the usual place: the front left, or the middle of a round bed."""

    def as_json(self, margin: float) -> dict[str, object]:
        """The manifest's `printer` object."""
        return {
            "name": self.name,
            "bed": [list(point) for point in self.bed],
            "height": self.height,
            "exclude": [[list(point) for point in zone] for zone in self.exclude],
            "margin": margin,
        }
