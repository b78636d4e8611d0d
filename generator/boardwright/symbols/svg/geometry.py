"""Where an SVG's elements lie: their transforms, viewports and outlines. What makes no sense raises ValueError."""

import math
import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

import svgelements
from svgelements import Matrix, Path

from boardwright.symbols.css.properties import ACROSS, DOWN
from boardwright.symbols.css.values import Token, Units, keyword, number, tokens_of
from boardwright.symbols.svg.size import Box, view_box

_SHAPES = {
    "rect": svgelements.Rect,
    "image": svgelements.Rect,
    "circle": svgelements.Circle,
    "ellipse": svgelements.Ellipse,
    "line": svgelements.SimpleLine,
    "polyline": svgelements.Polyline,
    "polygon": svgelements.Polygon,
    "path": Path,
}
SHAPES = _SHAPES.keys() - {"image"}
_SIDES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}


def view_matrix(element: Element, port: Box) -> Matrix:
    """From the inside of an <svg> or a <symbol> to the viewport that it fills."""
    aspect = element.get("preserveAspectRatio", "xMidYMid")
    box = view_box(element) or (0, 0, *port[2:])
    return Matrix(svgelements.Viewbox.viewbox_transform(*port, *box, aspect))


def as_attribute(matrix: Matrix) -> str:
    return f"matrix({' '.join(repr(float(matrix[index])) for index in range(6))})"


def transform_of(text: str, units: Units, box: Box) -> Matrix:
    """A list of transforms, as CSS or as the attribute writes it. Percentages are of `box`."""
    matrix = Matrix()
    for token in tokens_of(re.sub(r"(?<=[a-zXY])\s+\(", "(", text)):
        if token.type == "function":
            matrix = _step(token, units, box) * matrix
        elif token != "," and keyword(token) != "none":
            raise ValueError(text)
    return matrix


def _step(function: Token, units: Units, box: Box) -> Matrix:
    name = function.lower_name
    arguments = [each for each in function.arguments if each.type not in ("whitespace", "literal")]
    wholes = [box[3] if name == "translatey" else box[2], box[3]] if name.startswith("translate") else []
    wholes += [1] * len(arguments)
    values = [number(each, {**units, "%": whole / 100}) for each, whole in zip(arguments, wholes, strict=False)]
    match name, values:
        case ("matrix", [a, b, c, d, e, f]) | ("matrix3d", [a, b, _, _, c, d, _, _, _, _, _, _, e, f, _, _]):
            return Matrix(a, b, c, d, e, f)
        case ("translate" | "translate3d" | "translatex", [x, *rest]):
            return Matrix.translate(x, rest[0] if rest else 0)
        case ("translatey", [y]):
            return Matrix.translate(0, y)
        case ("scale" | "scale3d", [x, *rest]):
            return Matrix.scale(x, rest[0] if rest else x)
        case ("scalex" | "scaley" | "rotatey" | "rotatex", [value]):
            factor = value if name.startswith("scale") else math.cos(math.radians(value))
            return Matrix.scale(factor, 1) if name in ("scalex", "rotatey") else Matrix.scale(1, factor)
        case ("rotate" | "rotatez", [angle]) | ("rotate3d", [0, 0, 1, angle]):
            return Matrix.rotate(math.radians(angle))
        case ("rotate", [angle, x, y]):
            return about(Matrix.rotate(math.radians(angle)), x, y)
        case ("skew" | "skewx" | "skewy", [first, *rest]):
            x, y = (0, first) if name == "skewy" else (first, rest[0] if rest else 0)
            return Matrix(1, math.tan(math.radians(y)), math.tan(math.radians(x)), 1, 0, 0)
        case ("translatez" | "scalez", [_]):
            return Matrix()
    raise ValueError(name)


def about(matrix: Matrix, x: float, y: float) -> Matrix:
    return Matrix.translate(-x, -y) * matrix * Matrix.translate(x, y)


def origin_of(text: str, units: Units, box: Box) -> tuple[float, float]:
    """The point that a `transform-origin` names."""
    x, y = tokens_of(f"{text} center center")[:2]
    if keyword(x) in ("top", "bottom") or keyword(y) in ("left", "right"):
        x, y = y, x

    def along(token: Token, length: float) -> float:
        side = keyword(token)
        return _SIDES[side] * length if side in _SIDES else number(token, {**units, "%": length / 100})

    return box[0] + along(x, box[2]), box[1] + along(y, box[3])


def outline(shape: Element) -> Path:
    """The shape's own outline, before its transform. Its lengths must be plain numbers."""
    keys = (*ACROSS, *DOWN, "r", "d", "points")
    try:
        path = Path(_SHAPES[shape.tag]({key: value for key, value in shape.items() if key in keys}))
        path.approximate_arcs_with_cubics()  # an arc does not stay one under every transform
    except Exception as error:  # bad path data fails in many ways
        raise ValueError(shape.tag) from error
    return path


def bounds(element: Element, named: Mapping[str, Element], units: Units) -> Box:
    """The box round an element's fill, before its own transform."""
    whole = _outlines(element, named, units).bbox() or (0, 0, 0, 0)
    return whole[0], whole[1], whole[2] - whole[0], whole[3] - whole[1]


def _outlines(element: Element, named: Mapping[str, Element], units: Units) -> Path:
    if element.tag in _SHAPES:
        return outline(element)
    if element.tag in ("text", "svg", "symbol"):
        raise ValueError(element.tag)
    children, shift = list(element) if element.tag in ("g", "a") else [], Matrix()
    if element.tag == "use" and (target := named.get(element.get("href", "")[1:])) is not None:
        children, shift = [target], Matrix.translate(float(element.get("x", 0)), float(element.get("y", 0)))
    whole = Path()
    for child in (child for child in children if child.get("display") != "none"):
        matrix = transform_of(child.get("transform", ""), units, (0, 0, 0, 0)) * shift
        whole = Path(*whole, *abs(_outlines(child, named, units) * matrix))
    return whole
