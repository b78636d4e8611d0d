"""Whether an SVG has CSS that the renderer would misread, and the same picture without it."""

import re
from xml.etree.ElementTree import Element

from boardwright.errors import quote
from boardwright.processes import StoppedError, Worker
from boardwright.symbols.model import UnusableError
from boardwright.symbols.svg.limits import MAX_ELEMENTS, MAX_SECONDS

# The renderer reads the CSS of SVG 1.1. All that it may not know is looked for, as the rest needs no more work.
_PLAIN_SHEET = re.compile(r"(?:[\w\s.#,>*-]++\{[^{}]*+\})*+\s*")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_OLD_FUNCTIONS = re.compile(r"\burl\(|\brgba?\([\d\s.%]+(?:,[\d\s.%]+){2}(?:,[\d\s.]+)?\)")
_OLD_TRANSFORMS = re.compile(r"\b(?:matrix|translate|scale|rotate|skew[XY])\s*\([\d\s.,eE+-]*\)")
_NEW_VALUE = re.compile(
    r"[(!\\]|currentcolor|[a-z]Text\b|\b(?:[Cc]anvas(?:text)?|initial|unset|revert|rebeccapurple|non-scaling-\w+)\b"
    r"|\d(?:rem|v[wh]|vmin|vmax|ch|[qQ])\b|\b(?:fill|stroke|content|border)-box\b"
    r"|\b(?:NONE|None|HIDDEN|Hidden)\b|\d(?:PX|PT|MM|IN)\b|:\s*+;"
)
_NEW_PROPERTY = re.compile(
    r"(?<![\w-])(?:--|(?:transform|translate|rotate|scale|[cr]?[xy]|[rd]|width|height|animation|animation-name|zoom|all"
    r"|offset-path|(?:-webkit-)?mask-image|[A-Z][A-Za-z-]*+)\s*:)"
)
_NOT_CSS = re.compile(r"d|points|href|id|class|role|title|version|(?:data|aria)-.*|font-family|\w+Transform")
_PASSED_OVER = "If the trace looks wrong, export the picture as a PNG."


def with_plain_css(root: Element) -> tuple[Element, list[str]]:
    """The picture in CSS that the renderer knows, and notes on what could not be put so."""
    is_animated = any(element.tag in ("animate", "animateTransform", "animateMotion", "set") for element in root.iter())
    notes = []
    if not all(map(_is_plain, root.iter())):
        from boardwright.symbols.svg.restyle import restyle

        try:
            with Worker() as worker:  # a selector can take for ever to match
                restyled = worker.call(restyle, root, MAX_ELEMENTS, seconds=MAX_SECONDS)
        except (TimeoutError, StoppedError, OverflowError, RecursionError):
            raise UnusableError(
                "has CSS that is too large or too slow to work out.", "Save it as plain SVG, or export it as a PNG."
            ) from None
        except Exception:  # the parsers have their own ways to fail on what is not CSS
            return root, [f"has CSS that cannot be worked out, so only its simplest rules are read. {_PASSED_OVER}"]
        root, is_animated = restyled.root, is_animated or restyled.is_animated
        notes += [f"has CSS that is not read, {quote(css)}. {_PASSED_OVER}" for css in restyled.unknown[:3]]
        if names := ", ".join(map(quote, restyled.undefined[:3])):
            notes.append(f"has no value for the CSS variable {names}. If the trace looks wrong, put the value in.")
        if side := restyled.guessed_side:
            notes.append(
                f"has strokes that do not scale, and no size, so it is drawn as at {side:g} pixels. "
                "For thinner strokes, give it a larger width and height."
            )
    if is_animated:
        notes.append(f"is animated, and is traced without its animation. {_PASSED_OVER}")
    return root, notes


def _is_plain(element: Element) -> bool:
    if element.tag == "style":
        sheet = _COMMENT.sub("", "".join(element.itertext()))
        return "media" not in element.attrib and bool(_PLAIN_SHEET.fullmatch(sheet)) and _are_old_declarations(sheet)
    if "pathLength" in element.attrib or element.get("fill") == "":
        return False
    return _are_old_declarations(element.get("style", "")) and all(
        _NOT_CSS.fullmatch(key) or _is_old_value(_OLD_TRANSFORMS.sub("", value)) for key, value in element.items()
    )


def _are_old_declarations(css: str) -> bool:
    return _is_old_value(css) and not _NEW_PROPERTY.search(css)


def _is_old_value(css: str) -> bool:
    return not _NEW_VALUE.search(_OLD_FUNCTIONS.sub("-", css))
