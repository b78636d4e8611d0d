from pathlib import Path

import numpy as np
import pytest
import shapely
from shapely import LineString, Point, Polygon, box

from boardwright.symbols.geometry import kernel_safe, scaled
from boardwright.symbols.model import UnusableError
from boardwright.symbols.picture import trace_picture
from symbols.drawing import FLAG, FLAG_DATA, FLAG_PATH, mismatch, svg


def curve(*points):
    t = np.linspace(0, 1, 60)[:, None]
    a, b, c, d = map(np.array, points)
    return ((1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d).tolist()


def polygon(*numbers):
    return Polygon(np.reshape(numbers, (-1, 2)))


BARS = LineString([(0, 18), (60, 18), (60, 30), (0, 30), (0, 42), (60, 42)]).buffer(3) | box(8, 0, 14, 50)
PIXELS = {1: [1, 2, 3, 5, 7], 2: [1, 4, 7], 3: [1, 2, 5, 6], 4: [2, 4], 5: [1, 4, 5, 6, 7]}
REPORTED = {
    "css-classes-and-clip": BARS & polygon(8, 4, 54, 46, 8, 46),
    "hidden-layer": polygon(8, 6, 30, 6, 36, 18, 18, 18, 18, 44, 8, 44),
    "nonzero-overlap": (box(4, 4, 38, 30) | polygon(20, 16, 56, 16, 44, 46, 20, 46)) - box(8, 8, 16, 14),
    "repeated-points": (polygon(5, 5, 40, 5, 40, 28, 18, 28, 18, 45, 5, 45) - polygon(5, 16, 16, 10, 26, 20))
    | polygon(40, 28, 55, 28, 46, 44),
    "stroked-pixel-rows": shapely.union_all([box(x, y, x + 1, y + 1) for y, row in PIXELS.items() for x in row]),
    "tiny-self-crossing": Polygon(
        [
            *curve((6, 44), (4, 24), (14, 8), (40, 6)),
            *curve((40, 6.2), (38, 16), (44, 22), (56, 24)),
            (34, 30),
            (38, 44),
        ]
    ),
    "unclosed-fill": polygon(5, 45, 5, 5, 16, 5, 16, 33, 34, 33, 34, 45)
    | Polygon([*curve((26, 6), (44, 2), (58, 14), (55, 34)), (40, 24)]),
    "white-page": polygon(10, 44, 10, 6, 50, 6, 40, 16, 50, 26, 16, 26, 16, 44) - Point(23, 16).buffer(6),
}


@pytest.mark.parametrize("name", REPORTED)
def test_faults_of_other_importers(name):
    outline = trace_picture((Path(__file__).parent / "reported" / f"{name}.svg").read_bytes()).outline
    assert mismatch(outline, REPORTED[name]) < 0.03
    on_tower = kernel_safe(scaled(outline, 7.2))
    assert on_tower.is_valid and on_tower.boundary.is_simple
    assert mismatch(on_tower, REPORTED[name]) < 0.03


def painted(colour):
    return f'<path fill="{colour}" d="{FLAG_DATA}"/>'


def page(colour):
    return f'<rect width="100%" height="100%" fill="{colour}"/>'


SAME_FLAG = {
    "plain": svg(),
    "millimetres": svg(page='width="26.46mm" height="26.46mm"'),
    "inches and a viewBox": svg(page='width="2in" height="1in" viewBox="0,0,100,100"'),
    "percentages": svg(page='width="100%" height="100%" viewBox="0 0 100 100"'),
    "ems": svg(page='width="1em" height="1em" viewBox="0 0 100 100"'),
    "no size": svg(page=""),
    "a page one unit wide": svg(f'<g transform="scale(.01)">{FLAG_PATH}</g>', 'viewBox="0 0 1.4 1"'),
    "small on a large page": svg(f'<g transform="translate(900 2000)">{FLAG_PATH}</g>', 'viewBox="0 0 2100 2970"'),
    "small on a large white page": svg(page("white") + FLAG_PATH, 'width="3000" height="2000"'),
    "small on a large dark page": svg(page("navy") + painted("white"), 'viewBox="0 0 3000 2000"'),
    "no namespace": f'<svg viewBox="0 0 100 100"><defs><g id="a">{FLAG_PATH}</g></defs><use xlink:href="#a"/></svg>',
    "a web page's viewbox": svg(page='width="24" height="24" viewbox="0 0 100 100"'),
    "a web page's clippath": svg(f'<clippath id="c">{FLAG_PATH}</clippath><circle r="99" clip-path="url(#c)"/>'),
    "a web page's filter": svg(f'<filter id="f"><feoffset/></filter><g filter="url(#f)">{FLAG_PATH}</g>'),
    "a web page's entities": svg(f'<title>&copy;&nbsp;A &amp; B</title><g id="a&nbsp;b">{FLAG_PATH}</g>'),
    "a viewBox in px": svg(page='width="24" height="24" viewBox="0 0 100px 100px"'),
    "a prefix": f'<s:svg xmlns:s="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><s:path d="{FLAG_DATA}"/></s:svg>',
    "blank lines first": '\n\n<?xml version="1.0"?>' + svg(),
    "Illustrator's entities": '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" '
    f'[<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;" viewBox="0 0 100 100">{FLAG_PATH}</svg>',
    "an editor's own elements": svg('<e:view xmlns:e="urn:editor" e:zoom="2"/>' + FLAG_PATH),
    "a link round it": svg(f'<a href="about.html">{FLAG_PATH}</a>'),
    "a mask": svg(f'<mask id="m">{painted("white")}</mask><rect width="100" height="100" mask="url(#m)"/>'),
    "currentColor": svg(painted("currentColor")),
    "white on nothing": svg(painted("white")),
    "half opaque": svg(f'<g opacity=".4">{FLAG_PATH}</g>'),
    "light on a dark page": svg(page("black") + painted("white")),
    "red on green": svg(page("#008000") + painted("red")),
    "CSS variables": svg("<style>:root{--p: #fff}</style>" + page("var(--p)") + painted("var(--q, #222)")),
}


@pytest.mark.parametrize("case", SAME_FLAG)
def test_every_way_to_save_a_picture_gives_the_same_outline(case):
    trace = trace_picture(SAME_FLAG[case].encode())
    assert mismatch(trace.outline) < 0.01
    assert trace.notes == ()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>\r\n' + svg("<title>Fähnchen</title>" + FLAG_PATH)
    assert trace_picture(text.encode(encoding)).outline == trace_picture(svg().encode()).outline


def test_the_outline_fills_the_unit_circle():
    outline = trace_picture(svg().encode()).outline
    assert shapely.minimum_bounding_radius(outline) == pytest.approx(1, abs=1e-6)
    assert np.hypot(*shapely.get_coordinates(outline).T).max() == pytest.approx(1)


def test_a_large_trace_is_finer():
    disc = svg('<circle cx="50" cy="50" r="40"/>').encode()
    assert mismatch(trace_picture(disc, large=True).outline, DISC) < 0.001 < mismatch(trace_picture(disc).outline, DISC)


def test_a_needle_keeps_its_length():
    outline = trace_picture(svg('<path d="M5 40H45V49L97 50L45 51V60H5Z"/>').encode()).outline
    assert mismatch(outline, polygon(5, 40, 45, 40, 45, 49, 97, 50, 45, 51, 45, 60, 5, 60)) < 0.05


def test_a_hairline_is_kept():
    outline = trace_picture(svg(FLAG_PATH + '<path d="M35 89H90" stroke="#000" stroke-width=".15"/>').encode()).outline
    assert mismatch(outline, FLAG | box(35, 88.9, 90, 89.1)) < 0.02


DISC = Point(50, 50).buffer(50, quad_segs=64)
SPOT = box(40, 20, 60, 40)


@pytest.mark.parametrize(
    ("ink", "wanted"),
    [
        ("auto", DISC - SPOT),
        ("dark", SPOT),
        ("light", DISC - SPOT),
        ("all", DISC),
        ("#ffd700", DISC - SPOT),
        ("#000090", SPOT),
    ],
)
def test_the_ink_can_be_chosen(ink, wanted):
    picture = svg('<circle cx="50" cy="50" r="50" fill="gold"/><path d="M40 20H60V40H40Z" fill="navy"/>')
    assert mismatch(trace_picture(picture.encode(), ink).outline, wanted) < 0.02


def test_a_colour_picks_red_out_of_green():
    picture = svg(
        '<circle cx="50" cy="50" r="60" fill="green"/>' + painted("red"), 'viewBox="-20 -20 140 140"'
    ).encode()
    assert mismatch(trace_picture(picture, "#ff0000").outline) < 0.02


@pytest.mark.parametrize("font", ['font-family="No Such Font"', 'style="font: bold 60px serif"', ""])
def test_live_text_is_drawn_and_reported(font):
    trace = trace_picture(svg(f'<text x="20" y="80" font-size="60" {font}>L</text>').encode())
    assert trace.outline.centroid.x < 0 and trace.outline.centroid.y < 0
    assert 'live text, "L"' in trace.notes[0]


def test_text_that_cannot_be_drawn_is_reported():
    flowed = "<flowRoot><flowPara>Hello</flowPara></flowRoot>"
    assert '"Hello", which is not drawn' in trace_picture(svg(FLAG_PATH + flowed).encode()).notes[0]
    with pytest.raises(UnusableError, match=r"is empty.*Hello"):
        trace_picture(svg(flowed).encode())
    with pytest.raises(UnusableError, match='"龍", which DejaVu Sans lacks'):
        trace_picture(svg(FLAG_PATH + '<text y="50">龍</text>').encode())
    with pytest.raises(UnusableError, match='"龍"'):  # only its last third is on the page
        trace_picture(svg(FLAG_PATH + '<text x="-28" y="50" font-size="40">龍</text>').encode())


@pytest.mark.parametrize("place", ['y="124" font-size="40"', 'y="50" font-size="10" stroke="#000" stroke-width="8"'])
def test_a_character_that_the_font_lacks_is_noticed_by_its_top_or_under_a_heavy_stroke(place):
    with pytest.raises(UnusableError, match='"龍"'):
        trace_picture(svg(FLAG_PATH + f'<text x="70" {place}>龍</text>').encode())


def test_text_that_the_font_lacks_does_no_harm_where_it_is_hidden():
    hidden = '<style>.off{display:none}</style><g class="off"><text y="50">龍</text></g>'
    trace = trace_picture(svg(FLAG_PATH + hidden).encode())
    assert mismatch(trace.outline) < 0.01
    assert trace.notes == ()


def test_a_fixed_stroke_goes_by_a_calculated_page_size():
    line = '<path d="M10 10H90V90" fill="none" stroke="#000" stroke-width="8" vector-effect="non-scaling-stroke"/>'
    pages = (f'width="{width}" viewBox="0 0 100 100"' for width in ("200", "calc(2 * 100px)"))
    stated, calculated = (trace_picture(svg(line, page).encode()).outline.area for page in pages)
    assert calculated == pytest.approx(stated, rel=0.02)
