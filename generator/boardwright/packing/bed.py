"""The room on a printer's bed, and what fits in it."""

import copy
from typing import Self

import numpy as np
import shapely

from boardwright.errors import InputError, Key, Message
from boardwright.geometry.shapes import centre_of, corners, moved, polygons, rectangle
from boardwright.packing.no_fit import convex_pieces, inner_fit_polygon, no_fit_polygon
from boardwright.printers.origin import is_round, usual_origin
from boardwright.printers.printer import Printer

SLACK = 0.004
"""Lets a part of exactly the bed's size fit; far below what a printer or a check can tell."""
ZONE_GAP = 0.5
"""Slicers take a part that touches an excluded zone to be in it."""
SKIRT = 6.8
"""How far PrusaSlicer's default skirt reaches beyond the parts' convex hull: 6 mm, and its own line."""
LEAST_AREA = 1.0
"""A bed with less room than this, in mm², has none."""
RIGHT_ANGLES = (0.0, 90.0, 180.0, 270.0)
MOST_SLANTS = 6
"""How many slants are tried off the bed's centre, which is slow and seldom helps."""
_SLANTS = np.radians([angle for angle in range(1, 180) if angle != 90])


class Bed:
    """A part fits if it has a place inside the margin, and is also clear of the zones when a slicer centres it."""

    def __init__(self, printer: Printer, margin: float, slicer: str | None = None) -> None:
        self.name = printer.name
        self.height = printer.height
        self.margin = margin
        self.slicer = slicer or printer.slicer
        self.outline = shapely.Polygon(printer.bed)
        self.centre = centre_of(self.outline)
        self.is_round = is_round(self.outline)
        self.origin = printer.origin or usual_origin(self.outline)
        self._zones = [shapely.Polygon(zone) for zone in (*printer.exclude, *printer.unreached)]
        self.printable = self._inside(0, 0)
        # Cura keeps its brim as far from a zone as from the edge.
        usable = self._inside(margin, margin if self.slicer == "cura" else 0)
        if usable.area < LEAST_AREA:
            raise InputError(
                (Key("print.margin", margin), f" and the excluded zones leave no room on {self.name}."),
                hint="Use a smaller margin or a larger bed.",
            )
        self._edge = self.printable.boundary
        self._use(usable)

    def inset(self, distance: float) -> Self | None:
        """This bed with parts kept `distance` from the edge and the zones, or None if that leaves no room."""
        return self._limited(self.printable, self.usable & self._inside(distance, distance))

    def bare(self, distance: float) -> Self | None:
        """This bed with `distance` from the edge and the zones in place of its margin, or None if that is too much."""
        return self._limited(self.printable, self._inside(distance + SLACK, distance))

    def without(self, area: shapely.Geometry) -> Self | None:
        """This bed with `area` kept free, even once the parts are centred, or None if that leaves no room."""
        return self._limited(self.printable - area, self.usable - area)

    def clearance(self, outline: shapely.Geometry) -> float:
        """The distance from `outline` to the nearest edge or zone."""
        return float(self._edge.distance(outline))

    def _inside(self, from_edge: float, from_zones: float) -> shapely.Geometry:
        zones = shapely.union_all(shapely.buffer(self._zones, max(from_zones, ZONE_GAP), join_style="mitre"))
        return self.outline.buffer(SLACK - from_edge, join_style="mitre") - zones

    def _limited(self, printable: shapely.Geometry, usable: shapely.Geometry) -> Self | None:
        if usable.area < LEAST_AREA:
            return None
        bed = copy.copy(self)
        bed.printable = printable
        bed._use(usable)
        return bed

    def _use(self, usable: shapely.Geometry) -> None:
        self.usable = usable
        shapely.prepare([self.printable, self.usable])
        hull = shapely.orient_polygons(self.usable.convex_hull)
        left, front, right, back = hull.bounds
        self.size = (right - left, back - front)
        self._hull = corners(hull)
        self._span = 2 * shapely.minimum_bounding_radius(hull)
        self._obstacles = convex_pieces(
            shapely.MultiPolygon([p for p in polygons(hull - self.usable) if p.area > 1e-4])
        )
        self._angles: dict[shapely.Polygon, tuple[float, ...]] = {}
        self._rectangles: dict[tuple[float, float], bool] = {}

    @property
    def description(self) -> Message:
        """The printer's name and the room on its bed, for an error."""
        room = f"{self.size[0]:.0f} × {self.size[1]:.0f} mm"
        return Message(f"{self.name} (at most {room} inside ", Key("print.margin", self.margin), ")")

    def places(self, outline: shapely.Geometry) -> shapely.Geometry:
        """Every shift that puts `outline` on the usable bed. Like the slicers, this goes by its convex hull."""
        hull = corners(outline.convex_hull)
        inside = inner_fit_polygon(self._hull, hull)
        return inside - no_fit_polygon(self._obstacles, [hull]) if self._obstacles and inside.area else inside

    def centred(self, outline: shapely.Geometry) -> shapely.Geometry:
        x, y = centre_of(outline)
        return moved(outline, self.centre[0] - x, self.centre[1] - y)

    def angles(self, outline: shapely.Polygon) -> tuple[float, ...]:
        """The right angles at which `outline` fits alone; failing those, the roomiest slant; or none."""
        if outline not in self._angles:
            self._angles[outline] = self._fitting_angles(outline)
        return self._angles[outline]

    def _fitting_angles(self, outline: shapely.Polygon) -> tuple[float, ...]:
        hull = outline.convex_hull
        if outline.area > self.usable.area or 2 * shapely.minimum_bounding_radius(hull) > self._span + SLACK:
            return ()
        if square := tuple(angle for angle in RIGHT_ANGLES if self._holds(moved(hull, angle=angle))):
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
        return bool(self.angles(outline))

    def fits_rectangle(self, width: float, depth: float) -> bool:
        size = (round(min(width, depth), 6), round(max(width, depth), 6))
        if size not in self._rectangles:
            self._rectangles[size] = size[0] <= min(self.size) and self.fits(rectangle(*size))
        return self._rectangles[size]

    def _holds(self, hull: shapely.Polygon) -> bool:
        centred = self.centred(hull)
        return bool(self.usable.covers(centred) or (self.printable.covers(centred) and self.places(hull).area > 0))
