import pytest
import shapely
from PIL import Image, ImageDraw, ImageOps

from boardwright.symbols import picture
from boardwright.symbols.picture import thumbnail, trace_picture
from symbols.drawing import flag_image, mismatch, saved, svg

# A star crosses itself five times, and its sides have five slants.
STAR = [(50, 5), (79, 92), (5, 36), (95, 40), (18, 88)]


def crisp(side, mode="L", page="white", pen="black"):
    image = Image.new(mode, (side, side), page)
    ImageDraw.Draw(image).polygon([(x * side / 100, y * side / 100) for x, y in STAR], outline=pen)
    ImageDraw.Draw(image).ellipse([share * side for share in (0.46, 0.48, 0.54, 0.56)], pen)
    return saved(image)


def vector(width):
    points = " ".join(f"{x},{y}" for x, y in STAR)
    star = f'<polygon points="{points}" fill="none" stroke="#000" stroke-width="{width}" stroke-linejoin="round"/>'
    return svg(star + '<circle cx="50" cy="52" r="4"/>').encode()


SAME_STAR = {
    "crisp": lambda: crisp(200, "1"),
    "light on dark": lambda: crisp(300, page="black", pen="white"),
    "blended": lambda: saved(thumbnail(vector(100 / 300), 300)),
    "scaled down four times": lambda: crisp(2000),
    "on nothing, scaled down": lambda: crisp(1200, "LA", (0, 0), (0, 255)),
    "a stroke of a third of a pixel": lambda: vector(100 / 1500),
}


@pytest.mark.parametrize("case", SAME_STAR)
def test_a_hairline_is_unbroken_at_any_slant(case, monkeypatch):
    monkeypatch.setattr(picture, "FINE", 500)
    _, star = sorted(trace_picture(SAME_STAR[case]()).outline.geoms, key=lambda part: part.length)
    assert len(star.interiors) == 6
    assert mismatch(star.convex_hull, shapely.MultiPoint(STAR).convex_hull) < 0.03


def test_a_slanted_gap_of_one_pixel_parts_the_ink():
    image = Image.new("1", (200, 200), 1)
    ImageDraw.Draw(image).ellipse((10, 10, 190, 190), 0)
    ImageDraw.Draw(image).line((0, 0, 200, 200), 1)
    assert len(trace_picture(saved(image)).outline.geoms) == 2


@pytest.mark.parametrize(("tone", "width"), [(200, 1), (175, 3)])
def test_a_pale_guide_line_is_not_ink(tone, width):
    image = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(image).line((0, 20, 200, 30), tone, width)
    ImageDraw.Draw(image).ellipse((50, 50, 190, 190), 0)
    assert len(trace_picture(saved(image)).outline.geoms) == 1


@pytest.mark.parametrize("ink", ["auto", "light"])
def test_the_blended_edge_of_a_dark_page_is_no_line(ink):
    image = ImageOps.expand(flag_image("L", 0, 255), 1, 120)
    assert mismatch(trace_picture(saved(image), ink).outline) < 0.02
