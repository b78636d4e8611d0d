"""A user's symbols as data: from dropped files, to a folder, and back."""

import io
from dataclasses import replace

import pytest
from PIL import Image

import boardwright as bw
from boardwright.studio.limits import MAX_SYMBOLS
from boardwright.studio.store.user_files import Card, UserFile, UserSet, accept
from boardwright.symbols.text.fonts import default_font_file
from browsing import star

HARBOUR = """name = "Harbour"
credit = "Icons by Zoë"
font = "type/Bold.TTF"
[[symbol]]
file = "art\\Anchor.SVG"
colour = "navy"
scale = 0,8
turn = 30
offset = [0.1, 0]
[[symbol]]
name = "buoy"
ink = "all"
[[symbol]]
text = "N"
underline = true
[[symbol]]
icon = "fish"
[[symbol]]
name = "Fog"
colour = "#8c96a0"
"""


def symbols_of(icons, home):
    return bw.load_symbols(icons.write(home)).symbols


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("Red Dragon.SVG", "Red Dragon.svg"),
        ("../../up.svg", "up.svg"),
        ("C:\\Users\\me\\a.png", "a.png"),
        ("a.svg:stream.png", "a-svg-stream.png"),
        ("...svg", "icon.svg"),
        ("NUL.svg", "NUL_.svg"),
        ("<b>\0x.svg", "b-x.svg"),
        ("Mo\u0308we.svg", "Möwe.svg"),
        ("x" * 500 + ".svg", "x" * 50 + ".svg"),
    ],
)
def test_an_upload_gets_a_plain_name(sent, kept):
    assert accept(sent, b"").name == kept


@pytest.mark.parametrize("name", ["set.toml", "font.ttf", "svg", "a.svg/", ""])
def test_only_pictures_are_taken(name):
    with pytest.raises(bw.InputError, match="is not a picture"):
        accept(name, b"")


def test_a_set_is_the_same_from_its_folder_from_dropped_files_and_written_again(tmp_path):
    with open(default_font_file(True), "rb") as font:  # noqa: PTH123
        files = {"art/anchor.svg": star(3), "buoy.svg": star(4), "type/bold.ttf": font.read()}
    files["set.toml"] = HARBOUR.encode("utf-16")
    for name, data in files.items():
        (tmp_path / "given" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "given" / name).write_bytes(data)
    dropped = UserSet.from_files("given", {name.rpartition("/")[2]: data for name, data in files.items()})
    assert UserSet.read(tmp_path / "given") == dropped

    copy = replace(dropped, folder="copy")
    given, written = bw.load_symbols(tmp_path / "given"), bw.load_symbols(copy.write(tmp_path))
    assert (written.name, written.credit, written.symbols) == ("Harbour", "Icons by Zoë", given.symbols)
    assert UserSet.read(tmp_path / "copy") == copy


def test_pictures_alone_are_in_a_folders_order_without_its_litter():
    names = ("b10.svg", "B9.svg", "._a.svg", "a.svg", "a.heic", "notes.txt")
    assert [card.title for card in UserSet.from_files("x", dict.fromkeys(names, b"")).cards] == ["a", "B9", "b10"]


def test_an_empty_set_is_kept(tmp_path):
    empty = UserSet("icons", credit="Me")
    assert UserSet.read(empty.write(tmp_path)) == empty


def test_files_of_one_name_are_all_kept(tmp_path):
    names = ("icon.svg", "icon.svg", "ICON.svg", "🐉.svg", "🚀.svg", "?.svg")
    icons = UserSet("icons").holding(Card(accept(name, star(points))) for points, name in enumerate(names, 3))
    symbols = symbols_of(icons, tmp_path)
    assert [symbol.name for symbol in symbols] == ["icon", "icon 2", "ICON 3", "🐉", "🚀", "icon 4"]
    assert len({symbol.outline for symbol in symbols}) == len({symbol.slug for symbol in symbols}) == 6


def test_a_colour_named_as_a_picture_stays_a_colour(tmp_path):
    icons = UserSet("icons").holding([Card(UserFile("star.svg", star(5)), name="sun"), Card(name="Star")])
    assert [symbol.outline.is_empty for symbol in symbols_of(icons, tmp_path)] == [False, True]


def test_a_colour_goes_with_its_symbol(tmp_path):
    icons = UserSet("icons").holding(Card(icon=name) for name in ("sun", "moon", "star"))
    moved = {symbol.name: symbol.colour for symbol in symbols_of(icons.holding(icons.cards[:0:-1]), tmp_path)}
    assert moved == {symbol.name: symbol.colour for symbol in bw.load_symbols("sun,moon,star").symbols[1:]}


def test_a_jfif_is_read(tmp_path):
    image, data = Image.new("L", (200, 200), 255), io.BytesIO()
    image.paste(0, (50, 50, 150, 150))
    image.save(data, "JPEG")
    (square,) = symbols_of(UserSet("icons").holding([Card(accept("square.JFIF", data.getvalue()))]), tmp_path)
    assert square.outline.area == pytest.approx(2, rel=0.03)


@pytest.mark.parametrize("entry", ['file = "{}"', 'text = "A"\nfont = "{}"', 'name = "{}"'])
def test_a_dropped_set_opens_no_file(entry, tmp_path):
    (tmp_path / "mine.svg").write_bytes(star(5))
    described = "[[symbol]]\n" + entry.format((tmp_path / "mine.svg").as_posix())
    with pytest.raises(bw.InputError, match="did not come with it"):
        UserSet.from_files("icons", {"set.toml": described.encode()})


def test_a_set_has_a_limit():
    with pytest.raises(bw.InputError, match=f'"{MAX_SYMBOLS}" is past the limit'):
        UserSet("icons").holding(Card(text=str(number)) for number in range(MAX_SYMBOLS + 1))
