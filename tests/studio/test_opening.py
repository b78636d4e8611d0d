"""Files that are dropped on the page, or named on the command line."""

import io
import json
import stat
import zipfile

import pytest
import trimesh

import boardwright as bw
from boardwright.studio.limits import MAX_FILES, MAX_UNPACKED
from boardwright.studio.store.designs import DesignStore
from boardwright.studio.store.draft import Draft, form_settings, plan_draft
from boardwright.studio.store.opening import design_for, open_uploads
from boardwright.studio.store.user_files import UserFile
from browsing import star, zipped
from support import ROOT, tree

OLD = ROOT / "tests/fixtures/format1"
STARS = {f"{name}.svg": star(points) for points, name in enumerate(("b", "Möwe", "a"), 4)}
PRESET = b'extends = "seven-stones"\nboard.size = 3\nsymbols.set = "art"\ncounterboard.dark_emblem = "more/moon.svg"\n'
PROJECT = {"mine.toml": PRESET, "more/moon.svg": star(9)} | {f"art/{name}": data for name, data in STARS.items()}
PLANK = trimesh.creation.box((240, 30, 8)).export(file_type="stl")


@pytest.fixture
def drop(tmp_path):
    def dropped(files):
        (scratch := tmp_path / "scratch").mkdir(exist_ok=True)
        try:
            return open_uploads([(name, io.BytesIO(data)) for name, data in files.items()], scratch)
        except bw.InputError as error:
            assert str(scratch) not in str(error)
            raise
        finally:
            assert list(scratch.iterdir()) == []

    return dropped


def written(files, home):
    for name, data in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(data)
    return home


def assert_same_kit(draft, preset, tmp_path):
    """From the page, from the design's folder and from the original."""
    kept = DesignStore(tmp_path / "designs").add(draft, "").folder.path
    wanted = bw.plan(bw.load_preset(preset))
    for plan in (plan_draft(draft, tmp_path), bw.plan(bw.load_preset(kept))):
        assert (plan.parts, plan.plates, plan.settings.name) == (wanted.parts, wanted.plates, wanted.settings.name)


@pytest.mark.parametrize("preset", bw.list_presets())
def test_a_built_in_games_saved_preset_opens_as_that_game_unchanged(drop, preset):
    assert drop({"a.toml": bw.preset_toml(bw.load_preset(preset)).encode()}).opened.draft == Draft(preset)


@pytest.mark.parametrize(
    "files",
    [
        PROJECT,
        {f"My game/{name}": data for name, data in PROJECT.items()},
        {name.rpartition("/")[2]: data for name, data in PROJECT.items()},
        {"x.ZIP": zipped({name.replace("/", "\\"): data for name, data in PROJECT.items()})},
        {"x.zip": zipped({f"./in/{name}": data for name, data in PROJECT.items()} | {"__MACOSX/._mine.toml": b"\0"})},
        PROJECT | {"mine.toml": b'extends = "Base"', "base.toml": PRESET.decode().encode("utf-16")},
    ],
    ids=["as it is", "a folder", "loose", "from Windows", "from a Mac", "on another"],
)
def test_a_preset_opens_with_its_pictures_however_they_come(drop, files, tmp_path):
    found = drop(files)
    assert found.name == "mine"
    assert_same_kit(found.opened.draft, written(PROJECT, tmp_path / "own") / "mine.toml", tmp_path)


@pytest.mark.parametrize(("name", "encoding"), [("sø", "cp850"), ("Ёж", "cp866"), ("竜", "cp932"), ("竜", "utf-8")])
def test_names_in_a_zip_are_read_as_its_system_wrote_them(drop, name, encoding):
    written_as = name.encode(encoding)
    stand_in = "Q" * len(written_as)
    files = {"set.toml": f'[[symbol]]\nfile = "{name}.svg"'.encode(), f"{stand_in}.svg": star(4)}
    packed = zipped(files).replace(f"{stand_in}.svg".encode(), written_as + b".svg")
    assert drop({"a.zip": packed}).cards[0].title == name


def test_loose_pictures_fill_a_sets_folder_that_also_holds_an_emblem(drop):
    files = {"a.toml": PRESET.replace(b"more/", b"art/emblems/"), "moon.svg": star(9)} | STARS
    assert len(drop(files).opened.draft.values["symbols.set"].cards) == 3


def test_two_pictures_of_one_name_are_told_apart_in_a_preset_that_is_downloaded_alone(tmp_path):
    emblems = {f"counterboard.{side}_emblem": UserFile("a.svg", star(n)) for n, side in enumerate(("dark", "light"), 4)}
    text = bw.preset_toml(Draft("seven-stones", emblems).settings(tmp_path))
    assert (text.count('"./a.svg"'), text.count('"./a-2.svg"')) == (1, 1)


@pytest.mark.parametrize("name", ["seven-stones.toml", "vale.toml", "printer.toml"])
def test_an_earlier_releases_preset_opens(drop, name, tmp_path):
    pictures = {
        f"{folder}/{each}": data for folder in ("symbols", "icons") for each, data in tree(OLD / folder).items()
    }
    assert_same_kit(drop({name: (OLD / name).read_bytes()} | pictures).opened.draft, OLD / name, tmp_path)


def test_the_first_releases_zip_opens_with_the_printer_that_only_its_manifest_has(drop, tmp_path):
    manifest = json.loads((OLD / "kit/manifest.json").read_bytes())
    manifest["settings"]["symbols"]["set"], manifest["settings"]["board"]["size"] = "./symbols", 3
    manifest.pop("only", None)
    files = {"manifest.json": json.dumps(manifest).encode(), "seven-stones.toml": b'game = "seven-stones"'}
    files |= {f"symbols/{name}": data for name, data in STARS.items()} | {"stl/a.stl": PLANK}
    opened = drop({"old.zip": zipped(files)}).opened
    assert opened.notes[0].startswith("old.zip was made by Boardwright 0.1.0")
    assert opened.draft.choice.printer.name == manifest["printer"]["name"]
    assert_same_kit(opened.draft, written(files, tmp_path / "old"), tmp_path)


GAME = """game = "custom"
name = "Fox and geese"
rules = "How to play.md"
boards.{first} = {{ pattern = "plain", width = 60, artwork = "art/lines.svg" }}
boards.{second} = {{ pattern = "checker", columns = 2, rows = 2 }}
tokens.{token} = {{ count = 1, symbol = "lines.svg" }}
tokens."Grey goose" = {{ count = 2 }}
"""


@pytest.mark.parametrize("names", [("main", "side", "light"), ("side", "Main", "Coin")])
def test_a_game_of_ones_own_opens_with_its_tables_pictures_and_rules(drop, names, tmp_path):
    preset = GAME.format(**dict(zip(("first", "second", "token"), names, strict=True))).encode()
    files = {"fox.toml": preset, "How to play.md": b"Run.", "art/lines.svg": star(4), "lines.svg": star(6)}
    found, own = drop({"fox.zip": zipped(files)}), written(files, tmp_path / "own") / "fox.toml"
    plan, wanted = plan_draft(found.opened.draft, tmp_path), bw.plan(bw.load_preset(own))
    assert (found.name, [*plan.settings.boards, *plan.settings.tokens]) == ("Fox and geese", [*names, "Grey goose"])
    assert (plan.design.rulebook, plan.pictures, plan.warnings) == (
        wanted.design.rulebook,
        wanted.pictures,
        wanted.warnings,
    )
    assert_same_kit(found.opened.draft, own, tmp_path)


def test_a_dropped_preset_can_build_on_a_built_in_games_files(drop):
    draft = drop({"a.toml": b'extends = "morris"\nboards.main.width = 150'}).opened.draft
    assert draft == Draft("morris", {"boards.main.width": 150})


@pytest.mark.parametrize(
    ("preset", "values"),
    [
        ("vale", {"tile.size": 9000, "print.layer": 0.1}),
        ("seven-stones", {"board.size": 5, "board.pitch": 12}),
        ("seven-stones-deluxe", {"board.pitch": "2x", "symbols.style": "enlay"}),
        ("morris", {"boards.main.width": 5}),
    ],
)
def test_a_preset_opens_with_its_faulty_values_as_they_were_written(drop, preset, values, tmp_path):
    lines = [f'extends = "{preset}"', *(f"{key.title()} = {json.dumps(value)}" for key, value in values.items())]
    draft = drop({"a.toml": "\n".join(lines).encode()}).opened.draft
    assert draft == Draft(preset, values)
    with pytest.raises(bw.InputError) as refused:
        plan_draft(draft, tmp_path)
    assert values.keys() & {key for fault in refused.value.faults for key in fault.keys}


def test_a_kit_with_one_kind_of_sheet_opens_with_both_as_the_one_tick_gives(drop):
    files = tree(OLD / "spare")
    manifest = json.loads(files["manifest.json"])
    manifest["files"]["laser/01.dxf"] = ""
    assert drop(files | {"manifest.json": json.dumps(manifest).encode()}).opened.draft.extras == ("dxf", "svg")


def test_a_kit_of_spares_opens_as_the_whole_game_and_says_so(drop):
    assert "whole game" in drop({"spare.zip": zipped(tree(OLD / "spare"))}).opened.notes[-1]


def test_a_set_opens_with_its_pictures_and_its_font(drop):
    files = tree(OLD / "symbols")
    assert drop({"set.zip": zipped(files)}) == drop({name.rpartition("/")[2]: data for name, data in files.items()})
    assert drop({name.replace("set.toml", "Flags.toml"): data for name, data in files.items()}) == drop(files)
    assert [card.title for card in drop(files).cards] == [
        each.name for each in bw.load_symbols(OLD / "symbols").symbols
    ]


def test_a_model_is_a_design_that_is_split_as_the_command_splits_it(drop, tmp_path):
    found, mini = drop({"My plank.STL": PLANK}), bw.load_printer("prusa-mini")
    draft = found.opened.draft.with_values({"split.joint": "dovetail"})
    draft = Draft(draft.preset, draft.values, type(draft.choice)(mini))
    kept = DesignStore(tmp_path / "designs").add(draft, found.name).folder.path
    wanted = bw.plan_split(written({"My plank.STL": PLANK}, tmp_path) / "My plank.STL", mini, joint="dovetail")
    for plan in (plan_draft(draft, tmp_path), bw.plan(bw.load_preset(kept))):
        assert (len(plan.parts), plan.parts, plan.settings.name) == (2, wanted.parts, "My plank")
    assert {each.key.partition(".")[0] for each in form_settings(draft)} == {"name", "model", "split", "print"}
    assert drop({"again.zip": zipped(tree(kept))}).opened.draft == draft


@pytest.mark.parametrize(
    "line",
    [
        'extends = "{home}/mine.toml"',
        'extends = "../../../own/mine"',
        'game = "seven-stones"\nsymbols.set = "{home}/art"',
        'game = "seven-stones"\nSymbols.Set = "..\\\\..\\\\..\\\\own\\\\art"',
        'game = "seven-stones"\nsymbols.set = "~/art"',
        'game = "seven-stones"\nsymbols.set = " \'{home}/art\' "',
        'game = "seven-stones"\ncounterboard.dark_emblem = "{home}/more/moon.svg"',
        'game = "split"\nmodel.file = "{home}/plank.stl"',
    ],
)
def test_a_dropped_preset_can_name_nothing_outside_what_came_with_it(drop, line, tmp_path, monkeypatch):
    home = written(PROJECT | {"plank.stl": PLANK}, tmp_path / "own")
    monkeypatch.setenv("HOME", str(home))
    preset = line.format(home=home.as_posix()).encode()
    bw.load_preset(written({"a.toml": preset}, tmp_path / "as/deep/as") / "a.toml")
    for files in ({"a.toml": preset}, {"a.toml": preset, "moon.svg": star(4)}):
        with pytest.raises(bw.InputError, match="is outside the preset's own folder"):
            drop(files)


def member(name, **facts):
    info = zipfile.ZipInfo(name)
    for key, value in facts.items():
        setattr(info, key, value)
    return info


def patched(offset, value):
    """A ZIP whose list of members says something else of its one file."""
    data = zipped({"a.toml": PRESET})
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.zip": zipped({"../up.toml": PRESET})}, "would lie outside"),
        ({"a.zip": zipped({"in\\..\\..\\up.toml": PRESET})}, "would lie outside"),
        ({"a.zip": zipped({"/up.toml": PRESET})}, "would lie outside"),
        ({"a.zip": zipped({"C:\\up.toml": PRESET})}, "would lie outside"),
        ({"../up.toml": PRESET}, "would lie outside"),
        ({"a.zip": zipped({member("art", external_attr=stat.S_IFLNK << 16): b".."})}, "holds a link"),
        ({"a.zip": zipped({"a": b"", "a/b": b""})}, "is there twice"),
        ({"a.zip": zipped({"a/" * 50 + "b": b""})}, "folders deep"),
        ({"a.zip": zipped(dict.fromkeys(map(str, range(MAX_FILES + 1)), b""))}, "512 MiB and 2000 files"),
        ({"a.zip": patched(24, (MAX_UNPACKED + 1).to_bytes(4, "little"))}, "512 MiB and 2000 files"),
        ({"a.zip": patched(24, (5).to_bytes(4, "little"))}, "is damaged"),
        ({"a.zip": patched(8, b"\1")}, "needs a password"),
        ({"a.zip": patched(10, b"\x0c")}, "unusual way"),
        ({"a.zip": zipped(PROJECT)[:-30]}, "is damaged"),
        ({"a.zip": zipped({})}, "no files"),
        ({"a.zip": zipped({"a.stl": PLANK, "b.stl": PLANK})}, "2 models here: a.stl, b.stl"),
        ({"a.zip": zipped({"manifest.json": b"{"})}, "^manifest.json is not JSON"),
        ({"a.zip": zipped({"b.zip": zipped(PROJECT)})}, "^b.zip is inside another ZIP"),
        ({"a.zip": b"", "b.zip": b""}, "2 ZIPs here"),
        ({"a.toml": PRESET, "b.toml": PRESET}, "2 presets here"),
        ({"a.toml": PRESET}, '^a.toml takes its symbols from "art", which did not come'),
        ({"a.toml": b'game = "vale"\n[tile\n'}, "^a.toml, line 2"),
        ({"a.toml": b'game = "vale"\ntile.size = 9000\ntile.sise = 1'}, '^a.toml: "tile.sise" is not a known key'),
        ({"a.toml": b'game = "vale"\ntile.size = [50]'}, r"^a.toml: tile.size = \[50\] is not a number"),
        ({"a.toml": PRESET, "art/set.toml": b'[[symbol]]\nfile = "b.svg"', "more/moon.svg": b""}, r"symbol\[1\].file"),
        ({"a.toml": b'game = "split"'}, "names no model"),
        ({"a.stl": b""}, "is empty"),
        ({"printer.ini": b"bed_shape = 0x0"}, "^printer.ini cannot be opened as a design"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_opened_is_refused_in_plain_words(drop, files, said):
    with pytest.raises(bw.InputError, match=said):
        drop(files)


def test_a_zip_that_lost_its_start_is_not_blamed_on_the_disk(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(PROJECT)[20:])
    with (tmp_path / "a.zip").open("rb") as content, pytest.raises(bw.InputError, match="is damaged"):
        open_uploads([("a.zip", content)], tmp_path)


def test_the_command_line_opens_a_copy_of_a_preset_and_a_design_in_its_place(tmp_path):
    store, home = DesignStore(tmp_path / "designs"), written(PROJECT, tmp_path / "own")
    assert (design_for("Vale", store).draft, store.listing()) == (Draft("vale"), [])
    design = design_for(str(home / "mine.toml"), store)
    assert design_for(str(home / "mine.toml"), store) is design
    design.change(design.draft.afresh())
    assert design_for(str(design.folder.path), store) is design
    assert design_for(str(home / "mine.toml"), store).name == "mine 2"
    assert tree(home) == PROJECT

    (tmp_path / "gift.zip").write_bytes(zipped(tree(OLD / "spare")))
    assert design_for(str(tmp_path / "gift.zip"), store).draft == design_for(str(OLD / "spare"), store).draft
    with pytest.raises(bw.InputError, match='Did you mean "vale"'):
        design_for("vail", store)
