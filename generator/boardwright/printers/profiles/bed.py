"""From outlines in a profile's coordinates to a printer with simple polygons and its origin at the front left."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.affinity import translate

from boardwright.errors import Argument, Aside, quote
from boardwright.geometry.shapes import polygons
from boardwright.printers.origin import usual_origin
from boardwright.printers.printer import Point, Printer, Ring
from boardwright.printers.profiles import belt
from boardwright.printers.profiles.limits import MAX_CROSSINGS, MAX_POINTS
from boardwright.printers.profiles.set_up import SetUp
from boardwright.printers.profiles.source import Source, plain_name
from boardwright.printers.shapes import DECIMALS, LARGEST_SIDE, ellipse, extent, size_fault
from boardwright.reading.names import fold, slug

Outline = Sequence[Point]

GRID = 10**-DECIMALS
SPECK = 0.01  # mm²
FEWEST_ROUND_POINTS = 24  # with fewer, the corners may be meant
ROUNDNESS = 0.005  # of the radius
SAME_PLACE = 0.1  # mm


def make_printer(
    source: Source,
    *,
    name: str,
    slicer: str,
    key: str,
    outline: Outline,
    height: float | None,
    set_up: SetUp,
    zones: Sequence[Outline] = (),
    reaches: Sequence[Outline] = (),
    warnings: Iterable[str] = (),
    has_origin: bool = False,
) -> Printer:
    """`key` is where the outline came from. `zones` are excluded, and `reaches` are each nozzle's own area.

    With `has_origin`, the outline is in the coordinates that the slicer uses.
    """
    name = plain_name(name) or plain_name(source.path.name.partition(".")[0]) or "Custom printer"
    if len(outline) < 3:
        raise source.refuse(f"has fewer than three points in {key}", "Set the bed's shape in the slicer")
    width, depth = extent(tuple(outline))
    if width <= LARGEST_SIDE < depth:
        raise belt.refusal(source, f"more than {LARGEST_SIDE} mm in {key}")
    if fault := size_fault(width, depth, height):
        raise source.refuse(f"({key}) {fault}", "Correct it")
    _check_simple_enough([outline], key, source)
    _check_simple_enough([*zones, *reaches], "its excluded zones", source)

    holes: list[shapely.Polygon] = []
    if circle := _circle(outline):
        (x, y), diameter = circle
        left, front, bed = x - diameter / 2, y - diameter / 2, ellipse(diameter, diameter)
    else:
        pieces = polygons(_region(outline), SPECK)
        if len(pieces) != 1:
            raise source.refuse(f"has an outline in {key} that is flat or crosses itself", "Put its corners in order")
        left, front = pieces[0].bounds[:2]
        bed = _ring(translate(pieces[0], -left, -front))
        holes = [shapely.Polygon(ring) for ring in pieces[0].interiors]
    if fault := size_fault(*extent(bed), height):
        raise source.refuse(f"({key}) {fault}", "Correct it")

    plate = shapely.Polygon(bed)
    lost = [translate(zone, -left, -front) for zone in [*holes, *map(_region, zones)]]
    unreached = [plate.difference(translate(_region(reach), -left, -front)) for reach in reaches]
    exclude, strips = _rings_on(plate, lost), _rings_on(plate, unreached)
    if plate.difference(shapely.union_all([*lost, *unreached])).area < 1:
        raise source.refuse("has excluded zones that cover the whole bed", "Correct them")

    notes = [*warnings, *set_up.warnings]
    if any(strip.area > 1 for strip in unreached):
        notes.append(f"The nozzles of {name} reach different areas, so parts stay where all of them reach.")
    if source.wanted and not set(fold(source.wanted).split("-")) <= set(fold(name).split("-")):
        notes.append(Aside(Argument("name", source.wanted), f" was given, and the profile's printer is {quote(name)}."))
    stated = set_up.nozzle, set_up.layer, set_up.first_layer, set_up.filaments
    origin = _unusual_origin(plate, (-left, -front)) if has_origin else None
    return Printer(name, bed, height, exclude, slug(name, "custom"), slicer, tuple(notes), strips, *stated, origin)


def _unusual_origin(plate: shapely.Polygon, origin: Point) -> Point | None:
    x, y = (round(value, DECIMALS) + 0.0 for value in origin)
    return (x, y) if math.dist(origin, usual_origin(plate)) > SAME_PLACE else None


def _rings_on(plate: shapely.Polygon, areas: Sequence[shapely.Geometry]) -> tuple[Ring, ...]:
    merged = shapely.MultiPolygon(polygons(shapely.union_all(areas), SPECK))
    zones = polygons(shapely.intersection(merged, plate, grid_size=GRID), SPECK)
    return tuple(sorted(_ring(piece) for zone in zones for piece in _without_holes(zone)))


def _check_simple_enough(outlines: Sequence[Outline], what: str, source: Source) -> None:
    if sum(map(len, outlines)) > MAX_POINTS:
        raise source.refuse(f"has more than the limit of {MAX_POINTS} points in {what}", "Simplify the outline")
    edges = [shapely.LineString([ring[n - 1], ring[n]]) for ring in outlines for n in range(len(ring))]
    # Counting is cheap, where working out the pieces between so many crossings is not.
    if edges and shapely.STRtree(edges).query(edges, "crosses").shape[1] > 2 * MAX_CROSSINGS:
        raise source.refuse(f"has edges in {what} that cross too often", "Simplify the outline")


def _circle(outline: Outline) -> tuple[Point, float] | None:
    """The centre and the diameter, where the outline is a slicer's drawing of a circle."""
    if len(set(outline)) < FEWEST_ROUND_POINTS:
        return None
    xy = np.array(outline)
    centre = np.linalg.lstsq(np.column_stack([2 * xy, np.ones(len(xy))]), (xy**2).sum(axis=1))[0][:2]
    radii = np.hypot(*(xy - centre).T)
    radius = float(radii.mean())
    whole = shapely.Polygon(outline).area > 0.985 * math.pi * radius**2
    if not whole or np.abs(radii - radius).max() > ROUNDNESS * radius:
        return None
    # A circle with one flat side fits the points as well, and only its long edge gives it away.
    if np.hypot(*(xy - np.roll(xy, 1, axis=0)).T).max() > 1.5 * math.tau * radius / len(set(outline)):
        return None
    return (float(centre[0]), float(centre[1])), round(2 * radius, 2)


def _region(outline: Outline) -> shapely.MultiPolygon:
    """What an outline encloses. It may touch itself, as when one line draws a frame."""
    if len(set(outline)) < 3:
        return shapely.MultiPolygon()
    snapped = [(round(x, DECIMALS + 1), round(y, DECIMALS + 1)) for x, y in outline]
    return shapely.MultiPolygon(polygons(shapely.make_valid(shapely.Polygon(snapped)), SPECK))


def _without_holes(zone: shapely.Polygon) -> list[shapely.Polygon]:
    """The zone, cut from front to back through each of its holes."""
    if not zone.interiors:
        return [zone]
    left, front, right, back = zone.bounds
    holes = (shapely.Polygon(ring) for ring in zone.interiors)
    cuts = sorted({left, right, *(hole.representative_point().x for hole in holes if hole.area > SPECK)})
    strips = shapely.box(cuts[:-1], front, cuts[1:], back)
    return [piece for cut in shapely.intersection(zone, strips, grid_size=GRID) for piece in polygons(cut, SPECK)]


def _ring(polygon: shapely.Polygon) -> Ring:
    """The outer corners, anticlockwise from the leftmost."""
    ring = shapely.orient_polygons(shapely.Polygon(polygon.exterior).simplify(0)).exterior
    corners = [(round(x, DECIMALS + 1) + 0.0, round(y, DECIMALS + 1) + 0.0) for x, y in ring.coords[:-1]]
    first = corners.index(min(corners))
    return tuple(corners[first:] + corners[:first])
