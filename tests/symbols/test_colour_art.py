"""Colour art keeps its figure and its features, and what draws right in one tone stays so."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter
from shapely import Point, box

from boardwright.geometry.shapes import polygons
from boardwright.symbols.fitting.printability import thin_places
from boardwright.symbols.geometry import scaled
from boardwright.symbols.picture import thumbnail, trace_picture
from boardwright.symbols.sets.set_file import read_ink
from symbols.drawing import FLAG, FLAG_DATA, FLAG_PATH, flag_image, mismatch, saved, svg

WOODCUT = "colours as a woodcut"


def disc(x, y, radius):
    return Point(x, y).buffer(radius, quad_segs=32)


def circle(x, y, radius, fill, more=""):
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {more}/>'


def rect(left, top, right, bottom, fill):
    return f'<rect x="{left}" y="{top}" width="{right - left}" height="{bottom - top}" fill="{fill}"/>'


def traced(body, ink="auto"):
    return trace_picture(svg(body).encode(), ink)


def on_page(art, colour, margin=30):
    page = Image.new("RGB", (art.width + 2 * margin, art.height + 2 * margin), colour)
    page.paste(art, (margin, margin), art)
    return page


# A yellow head with a brown eye and a red mouth, and a pale blue ball apart from it.
HEAD = circle(40, 55, 38, "#ffd34d") + circle(28, 42, 7, "#5a3a1a") + rect(30, 66, 56, 76, "#e0403a")
ART = HEAD + circle(86, 16, 12, "#a8d8f0")
FIGURE = (disc(40, 55, 38) - disc(28, 42, 7) - box(30, 66, 56, 76)) | disc(86, 16, 12)
DUSK = '<linearGradient id="g" y2="1"><stop stop-color="#224"/><stop offset="1" stop-color="#c6a"/></linearGradient>'
GLOW = DUSK.replace("linear", "radial").replace('y2="1"', 'r=".8"')


def art(side=400):
    return thumbnail(svg(ART).encode(), side)


SAME_ART = {
    "SVG": lambda: svg(ART).encode(),
    "SVG on a white card": lambda: svg(rect(-5, -5, 105, 105, "white") + ART, 'viewBox="-30 -20 160 150"').encode(),
    "SVG on a gradient": lambda: svg(
        DUSK + rect(-9, -9, 109, 109, "url(#g)") + ART, 'viewBox="-9 -9 118 118"'
    ).encode(),
    "JPEG on a gradient": lambda: saved(thumbnail(SAME_ART["SVG on a gradient"](), 300).convert("RGB"), "JPEG"),
    "SVG on a vignette": lambda: svg(
        GLOW + rect(-9, -9, 109, 109, "url(#g)") + ART, 'viewBox="-9 -9 118 118"'
    ).encode(),
    "transparent PNG": lambda: saved(art()),
    "small PNG": lambda: saved(art(72)),
    "JPEG on white": lambda: saved(on_page(art(), "white"), "JPEG", quality=70),
    "JPEG on green": lambda: saved(on_page(art(), "#2f8f5f"), "JPEG", quality=80),
    "PNG on navy": lambda: saved(on_page(art(), "navy")),
    "JPEG cropped to the figure": lambda: saved(on_page(art().crop(art().getbbox()), "white", 0), "JPEG"),
}


@pytest.mark.parametrize("case", SAME_ART)
def test_colour_art_gives_its_figure_and_features_however_it_is_saved(case):
    trace = trace_picture(SAME_ART[case]())
    assert mismatch(trace.outline, FIGURE) < 0.07
    assert sorted(len(part.interiors) for part in polygons(trace.outline)) == [0, 2]
    assert trace.notes == ()


def test_colours_of_one_tone_are_parted_by_a_groove_that_a_marker_can_print():
    trace = traced(rect(10, 25, 50, 75, "red") + rect(50, 25, 90, 75, "green"))
    left, right = polygons(marker := scaled(trace.outline, 8.9 / 2))
    assert 0.4 < left.distance(right) < 0.5
    assert not thin_places(marker, 0.4)


def test_a_thin_feature_is_widened_for_the_nozzle():
    trace = traced(circle(50, 50, 48, "gold") + rect(30, 60, 70, 61, "#402000") + circle(50, 30, 8, "crimson"))
    (face,) = polygons(scaled(trace.outline, 8.9 / 2))
    _, bottom, _, top = min(face.interiors, key=lambda hole: hole.centroid.y).bounds
    assert 0.4 < top - bottom < 0.55


def test_a_pupil_is_ink_in_the_hole_of_its_eye():
    body = circle(50, 50, 48, "#9be0c8") + circle(40, 40, 16, "white") + circle(40, 40, 7, "#222")
    assert mismatch(traced(body).outline, (disc(50, 50, 48) - disc(40, 40, 16)) | disc(40, 40, 7)) < 0.02


@pytest.mark.parametrize("kind", ["SVG", "JPEG"])
def test_a_gradient_is_page_within_the_figure_too(kind):
    fade = DUSK.replace("#224", "#0cf").replace("#c6a", "#00c") + rect(0, 0, 100, 100, "url(#g)")
    icon = svg(fade + circle(50, 50, 30, "none", 'stroke="white" stroke-width="10"')).encode()
    trace = trace_picture(icon if kind == "SVG" else saved(thumbnail(icon, 300).convert("RGB"), kind))
    assert mismatch(trace.outline, disc(50, 50, 35) - disc(50, 50, 25)) < 0.05
    assert trace.notes == ()


def test_a_gradient_gets_no_groove():
    fade = '<linearGradient id="g"><stop stop-color="yellow"/><stop offset="1" stop-color="navy"/></linearGradient>'
    assert mismatch(traced(f'{fade}<path d="{FLAG_DATA}" fill="url(#g)"/>').outline) < 0.02


def test_a_pattern_too_fine_to_cut_leaves_the_figure_whole_and_is_reported():
    checks = [(10 + 2 * x, 20 + 2 * y) for x in range(40) for y in range(30) if (x + y) % 2]
    trace = traced(rect(10, 20, 90, 80, "gold") + "".join(rect(x, y, x + 2, y + 2, "orangered") for x, y in checks))
    assert mismatch(trace.outline.convex_hull, box(10, 20, 90, 80)) < 0.03
    assert "too finely mixed" in trace.notes[0]


def test_the_sky_of_a_scene_is_not_its_page():
    trace = traced(rect(0, 0, 100, 55, "skyblue") + rect(0, 55, 100, 100, "green") + circle(70, 25, 10, "gold"))
    assert mismatch(trace.outline, box(0, 0, 100, 100) - disc(70, 25, 10)) < 0.09


def test_pixel_art_in_colours_keeps_its_squares():
    sprite = Image.new("RGBA", (12, 12))
    sprite.paste("gold", (1, 1, 11, 9))
    sprite.paste("crimson", (3, 3, 4, 4))
    sprite.paste("blue", (7, 3, 9, 5))
    wanted = box(1, 1, 11, 9) - box(3, 3, 4, 4) - box(7, 3, 9, 5)
    assert mismatch(trace_picture(saved(sprite)).outline, wanted) < 0.02


LINE_ART = circle(50, 50, 40, "gold", 'stroke="black" stroke-width="6"') + circle(40, 40, 6, "black")


def test_line_art_keeps_its_lines_and_says_that_its_colours_are_left_out():
    trace = traced(LINE_ART)
    assert mismatch(trace.outline, (disc(50, 50, 43) - disc(50, 50, 37)) | disc(40, 40, 6)) < 0.04
    (note,) = trace.notes
    assert "leaves out 72% of its paint" in note
    assert all(f'"{ink}"' in note for ink in ("woodcut", "all", "dark", "light"))


def test_dark_colours_within_an_outline_do_not_fill_it():
    body = circle(50, 50, 40, "#70452a", 'stroke="black" stroke-width="4"') + circle(40, 40, 6, "black")
    trace = traced(body + circle(40, 40, 1.5, "white"))
    wanted = (disc(50, 50, 42) - disc(50, 50, 38)) | (disc(40, 40, 6) - disc(40, 40, 1.5))
    assert mismatch(trace.outline, wanted) < 0.06


def test_either_reading_can_be_forced_and_then_gets_no_note():
    forced = traced(LINE_ART, read_ink("Woodcut"))
    assert (forced.reading, forced.notes) == (WOODCUT, ())
    assert forced.outline.area > 0.8 * np.pi
    dark = traced(HEAD, "dark")
    assert mismatch(dark.outline, disc(28, 42, 7) | box(30, 66, 56, 76)) < 0.06
    assert dark.notes == ()


def shadowed():
    shadow = ImageChops.offset(flag_image(ink="#aaa"), 9, 9).filter(ImageFilter.GaussianBlur(7))
    return ImageChops.darker(flag_image(), shadow)


def on_checks():
    rows, columns = np.indices((400, 400)) // 16
    return ImageChops.darker(flag_image("L"), Image.fromarray(np.uint8(255 - 50 * ((rows + columns) % 2))))


ONE_INK = {
    "a white plate": lambda: svg(circle(50, 50, 70, "white") + FLAG_PATH, 'viewBox="-25 -25 150 150"').encode(),
    "a white halo": lambda: svg(f'<path d="{FLAG_DATA}" stroke="white" stroke-width="12"/>{FLAG_PATH}').encode(),
    "a shadow": lambda: saved(shadowed()),
    "a hard shadow": lambda: svg(f'<path d="{FLAG_DATA}" fill="#bbb" transform="translate(4 3)"/>{FLAG_PATH}').encode(),
    "a hard shadow on white": lambda: saved(
        ImageChops.darker(flag_image(), ImageChops.offset(flag_image(ink="#ccc"), -8, 8))
    ),
    "out of focus": lambda: saved(flag_image().filter(ImageFilter.GaussianBlur(2.5)), "JPEG"),
    "checks for transparency": lambda: saved(on_checks(), "JPEG"),
}


@pytest.mark.parametrize("case", ONE_INK)
def test_what_only_sets_off_a_black_icon_is_left_out_with_no_note(case):
    trace = trace_picture(ONE_INK[case]())
    assert mismatch(trace.outline) < 0.04
    assert (trace.reading, trace.notes) == ("dark paint", ())


@pytest.mark.parametrize(("side", "quality"), [(56, 80), (64, 60), (72, 60)])
def test_the_ripples_of_a_small_jpeg_are_no_second_colour(side, quality):
    art = thumbnail(svg(f'<path d="{FLAG_DATA}" fill="none" stroke="#22f" stroke-width="6"/>').encode(), side)
    assert trace_picture(saved(on_page(art, "yellow", 6), "JPEG", quality=quality)).reading == "dark paint"


@pytest.mark.parametrize("fill", ["black", "#e0403a"])
def test_a_bold_figure_that_is_cropped_close_is_not_taken_for_the_page(fill):
    tile = f'<rect x=".2" y=".2" width="99.6" height="99.6" rx="12" fill="{fill}"/>' + circle(35, 35, 15, "white")
    trace = trace_picture(saved(on_page(thumbnail(svg(tile).encode(), 200), "white", 0)))
    assert mismatch(trace.outline, box(12, 12, 88, 88).buffer(12) - disc(35, 35, 15)) < 0.03
    assert trace.notes == ()


def test_a_page_that_could_be_either_tone_is_reported():
    trace = traced(rect(0, 0, 100, 100, "black") + rect(0, 0, 30, 20, "white") + circle(60, 60, 15, "white"))
    assert trace.reading == "light paint"
    assert ['set ink = "dark"' in note for note in trace.notes] == [True]


def test_a_stated_ink_takes_no_line_from_the_blend_of_two_other_paints():
    picture = Image.new("RGB", (200, 100), "white")
    picture.paste("black", (120, 0, 200, 100))
    picture.paste("#be4242", (119, 0, 120, 100))
    picture.paste("red", (20, 20, 80, 80))
    assert mismatch(trace_picture(saved(picture), "#ff0000").outline, box(20, 20, 80, 80)) < 0.04


def test_a_white_figure_with_small_dark_features_is_not_taken_for_a_plate():
    body = f'<path d="{FLAG_DATA}" fill="white"/>' + circle(30, 25, 5, "black") + circle(50, 35, 5, "black")
    assert mismatch(traced(body).outline, FLAG - disc(30, 25, 5) - disc(50, 35, 5)) < 0.02


def test_see_through_paint_that_is_left_out_is_reported():
    trace = traced(rect(10, 10, 50, 90, "black") + f'<g opacity=".3">{rect(50, 10, 90, 90, "black")}</g>')
    (note,) = trace.notes
    assert "see-through paint, 50% of all" in note


def test_a_cut_out_photo_is_reported():
    noise = np.random.default_rng(1).integers(0, 256, (60, 60, 3), dtype=np.uint8)
    photo = Image.fromarray(noise).resize((400, 400), Image.Resampling.BICUBIC)
    photo.putalpha(flag_image("L", 0, 255))
    trace = trace_picture(saved(photo))
    assert "of a photo" in trace.notes[0]
