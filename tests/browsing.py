"""What a user does on the studio's page, for the tests in tests/studio."""

import base64
import io
import math
import time
import zipfile

import resvg_py
from PIL import Image

PATIENCE = 180  # seconds: other tests may have every core
SMALL = 'extends = "seven-stones"\nboard.size = 3\n'
"""A game with three symbols, whose page costs much less than the usual one's."""


def star(points):
    corners = ((50 if n % 2 else 28, math.pi * n / points) for n in range(2 * points))
    listed = " ".join(f"{50 + r * math.sin(a):.1f},{50 + r * math.cos(a):.1f}" for r, a in corners)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><polygon points="{listed}"/></svg>'.encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def drop_on_page(tab, *files):
    tab.locator("#choose-files").set_input_files(files)


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def drop_icons(tab, *files):
    tab.get_by_role("group", name="Your own icons").locator("input").set_input_files(files)


def choose(tab, label, option):
    tab.get_by_role("combobox", name=label, exact=True).click()
    tab.get_by_role("option", name=option, exact=True).click()


def field(tab, label):
    return tab.get_by_label(label, exact=True)


def setting(tab, label):
    """A field of the form, with any fold round it opened."""
    field(tab, label).evaluate("at => { while (at = at.parentElement.closest('details')) at.open = true }")
    return field(tab, label)


def reload(tab):
    tab.reload()
    tab.wait_for_function("window.did_handshake")


def download(tab, button):
    with tab.expect_download() as arriving:
        tab.get_by_role("button", name=button).click()
    return arriving.value


def drawn(address, width):
    """A flat picture of the page, from its address, on black."""
    svg = base64.b64decode(address.partition(",")[2]).decode()
    return Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, width=width, background="#000"))).convert("RGB")


def share_in(image, colour):
    near = (n for n, shade in image.getcolors(1 << 24) if math.dist(shade, bytes.fromhex(colour[1:])) < 12)
    return sum(near) / (image.width * image.height)


def share_of(colour, tab):
    """How much of the 3D view has that colour."""
    return share_in(Image.open(io.BytesIO(tab.get_by_role("img", name="3D view").screenshot())).convert("RGB"), colour)


def comes_to_show(tab, test):
    """The frame follows the caption, by however long it takes to draw."""
    deadline = time.monotonic() + PATIENCE
    while not test(lambda colour: share_of(colour, tab)):
        assert time.monotonic() < deadline
