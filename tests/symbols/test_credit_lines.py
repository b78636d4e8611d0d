import numpy as np
import pytest
from matplotlib.textpath import TextPath
from PIL import Image

from boardwright.symbols import load_set
from boardwright.symbols.picture import thumbnail, trace_picture
from symbols.drawing import FLAG_DATA, FLAG_PATH, mismatch, saved, svg

TALL = 'viewBox="0 0 100 125"'


def live(words, y, size=5):
    return f'<text y="{y}" font-size="{size}">{words}</text>'


def drawn(words, y, size=5):
    rings = TextPath((0, 0), words, 100).to_polygons()
    data = "".join(
        "M" + " ".join(f"{a * size / 100:.2f} {y - b * size / 100:.2f}" for a, b in ring) + "z" for ring in rings
    )
    return f'<path d="{data}"/>'


def as_bitmap(picture, side, page=None):
    image = thumbnail(picture.encode(), side)
    if not page:
        return saved(image)
    return saved(Image.alpha_composite(Image.new("RGBA", image.size, page), image).convert("RGB"), "JPEG")


def scanned(picture):
    image = thumbnail(picture.encode(), 400)
    paper = Image.alpha_composite(Image.new("RGBA", image.size, "linen"), image).convert("L")
    return saved(Image.fromarray(np.uint8(np.asarray(paper) * np.linspace(1, 0.8, image.width))), "JPEG")


TWO_LINES = drawn("Created by Jo Example", 115) + drawn("from Icon Site", 120)
READ = {
    "under the figure": (
        svg(FLAG_PATH + live("Created by 龍一", 115) + live("for Us", 120), TALL),
        "Created by 龍一 for Us",
    ),
    "off the page": (svg(FLAG_PATH + '<text y="115">© Ann<tspan dy="5">Lee</tspan></text>'), "© Ann Lee"),
    "as labelled paths": (svg(f'{FLAG_PATH}<g aria-label="Created by Jo">{TWO_LINES}</g>', TALL), "Created by Jo"),
}


@pytest.mark.parametrize("case", READ)
def test_a_credits_words_are_kept_and_are_not_ink(case, tmp_path):
    picture, words = READ[case]
    (tmp_path / "flag.svg").write_text(picture, "utf-8")
    symbols = load_set(tmp_path)
    assert mismatch(symbols.symbols[0].outline) < 0.01
    assert symbols.symbols[0].credit == words
    assert [words in warning for warning in symbols.warnings] == [True]


UNREAD = {
    "paths under a pale figure": lambda: svg(f'<path fill="gold" d="{FLAG_DATA}"/>{TWO_LINES}', TALL).encode(),
    "paths on a large page": lambda: svg(FLAG_PATH + TWO_LINES, 'viewBox="-200 -200 700 990"').encode(),
    "a bare name": lambda: svg(FLAG_PATH + live("Annabel Lee, 2021", 110), TALL).encode(),
    "a small PNG": lambda: as_bitmap(svg(FLAG_PATH + TWO_LINES, TALL), 300),
    "above, in a JPEG": lambda: as_bitmap(svg(FLAG_PATH + drawn("ARTWORK: KIM LEE", 5, 4)), 500, "white"),
    "up the side": lambda: as_bitmap(
        svg(f'{FLAG_PATH}<g transform="rotate(-90 50 50)">{drawn("Stock Site | #123456", 5, 4)}</g>'), 400, "white"
    ),
    "a scan": lambda: scanned(svg(FLAG_PATH + TWO_LINES, 'viewBox="-10 -5 120 135"')),
    "in a bar": lambda: as_bitmap(
        svg(f'{FLAG_PATH}<path d="M0 93h100v7H0z"/><g fill="#fff">{drawn("stock.example/1234", 98, 4)}</g>'),
        600,
        "white",
    ),
}


@pytest.mark.parametrize("case", UNREAD)
def test_other_small_writing_is_left_out_and_the_user_is_asked_for_it(case):
    trace = trace_picture(UNREAD[case]())
    assert mismatch(trace.outline) < 0.02
    assert trace.credit == ""
    assert ["give its words as credit" in note for note in trace.notes] == [True]


@pytest.mark.parametrize("picture", [READ["off the page"][0].encode(), UNREAD["a bare name"]()], ids=["read", "unread"])
def test_a_symbols_own_credit_answers_the_note(picture, tmp_path):
    (tmp_path / "flag.svg").write_bytes(picture)
    (tmp_path / "set.toml").write_text('[[symbol]]\nname = "flag"\ncredit = "Ann"', "utf-8")
    symbols = load_set(tmp_path)
    assert (symbols.symbols[0].credit, symbols.warnings) == ("Ann", ())


def test_a_set_with_a_credit_is_told_what_is_left_out_and_asked_for_nothing(tmp_path):
    (tmp_path / "flag.png").write_bytes(UNREAD["a small PNG"]())
    (tmp_path / "set.toml").write_text('credit = "Ann"', "utf-8")
    (warning,) = load_set(tmp_path).warnings
    assert "left out" in warning
    assert "credit" not in warning


def test_writing_that_is_too_small_to_be_sure_of_is_reported():
    assert "may be a line of writing" in trace_picture(as_bitmap(svg(FLAG_PATH + TWO_LINES, TALL), 70)).notes[0]
    dots = "".join(f'<circle cx="{9 * n}" cy="115" r="3"/>' for n in range(1, 11))
    assert trace_picture(as_bitmap(svg(FLAG_PATH + dots, TALL), 70)).notes == ()


def test_a_stated_ink_keeps_small_writing():
    trace = trace_picture(UNREAD["a small PNG"](), "dark")
    assert len(trace.outline.geoms) > 10
    assert trace.notes == ()


KEPT = {
    "a caption": FLAG_PATH + drawn("Home by the sea", 112, 12),
    "a live caption": FLAG_PATH + live("Stand by me", 112, 14),
    "a wordmark": live("Made by Anna", 50),
    "a paragraph": TWO_LINES + drawn("and one more line of it", 105),
    "a chain": FLAG_PATH
    + "".join(f'<circle cx="{5 * n}" cy="110" r="1.5" fill="none" stroke="#000"/>' for n in range(1, 19)),
    "grass": FLAG_PATH + "".join(f'<path d="M{5 * n} 110h1v-{2 + n * n % 7 / 2}h-1z"/>' for n in range(1, 19)),
}


@pytest.mark.parametrize("case", KEPT)
def test_what_belongs_to_the_picture_is_kept(case):
    trace = trace_picture(svg(KEPT[case], TALL).encode())
    assert len(trace.outline.geoms) > 8
    assert "left out" not in " ".join(trace.notes)
