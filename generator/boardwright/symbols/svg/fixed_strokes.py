"""`vector-effect: non-scaling-stroke`, which the renderer lacks, as ordinary strokes."""

import math
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from svgelements import Matrix

from boardwright.symbols.svg.geometry import SHAPES, as_attribute, outline

LENGTHS = {"stroke-width": "1", "stroke-dasharray": "none", "stroke-dashoffset": "0"}
_NO_MARKERS = dict.fromkeys(("marker-start", "marker-mid", "marker-end"), "none")
_OF_THE_WHOLE = ("id", "transform", "opacity", "clip-path", "mask", "filter", "display", "style")


def with_fixed_stroke(shape: Element, to_page: Matrix, inherited: Mapping[str, str]) -> Element:
    """The shape with a stroke that is measured on the page. `inherited` has its lengths as plain numbers."""
    scale = math.sqrt(abs(to_page.determinant))
    if not scale > 1e-12:
        return shape
    lengths = {name: inherited.get(name, initial) for name, initial in LENGTHS.items()}
    is_even = math.isclose(to_page.a**2 + to_page.b**2 + to_page.c**2 + to_page.d**2, 2 * scale**2, rel_tol=1e-4)
    if is_even:
        for name, value in lengths.items():
            shape.set(name, value if value == "none" else " ".join(str(float(each) / scale) for each in value.split()))
        return shape
    if shape.tag not in SHAPES:
        raise ValueError(shape.tag)
    # No width undoes a stretch, so the outline is stroked where it lies on the page.
    on_page = abs(outline(shape) * to_page).d()
    group = Element("g", {key: shape.attrib.pop(key) for key in _OF_THE_WHOLE if key in shape.attrib})
    stroke = {"d": on_page, "transform": as_attribute(~to_page), "fill": "none"}
    SubElement(group, "path", shape.attrib | lengths | _NO_MARKERS | stroke)
    shape.set("stroke", "none")
    group.insert(1 if inherited.get("paint-order", "").startswith("stroke") else 0, shape)
    return group
