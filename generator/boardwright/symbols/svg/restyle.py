"""An SVG with its CSS worked out as a browser would, and written as the plain attributes that the renderer knows."""

import contextlib
import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from svgelements import Matrix

from boardwright.symbols.css.cascade import Cascade, Declared
from boardwright.symbols.css.colours import CURRENT
from boardwright.symbols.css.properties import (
    ACROSS,
    DOWN,
    GEOMETRY,
    INITIAL,
    PAINTS,
    PROPERTIES,
    SHARES,
    STYLE_ONLY,
    TRANSFORMS,
    applies,
    plain_value,
)
from boardwright.symbols.css.values import FIXED, UndefinedError, Units, number, substituted, tokens_of
from boardwright.symbols.svg import geometry
from boardwright.symbols.svg.fixed_strokes import LENGTHS, with_fixed_stroke
from boardwright.symbols.svg.size import Box, stated_size, view_box

USUAL_SIDES = (16, 1024)  # a viewBox between these is taken to be in pixels
DEFAULT_SIDE = 150.0  # of any other picture that states no size, as in a browser
_INHERITED = (*PAINTS, *LENGTHS, "color", "color-scheme", "font-size", "paint-order")
_FONTS = ("font", "font-size")
_DRAWN_ELSEWHERE = ("mask", "pattern", "marker")
_NOT_DRAWN = ("defs", "symbol", "clipPath")
_NO_CHANGE = ("color", "currentcolor")
_UNREAD = ("offset-path", "mask-image", "-webkit-mask-image", "zoom", "all")


@dataclass(frozen=True)
class Restyled:
    root: Element
    unknown: tuple[str, ...]
    """The CSS that was passed over."""
    undefined: tuple[str, ...]
    """The variables that have no value."""
    is_animated: bool
    guessed_side: float | None
    """The size in pixels that the picture was taken to have, if it states none and its strokes depend on it."""


def restyle(root: Element, limit: int) -> Restyled:
    """Raises OverflowError or RecursionError if the CSS grows past all reason, or past `limit` elements."""
    return _Restyler(root, limit).result()


@dataclass(frozen=True)
class _Context:
    """What an element takes from the one that it is drawn in."""

    variables: Mapping[str, str | None]
    values: Mapping[str, str]
    to_page: Matrix
    port: tuple[float, float]
    within: tuple[Element, ...] = ()
    role: str = ""
    """The tag of the mask, definition or the like that the element is part of."""
    is_copy: bool = False
    em: float = FIXED["em"]


class _Restyler:
    def __init__(self, root: Element, limit: int) -> None:
        self._root, self._room = root, limit
        self._page, self._is_guess = _page_size(root)
        cascade = Cascade(root, self._page)
        self._declared = cascade.declared(PROPERTIES - {*TRANSFORMS[:3]})  # as attributes, these mean other things
        self._initial, self._unknown = cascade.initial, cascade.unknown
        self._undefined: list[str] = []
        self._originals = {each.attrib["id"]: each for each in reversed(list(root.iter())) if "id" in each.attrib}
        self._copies: dict[str, Element] = {}
        self._is_animated = self._has_fixed_strokes = False

    def result(self) -> Restyled:
        root = self._restyled(self._root, _Context(self._initial, {}, Matrix(), self._page))
        root.append(definitions := Element("defs"))
        definitions.extend(self._copies.values())
        guess = max(self._page) if self._is_guess and self._has_fixed_strokes else None
        unknown, undefined = (tuple(dict.fromkeys(each)) for each in (self._unknown, self._undefined))
        return Restyled(root, unknown, undefined, self._is_animated, guess)

    def _restyled(self, source: Element, outer: _Context, sized: Mapping[str, str] | None = None) -> Element:
        """`sized` is the width and height that a <use> gives to its symbol."""
        self._room -= 1
        if self._room < 0:
            raise OverflowError
        declared = self._declared[source]
        context = replace(outer, variables=_variables(declared, outer.variables), within=(*outer.within, source))
        values = self._values(source, context)
        context = replace(context, em=_em(values, outer.em))
        dropped = {"style", "class", *(("id",) if outer.is_copy else ()), *values}
        dropped |= {name for name in declared if applies(name, source.tag) and name not in (*GEOMETRY, *TRANSFORMS)}
        element = Element(source.tag, {key: value for key, value in source.items() if key not in dropped})
        element.text, element.tail = source.text if source.tag != "style" else None, source.tail
        for name, value in values.items():
            if STYLE_ONLY.fullmatch(name):
                element.set("style", f"{element.get('style', '')}{name}:{value};")
            elif name not in TRANSFORMS and not (name in GEOMETRY and value == "auto"):
                element.set(name, value)

        inherited = {name: value for name, value in outer.values.items() if name in _INHERITED}
        role = source.tag if source.tag in (*_NOT_DRAWN, *_DRAWN_ELSEWHERE) and sized is None else outer.role
        context = replace(context, values=inherited | values, role=role)
        own = self._transform(source, values, context)
        context = replace(context, to_page=own * outer.to_page)
        if any(name in values for name in TRANSFORMS):
            element.set("transform", geometry.as_attribute(own))
        self._add_children(element, source, self._inside(element, context, sized or {}))
        if "pathLength" in source.attrib and source.tag in geometry.SHAPES:
            _scale_dashes(element, context.values)
        if values.get("vector-effect", "none") != "none":
            return self._with_effect(element, context)
        return element

    def _add_children(self, element: Element, source: Element, context: _Context) -> None:
        if source.tag != "style":
            element.extend([self._restyled(child, context) for child in source])
        target = self._originals.get(source.get("href", "").removeprefix("#")) if source.tag == "use" else None
        # A copy takes its variables and its scale from where it is used, so each gets an original of its own.
        if target is not None and target not in context.within and source.attrib["href"].startswith("#"):
            sized = {key: value for key, value in element.items() if key in ("width", "height")}
            copy = self._restyled(target, replace(context, is_copy=True), sized)
            copy.set("id", name := f"boardwright-copy-{len(self._copies)}")
            copy.tail, self._copies[name] = None, copy
            element.set("href", f"#{name}")

    def _values(self, source: Element, context: _Context) -> dict[str, str]:
        """The value of each property that the element sets."""
        declared = self._declared[source]
        self._unknown += [
            f"{name}: {declared[name][-1]}" for name in _UNREAD if declared.get(name, ["none"])[-1] != "none"
        ]
        self._is_animated |= any(declared.get(name, ["none"])[-1] != "none" for name in ("animation", "animation-name"))
        values: dict[str, str] = {}
        for name in sorted(declared, key=lambda name: (name != "color-scheme", name != "color", name not in _FONTS)):
            is_page_size = source is self._root and name in GEOMETRY
            if applies(name, source.tag) and not is_page_size:
                em = context.em if name in _FONTS else _em(values, context.em)
                known = replace(context, values={**context.values, **values}, em=em)
                if (value := self._value(name, declared[name], known)) is not None:
                    values[name] = value
        return values

    def _value(self, name: str, candidates: list[str], context: _Context) -> str | None:
        """The strongest value that can be used. `context` has the parent's values, and any of its own so far."""
        before = context.values
        scheme = before.get("color-scheme", "").split()
        units = {**self._units(context), "%": _percent_basis(name, context) / 100}
        for text in reversed(candidates):
            try:
                text = substituted(text, context.variables.get)
                if text.lower() in ("inherit", "unset", "revert", "revert-layer") or (name, text.lower()) == _NO_CHANGE:
                    return before.get(name) if text.lower() == "inherit" else None
                if text.lower() == "initial":
                    return INITIAL.get(name)
                return plain_value(
                    name, text, units, before.get("color", "#000"), "dark" in scheme and "light" not in scheme
                )
            except UndefinedError as error:
                self._undefined.append(str(error))
                # The page that the picture was copied from gave it a colour, so it is meant to be seen.
                return CURRENT if name in PAINTS and before.get(name, INITIAL[name]) == "none" else None
            except ValueError:
                self._unknown += [f"{name}: {text}"] if text else []
        return None

    def _units(self, context: _Context) -> Units:
        em = context.em
        width, height = (side / 100 for side in self._page)
        viewport = {"vw": width, "vh": height, "vmin": min(width, height), "vmax": max(width, height)}
        return {**FIXED, "em": em, "ex": em / 2, "ch": em / 2, **viewport}

    def _transform(self, source: Element, values: Mapping[str, str], context: _Context) -> Matrix:
        steps = [f"{name}({values[name]})" for name in TRANSFORMS[:3] if values.get(name, "none") != "none"]
        if not (text := " ".join([*steps, values.get("transform", "")]).strip()):
            return Matrix()
        units, box = self._units(context), (0.0, 0.0, *context.port)
        if source is self._root:
            box = view_box(source) or box
        try:
            if values.get("transform-box", "view-box") != "view-box":
                box = self._bounds(source, values, context)
            origin = values.get("transform-origin", "center" if source is self._root else "0 0")
            return geometry.about(geometry.transform_of(text, units, box), *geometry.origin_of(origin, units, box))
        except ValueError:
            self._unknown.append(f"transform: {text}")
            return Matrix()

    def _bounds(self, source: Element, values: Mapping[str, str], context: _Context) -> Box:
        measured = Element(source.tag, {**source.attrib, **values})
        self._add_children(measured, source, replace(context, role="defs"))
        return geometry.bounds(measured, self._copies, self._units(context))

    def _inside(self, element: Element, context: _Context, sized: Mapping[str, str]) -> _Context:
        """What the element's children, or the copy that it makes, are drawn in."""
        x, y = (_float(element.get(key), 0) for key in ("x", "y"))
        if element.tag == "use":
            return replace(context, to_page=Matrix.translate(x, y) * context.to_page)
        if element.tag not in ("svg", "symbol"):
            return context
        stated = {**element.attrib, **sized} if len(context.within) > 1 else {}
        width, height = _float(stated.get("width"), context.port[0]), _float(stated.get("height"), context.port[1])
        if not (width > 0 and height > 0):
            return context
        box = view_box(element) or (0, 0, width, height)
        to_page = geometry.view_matrix(element, (x, y, width, height)) * context.to_page
        return replace(context, to_page=to_page, port=box[2:])

    def _with_effect(self, element: Element, context: _Context) -> Element:
        effect = element.attrib.pop("vector-effect")
        is_stroked = element.tag in (*geometry.SHAPES, "text") and context.values.get("stroke", "none") != "none"
        if not is_stroked or context.role in _NOT_DRAWN:
            return element
        if effect == "non-scaling-stroke" and not context.role:
            self._has_fixed_strokes = True
            with contextlib.suppress(ValueError):
                return with_fixed_stroke(element, context.to_page, context.values)
        self._unknown.append(f"vector-effect: {effect}")
        return element


def _variables(declared: Declared, inherited: Mapping[str, str | None]) -> Mapping[str, str | None]:
    """The variables that an element has. One that is made from itself has no value."""
    own = {name: values[-1] for name, values in declared.items() if name.startswith("--")}
    pending: set[str] = set()

    @functools.cache
    def value_of(name: str) -> str | None:
        if own.get(name, "inherit").lower() in ("inherit", "unset"):
            return inherited.get(name)
        if name in pending or own[name].lower() == "initial":
            return None
        pending.add(name)
        try:
            return substituted(own[name], value_of)
        except UndefinedError:
            return None

    return {**inherited, **{name: value_of(name) for name in own}} if own else inherited


def _scale_dashes(shape: Element, values: Mapping[str, str]) -> None:
    """From shares of the shape's `pathLength`, which the renderer lacks, to true lengths."""
    if values.get("stroke-dasharray", "none") == "none":
        return
    with contextlib.suppress(ValueError, ZeroDivisionError):
        scale = geometry.outline(shape).length(error=1e-4) / _float(shape.get("pathLength"), 0)
        for name in ("stroke-dasharray", "stroke-dashoffset"):
            shape.set(name, " ".join(str(float(each) * scale) for each in values.get(name, "0").split()))


def _em(values: Mapping[str, str], inherited: float) -> float:
    """The size of an element's font, from its own values."""
    size, units = inherited, {**FIXED, "em": inherited, "ex": inherited / 2, "%": inherited / 100}
    for name in (name for name in values if name in _FONTS):
        # In the shorthand, a bare number is the weight.
        sizes = (token for token in tokens_of(values[name]) if name == "font-size" or token.type != "number")
        with contextlib.suppress(ValueError, StopIteration):
            size = number(next(token for token in sizes if token.type != "ident"), units)
    return size


def _percent_basis(name: str, context: _Context) -> float:
    """What 100% of a property is."""
    if name in SHARES:
        return 1
    if name == "font-size":
        return context.em
    if name in (*ACROSS, *DOWN):
        return context.port[name in DOWN]
    return math.hypot(*context.port) / math.sqrt(2)


def _float(text: str | None, default: float) -> float:
    try:
        (token,) = tokens_of(text or "")
        return number(token)
    except ValueError:
        return default


def _page_size(root: Element) -> tuple[tuple[float, float], bool]:
    """The picture's size in pixels, and whether that is a guess."""
    width, height = stated_size(root, lambda text: _float(text, 0))
    if not (box := view_box(root)):
        return (width or 2 * DEFAULT_SIDE, height or DEFAULT_SIDE), False
    if width:
        return (width, height), False
    if USUAL_SIDES[0] <= max(box[2:]) <= USUAL_SIDES[1]:
        return box[2:], False
    return (DEFAULT_SIDE * box[2] / max(box[2:]), DEFAULT_SIDE * box[3] / max(box[2:])), True
