"""Which declarations of an SVG's style sheets and attributes apply to each element, and which of them wins."""

import math
from collections import defaultdict
from collections.abc import Container
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from boardwright.symbols.css.conditions import is_supported, media_holds
from boardwright.symbols.css.values import MAX_CHARACTERS, Token, Tokens, split, tokens_of

Declared = dict[str, list[str]]
"""For each property, its values from the weakest to the strongest."""
_Layer = tuple[str, ...]
_NOT_PAINT = ("font-face", "charset", "namespace", "import", "page", "starting-style", "color-profile")


class Cascade:
    """`page` is the picture's size in pixels."""

    def __init__(self, root: Element, page: tuple[float, float]) -> None:
        self.unknown: list[str] = []
        """The rules that were passed over."""
        self.initial: dict[str, str] = {}
        """The values that @property gives to variables."""
        self._root, self._page = root, page
        self._matcher = cssselect2.Matcher()
        self._layers: dict[_Layer, int] = {}
        for sheet in root.iter("style"):
            if self._holds("media", tokens_of(sheet.get("media", ""))):
                self._read(tinycss2.parse_stylesheet("".join(sheet.itertext())), "", ())

    def declared(self, attributes: Container[str]) -> dict[Element, Declared]:
        """`attributes` are those that count as declarations."""
        found = {}
        for node in cssselect2.ElementWrapper.from_xml_root(self._root).iter_subtree():
            element = node.etree_element
            ranked = [
                (self._rank(layer, declaration.important), specificity, order, declaration)
                for specificity, order, pseudo, (layer, declaration) in self._matcher.match(node)
                if not pseudo
            ]
            for order, each in enumerate(tinycss2.parse_blocks_contents(element.get("style", ""))):
                if each.type == "declaration":
                    ranked.append(((each.important, True), (), order, each))
            values: Declared = defaultdict(list, {key: [value] for key, value in element.items() if key in attributes})
            for *_, each in sorted(ranked, key=lambda entry: entry[:3]):
                name = each.name if each.name.startswith("--") else each.lower_name
                text = tinycss2.serialize([token for token in each.value if token.type != "comment"]).strip()
                values[name] = [*values.pop(name, ()), text]  # a shorthand and its parts must stay in order
            found[element] = dict(values)
        return found

    def _rank(self, layer: _Layer, is_important: bool) -> tuple[float, ...]:
        """Later layers win, and what is in none wins over all. For important declarations it is the other way."""
        places = [*(self._layers[layer[: depth + 1]] for depth in range(len(layer))), math.inf]
        return (is_important, False, *(-place if is_important else place for place in places))

    def _read(self, rules: Tokens, selector: str, layer: _Layer) -> None:
        compiled = self._compiled(selector)
        for rule in rules:
            if rule.type == "declaration":
                for each in compiled:
                    self._matcher.add_selector(each, (layer, rule))
            elif rule.type == "qualified-rule":
                self._read(tinycss2.parse_blocks_contents(rule.content), _nested(rule.prelude, selector), layer)
            elif rule.type == "at-rule":
                self._read_at_rule(rule, selector, layer)

    def _read_at_rule(self, rule: Token, selector: str, layer: _Layer) -> None:
        kind, prelude = rule.lower_at_keyword, tinycss2.serialize(rule.prelude).strip()
        inside = tinycss2.parse_blocks_contents(rule.content or [])
        if kind == "layer":
            for name in prelude.split(","):
                path = (*layer, *(name.strip() or f" {len(self._layers)}").split("."))
                for depth in range(len(path)):
                    self._layers.setdefault(path[: depth + 1], len(self._layers))
            self._read(inside, selector, path)
        elif kind in ("media", "supports"):
            if self._holds(kind, rule.prelude):
                self._read(inside, selector, layer)
        elif kind == "property":
            for each in inside:
                if each.type == "declaration" and each.lower_name == "initial-value":
                    self.initial[prelude] = tinycss2.serialize(each.value).strip()
        elif kind not in _NOT_PAINT and not kind.endswith("keyframes"):
            self.unknown.append(f"@{kind} {prelude}".strip())

    def _holds(self, kind: str, condition: Tokens) -> bool:
        try:
            return media_holds(condition, self._page) if kind == "media" else is_supported(condition)
        except ValueError:
            self.unknown.append(f"@{kind} {tinycss2.serialize(condition).strip()}")
            return False

    def _compiled(self, selector: str) -> list[object]:
        try:
            return cssselect2.compile_selector_list(selector) if selector else []
        except cssselect2.SelectorError:
            self.unknown.append(selector)
            return []


def _nested(prelude: Tokens, parent: str) -> str:
    """A rule's selector, written out so that it stands without the rule that it is in."""
    selectors = [tinycss2.serialize(part).strip() for part in split(prelude)]
    if parent:
        selectors = [each if "&" in each else f"& {each}" for each in selectors]
    whole = ", ".join(selectors)
    if whole.count("&") * len(parent) > MAX_CHARACTERS:
        raise OverflowError
    return whole.replace("&", f":is({parent})" if parent else ":root")
