"""An SVG file as a document that is safe to render: within the limits, and naming nothing outside itself."""

import base64
import binascii
import re
import urllib.parse
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml.ElementTree import DefusedXMLParser

from boardwright.errors import quote
from boardwright.reading.files import MIB, decode
from boardwright.symbols.model import UnusableError
from boardwright.symbols.pixels import bitmap
from boardwright.symbols.svg.limits import MAX_ELEMENTS, check_nesting, check_references
from boardwright.symbols.svg.plain_css import with_plain_css
from boardwright.symbols.svg.web_markup import respell, without_html_entities

MAX_BYTES = 8 * MIB
SVG = "http://www.w3.org/2000/svg"
XLINK = "http://www.w3.org/1999/xlink"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_SAVE_AGAIN = "Open it in a drawing program and save it as plain SVG."
_DRAWN_AS_THEY_ARE = ("png", "jpeg", "gif", "webp")  # the renderer passes over any other bitmap
_IMPORT = re.compile(r"@import[^;]*;?", re.IGNORECASE)
_OUTSIDE_URL = re.compile(r"url\((?![\s'\"]*#)[^()]*\)", re.IGNORECASE)


@dataclass(frozen=True)
class Document:
    """`root` has no namespaces. `notes` say what will not be drawn as its author saw it."""

    root: Element
    notes: tuple[str, ...]

    @property
    def has_text(self) -> bool:
        return bool(words_in(self.root, "text"))


def read_document(data: bytes) -> Document:
    if len(data) > MAX_BYTES:
        raise UnusableError(f"is larger than the limit of {MAX_BYTES // MIB} MiB for an SVG.", "Use a simpler picture.")
    root = _parse(without_html_entities(decode(data)))
    check_nesting(root)
    _drop_namespaces(root)
    respell(root)
    if root.tag != "svg":
        raise UnusableError("is a web page or other XML, not an SVG.", "Download the picture itself.")
    imports = [link for sheet in root.iter("style") for link in _IMPORT.findall("".join(sheet.itertext()))]
    root, css_notes = with_plain_css(root)
    notes = _cut_links(root, imports) + css_notes
    check_references(root)
    return Document(root, tuple(dict.fromkeys(notes)))


class _Parser(DefusedXMLParser):
    """Allows the plain entities that Illustrator writes, and none that nest, grow or name a file."""

    def __init__(self, text: str) -> None:
        super().__init__(target=TreeBuilder())
        self._text = text
        self._room = MAX_BYTES

    def defused_entity_decl(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Each declaration is also charged for the search, which bounds how many there can be.
        self._room -= len(value or "") * self._text.count(f"&{name};") + len(self._text) // 100
        if is_parameter or value is None or "&" in value or "<" in value or self._room < 0:
            raise UnusableError(f"has an XML entity, {quote(name)}, that grows or names another file.", _SAVE_AGAIN)


def _parse(text: str) -> Element:
    if text.count("<") > 2 * MAX_ELEMENTS:
        raise UnusableError(f"has more than {MAX_ELEMENTS:,} elements.", "Use a simpler picture.")
    if "xmlns:xlink" not in text:  # markup copied from a web page leaves it out
        text = re.sub(r"<svg(?=[\s>])", f'<svg xmlns:xlink="{XLINK}"', text, count=1)
    parser = _Parser(text)
    try:
        parser.feed(text.strip(" \t\n\0"))
        return parser.close()
    except (ParseError, ValueError) as error:
        raise UnusableError(
            f"is not well-formed SVG ({error}).", "Download it again, or save it as plain SVG."
        ) from None


def _drop_namespaces(root: Element) -> None:
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{SVG}}}")
        link = element.get("href", element.get(f"{{{XLINK}}}href"))
        element.attrib = {key: value for key, value in element.items() if key[0] != "{" or key.startswith(_XML)}
        if link is not None:
            element.set("href", link.strip())


def _cut_links(root: Element, imports: list[str]) -> list[str]:
    outside = list(imports)
    pixels = 0
    for element in root.iter():
        if element.tag == "style":
            sheet = "".join(element.itertext())
            element.text = _OUTSIDE_URL.sub("none", _IMPORT.sub("", sheet))
        link = element.attrib.pop("href", "")
        for key, value in element.items():
            outside += _OUTSIDE_URL.findall(value)
            element.set(key, _OUTSIDE_URL.sub("none", value))
        # To an image, even "#name" is the name of a file.
        is_image = element.tag.rpartition("}")[2] in ("image", "feImage")
        if is_image and (embedded := _embedded_bitmap(link)):
            kind, size = bitmap.identify(embedded)
            pixels += size
            bitmap.check_pixels(pixels)
            if kind not in _DRAWN_AS_THEY_ARE:
                kind, embedded = "png", bitmap.as_png(embedded)
            element.set("href", f"data:image/{kind};base64,{base64.b64encode(embedded).decode()}")
        elif link.startswith("#") and not is_image:
            element.set("href", link)
        elif link and element.tag != "a":
            outside.append(link)
    return [
        f"refers to {quote(link)}, which is not read. If something is missing, paste it into the picture itself."
        for link in outside[:3]
    ]


def _embedded_bitmap(link: str) -> bytes | None:
    header, _, payload = link.partition(",")
    if not header.casefold().startswith("data:"):
        return None
    data = urllib.parse.unquote_to_bytes(payload)
    try:
        data = base64.b64decode(data + b"==") if "base64" in header else data
    except binascii.Error:
        return None
    return data if bitmap.is_bitmap(data) else None


def words_in(root: Element, tag: str) -> str:
    return " ".join("".join(text for element in root.iter(tag) for text in element.itertext()).split())
