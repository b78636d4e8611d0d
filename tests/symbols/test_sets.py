import contextlib
import shutil
import subprocess
import sys

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import affinity

from boardwright.cache import Cache
from boardwright.errors import InputError
from boardwright.symbols import fit_set, load_set, picture
from boardwright.symbols.geometry import reach
from boardwright.symbols.sets.set_file import Entry, SetFile
from boardwright.symbols.text.fonts import default_font_file
from support import ROOT
from symbols.drawing import FACES, FLAG, FLAG_PATH, flag_image, mismatch, saved, svg, write_set


def names(symbols):
    return [symbol.name for symbol in symbols.symbols]


def refusal(*arguments):
    with pytest.raises(InputError) as caught:
        load_set(*arguments)
    assert caught.value.keys == ("symbols.set",)
    return str(caught.value)


def test_pictures_in_natural_order_with_strays_passed_over(tmp_path):
    folder = write_set(tmp_path / "Mes icônes", icon10=FLAG_PATH, Icon2=FLAG_PATH)
    (folder / "01_red-dragon.SVG").write_text(svg(), "utf-16")
    (folder / "zebra.JPG").write_bytes(saved(flag_image(), "PNG"))
    for stray in (".DS_Store", "._icon10.svg", "LICENSE.txt", "Thumbs.db"):
        (folder / stray).write_bytes(b"\0\5\26\7")
    (folder / "old.svg").mkdir()
    symbols = load_set(folder, 4)
    assert (symbols.name, symbols.warnings) == ("Mes icônes", ())
    assert names(symbols) == ["red dragon", "Icon2", "icon10", "zebra"]
    assert len({symbol.colour for symbol in symbols.symbols}) == 4
    assert all(mismatch(symbol.outline) < 0.02 for symbol in symbols.symbols)


def test_slugs_are_distinct_and_plain(tmp_path):
    listed = ["Café", "cafe", "cafe 2", "龍", "虎", "../up", "Café"]
    toml = "".join(f'[[symbol]]\nname = "{name}"\ncolour = "red"\n' for name in listed)
    symbols = load_set(write_set(tmp_path, toml))
    slugs = [symbol.slug for symbol in symbols.symbols]
    assert len(set(slugs)) == len(set(names(symbols))) == len(listed)
    assert all(slug.isascii() and slug.replace("-", "").isalnum() for slug in slugs)


def test_the_format_1_set_opens_whole():
    folder = ROOT / "tests" / "fixtures" / "format1" / "symbols"
    symbols = load_set(folder, 5)
    assert (symbols.name, symbols.credit, symbols.warnings) == ("Every key", "Drawn for Boardwright.", ())
    assert [(s.name, s.slug, s.colour, s.credit) for s in symbols.symbols] == [
        ("Fanion doré", "fanion-dore", "#ffd700", "A. Artist, CC0"),
        ("flag", "flag", "#000080", ""),
        ("wedge", "wedge", "#00aa77", ""),
        ("bar", "bar", "#222222", ""),
        ("plain", "plain", "#cc79a7", ""),
    ]
    placed, light, wedge, bar, plain = (symbol.outline for symbol in symbols.symbols)
    assert mismatch(light) < 0.01
    expected = affinity.translate(
        affinity.rotate(affinity.scale(light, 0.5, 0.5, origin=(0, 0)), 90, (0, 0)), 0.25, -0.1
    )
    assert placed.symmetric_difference(expected).area < 0.02 * expected.area
    assert mismatch(wedge, shapely.Polygon([(0, 0), (500, 700), (0, 700)])) < 0.001
    assert len(bar.geoms) == 2
    assert plain.is_empty
    icons = folder.with_name("icons")
    assert [s.outline for s in load_set(icons).symbols] == [s.outline for s in load_set("cat,dragon,fa-dragon").symbols]
    written = "".join((each / "set.toml").read_text("utf-8") for each in (folder, icons))
    assert all(f"\n{key} = " in written for key in {*Entry.model_fields, *SetFile.model_fields} - {"symbol"})


def test_turn_is_anticlockwise(tmp_path):
    symbols = load_set(write_set(tmp_path, '[[symbol]]\nfile = "a.svg"\nturn = "90°"', a=FLAG_PATH))
    assert mismatch(symbols.symbols[0].outline, affinity.rotate(FLAG, -90)) < 0.01  # the page's y runs down


def test_an_offset_never_leaves_the_circle(tmp_path):
    symbols = load_set(write_set(tmp_path, '[[symbol]]\nfile = "a.svg"\noffset = [0.3, 0.4]', a=FLAG_PATH))
    assert reach(symbols.symbols[0].outline) <= 1
    assert shapely.minimum_bounding_circle(symbols.symbols[0].outline).centroid.coords[0] == pytest.approx((0.3, 0.4))
    assert "scale = 0.50" in symbols.warnings[0]


def test_a_set_file_as_people_type_it(tmp_path):
    write_set(tmp_path / "Art", Flag=FLAG_PATH)
    typed = 'Format = 1\r\n[[Symbol]]\r\nFILE = "art\\flag.SVG"\r\nColor = “Teal”\r\nscale = 0,5\r\nInk = ALL\r\n'
    (tmp_path / "SET.TOML").write_text(typed, "utf-16", newline="")
    (symbol,) = load_set(str(tmp_path)).symbols
    assert symbol.colour == "#008080"
    assert reach(symbol.outline) == pytest.approx(0.5)


def test_a_name_alone_finds_its_picture_and_unlisted_ones_are_reported(tmp_path):
    symbols = load_set(write_set(tmp_path, '[[symbol]]\nname = "Flag"\ncolour = "red"', flag=FLAG_PATH, spare=""))
    assert mismatch(symbols.symbols[0].outline) < 0.01
    assert "does not list spare.svg" in symbols.warnings[0]


def test_a_set_file_that_notepad_renamed_is_reported(tmp_path):
    (write_set(tmp_path, flag=FLAG_PATH) / "set.toml.txt").touch()
    assert load_set(tmp_path).warnings == ("set.toml.txt is not read. Rename it to set.toml.",)


def test_text_in_a_font_of_the_set(tmp_path):
    shutil.copy(default_font_file(bold=False).with_name("DejaVuSerif.ttf"), tmp_path / "serif.ttf")
    toml = '[[symbol]]\ntext = "I"\nfont = "serif.ttf"\n[[symbol]]\ntext = "I"'
    serif, plain = (symbol.outline for symbol in load_set(write_set(tmp_path, toml)).symbols)
    assert serif.area < 0.6 * serif.convex_hull.area
    assert plain.area == pytest.approx(plain.convex_hull.area)


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("format = 2\nsparkle = true", "format = 2 is newer"),
        ('name = "a"\n[[symbol]\n', "line 2"),
        ('[symbol]\nfile = "a.svg"', "[[symbol]], in double brackets"),
        ('[[symbols]]\nfile = "a.svg"', 'Did you mean "symbol"?'),
        ('[[symbol]]\nfile = "a.svg"\nscael = 1', 'Did you mean "symbol[1].scale"?'),
        ('[[symbol]]\nfile = "a.svg"\nscale = nan', "symbol[1].scale = nan"),
        ('[[symbol]]\nfile = "a.svg"\noffset = [1, 1]', "is off the face"),
        ('[[symbol]]\nfile = "a.svg"\noffset = 3', "is not a pair"),
        ('[[symbol]]\nfile = "a.svg"\nink = "drak"', 'Did you mean "dark"?'),
        ('[[symbol]]\nfile = "a.svg"\ntext = "A"', "both a file and a text"),
        ('[[symbol]]\nfile = "b.svg"', 'Did you mean "a.svg"?'),
        ('[[symbol]]\nname = "rocket"', "has nothing to show"),
        ('[[symbol]]\ntext = "龍"', 'has no "龍"'),
        ('[[symbol]]\ntext = "A"\nfont = "a.svg"', "is not a font"),
        ('[[symbol]]\ntext = "A"\n' * 101, "at most 100"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_set_file_is_explained(tmp_path, toml, words):
    message = refusal(write_set(tmp_path, toml, a=FLAG_PATH))
    assert words in message
    assert "set.toml" in message


@pytest.mark.parametrize("key", ["file = '{}'", "text = 'A'\nfont = '{}'"])
@pytest.mark.parametrize("path", ["../out.svg", "..\\out.svg", "“../out.svg”", "{}/out.svg", "~/out.svg", "link.svg"])
def test_a_set_names_no_file_outside_its_folder(tmp_path, key, path):
    folder = write_set(write_set(tmp_path, out=FLAG_PATH) / "set", "[[symbol]]\n" + key.format(path.format(tmp_path)))
    if path == "link.svg":
        try:
            (folder / path).symlink_to(tmp_path / "out.svg")
        except OSError:
            pytest.skip("needs symbolic links")
    assert "is outside the set's folder" in refusal(folder)


def test_every_fault_is_listed_at_once(tmp_path):
    folder = write_set(tmp_path, good=FLAG_PATH, blank="", broken="<path")
    (folder / "logo.pdf").write_bytes(b"%PDF")
    count, blank, broken = refusal(folder, 7).split("\n")
    assert "3 pictures (blank.svg, broken.svg, good.svg), and 7 are needed" in count
    assert "logo.pdf" in count and "Add 4" in count
    assert "blank.svg is empty" in blank
    assert "broken.svg is not well-formed" in broken


def test_sources_that_are_no_set(tmp_path):
    assert 'Did you mean "space"?' in refusal("spcae")
    assert "neither a folder nor a built-in set" in refusal("")
    assert "neither a folder nor a built-in set" in refusal("x" * 5000)
    assert "has no pictures" in refusal(tmp_path)
    (tmp_path / "icons.zip").touch()
    assert "Unpack it" in refusal(tmp_path / "icons.zip")


def test_a_built_in_name_wins_over_a_folder_and_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(write_set(tmp_path / "space", mine=FLAG_PATH).parent)
    assert "write ./space" in load_set("space", 3).warnings[0]
    assert names(load_set("./space")) == ["mine"]


def test_the_cache_changes_nothing_and_follows_content(tmp_path, monkeypatch):
    folder = write_set(tmp_path / "set", thin='<path d="M9 9V90H60" stroke="red" fill="none"/>', flag=FLAG_PATH)
    cache = Cache(tmp_path / "cache")

    def result(**options):
        symbols = load_set(folder, **options)
        fitted = fit_set(symbols, FACES, 0.4, **options)
        return [outline.wkb for face in FACES for outline in fitted.outlines[face]], fitted.warnings

    first = result()
    assert result(cache=cache) == first
    with monkeypatch.context() as patch:
        patch.delattr(picture, "trace_picture")
        assert result(cache=cache) == first
    write_set(folder, thin=FLAG_PATH)
    assert result(cache=cache) == result() != first


def test_listing_the_sets_is_light_and_fitting_needs_no_kernel():
    script = """
import sys
from boardwright import symbols
assert "space" in symbols.builtin_sets() and not {"shapely", "PIL", "resvg_py"} & set(sys.modules)
symbols.fit_set(symbols.load_set("space", 3), {"face": 9}, 0.4), symbols.text_outline("A", 4)
print(sorted({"cadquery", "OCP", "matplotlib", "scipy", "trimesh"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


VALUES = st.sampled_from(
    [
        *['"a.svg"', '"A"', '"ij"', '""', '" "', '"\\u0301"', '"\\u200d"', '"."', '"red"', '"light"', '"auto"', "true"],
        *["0", "0.1", "0.5", "-90", "1e308", "inf", "[0.9, 0]", "[1e308, 1e308]", '["x", {}]', "{}", "2020-01-01"],
    ]
)


@given(
    st.sampled_from(['file = "a.svg"', 'text = "A"', 'colour = "red"']),
    st.dictionaries(st.sampled_from(list(Entry.model_fields)), VALUES, max_size=2),
)
def test_any_entry_is_read_or_refused(tmp_path_factory, source, keys):
    lines = [f"{key} = {value}" for key, value in keys.items()] + ([] if source.split()[0] in keys else [source])
    folder = write_set(tmp_path_factory.getbasetemp() / "any-entry", "\n".join(["[[symbol]]", *lines]), a=FLAG_PATH)
    with contextlib.suppress(InputError):
        symbols = load_set(folder)
        assert symbols.symbols[0].name and symbols.symbols[0].slug
        assert reach(symbols.symbols[0].outline) <= 1 + 1e-9
        assert reach(fit_set(symbols, {"face": 9}, 0.4).outlines["face"][0]) <= 4.5
