"""Text as a symbol: its direction, joining and spacing, and the kinds of font."""

import io
import itertools
import struct
from pathlib import Path

import pytest
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.DefaultTable import DefaultTable

from boardwright.errors import InputError
from boardwright.parts.box.lettering import lettering
from boardwright.symbols import fit_set, load_set, text_outline
from boardwright.symbols.inscription import line_of
from boardwright.symbols.picture import trace_picture
from boardwright.symbols.text import font_file
from boardwright.symbols.text.fonts import default_font
from boardwright.symbols.text.outlines import LEAST_GAP
from symbols.drawing import FACES, write_set

SAMPLES = Path(__file__).parent / "fonts"
BAR = [(100, 0), (100, 700), (300, 700), (300, 0)]
WEDGE = [(100, 0), (100, 700), (500, 0)]
RAIL = [(-5, 0), (-5, 200), (605, 200), (605, 0)]
"""It runs into its neighbours, for every glyph is 600 wide."""
NAMES = "feature liga { sub u p by wedge; sub t o by bar; } liga;"


def font(glyphs, features="", cff=False):
    """A font from {name: rings}. A name of one character is that character's, and others get private-use codes."""
    codes = {ord(name) if len(name) == 1 else 0xE000 + number: name for number, name in enumerate(glyphs)}
    glyphs = {".notdef": [BAR]} | {f"u{ord(n):04X}" if not n.isascii() else n: rings for n, rings in glyphs.items()}
    builder, drawn = FontBuilder(1000, isTTF=not cff), {}
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict(zip(codes, list(glyphs)[1:], strict=True)))
    for name, rings in glyphs.items():
        pen = T2CharStringPen(600, None) if cff else TTGlyphPen(None)
        for first, *others in rings:
            pen.moveTo(first)
            for point in others:
                pen.lineTo(point)
            pen.closePath()
        drawn[name] = pen.getCharString() if cff else pen.glyph()
    builder.setupCFF("Trial", {}, drawn, {}) if cff else builder.setupGlyf(drawn)
    builder.setupHorizontalMetrics(
        {name: (600, min(itertools.chain(*rings), default=[0])[0]) for name, rings in glyphs.items()}
    )
    builder.setupHorizontalHeader()
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    return builder


def packed(builder, flavor=None):
    builder.font.flavor = flavor
    builder.save(file := io.BytesIO())
    return file.getvalue()


def icons(features=NAMES):
    return packed(font({"wedge": [WEDGE], "bar": [BAR], **dict.fromkeys("upto", ())}, features))


@pytest.fixture
def set_of(tmp_path):
    def load(text, data=None, more=""):
        (tmp_path / "trial.ttf").write_bytes(data or b"")
        escaped = "".join(f"\\U{ord(character):08X}" for character in text)
        toml = f'[[symbol]]\ntext = "{escaped}"\n{more}\n' + 'font = "trial.ttf"' * (data is not None)
        return load_set(write_set(tmp_path, toml))

    return load


def outline(symbols):
    assert symbols.warnings == ()
    return symbols.symbols[0].outline


def parts(shape):
    return sorted(shapely.get_parts(shape), key=lambda part: part.bounds[0])


def fullness(shape):
    """1 for a bar, and a half for a wedge."""
    return round(shape.area / shape.envelope.area, 2)


@pytest.mark.parametrize("name", sorted(path.parent.name for path in SAMPLES.glob("*/set.toml")))
def test_each_sample_gives_its_expected_shape_on_a_marker(name):
    fitted = fit_set(load_set(SAMPLES / name), {"marker": FACES["marker"]}, 0.4)
    expected = trace_picture((SAMPLES / f"{name}.expected.svg").read_bytes()).outline
    expected = shapely.transform(expected, lambda points: points * FACES["marker"] / 2)
    (found,) = fitted.outlines["marker"]
    assert (found & expected).area / (found | expected).area > 0.96


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("אבג", "גבא"),
        ("אב 12 גד", "דג 12 בא"),
        ("Go אב 3.5 גד now", "Go דג 3.5 בא now"),
        ("אב Go on!", "!Go on בא"),
        ("عام ٢٠", "٢٠ ماع"),
        ("\u2067אב!\u2069 Go", "!בא Go"),
        ("Ωя😀 אב", "Ωя😀 בא"),
    ],
)
def test_mixed_directions_stand_in_reading_order(typed, seen):
    shown = "".join(cluster.text for cluster in default_font(True).shape(typed))
    assert shown.replace("\u2067", "").replace("\u2069", "") == seen


def test_brackets_are_mirrored_from_right_to_left():
    face = default_font(True)
    assert [cluster.glyphs[0].number for cluster in face.shape("(אב)")] == [face.index(c) for c in "(בא)"]


@pytest.mark.parametrize(("word", "islands"), [("محمد", 1), ("سلام", 2), ("مح\u200cمد", 2)])
def test_arabic_joins_wherever_it_is_set(set_of, word, islands):
    lid = lettering(word, shapely.box(-50, -20, 50, 20), 0.4)
    for shape in (outline(set_of(word)), line_of(word), text_outline(word, 5), lid):
        assert len(parts(shape)) == islands


def test_marks_stay_on_their_letter_when_letters_are_spread():
    shapes = parts(line_of("TYTYq\u0307"))
    letter, dot = sorted(shapes[-2:], key=lambda part: -part.area)
    assert dot.bounds[1] > letter.bounds[3]
    assert dot.centroid.x == pytest.approx(letter.centroid.x, abs=0.15)


@pytest.mark.parametrize("word", ["TY", "AVA", "YY", "To", "LT", "ft", "rv"])
def test_kerning_leaves_a_gap_for_the_nozzle(word):
    letters = parts(line_of(word))
    assert len(letters) == len(word)
    assert all(a.distance(b) >= LEAST_GAP - 1e-9 for a, b in itertools.pairwise(letters))


def test_kerning_closes_what_the_nozzle_does_not_need(set_of):
    def gap(kern):
        kerned = packed(font({"H": [BAR]}, f"feature kern {{ pos H H {kern}; }} kern;"))
        first, second = parts(outline(set_of("HH", kerned)))
        return first.distance(second) / (first.bounds[3] - first.bounds[1])

    assert gap(-50) == pytest.approx(350 / 700)
    assert 0.05 < gap(-450) < 0.1


@pytest.mark.parametrize("word", ["CITY", "TY", "WAVY", "LOOT"])
def test_a_words_letters_stay_apart_on_a_marker(set_of, word):
    (fitted,) = fit_set(set_of(word), {"marker": FACES["marker"]}, 0.4).outlines["marker"]
    assert len(parts(fitted)) == len(word)


def test_a_joined_up_hand_stays_joined(set_of):
    assert len(parts(outline(set_of("nun", packed(font({"u": [RAIL], "n": [RAIL]})))))) == 1
    assert len(parts(outline(set_of("TT", packed(font({"u": [BAR], "n": [BAR], "T": [RAIL]})))))) == 2


def test_an_indic_vowel_stands_before_its_consonant_and_the_headline_is_whole(set_of):
    data = packed(font({"क": [WEDGE], "ि": [BAR], "त": [RAIL]}))
    assert [fullness(part) for part in parts(outline(set_of("कि", data)))] == [1, 0.5]
    assert len(parts(outline(set_of("ततत", data)))) == 1


def test_every_line_of_a_lid_has_the_direction_of_the_whole():
    ink = lettering("שלוםשלום IIIIIIIIIIII.", shapely.box(-25, -25, 25, 25), 0.4)
    stop, *letters = (part for part in parts(ink) if part.bounds[3] < 0)
    assert len(letters) == 12 and stop.area < letters[0].area / 2


def test_overlapping_contours_are_one_shape_and_a_counter_is_a_hole(set_of):
    counter = [(150, 400), (250, 400), (250, 600), (150, 600)]
    (shape,) = parts(outline(set_of("A", packed(font({"A": [BAR, RAIL, counter]})))))
    assert len(shape.interiors) == 1 and fullness(shape) == round((122_000 + 100_000 - 20_000) / (610 * 700), 2)


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
@pytest.mark.parametrize("cff", [False, True])
def test_every_format_gives_the_same_shape(set_of, flavor, cff):
    assert fullness(outline(set_of("A", packed(font({"A": [WEDGE]}, cff=cff), flavor)))) == 0.5


def test_a_collection_gives_its_first_font(set_of):
    collection = TTCollection()
    collection.fonts = [TTFont(io.BytesIO(packed(font({"A": [ring]})))) for ring in (WEDGE, BAR)]
    collection.save(file := io.BytesIO())
    assert fullness(outline(set_of("A", file.getvalue()))) == 0.5


def test_bold_chooses_the_weight_of_a_variable_font(set_of):
    data = (SAMPLES / "variable-font-a" / "trial.ttf").read_bytes()
    thin = TTFont(io.BytesIO(data))
    del thin["gvar"]
    thin.save(file := io.BytesIO())
    areas = [outline(set_of("E", *each)).area for each in ([file.getvalue()], [data, "bold = false"], [data])]
    assert areas[0] * 1.2 < areas[1] < areas[2] / 1.2


@pytest.mark.parametrize(("text", "shapes"), [("up", [0.5]), ("to up", [1, 0.5]), ("\ue000", [0.5])])
@pytest.mark.parametrize("feature", ["liga", "dlig"])
def test_an_icon_by_its_name_or_code(set_of, text, shapes, feature):
    symbols = set_of(text, icons(features=NAMES.replace("liga", feature)))
    assert [fullness(part) for part in parts(outline(symbols))] == shapes


@pytest.mark.parametrize("joiner", "_-")
def test_an_icons_name_may_be_typed_with_spaces(set_of, joiner):
    features = NAMES.replace("{", "{ sub t o hyphen u p by wedge;")
    builder = font({"wedge": [WEDGE], "bar": [BAR], **dict.fromkeys(["hyphen", *"upto"], ())}, features)
    for table in builder.font["cmap"].tables:
        table.cmap[ord(joiner)] = "hyphen"
    assert [fullness(part) for part in parts(outline(set_of("to up", packed(builder))))] == [0.5]


def test_an_icon_may_have_a_longer_name_than_a_word_may_be(set_of):
    data = icons(features=f"feature liga {{ sub {'u p ' * 20} by wedge; }} liga;")
    assert fullness(outline(set_of("up" * 20, data))) == 0.5
    with pytest.raises(InputError, match="at most 24"):
        set_of("up" * 20)


@pytest.mark.parametrize("name", ["upp", "upto", "pu", "Up", "upx"])
def test_a_wrong_name_is_never_drawn_as_other_icons(set_of, name):
    with pytest.raises(InputError, match=f'has no icon named "{name}"') as caught:
        set_of(name, icons())
    assert name == "pu" or 'Did you mean "' in str(caught.value)


def test_a_font_without_names_gives_the_icons_code(set_of):
    with pytest.raises(InputError, match=r'text = "\\uE000"'):
        set_of("wedge", icons(features=""))


def test_a_name_that_is_spelt_out_is_reported(set_of):
    builder = font(dict.fromkeys(["wedge", "bar", "one", "two", "three", *"upto"], (BAR,)), NAMES)
    for table in builder.font["cmap"].tables:
        table.cmap |= {ord(letter.upper()): letter for letter in "upto"}
    (warning,) = set_of("pot", packed(builder)).warnings
    assert 'is spelt out, since its font has no icon named "pot"' in warning


def test_a_glyph_in_colour_is_reported(set_of):
    builder = font({"A": [WEDGE], "B": [], "C": [BAR], "layer": [BAR]})
    builder.setupCOLR({"A": [("layer", 0)], "B": [("layer", 0)]})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    data = packed(builder)
    assert "only its plain outline is drawn" in set_of("A", data).warnings[0]
    assert set_of("C", data).warnings == ()
    with pytest.raises(InputError, match='has "B" only in colour'):
        set_of("CB", data)


def test_a_font_of_bitmaps_is_refused(set_of):
    builder = font({"A": []})
    builder.font["sbix"] = newTable("sbix")
    with pytest.raises(InputError, match='has "A" only as a bitmap'):
        set_of("A", packed(builder))
    builder.font = TTFont(io.BytesIO(packed(builder)))
    del builder.font["glyf"], builder.font["loca"]
    with pytest.raises(InputError, match="holds only bitmaps"):
        set_of("A", packed(builder))


@pytest.mark.parametrize(
    ("text", "words"), [("AZ", 'has no "Z"'), ("A\u0327", "has no U+0327"), ("AB", 'has only a blank for "B"')]
)
def test_no_character_is_left_out_in_silence(set_of, text, words):
    with pytest.raises(InputError) as caught:
        set_of(text, packed(font({"A": [WEDGE], "B": []})))
    assert words in str(caught.value)


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_a_font_that_is_cut_short_is_refused(set_of, flavor):
    data = packed(font({"A": [WEDGE]}), flavor)
    for length in (10, len(data) // 2, len(data) - 8):
        with pytest.raises(InputError, match="is damaged or cut short"):
            set_of("A", data[:length])


def test_a_garbled_list_of_tables_is_refused(set_of):
    with pytest.raises(InputError, match="is damaged"):
        set_of("up", icons().replace(b"GSUB", b"G\x95UB"))


def test_a_changed_byte_is_reported(set_of):
    data = bytearray(packed(font({"A": [WEDGE]})))
    table = TTFont(io.BytesIO(data)).reader.tables["hmtx"]
    struct.pack_into(">H", data, table.offset, 900)
    assert "may be damaged" in set_of("A", bytes(data)).warnings[0]


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_the_limit_of_size_holds_for_what_a_web_font_unpacks_to(set_of, monkeypatch, flavor):
    monkeypatch.setattr(font_file, "MAX_UNPACKED", 20_000)
    builder = font({"A": [WEDGE]})
    builder.font["fill"] = DefaultTable("fill")
    builder.font["fill"].data = bytes(20_000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        set_of("A", packed(builder, flavor))


def test_a_glyph_of_too_many_points_is_refused(set_of):
    saw = [(step // 2, step % 2 * 700) for step in range(20_002)]
    with pytest.raises(InputError, match="more than 20,000 points"):
        set_of("A", packed(font({"A": [saw]})))
