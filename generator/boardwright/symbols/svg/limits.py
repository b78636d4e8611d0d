"""How much drawing an SVG may ask for."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from boardwright.symbols.model import UnusableError

MAX_SECONDS = 10
MAX_NESTING = 64
MAX_ELEMENTS = 50_000
_REFERENCE = re.compile(r"url\([\s'\"]*#([^\s'\"()]+)")
_PROPERTIES = 8  # that can hold a reference: fill, stroke, clip, mask, filter and three markers
_NAME = re.compile(r"[.#]?[\w-]+")
_TOO_DEEP = (f"is nested more than {MAX_NESTING} deep.", "Ungroup it in a drawing program.")


def check_nesting(root: Element) -> None:
    level = [root]
    for _ in range(MAX_NESTING):
        level = [child for element in level for child in element]
    if level:
        raise UnusableError(*_TOO_DEEP)


def check_references(root: Element) -> None:
    """Refuse a picture that is small as a file, but huge once each copy, mask and pattern is drawn in full."""
    # Editors repeat an id when a group is pasted twice. The renderer then draws the first or the last.
    last = {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}
    first = {element.attrib["id"]: element for element in reversed(list(root.iter())) if "id" in element.attrib}
    styled = {selector: names & first.keys() for selector, names in _styled_references(root).items()}
    sizes: dict[Element, int] = {}

    def size(element: Element, depth: int) -> int:
        if element in sizes:
            return sizes[element]
        if depth > 2 * MAX_NESTING:
            raise UnusableError(*_TOO_DEEP)
        sizes[element] = 1  # the renderer draws a loop of references once
        names = _references(element, styled)
        copies = [max(size(first[name], depth + 1), size(last[name], depth + 1)) for name in names if name in first]
        sizes[element] = 1 + sum(copies) + sum(size(child, depth + 1) for child in element)
        if sizes[element] > MAX_ELEMENTS:
            raise UnusableError(
                f"draws more than {MAX_ELEMENTS:,} elements, copies included.", "Use a simpler picture."
            )
        return sizes[element]

    size(root, 0)


def _styled_references(root: Element) -> dict[str, set[str]]:
    """For each ".class", "#id" or tag that ends a style sheet's selector, the ids that its rule refers to."""
    found: dict[str, set[str]] = defaultdict(set)
    for sheet in root.iter("style"):
        for rule in (sheet.text or "").split("}"):
            selectors, _, body = rule.rpartition("{")
            if names := _REFERENCE.findall(body)[-_PROPERTIES:]:
                for selector in selectors.split(","):
                    found[(_NAME.findall(selector) or ["*"])[-1]].update(names)
    return found


def _references(element: Element, styled: dict[str, set[str]]) -> list[str]:
    names = {name for value in element.attrib.values() for name in _REFERENCE.findall(value)}
    if (link := element.get("href", "")).startswith("#"):
        names.add(link[1:])
    classes = [f".{name}" for name in element.get("class", "").split()]
    for selector in ["*", element.tag, f"#{element.get('id')}", *classes]:
        names.update(styled.get(selector, ()))
    return sorted(names)
