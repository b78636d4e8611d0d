"""STL, binary and ASCII."""

import re

import numpy as np

from boardwright.errors import Refusal, quote
from boardwright.meshes.surface import AGAIN, Contents, Item, Surface, limit_triangles

HEADER = 84
RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_VERTEX = re.compile(r"\svertex\s+(\S+\s+\S+\s+\S+)")
_NAME = re.compile(r"(?m)^[ \t]*(end ?)?solid\b(?!.*\sendfacet\b).*")


def stated_triangles(data: bytes) -> int:
    return int.from_bytes(data[HEADER - 4 : HEADER], "little")


def is_whole_binary(data: bytes) -> bool:
    """The length tells, where the header does not: many binary files start with "solid"."""
    return len(data) == HEADER + RECORD.itemsize * stated_triangles(data)


def read_binary(data: bytes) -> Contents:
    stated, (held, over) = stated_triangles(data), divmod(len(data) - HEADER, RECORD.itemsize)
    if held < stated:
        raise Refusal(f"is cut short, or is no STL file: it should hold {stated:,} triangles, and has {held:,}.", AGAIN)
    # A program that writes as it goes may leave the count too low, and another may add a few bytes at the end.
    count = stated if over and stated else held
    limit_triangles(count)
    with np.errstate(invalid="ignore"):
        return Contents((Item((Surface.of_corners(np.frombuffer(data, RECORD, count, HEADER)["corners"]),)),))


def read_ascii(text: str) -> Contents:
    """All the file's solids together, since some programs write each face of one body as a solid."""
    text = text.lower()
    limit_triangles(text.count("endfacet"))
    is_ended = bool(re.search(r"end ?solid", text[text.rfind("endfacet") + 1 :]))
    if not is_ended and not text.rstrip().endswith("endfacet"):
        raise Refusal("is cut short: it ends in the middle of a triangle.", AGAIN)
    facets = _NAME.sub("", text)
    corners = _VERTEX.findall(facets)
    if len(corners) != 3 * facets.count("endfacet"):
        raise Refusal("has a facet that does not have three corners.", AGAIN)
    try:
        # A comma after a number parts it from the next. Within one, it is a decimal comma.
        numbers = np.fromstring(f"{' '.join(corners)} ".replace(", ", " ").replace(",", "."), sep=" ")
        surface = Surface.of_corners(numbers.reshape(len(corners), 3))
    except ValueError:
        raise _bad_number(text) from None
    unended = 'has no "endsolid" at its end, so it may be cut short. See that nothing is missing from the kit.'
    return Contents((Item((surface,)),), warnings=() if is_ended else (unended,))


def _bad_number(text: str) -> Refusal:
    for match in _VERTEX.finditer(text):
        for word in match[1].split():
            if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?,?", word, re.ASCII):
                line = text.count("\n", 0, match.start(1)) + 1
                return Refusal(f"has {quote(word)} on line {line}, where a number belongs.", AGAIN)
    return Refusal("has a vertex that is not three numbers.", AGAIN)
