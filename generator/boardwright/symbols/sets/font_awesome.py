"""The solid icons of Font Awesome Free, as its makers' package holds them."""

import functools
import re
from importlib import resources
from pathlib import Path

CREDIT = (
    "Icons from Font Awesome Free, copyright Fonticons, Inc. (https://fontawesome.com), under CC BY 4.0 "
    "(https://creativecommons.org/licenses/by/4.0/). They were changed: traced, scaled and adapted for printing."
)
PREFIX = "fa-"
_MARGIN = 16  # of a page 512 high
# These are among the solid icons, and show a company's, a film's or a party's mark.
_LOGOS = {"font-awesome", "web-awesome", "jedi", "book-journal-whills", "democrat", "republican"}


def package_file(name: str) -> Path:
    return Path(str(resources.files("fontawesomefree")), "static", "fontawesomefree", name)


def picture_of(name: str) -> Path:
    return package_file(f"svgs/solid/{name}.svg")


def with_margin(svg: bytes) -> bytes:
    """An icon on a wider page. Most touch its edge, which tracing takes for fine detail, and a few run over it."""

    def wider(page: re.Match[bytes]) -> bytes:
        width, height = (int(side) + 2 * _MARGIN for side in page.groups())
        return f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}"'.encode()

    return re.sub(rb'viewBox="0 0 (\d+) (\d+)"', wider, svg)


@functools.cache
def names() -> frozenset[str]:
    return frozenset(path.stem for path in package_file("svgs/solid").iterdir()) - _LOGOS


@functools.cache
def aliases() -> dict[str, str]:
    """The present name for each older one, such as "house" for "home"."""
    # An icon's names share a code point in the style sheet, which is a thirtieth of the size of the metadata.
    codes = dict(re.findall(r"\$fa-var-([\w-]+): \\(\w+);", package_file("scss/_variables.scss").read_text("utf-8")))
    by_code = {code: name for name, code in codes.items() if name in names()}
    return {name: by_code[code] for name, code in codes.items() if code in by_code and name not in names()}


def present_name(name: str) -> str | None:
    return name if name in names() else aliases().get(name)
