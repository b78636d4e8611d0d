"""What markup that is copied from a web page may have, and an SVG file may not."""

import re
from html.entities import name2codepoint
from xml.etree.ElementTree import Element

_MIXED_CASE = """
    viewBox preserveAspectRatio pathLength clipPath clipPathUnits maskUnits maskContentUnits foreignObject
    linearGradient radialGradient gradientUnits gradientTransform spreadMethod
    patternUnits patternContentUnits patternTransform markerUnits markerWidth markerHeight refX refY
    textPath textLength lengthAdjust startOffset systemLanguage requiredExtensions animateMotion animateTransform
    filterUnits primitiveUnits feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix
    feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight
    feTile feTurbulence baseFrequency diffuseConstant edgeMode kernelMatrix kernelUnitLength limitingConeAngle
    numOctaves pointsAtX pointsAtY pointsAtZ preserveAlpha specularConstant specularExponent stdDeviation
    stitchTiles surfaceScale tableValues targetX targetY xChannelSelector yChannelSelector
"""
_SPELLINGS = {name.lower(): name for name in _MIXED_CASE.split()}
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot);)(\w{2,8});")


def without_html_entities(text: str) -> str:
    """The markup with `&nbsp;` and its like as numbers, unless it declares entities of its own."""

    def as_number(entity: re.Match[str]) -> str:
        return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]

    return text if "<!ENTITY" in text else _HTML_ENTITY.sub(as_number, text)


def respell(root: Element) -> None:
    """Gives names in small letters their capitals, and takes the unit off a viewBox in `px`."""
    for element in root.iter():
        element.tag = _SPELLINGS.get(element.tag, element.tag)
        for key in sorted(_SPELLINGS.keys() & element.attrib.keys()):
            element.attrib.setdefault(_SPELLINGS[key], element.attrib.pop(key))
        if box := element.get("viewBox"):
            element.set("viewBox", box.replace("px", ""))
