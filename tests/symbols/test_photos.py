import numpy as np
import pytest
from matplotlib import cbook
from PIL import Image, ImageDraw, ImageFilter
from shapely import Point, box, minimum_bounding_radius

from boardwright.symbols.model import UnusableError
from boardwright.symbols.picture import trace_picture
from symbols.drawing import CORNERS, FLAG, mismatch, saved

WIDTH, HEIGHT = 480, 360
PAPER, PEN, WOOD = (235, 228, 210), (35, 40, 110), (90, 60, 35)
DRAWING = FLAG.exterior.buffer(1.5) | Point(30, 28).buffer(4)


def photo(paper=PAPER, pen=PEN, filled=False, under=None, over=None, crop=None):
    """A flag with a dot in it, lit from one side. `under` and `over` draw on the scene, at twice its size."""
    image = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), paper)
    draw = ImageDraw.Draw(image)
    if under:
        under(draw)
    corners = [(230 + 5 * x, 110 + 5 * y) for x, y in CORNERS]
    if filled:
        draw.polygon(corners, pen)
    else:
        draw.line(corners + corners[:2], pen, 15, "curve")
        draw.ellipse((360, 230, 400, 270), pen)
    if over:
        over(draw)
    image = image.reduce(2).filter(ImageFilter.GaussianBlur(0.7)).crop(crop)
    light = np.linspace(1, 0.6, image.width)[:, None]
    pixels = np.asarray(image) * light + np.random.default_rng(1).normal(0, 3, (image.height, image.width, 3))
    return saved(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), "JPEG", quality=90)


def ruled(draw):
    for y in range(-40, 760, 36):
        draw.line((0, y, 960, y + 30), (150, 175, 215), 3)
    draw.line((340, 0, 320, 720), (220, 120, 120), 3)


def squared(draw):
    for place in range(-40, 1000, 44):
        draw.line((0, place, 960, place - 20), (150, 165, 180), 3)
        draw.line((place, 0, place + 15, 720), (150, 165, 180), 3)


def fibres(draw):
    for x, y in ((80, 90), (850, 200), (760, 620)):
        draw.line((x, y, x + 18, y + 12), (130, 125, 110), 3)


def on_table(draw):
    for y in range(0, 720, 24):
        draw.line((0, y, 960, y + 9), (70, 45, 25), 9)
    draw.polygon([(150, 50), (830, 70), (860, 680), (110, 660)], PAPER)


SAME = {
    "white on red": {"paper": (200, 40, 40), "pen": "white"},
    "white on brown, filled": {"paper": (190, 150, 105), "pen": "white", "filled": True},
    "chalk": {"paper": (40, 55, 48), "pen": (220, 220, 215)},
    "black on red": {"paper": (200, 30, 35), "pen": (25, 22, 25)},
    "red on green, filled": {"paper": (60, 140, 70), "pen": (210, 60, 60), "filled": True},
    "grey, filled": {"pen": (150, 148, 140), "filled": True},
    "on fibrous paper": {"under": fibres},
    "touching the frame": {"crop": (130, 77, 331, 300)},
    "ruled": {"under": ruled},
    "squared": {"under": squared},
    "a sheet on a table": {"paper": WOOD, "under": on_table},
    "touching the table": {"over": lambda draw: draw.rectangle((660, 0, 960, 720), WOOD)},
}


@pytest.mark.parametrize("case", SAME)
def test_a_photo_gives_its_drawing_alone(case):
    trace = trace_picture(photo(**SAME[case]))
    filled = "filled" in case
    wanted = FLAG if filled else DRAWING
    assert mismatch(trace.outline.convex_hull, wanted.convex_hull) < 0.07
    assert trace.outline.area == pytest.approx(wanted.area / minimum_bounding_radius(wanted) ** 2, rel=0.15)
    assert len(trace.outline.geoms) == (1 if filled else 2)
    assert "touching" in case or trace.notes == ()


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"over": lambda draw: draw.line((0, 600, 150, 560), (170, 110, 85), 70)}, "comes in from the photo's edge"),
        ({"filled": True, "over": lambda draw: draw.ellipse((350, 190, 490, 330), "red")}, "several colours"),
        ({"pen": (180, 175, 160)}, "marks are faint"),
        ({"crop": (165, 60, 400, 330), "filled": True}, "runs off the photo's edge"),
        (
            {
                "paper": (130, 130, 130),
                "pen": "white",
                "over": lambda draw: draw.line((740, 90, 800, 640), "black", 15),
            },
            "both dark and light",
        ),
    ],
)
def test_a_doubt_is_named(setting, cause):
    assert cause in trace_picture(photo(**setting)).notes[0]


def test_a_drawing_that_is_too_faint_is_refused_with_that_cause():
    with pytest.raises(UnusableError, match="dark pen"):
        trace_picture(photo(pen=(210, 204, 188)))


@pytest.mark.parametrize("shift", range(3))
def test_a_grey_area_is_ink_wherever_its_edge_falls(shift):
    square = (360 + 2 * shift, 240 + 2 * shift, 599 + 2 * shift, 479 + 2 * shift)
    picture = photo(pen=PAPER, over=lambda draw: draw.rectangle(square, (160, 155, 143)))
    assert mismatch(trace_picture(picture).outline, box(*square)) < 0.05


def test_a_light_frame_that_fills_the_photo_is_in_doubt_and_the_ink_settles_it():
    def window(draw):
        draw.rounded_rectangle((0, 0, 960, 640), 120, (50, 130, 80), "white", 80)

    picture = photo(paper=(50, 130, 80), over=window)
    assert 'set ink = "light"' in trace_picture(picture).notes[0]
    assert [len(part.interiors) for part in trace_picture(picture, "light").outline.geoms] == [1]


def test_a_drawn_grid_that_stops_short_of_the_frame_is_no_ruling():
    def board(draw):
        for step in range(5):
            draw.line((40 + 220 * step, 30, 40 + 220 * step, 690), PEN, 6)
            draw.line((40, 30 + 165 * step, 920, 30 + 165 * step), PEN, 6)

    trace = trace_picture(photo(over=board))
    assert sum(len(part.interiors) for part in trace.outline.geoms) >= 16
    assert trace.notes == ()


def test_a_stated_ink_finds_the_sheet_too():
    assert len(trace_picture(photo(**SAME["a sheet on a table"]), "dark").outline.geoms) == 2


def test_a_graded_strip_is_no_photo():
    assert "photo" not in trace_picture(saved(Image.linear_gradient("L").resize((1, 200)))).reading


def test_a_portrait_is_no_drawing():
    with cbook.get_sample_data("grace_hopper.jpg") as file:
        assert "shading or texture" in trace_picture(file.read()).notes[0]
