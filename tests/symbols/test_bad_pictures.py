import base64
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from boardwright.symbols.model import UnusableError
from boardwright.symbols.picture import trace_picture
from boardwright.symbols.svg import render
from symbols.drawing import FLAG_PATH, flag_image, mismatch, saved, svg


def data_url(kind, data):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def image(link):
    return f'<image width="100" height="100" href="{link}"/>'


@pytest.fixture
def neighbour(tmp_path, monkeypatch):
    """A black picture and a style sheet, either of which would spoil the flag if it were read."""
    monkeypatch.chdir(tmp_path)
    for name in ("black.png", "#black.png"):
        (tmp_path / name).write_bytes(saved(Image.new("RGB", (9, 9))))
    (tmp_path / "other.svg").write_text(svg('<rect id="a" width="100" height="100"/>'), "utf-8")
    (tmp_path / "hide.css").write_text("path{display:none}", "utf-8")
    return tmp_path


@pytest.mark.parametrize(
    "body",
    [
        lambda folder: image("black.png"),
        lambda folder: image("#black.png"),
        lambda folder: image(folder / "black.png"),
        lambda folder: image((folder / "black.png").as_uri()),
        lambda folder: image("other.svg").replace("href", 'xmlns:x="http://www.w3.org/1999/xlink" x:href'),
        lambda folder: image(data_url("image/svg+xml", svg(image(folder / "black.png")).encode())),
        lambda folder: image(data_url("image/png", svg(image(folder / "black.png")).encode())),
        lambda folder: '<use href="other.svg#a"/>',
        lambda folder: (
            '<filter id="f"><feImage href="black.png"/></filter><rect width="99" height="99" filter="url(#f)"/>'
        ),
        lambda folder: '<style>@import url("hide.css");</style>',
        lambda folder: '<rect width="100" height="100" style="fill: URL(other.svg#a)"/>',
    ],
)
def test_no_other_file_is_read_and_the_user_is_told(neighbour, body):
    trace = trace_picture(svg(FLAG_PATH + body(neighbour)).encode())
    assert mismatch(trace.outline) < 0.01
    assert "which is not read" in trace.notes[0]


def test_an_entity_cannot_read_a_file(neighbour):
    with pytest.raises(UnusableError, match="names another file"):
        trace_picture(('<!DOCTYPE svg [<!ENTITY e SYSTEM "other.svg">]>' + svg("&e;")).encode())


def test_an_embedded_bitmap_is_drawn():
    trace = trace_picture(svg(image(data_url("image/jpeg", saved(flag_image())))).encode())
    assert mismatch(trace.outline) < 0.02


def png_claiming(side):
    data = saved(Image.new("1", (8, 8)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def chain(tag, child, levels=9):
    return "".join(f'<{tag} id="n{n + 1}">{child.format(n) * 10}</{tag}>' for n in range(levels))


BAD = {
    "no bytes": (lambda: "", "is an empty file"),
    "nothing drawn": (lambda: svg(""), "is empty"),
    "a white page": (lambda: svg('<rect width="100" height="100" fill="#fff"/>'), "is empty"),
    "cut short": (lambda: svg()[:-20], r"not well-formed SVG \(.*line 1"),
    "a web page": (lambda: "<html><body>Not found</body></html>", "is a web page"),
    "a PDF": (lambda: "%PDF-1.4", "is not an SVG, PNG, JPEG"),
    "a page of no size": (lambda: svg(page='width="0" height="0"'), "cannot be drawn"),
    "half a PNG": (lambda: saved(flag_image())[:300], "damaged or cut short"),
    "too many pixels": (lambda: png_claiming(9000), "64 million pixels"),
    "far too many pixels": (lambda: png_claiming(100_000), "64 million pixels"),
    "too many embedded pixels": (lambda: svg(image(data_url("image/png", png_claiming(6000))) * 2), "64 million"),
    "too many bytes": (lambda: svg(" " * (9 << 20)), "limit of 8 MiB"),
    "too many elements": (lambda: svg("<g/>" * 120_000), "more than 50,000 elements"),
    "too deep": (lambda: svg("<g>" * 5000 + "</g>" * 5000), "nested more than 64 deep"),
    "copies of copies": (lambda: svg(chain("g", '<use href="#n{}"/>')), "copies included"),
    "masks of masks": (lambda: svg(chain("mask", '<path mask="url(#n{})"/>')), "copies included"),
    "masks by style sheet": (
        lambda: svg(
            "<style>{}</style>".format("".join(f".c{n}{{mask:url(#n{n})}}" for n in range(9)))
            + chain("mask", '<path class="c{}"/>')
        ),
        "copies included",
    ),
    "a long chain of copies": (
        lambda: svg("".join(f'<use id="n{n}" href="#n{n + 1}"/>' for n in range(3000))),
        "nested more than",
    ),
    "entities of entities": (lambda: '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + svg("&b;"), "grows"),
    "one entity, often": (lambda: f'<!DOCTYPE svg [<!ENTITY a "{"x" * 9000}">]>' + svg("&a;" * 9000), "grows"),
    "noise": (lambda: saved(Image.fromarray(np.random.default_rng(1).random((900, 900)) > 0.5)), "too much detail"),
    "thousands of dots": (
        lambda: svg("".join(f'<circle cx="{n % 70 + 9}" cy="{n // 70 + 9}" r=".3"/>' for n in range(4900))),
        "too much detail",
    ),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_picture_is_refused_with_its_cause(case):
    make, cause = BAD[case]
    data = make()
    with pytest.raises(UnusableError, match=cause):
        trace_picture(data if isinstance(data, bytes) else data.encode())


def test_a_picture_that_takes_too_long_to_draw_is_stopped(monkeypatch):
    monkeypatch.setattr(render, "MAX_SECONDS", 0.2)
    slow = '<filter id="f"><feTurbulence numOctaves="9999999"/></filter><rect width="99" height="99" filter="url(#f)"/>'
    with pytest.raises(UnusableError, match="seconds to draw"):
        trace_picture(svg(slow).encode())


def assert_traced_or_refused(data):
    try:
        outline = trace_picture(data).outline
    except UnusableError as error:
        assert str(error).endswith(".")
    else:
        assert outline.is_valid
        assert 0 < outline.area < 3.15


NUMBERS = st.sampled_from(
    ["0", "-5", "1e-30", "1e30", "1e999", "nan", "", "5%", "3mm", "2ex", "0.4", "17", "60", "100"]
)


@given(st.lists(NUMBERS, min_size=10, max_size=10), st.booleans())
def test_any_numbers_in_an_svg(numbers, with_box):
    body = '<path d="M10 10L{} 20L50 {}Z" stroke="red" stroke-width="{}" transform="scale({})"/>'.format(*numbers)
    page = 'width="{}" height="{}"' + (' viewBox="{} {} {} {}"' if with_box else "")
    assert_traced_or_refused(svg(body + FLAG_PATH, page.format(*numbers[4:])).encode())


SOUND = [svg().encode(), *(saved(flag_image(side=80), kind) for kind in ("PNG", "JPEG", "GIF", "BMP", "WEBP"))]


@given(st.sampled_from(SOUND), st.integers(0, 700), st.binary(max_size=4), st.integers(0, 4))
def test_any_damage_to_a_file(data, place, inserted, removed):
    place %= len(data)
    assert_traced_or_refused(data[:place] + inserted + data[place + removed :])
