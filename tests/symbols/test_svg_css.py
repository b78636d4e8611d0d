"""Newer CSS. The colours on the right were read from Chromium."""

import io
from xml.etree.ElementTree import fromstring, tostring

import numpy as np
import pytest
import resvg_py
from PIL import Image

from boardwright.symbols.css.colours import plain_colour
from boardwright.symbols.css.values import tokens_of
from boardwright.symbols.model import UnusableError
from boardwright.symbols.picture import trace_picture
from boardwright.symbols.svg import plain_css
from boardwright.symbols.svg.document import SVG
from boardwright.symbols.svg.restyle import restyle
from symbols.drawing import FLAG, FLAG_DATA, FLAG_PATH, mismatch, svg

COLOURS = {
    "light-dark(red,blue)": "ff0000ff",
    "color(display-p3 1 .5 0)": "ff7600ff",
    "color(srgb-linear .2 .3 .4/.5)": "7c95a980",
    "color(xyz .2 .1 .4)": "941aacff",
    "lab(50% 40 -20)": "ab5a9aff",
    "lch(70 50 200deg)": "00c2c9ff",
    "oklab(.5 .1 -.1)": "81459aff",
    "oklch(60% .15 .5turn / 80%)": "009b83cc",
    "hwb(120 20% 30%)": "33b333ff",
    "rgb(10 200 30 / 50%)": "0ac71e80",
    "hsl(200deg 60% 40%)": "297aa3ff",
    "color-mix(in srgb, red 30%, white)": "ffb3b3ff",
    "color-mix(in oklch longer hue, red, blue)": "009300ff",
    "color-mix(in lab, currentColor 40%, transparent)": "00808066",
    "rgb(from red b g r)": "0000ffff",
    "oklch(from #06c calc(l + .2) c h)": "52a6ffff",
    "hsl(from green h s calc(l*2) / .7)": "01ff01b3",
    "rgb(calc(100 + 50) 0 calc(50%))": "960080ff",
    "rebeccapurple": "663399ff",
    "CanvasText": "000000ff",
    "#f008": "ff000088",
    "hsla(10,80%,50%,.6)": "e63a1b99",
    "color-mix(in hsl, 20% gold, navy 30%)": "b3009980",
}


@pytest.mark.parametrize("css", COLOURS)
def test_colours(css):
    found = bytes.fromhex(plain_colour(tokens_of(css)[0], "#008080", is_dark=False)[1:])
    assert list(found) == pytest.approx(list(bytes.fromhex(COLOURS[css])), abs=2)


def square(more="", fill=""):
    return f'<rect x="20" y="20" width="40" height="20" {more} {f"fill={fill!r}" if fill else ""}/>'


def styled(sheet, body=""):
    return f"<style>{sheet}</style><g>{body or square()}</g>"


BLUE = square(fill="blue")
LINE = 'fill="none" stroke="red" stroke-width="4"'
FIXED = f'{LINE} vector-effect="non-scaling-stroke"'
SAME = {
    "nested fallbacks": (square(fill="var(--a, var(--b, rgb(0, 0, 255)))"), BLUE),
    "the nearest variable": (styled("g{--a:blue;--b:var(--a)} :root{--a:red} rect{--a:red;fill:var(--b)}"), BLUE),
    "variables in a loop": (styled("g{--a:var(--b);--b:var(--a)} rect{fill:var(--a,blue)}"), BLUE),
    "a copy's variable": (
        '<defs><g id="a">' + square(fill="var(--a,red)") + '</g></defs><use href="#a" style="--a:blue"/>',
        BLUE,
    ),
    "a registered variable": (styled("@property --a{initial-value:blue} rect{fill:var(--a,red)}"), BLUE),
    "a dark scheme": (square('style="color-scheme:dark"', "light-dark(red,blue)"), BLUE),
    "the light screen": (styled("rect{fill:blue} @media (prefers-color-scheme:dark), print{rect{fill:red}}"), BLUE),
    "its own width": (styled("@media screen and (100px >= width > 50px){rect{fill:blue}}"), BLUE),
    "supports": (styled("@supports (fill:lab(0 0 0)) and (not (fill:no(0))){rect{fill:blue}}"), BLUE),
    "layers": (styled("@layer a,b; @layer b{rect{fill:blue}} @layer a{g rect{fill:red}}"), BLUE),
    "important": (styled("rect{fill:blue!important}", square('style="fill:red"')), BLUE),
    "nesting": (styled("svg{g{&amp;>rect{fill:blue}} >rect{fill:red}}"), BLUE),
    "newer selectors": (styled(":is(rect,a):not(.b):last-child{fill:blue} rect:hover{fill:red}"), BLUE),
    "arithmetic": (styled("rect{width:calc((50% - 10px)/2);x:max(1rem,30px)}"), '<path d="M30 20h20v20H30z"/>'),
    "its own font's size": (
        styled("g{font-size:5px} rect{width:3em;font-size:200%;height:calc(1em)}"),
        '<path d="M20 20h30v10H20z"/>',
    ),
    "a font's size in the shorthand": (
        styled("g{font:700 5px/2 serif} rect{width:2em}"),
        '<path d="M20 20h10v20H20z"/>',
    ),
    "an opacity in percent": (square('fill="rgba(0,0,255,100%)"'), BLUE),
    "a value left empty": (square('style="stroke:;fill:blue"'), BLUE),
    "an attribute left empty": ('<g fill="blue">' + square('fill=""') + "</g>", BLUE),
    "capitals": (BLUE + square('style="display:NONE"'), BLUE),
    "dashes in shares of the path": (
        f'<path d="M10 10H90" pathLength="4" stroke-dasharray="2 4" stroke-dashoffset="-1" {LINE}/>',
        f'<path d="M30 10H70" {LINE}/>',
    ),
    "a path in CSS": (styled(f'path{{d:path("{FLAG_DATA}")}}', "<path/>"), FLAG_PATH),
    "a transform": (styled("rect{transform:translate(10%,1em) scaleY(2)}"), '<path d="M30 56h40v40H30z"/>'),
    "a turn in place": (
        styled("g{rotate:.25turn;transform-box:fill-box;transform-origin:center}"),
        '<path d="M30 10h20v40H30z"/>',
    ),
    "a fixed stroke": (f'<path d="M1 1H9V5" transform="scale(10)" {FIXED}/>', f'<path d="M10 10H90V50" {LINE}/>'),
    "a stretched fixed stroke": (
        f'<circle cx="5" cy="25" r="4" transform="scale(10 2)" {FIXED}/>',
        f'<ellipse cx="50" cy="50" rx="40" ry="8" {LINE}/>',
    ),
    "a fixed stroke in a symbol": (
        styled(
            ".a{vector-effect:non-scaling-stroke;stroke-dasharray:20 10}",
            '<symbol id="s" viewBox="0 0 10 10"><path class="a" d="M1 1H9"/></symbol>'
            f'<use href="#s" {LINE}/><use href="#s" y="50" width="50" height="50" {LINE}/>',
        ),
        f'<path d="M10 10H90M5 55H45" stroke-dasharray="20 10" {LINE}/>',
    ),
    "a group's effect is not inherited": (
        f'<g transform="scale(2)" {FIXED}><path d="M5 5H45"/></g>',
        '<path d="M10 10H90" stroke="red" stroke-width="8"/>',
    ),
}


def page(body):
    return fromstring(f'<svg viewBox="0 0 100 100">{body}</svg>')


def pixels(root):
    data = resvg_py.svg_to_bytes(svg_string=tostring(root, "unicode").replace("<svg", f'<svg xmlns="{SVG}"', 1))
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA").convert("RGBa"), int)


@pytest.mark.parametrize("case", SAME)
def test_css_is_drawn_as_a_browser_draws_it(case):
    written, plain = map(page, SAME[case])
    assert not all(map(plain_css._is_plain, written.iter()))
    restyled = restyle(written, 100)
    assert (restyled.unknown, restyled.undefined) == ((), ())
    assert np.abs(pixels(restyled.root) - pixels(plain)).max() < 100


def test_a_fixed_stroke_is_measured_at_the_pictures_stated_size():
    picture = svg(f'<path d="{FLAG_DATA}" stroke-linejoin="round" {FIXED}/>', 'viewBox="0 0 100 100" width="200"')
    trace = trace_picture(picture.encode())
    assert mismatch(trace.outline, FLAG.exterior.buffer(1)) < 0.05
    assert trace.notes == ()


def test_what_is_not_read_is_named():
    sheet = "path{fill:#111;fill:odd(1);clip-path:circle(90%);opacity:var(--gone);animation:a 1s} @container (a){}"
    trace = trace_picture(svg(styled(sheet, FLAG_PATH)).encode())
    assert mismatch(trace.outline) < 0.01
    for named in ("@container (a)", "fill: odd(1)", "clip-path: circle(90%)", "--gone", "is animated"):
        assert named in " ".join(trace.notes)


def test_a_stroke_in_a_colour_that_the_web_page_gave_is_drawn():
    restyled = restyle(page('<path d="M10 10H90" stroke="var(--icon)"/>'), 100)
    assert pixels(restyled.root).any()
    assert restyled.undefined == ("--icon",)


def test_a_variable_cannot_name_another_file():
    trace = trace_picture(svg(FLAG_PATH + styled("rect{--a:url(other.svg#a);fill:var(--a)}")).encode())
    assert mismatch(trace.outline) < 0.01
    assert "other.svg" in trace.notes[0]


def test_css_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(plain_css, "MAX_SECONDS", 0.3)
    with pytest.raises(UnusableError, match="too slow"):
        trace_picture(svg(styled(f"a {'g ' * 30}:not(a){{fill:red}}", "<g>" * 60 + "</g>" * 60)).encode())


def test_variables_that_grow_are_stopped():
    sheet = "".join(f"--a{n + 1}:{f'var(--a{n})' * 10};" for n in range(9))
    with pytest.raises(OverflowError):
        restyle(page(styled(f"g{{--a0:'{'x' * 2000}';{sheet}}}")), 100)


def test_a_plain_icon_needs_no_restyling():
    body = square('class="a" transform="rotate(5 1,2)" style="fill:rgb(1,2,3);stroke-width:2;vector-effect:none"')
    assert all(map(plain_css._is_plain, page(styled("/* a */ .a, g > .b{fill:url(#c)}", body)).iter()))
