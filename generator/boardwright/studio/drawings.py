"""Flat pictures from a plan, as addresses for <img>. They hold numbers and colours, and never a user's words."""

import base64
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

import shapely
from shapely.geometry.base import BaseGeometry

import boardwright as bw
from boardwright.geometry.shapes import transformed
from boardwright.geometry.svg import svg_path
from boardwright.symbols.palette import BODY, INK, legible_on

BED = "#b9c2c6"
KEEP_OUT = "#e3b9a8"
_HAIRLINE = {"stroke": INK, "stroke-width": "0.7", "vector-effect": "non-scaling-stroke"}


def symbol_picture(outline: BaseGeometry, colour: str = INK) -> str:
    """A symbol on a round face. One with no outline is known by its colour."""
    root, page = _page((-1.2, -1.2, 1.2, 1.2), 0)
    SubElement(page, "circle", r="1.2", fill=colour if outline.is_empty else BODY)
    _draw(page, outline, {"fill": INK})
    return _address(root)


def split_picture(plan: bw.Plan, assembly: bw.Assembly) -> str:
    """A board from above, in its colour, with a line round each piece and a dot for each joint."""
    shapes = [_placed(plan, piece) for piece in assembly.bodies]
    left, front, right, back = shapely.total_bounds(shapes)
    root, page = _page((left, front, right, back), 2)
    colours = [plan.part(piece.part).colour for piece in assembly.bodies]
    ink = legible_on(colours) or INK
    for shape, colour in zip(shapes, colours, strict=True):
        _draw(page, shape, {"fill": colour, **_HAIRLINE, "stroke": ink})
    for x, y, _ in (joint.position for joint in assembly.joints):
        SubElement(
            page, "circle", cx=f"{x:.1f}", cy=f"{-y:.1f}", r=f"{max(right - left, back - front) / 60:.2f}", fill=ink
        )
    return _address(root)


def plate_picture(plan: bw.Plan, printer: bw.Printer, plate: bw.Plate) -> str:
    bed = shapely.Polygon(printer.bed)
    root, page = _page(bed.bounds, 1)
    _draw(page, bed, {"fill": BED})
    for zone in (*printer.exclude, *printer.unreached):
        _draw(page, shapely.Polygon(zone), {"fill": KEEP_OUT})
    if plate.wipe_tower:
        _draw(page, shapely.Polygon(plate.wipe_tower), {"fill": "#fff", "stroke-dasharray": "3", **_HAIRLINE})
    for item in plate.items:
        _draw(page, _placed(plan, item).simplify(0.2), {"fill": plan.part(item.part).colour, **_HAIRLINE})
    return _address(root)


def _placed(plan: bw.Plan, placement: bw.Placement) -> BaseGeometry:
    return transformed(plan.part(placement.part).footprint, placement.transform)


def _page(bounds: Sequence[float], margin: float) -> tuple[Element, Element]:
    """The picture, and the group to draw in."""
    left, front, right, back = bounds
    box = (left - margin, -back - margin, right - left + 2 * margin, back - front + 2 * margin)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=" ".join(f"{side:g}" for side in box))
    return root, SubElement(root, "g", {"fill-rule": "evenodd"})


def _draw(page: Element, shape: BaseGeometry, paint: dict[str, str]) -> None:
    SubElement(page, "path", paint, d=svg_path(shape))


def _address(root: Element) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(tostring(root)).decode()
