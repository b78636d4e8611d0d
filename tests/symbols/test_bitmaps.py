import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from shapely import Point, box

from boardwright.symbols.model import UnusableError
from boardwright.symbols.picture import trace_picture
from symbols.drawing import CORNERS, FLAG, flag_image, mismatch, saved


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(flag_image().rotate(90), "JPEG", exif=exif)


def sixteen_bits():
    return saved(Image.fromarray(np.where(np.asarray(flag_image("L")) > 0, 60000, 9000).astype(np.uint16)))


SAME_FLAG = {
    "black on white": lambda: saved(flag_image()),
    "white on black": lambda: saved(flag_image(page="black", ink="white")),
    "yellow on white": lambda: saved(flag_image(ink="yellow")),
    "black on nothing": lambda: saved(flag_image("RGBA", (0, 0, 0, 0))),
    "white on nothing": lambda: saved(flag_image("RGBA", (255, 255, 255, 0), "white")),
    "grey and alpha": lambda: saved(flag_image("LA", (0, 0), (90, 255))),
    "a clear palette entry": lambda: saved(flag_image("P", 0, 1), transparency=0, bits=8),
    "one bit": lambda: saved(flag_image("1")),
    "sixteen bits": sixteen_bits,
    "a rough JPEG": lambda: saved(flag_image(), "JPEG", quality=25),
    "CMYK": lambda: saved(flag_image().convert("CMYK"), "JPEG"),
    "turned by EXIF": turned_by_exif,
    "WebP": lambda: saved(flag_image(), "WEBP"),
    "large": lambda: saved(flag_image("L", side=3000), "JPEG"),
    "small and blended": lambda: saved(flag_image(side=960).reduce(10)),
}


@pytest.mark.parametrize("case", SAME_FLAG)
def test_every_way_to_save_a_bitmap_gives_the_same_outline(case):
    trace = trace_picture(SAME_FLAG[case]())
    assert mismatch(trace.outline) < 0.04
    assert trace.notes == ()


def test_pixel_art_keeps_its_squares():
    image = Image.new("1", (8, 8), 1)
    ImageDraw.Draw(image).line([(1, 1), (1, 6), (4, 6)], 0)
    assert mismatch(trace_picture(saved(image)).outline, box(1, 1, 2, 7) | box(1, 6, 5, 7)) < 0.02


def test_dust_on_a_clean_scan_does_not_shrink_the_symbol():
    image = flag_image(side=1000)
    ImageDraw.Draw(image).ellipse((950, 950, 954, 954), "black")
    assert mismatch(trace_picture(saved(image)).outline) < 0.01


def test_a_tiny_picture_is_traced_with_a_warning():
    trace = trace_picture(saved(flag_image(side=960).reduce(40)))
    assert mismatch(trace.outline) < 0.08
    assert "only 24 pixels" in trace.notes[0]


def photo(filled=False, pen=(40, 50, 130), shadow=False, table=False, blank=False):
    """Off-white paper, lit from one side, with dust and sensor noise."""
    image = Image.new("RGB", (1200, 900), (235, 228, 210))
    draw = ImageDraw.Draw(image)
    corners = [(250 + 7 * x, 100 + 7 * y) for x, y in CORNERS]
    if filled:
        draw.polygon(corners, pen)
    elif not blank:
        draw.line(corners + corners[:2], pen, 21, "curve")
    for x, y in [(150, 120), (1050, 760)]:
        draw.ellipse((x, y, x + 2, y + 2), (60, 60, 60))
    if table:
        draw.polygon([(0, 0), (110, 0), (60, 900), (0, 900)], (70, 45, 25))
    y, x = np.indices((900, 1200))
    light = 1 - 0.5 * x / 1200 - 0.1 * (y / 450 - 1) ** 2
    if shadow:
        light *= 1 - 0.4 / (1 + np.exp((x + y - 900) / 15))
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(1.2))) * light[..., None]
    pixels += np.random.default_rng(1).normal(0, 4, pixels.shape)
    return saved(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), "JPEG", quality=80)


@pytest.mark.parametrize("setting", [{}, {"shadow": True}, {"table": True}, {"pen": (150, 150, 150)}], ids=str)
def test_a_photo_of_a_pen_drawing(setting):
    outline = trace_picture(photo(**setting)).outline
    assert mismatch(outline, FLAG.exterior.buffer(1.5)) < 0.15
    assert [len(part.interiors) for part in outline.geoms] == [1]


def test_a_filled_area_in_a_photo_stays_filled():
    assert mismatch(trace_picture(photo(filled=True)).outline) < 0.03


def test_a_light_shape_on_a_graded_dark_page():
    y, x = np.indices((400, 400))
    page = Image.fromarray((20 + (x + y) / 12).astype(np.uint8))
    ImageDraw.Draw(page).ellipse((60, 60, 340, 340), 250)
    assert mismatch(trace_picture(saved(page)).outline, Point(0, 0).buffer(1)) < 0.03


@pytest.mark.parametrize(
    "make",
    [
        lambda: photo(blank=True),
        lambda: saved(Image.new("RGB", (50, 50), "white")),
        lambda: saved(Image.new("RGB", (50, 50), "black")),
        lambda: saved(Image.new("RGBA", (50, 50))),
    ],
    ids=["paper", "white", "black", "clear"],
)
def test_a_blank_picture_is_refused(make):
    with pytest.raises(UnusableError, match="is empty"):
        trace_picture(make())
