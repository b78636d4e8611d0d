"""The room on a printer's bed, and what fits in it."""

import numpy as np
import shapely

from boardwright.errors import InputError
from boardwright.layout.convex import collisions, convex_pieces, enclosures
from boardwright.layout.shapes import centre_of, corners, moved, polygons, rectangle
from boardwright.printers.printer import Printer

SLACK = 0.004
"""Lets a part of exactly the bed's size fit; far below what a printer or a check can tell."""
ZONE_GAP = 0.5
"""Slicers take a part that touches an excluded zone to be in it."""
RIGHT_ANGLES = (0.0, 90.0, 180.0, 270.0)
MOST_SLANTS = 6
"""How many slants are tried off the bed's centre, which is slow and seldom helps."""
_SLANTS = np.radians([turn for turn in range(1, 180) if turn != 90])


class Bed:
    """A part fits if it has a place inside the margin, and is also clear of the zones when a slicer centres it."""

    def __init__(self, printer: Printer, margin: float) -> None:
        outline = shapely.Polygon(printer.bed)
        areas = [shapely.Polygon(zone) for zone in (*printer.exclude, *printer.unreached)]
        zones = shapely.union_all(shapely.buffer(areas, ZONE_GAP, join_style="mitre"))
        self.name = printer.name
        self.height = printer.height
        self.margin = margin
        self.centre = centre_of(outline)
        self.printable = outline.buffer(SLACK, join_style="mitre") - zones
        self.usable = outline.buffer(SLACK - margin, join_style="mitre") - zones
        if self.usable.area < 1:
            raise InputError(
                f"print.margin = {margin:g} and the excluded zones leave no room on {self.name}. "
                "Use a smaller margin or a larger bed.",
                ["print.margin"],
            )
        shapely.prepare([self.printable, self.usable])
        hull = shapely.orient_polygons(self.usable.convex_hull)
        left, front, right, back = hull.bounds
        self.size = (right - left, back - front)
        self._hull = corners(hull)
        self._span = 2 * shapely.minimum_bounding_radius(hull)
        self._obstacles = convex_pieces(
            shapely.MultiPolygon([p for p in polygons(hull - self.usable) if p.area > 1e-4])
        )
        self._rectangles: dict[tuple[float, float], bool] = {}

    def __str__(self) -> str:
        return f"{self.name} (at most {self.size[0]:.0f} × {self.size[1]:.0f} mm inside print.margin = {self.margin:g})"

    def places(self, outline: shapely.Geometry) -> shapely.Geometry:
        """Every shift that puts `outline` on the usable bed. Like the slicers, this goes by its convex hull."""
        hull = corners(outline.convex_hull)
        inside = enclosures(self._hull, hull)
        return inside - collisions(self._obstacles, [hull]) if self._obstacles and inside.area else inside

    def centred(self, outline: shapely.Geometry) -> shapely.Geometry:
        x, y = centre_of(outline)
        return moved(outline, self.centre[0] - x, self.centre[1] - y)

    def turns(self, outline: shapely.Polygon) -> tuple[float, ...]:
        """The right angles at which `outline` fits alone; failing those, the roomiest slant; or none."""
        hull = outline.convex_hull
        if outline.area > self.usable.area or 2 * shapely.minimum_bounding_radius(hull) > self._span + SLACK:
            return ()
        if square := tuple(turn for turn in RIGHT_ANGLES if self._holds(moved(hull, turn=turn))):
            return square
        x, y = corners(hull).T[:, :, None]
        cos, sin = np.cos(_SLANTS), np.sin(_SLANTS)
        slanted = np.stack([x * cos - y * sin, x * sin + y * cos], axis=2).swapaxes(0, 1)
        low, high = slanted.min(axis=1), slanted.max(axis=1)
        room = (np.array(self.size) - (high - low)).min(axis=1)
        centred = shapely.polygons(slanted - ((low + high) / 2 - self.centre)[:, None])
        possible = np.flatnonzero((room >= 0) & shapely.covers(self.printable, centred))
        plain = shapely.covers(self.usable, centred)
        for index in sorted(possible, key=lambda index: (not plain[index], -round(room[index], 6)))[:MOST_SLANTS]:
            if self._holds(centred[index]):
                return (float(np.degrees(_SLANTS[index]).round()),)
        return ()

    def fits(self, outline: shapely.Polygon) -> bool:
        return bool(self.turns(outline))

    def fits_rectangle(self, width: float, depth: float) -> bool:
        size = (round(min(width, depth), 6), round(max(width, depth), 6))
        if size not in self._rectangles:
            self._rectangles[size] = size[0] <= min(self.size) and self.fits(rectangle(*size))
        return self._rectangles[size]

    def _holds(self, hull: shapely.Polygon) -> bool:
        centred = self.centred(hull)
        return bool(self.usable.covers(centred) or (self.printable.covers(centred) and self.places(hull).area > 0))
