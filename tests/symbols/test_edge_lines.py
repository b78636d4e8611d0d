import pytest
from PIL import Image, ImageDraw, ImageOps

from boardwright.symbols.picture import trace_picture
from boardwright.symbols.pixels.edge_lines import without_edge_lines
from symbols.drawing import flag_image, mismatch, saved


def bordered(widths, colour):
    return ImageOps.expand(flag_image(side=300), widths, colour)


@pytest.mark.parametrize(
    ("widths", "colour", "kind", "is_told"),
    [(1, "#888", "PNG", False), (3, "black", "JPEG", True), ((0, 4, 0, 0), "#333", "PNG", True)],
)
def test_a_screenshots_border_is_no_ink(widths, colour, kind, is_told):
    trace = trace_picture(saved(bordered(widths, colour), kind))
    assert mismatch(trace.outline) < 0.03
    assert ["along its edge" in note for note in trace.notes] == [True] * is_told


def test_a_stated_ink_keeps_the_border():
    trace = trace_picture(saved(bordered(3, "black")), "dark")
    assert (len(trace.outline.geoms), trace.notes) == (2, ())


def envelope():
    image = bordered(3, "black")
    ImageDraw.Draw(image).line((0, 100, 306, 200), "black", 3)
    return image


KEPT = {
    "a frame alone": lambda: ImageOps.expand(Image.new("RGB", (300, 300), "white"), 3, "black"),
    "a frame that the figure joins": envelope,
    "a bold frame": lambda: bordered(12, "black"),
    "the margin of a dark card": lambda: ImageOps.expand(flag_image(page="black", ink="white"), 3, "white"),
}


@pytest.mark.parametrize("case", KEPT)
def test_what_belongs_to_the_picture_is_kept(case):
    image = KEPT[case]().convert("RGBA")
    assert without_edge_lines(image) == (image, ())
