"""Flat pictures from a plan, as addresses for <img>. They hold numbers and colours, and never a user's words."""

import base64
import functools
import itertools
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

import boardwright as bw
from boardwright.geometry.shapes import transformed
from boardwright.geometry.svg import svg_path
from boardwright.geometry.top_view import SKETCH
from boardwright.kit.plan import WIPE_TOWER_BRIM
from boardwright.packing.sheets import Sheet
from boardwright.studio.pictures.seams import JOINT_COLOURS, shades
from boardwright.studio.pictures.top_views import Patch
from boardwright.symbols.model import Paint
from boardwright.symbols.palette import INK, legible_on

BED = "#b9c2c6"
KEEP_OUT = "#e3b9a8"
PLYWOOD = "#ecdcbc"
STRIPES = 6
Views = Mapping[str, Sequence[Patch]]
"""Each part from above, by its name."""
_HAIRLINE = {"stroke": INK, "stroke-width": "0.7", "vector-effect": "non-scaling-stroke"}


def face_picture(outline: BaseGeometry, piece: BaseGeometry, paint: Paint) -> str:
    """A symbol on its piece. Only its edge shows one that is in the piece's own filament."""
    edge = {**_HAIRLINE, "stroke": _edge_on(paint.body)}
    root, page = _page(piece.bounds, piece.length / 150)
    _draw(page, piece, {"fill": paint.body, **_HAIRLINE, "stroke-opacity": "0.5"})
    _draw(page, outline, {"fill": paint.ink, **(edge if paint.ink == paint.body else {})})
    return _address(root)


def silhouette(outline: BaseGeometry) -> bytes:
    """An SVG file that is traced as that outline, which lies in the unit circle."""
    root, page = _page(outline.bounds, 0.2)
    _draw(page, outline, {})
    return bytes(tostring(root))


def split_picture(plan: bw.Plan, assembly: bw.Assembly, views: Views) -> str:
    """A board or a model from above, with a line round each piece, its place's name, and a dot for each joint."""
    shapes = [transformed(plan.part(piece.part).footprint, piece.transform) for piece in assembly.bodies]
    left, front, right, back = shapely.total_bounds(shapes)
    size = max(right - left, back - front)
    root, page = _page((left, front, right, back), size / 60)
    shaded = shades(plan)
    recoloured = {name: [patch._replace(colour=shaded[name]) for patch in views[name]] for name in shaded}
    _place(page, assembly.bodies, {**views, **recoloured})
    # A dark line within a light one shows on any colour, and on a board's own lines.
    for colour, width in (("#fff", "3"), (INK, "1")):
        for shape in shapes if shapes[1:] else ():
            _draw(page, shape, {"fill": "none", **_HAIRLINE, "stroke": colour, "stroke-width": width})
    for piece, shape in zip(assembly.bodies, shapes, strict=True):
        if piece.label and shapes[1:]:
            room = shapely.maximum_inscribed_circle(shape, size / 100)
            _tag(page, piece.label, room.coords[0], min(size / 22, room.length))
    for joint in assembly.joints:
        x, y, _ = joint.position
        dot = {"fill": JOINT_COLOURS[joint.kind], **_HAIRLINE, "stroke": "#fff", "stroke-width": "1"}
        SubElement(page, "circle", dot, cx=f"{x:.1f}", cy=f"{-y:.1f}", r=f"{size / (130 if shaded else 55):.2f}")
    return _address(root)


def bed_picture(printer: bw.Printer) -> str:
    return _address(_bed(printer)[0])


def _bed(printer: bw.Printer) -> tuple[Element, Element]:
    bed = shapely.Polygon(printer.bed)
    root, page = _page(bed.bounds, 1)
    _draw(page, bed, {"fill": BED})
    for zone in (*printer.exclude, *printer.unreached):
        _draw(page, shapely.Polygon(zone), {"fill": KEEP_OUT})
    return root, page


def plate_picture(printer: bw.Printer, plate: bw.Plate, views: Views) -> str:
    root, page = _bed(printer)
    if plate.wipe_tower:
        _draw(page, shapely.Polygon(plate.wipe_tower), {"fill": "none", "stroke-dasharray": "3", **_HAIRLINE})
        for area, colour in wipe_stripes(plate):
            _draw(page, area, {"fill": colour})
    _place(page, plate.items, views)
    return _address(root)


def wipe_stripes(plate: bw.Plate) -> list[tuple[BaseGeometry, str]]:
    """A stand-in for the wipe tower that the slicer will make: its area within the brim, in the plate's filaments."""
    tower = shapely.Polygon(plate.wipe_tower).buffer(-WIPE_TOWER_BRIM, join_style="mitre")
    left, front, right, back = tower.bounds
    colours = plate.colours * max(1, STRIPES // len(plate.colours))
    edges = itertools.pairwise(np.linspace(left, right, len(colours) + 1))
    strips = (tower & shapely.box(start, front, end, back) for start, end in edges)
    return list(zip(strips, colours, strict=True))


def sheet_picture(sheet: Sheet) -> str:
    """A laser cutter's sheet as its SVG file has it: black to engrave, and red to cut."""
    root, page = _page((0, 0, sheet.width, sheet.height), 0)
    _draw(page, shapely.box(0, 0, sheet.width, sheet.height), {"fill": PLYWOOD})
    for cutout in sheet.cutouts:
        _draw(page, cutout.engrave.simplify(SKETCH), {"fill": "#000000"})
        _draw(page, cutout.cut.simplify(SKETCH), {"fill": "none", **_HAIRLINE, "stroke": "#ff0000"})
    return _address(root)


def _place(page: Element, pieces: Sequence[bw.Placement], views: Views) -> None:
    """Each part is drawn once, however many copies there are."""
    numbers = {name: number for number, name in enumerate(dict.fromkeys(piece.part for piece in pieces))}
    shapes = SubElement(page, "defs")
    for name, number in numbers.items():
        group = SubElement(shapes, "g", id=f"part-{number}")
        for path, colour in views[name]:
            edge = {"stroke": _edge_on(colour), "stroke-width": "0.35", "stroke-opacity": "0.45"}
            SubElement(group, "path", edge, d=path, fill=colour)
    for piece in pieces:
        (a, c, _, x), (b, d, _, y), *_ = piece.transform
        matrix = " ".join(f"{round(cell, 4):g}" for cell in (a, -b, -c, d, x, -y))
        SubElement(page, "use", href=f"#part-{numbers[piece.part]}", transform=f"matrix({matrix})")


@functools.lru_cache
def _edge_on(colour: str) -> str:
    return legible_on([colour]) or INK


def _tag(page: Element, label: str, centre: Sequence[float], height: float) -> None:
    font = {"font-family": "sans-serif", "font-weight": "bold", "font-size": f"{height:.1f}", "text-anchor": "middle"}
    halo = {"fill": INK, "stroke": "#fff", "stroke-width": f"{height / 5:.2f}", "paint-order": "stroke"}
    place = {"x": f"{centre[0]:.1f}", "y": f"{0.35 * height - centre[1]:.1f}", "stroke-linejoin": "round"}
    SubElement(page, "text", {**font, **halo, **place}).text = label


def layered_picture(layers: Sequence[tuple[BaseGeometry, str]]) -> str:
    """Shapes in their colours, one on another and all within the first."""
    root, page = _page(layers[0][0].bounds, 0.5)
    for shape, colour in layers:
        _draw(page, shape, {"fill": colour, **_HAIRLINE, "stroke-opacity": "0.5"})
    return _address(root)


def _page(bounds: Sequence[float], margin: float) -> tuple[Element, Element]:
    """The picture, and the group to draw in."""
    left, front, right, back = bounds
    box = (left - margin, -back - margin, right - left + 2 * margin, back - front + 2 * margin)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=" ".join(f"{side:g}" for side in box))
    return root, SubElement(root, "g", {"fill-rule": "evenodd"})


def _draw(page: Element, shape: BaseGeometry, paint: dict[str, str]) -> None:
    SubElement(page, "path", paint, d=svg_path(shape))


def _address(root: Element) -> str:
    return data_address(tostring(root))


def data_address(data: bytes, media_type: str = "image/svg+xml") -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
