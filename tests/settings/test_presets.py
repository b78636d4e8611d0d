import os
import tomllib
from pathlib import Path

import hypothesis
import pytest
from hypothesis import strategies as st

import boardwright as bw
from boardwright.cli.overrides import parse_overrides
from boardwright.errors import Refusal
from boardwright.reading.files import decode
from support import command, run

CLEAN = 'extends = "seven-stones"\nname = "Café"\n\n[tower]\ndiameter = 17.5\n\n[print]\nby_colour = true\n'


def load(folder, text, encoding="utf-8"):
    (folder / "club.toml").write_bytes(text.encode(encoding))
    return bw.load_preset(folder / "club.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(tmp_path, encoding, newline):
    assert load(tmp_path, CLEAN.replace("\n", newline), encoding) == load(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(("17.5", typed) for typed in ('"17.5 mm"', '"17,5"', '"1.75cm"', "17,5", "17.5 MM  # wide", "“17.5”")),
        ("diameter", "Diameter"),
        ("[tower]", "[TOWER]"),
        ("by_colour = true", "By-Color = Yes"),
        ("true", "True"),
        ('"seven-stones"', "“Seven Stones”"),
        ("Café", "Cafe\u0301"),
    ],
)
def test_values_as_people_type_them(tmp_path, clean, typed):
    assert load(tmp_path, CLEAN.replace(clean, typed)) == load(tmp_path, CLEAN)


@pytest.mark.parametrize(
    "typed",
    ["board.pitch=1in", 'board.pitch=1"', "Board.Pitch = 25,4 mm", "“board.pitch=2.54cm”", "board.pitch='25.4'"],
)
def test_overrides_as_people_type_them(typed):
    assert bw.load_preset("seven-stones", parse_overrides([typed])).board.pitch == 25.4


@pytest.mark.parametrize(
    "typed", [r'"my sets\new"', r'".\my sets\new"', r"'my sets\new'", '"My Sets/New/"', r'"my sets\\new"']
)
def test_a_folder_is_found_beside_the_preset_from_anywhere(tmp_path, typed):
    (tmp_path / "my sets" / "new").mkdir(parents=True)
    settings = load(tmp_path, f'extends = "seven-stones"\n[symbols]\nset = {typed}\n')
    assert Path(settings.symbols.set).samefile(tmp_path / "my sets" / "new")


def test_extends_stacks_files_and_each_keeps_its_own_folder(tmp_path):
    (tmp_path / "base" / "icons").mkdir(parents=True)
    base = 'extends = "seven-stones-compact"\nsymbols.set = "icons"\ntower.height = 20\nmarker.height = 12\n'
    (tmp_path / "base" / "base.toml").write_text(base, "utf-8")
    settings = load(tmp_path, 'extends = "base/base.toml"\ntower.height = 22\n')
    assert (settings.board.pitch, settings.marker.height, settings.tower.height) == (24, 12, 22)
    assert Path(settings.symbols.set).samefile(tmp_path / "base" / "icons")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "club.toml"', "makes a loop"),
        ('extends = "nothing"', "neither a built-in preset nor a file"),
        ("extends = 7", "not text"),
        ("[board]\nsize = 7", "names no game"),
        ('game = "chess"', "seven-stones"),
        ('format = 2\ngame = "chess"\nnew_key = 1', "newer Boardwright"),
        (CLEAN + "[board\n", "line 9"),
        (CLEAN + 'margin = "3\n', "line 9"),
        (CLEAN + "BY_COLOUR = false", "twice"),
        (CLEAN.replace("17.5", '"17,500"'), "could mean 17.500 or 17500"),
        (CLEAN.replace("17.5", '"17 furlongs"'), "Use mm, cm or in"),
        *(
            (CLEAN.replace("17.5", bad), "tower.diameter")
            for bad in ("nan", "inf", "-1", "1e99", "true", "[1]", "9" * 400)
        ),
        (CLEAN + "x = " + "[" * 5000, "nested"),
        (CLEAN + "x." * 5000 + "y = 1", "nested"),
        (CLEAN + "#" * 300_000, "limit"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_preset_names_its_file_and_the_cause(tmp_path, text, message):
    with pytest.raises(bw.InputError, match=f"club.toml.*{message}"):
        load(tmp_path, text)


def test_a_long_chain_of_extends_is_refused(tmp_path):
    for number in range(30):
        (tmp_path / f"{number}.toml").write_text(f'extends = "{number + 1}.toml"', "utf-8")
    with pytest.raises(bw.InputError, match="limit of 16"):
        bw.load_preset(tmp_path / "0.toml")


def test_every_fault_is_listed_with_the_place_that_set_it(tmp_path):
    (tmp_path / "club.toml").write_text(CLEAN.replace("17.5", "0"), "utf-8")
    with pytest.raises(bw.InputError) as caught:
        bw.load_preset(tmp_path / "club.toml", {"board.size": 2.5})
    assert set(caught.value.keys) == {"tower.diameter", "board.size"}
    assert "`overrides`: board.size = 2.5" in str(caught.value)
    assert "club.toml: tower.diameter = 0" in str(caught.value)


@pytest.mark.parametrize("name", bw.list_presets())
def test_show_and_new_write_a_preset_that_loads_the_same(tmp_path, name):
    assert run("presets", "new", tmp_path / f"{name}.toml", "--from", name).code == 0
    assert bw.load_preset(tmp_path / f"{name}.toml") == bw.load_preset(name)
    assert tomllib.loads(run("presets", "show", name).out) == tomllib.loads(
        (tmp_path / f"{name}.toml").read_text("utf-8")
    )
    assert name in run("presets", "list").out
    assert all(setting.description for setting in bw.describe_settings(bw.load_preset(name)))


def test_new_never_overwrites_and_keeps_a_symbol_folder_in_reach(tmp_path):
    (tmp_path / "icons").mkdir()
    original = load(tmp_path, 'extends = "seven-stones"\nsymbols.set = "icons"')
    assert run("presets", "new", tmp_path / "club.toml").code == 2
    assert run("presets", "new", tmp_path / "sub" / "club.toml", "--from", tmp_path / "club.toml").code == 0
    assert bw.load_preset(tmp_path / "sub" / "club.toml") == original


def test_new_does_not_claim_that_a_file_under_a_file_exists(tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    result = run("presets", "new", tmp_path / "notes" / "club.toml")
    assert (result.code, (tmp_path / "notes").read_bytes()) == (2, b"mine")
    assert "club.toml cannot be written" in result.err


KEYS = [setting.key for setting in bw.describe_settings(bw.load_preset("seven-stones"))]
WORDS = st.sampled_from(
    [*KEYS, "extends", "board", "=", " = ", "\n", '"', "'", "[", "]", "{", "}", "\\", ",", ".", "7", "auto"]
)
SOUP = st.lists(st.one_of(WORDS, st.text(max_size=4)), max_size=12).map("".join)


@hypothesis.given(st.lists(st.tuples(st.one_of(WORDS, SOUP), SOUP), max_size=3))
def test_any_text_gives_settings_or_a_message(tmp_path_factory, pairs):
    lines = [f"{key} = {value}" for key, value in pairs]
    for attempt in (
        lambda: load(tmp_path_factory.getbasetemp(), os.linesep.join(['game = "seven-stones"', *lines])),
        lambda: bw.load_preset("seven-stones", parse_overrides(lines)),
    ):
        try:
            assert attempt().game == "seven-stones"
        except bw.InputError as error:
            assert str(error).endswith((".", "?"))


def test_utf_16_needs_no_latin_letters_and_a_stray_nul_does_not_make_it():
    rules = "狐がめんどりを追いかける。" * 5
    assert decode(rules.encode("utf-16")) == rules
    with pytest.raises(Refusal, match="damaged"):
        decode("# Aim\n\nZoë’s hens trap the fox.\0\nThey move first.\n".encode())


def test_show_keeps_accents_whatever_the_locale(tmp_path):
    load(tmp_path, CLEAN)
    result = command("presets", "show", tmp_path / "club.toml", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert tomllib.loads(result.out)["name"] == "Café"
