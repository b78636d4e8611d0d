import re
import subprocess
import sys
import tomllib
from xml.etree import ElementTree

import pytest

import boardwright as bw
from boardwright.errors import Key
from boardwright.games.vale.game import GAME
from support import ROOT, run

FIXTURE = ROOT / "tests/fixtures/format1/vale.toml"
NODE = '{ kind = "node", exits = [0] }'


def counts(settings):
    return {part.name: part.quantity for part in bw.plan(settings).parts}


def test_a_format_1_preset_opens_whole():
    written = tomllib.loads(FIXTURE.read_text("utf-8"))
    settings = bw.load_preset(FIXTURE)
    loaded = settings.model_dump(mode="json")
    written["mix"][1]["count"] = written.pop("counts")["three-ways"]
    for key, value in written.items():
        assert ({name: loaded[key][name] for name in value} if isinstance(value, dict) else loaded[key]) == value
    assert counts(settings)["tile-three-ways"] == 11


@pytest.mark.parametrize("preset", ["vale", "vale-quick", "vale-hex", FIXTURE])
def test_a_new_preset_loads_as_the_one_it_came_from(preset, tmp_path):
    assert run("presets", "new", tmp_path / "mine.toml", "--from", preset).code == 0
    assert bw.load_preset(tmp_path / "mine.toml").model_dump() == bw.load_preset(preset).model_dump()


def test_one_count_can_be_edited_in_a_new_preset(tmp_path):
    for preset, spelled in (("vale", "curve = "), ("vale-quick", "count = ")):
        text = bw.preset_toml(bw.load_preset(preset, {"counts.curve": 19}))
        (tmp_path / "mine.toml").write_text(text.replace(f"{spelled}19", f"{spelled}9"), "utf-8")
        assert counts(bw.load_preset(tmp_path / "mine.toml")) == counts(bw.load_preset(preset)) | {"tile-curve": 9}


@pytest.mark.parametrize("changes", [{}, {"counts.Dead End": "7"}])
def test_a_saved_standard_mix_still_follows_the_shape(tmp_path, changes):
    (tmp_path / "mine.toml").write_text(bw.preset_toml(bw.load_preset("vale", changes)), "utf-8")
    parts = {part.name: part for part in bw.plan(bw.load_preset(tmp_path / "mine.toml", {"tile.shape": "hex"})).parts}
    assert parts["tile-straight"].details["tile"]["exits"] == [0, 3]
    assert parts["tile-dead-end"].quantity == (7 if changes else 4)


def test_the_standard_mix_can_be_uncommented_in_a_new_preset(tmp_path):
    text = bw.preset_toml(bw.load_preset("vale")).replace('mix = "auto"', "")
    (tmp_path / "mine.toml").write_text(re.sub(r"(?m)^# (mix = | +\{|\])", r"\1", text), "utf-8")
    assert bw.load_preset(tmp_path / "mine.toml", {"tile.shape": "hex"}).mix == bw.load_preset("vale").mix


def test_counts_change_only_the_tiles_that_they_name():
    expected = counts(bw.load_preset("vale-quick")) | {"tile-dead-end": 5}
    del expected["tile-crossing"]
    assert counts(bw.load_preset("vale-quick", {"counts.Dead End": "5", "counts.crossing": 0})) == expected


@pytest.mark.parametrize("exits", [[2, 0], "0 2", "0, 2", ["0", 2.0]])
def test_exits_are_read_as_people_type_them(exits):
    plan = bw.plan(bw.load_preset("vale", {"mix": [{"Kind": "Node", "EXITS": exits}]}))
    assert plan.part("tile-node-0-2").details["tile"] == {"kind": "node", "sides": 4, "exits": [0, 2]}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"mix = [{NODE}, {{ exits = [0, 4] }}]", ["mix[2].exits = [0, 4]", "sides 0 to 3"]),
        (f"mix = [{NODE}, {{ exits = [-1] }}]", ["mix[2].exits", "side -1"]),
        (f"mix = [{NODE}, {{ exits = [] }}]", ["mix[2].exits", "at least one"]),
        (f"mix = [{NODE}, {{ exits = [1, 1] }}]", ["mix[2].exits", "twice"]),
        (f"mix = [{NODE}, {{ count = 2 }}]", ["mix[2].exits is missing"]),
        (f"mix = [{NODE}, {{ exits = [0], count = -2 }}]", ["mix[2].count = -2", "from 0 to 100"]),
        (f"mix = [{NODE}, {{ exits = [0], cuont = 2 }}]", ["mix[2].cuont", 'mix[2].count"?']),
        (f"mix = [{NODE}, {{ exits = [0, 1] }}, {{ exits = [2, 3] }}]", ["mix[3]", "same path tile as mix[2]"]),
        (f'mix = [{NODE}, {{ name = "Road", exits = [0] }}]', ["mix[2].name", "another tile"]),
        ("mix = [{ exits = [0], count = 9 }]", ["no resource node"]),
        ("mix = []", ["no resource node"]),
        ("mix.curve = 3", ["not a list of tiles", "counts.curve"]),
        ("counts.curve = -1", ["counts.curve = -1", "from 0 to 100"]),
        ("counts.curv = 1", ['Did you mean "curve"']),
        ("counts = 5", ["counts = 5", "[counts]"]),
        ("counts = { curve = 100, straight = 100, junction = 100 }", ["314 tiles", "at most 300"]),
        ("path.width = 41", ["path.width = 41", "tile.size = 40", "Use path.width = 33.4 or less"]),
        ('path.width = 24\ntile.shape = "hex"', ["path.width = 24", "Use path.width = 17.3 or less"]),
        ("path.depth = 2", ["path.depth = 2", "Use tile.thickness = 2.8 or more"]),
        ("meeple.width = 25", ["meeple.width = 25", "Use meeple.width = 24 or less"]),
        ("meeple.height = 7", ["meeple.height = 7", "or more"]),
        ("bag.width = 20", ["bag.width = 20", "or less"]),
    ],
)
def test_a_bad_preset_is_refused_with_a_way_out(line, words, tmp_path):
    (tmp_path / "club.toml").write_text(f'extends = "vale"\n{line}\n', "utf-8")
    with pytest.raises(bw.InputError) as refusal:
        bw.load_preset(tmp_path / "club.toml")
    assert [word for word in ["club.toml", *words] if word not in str(refusal.value)] == []
    assert refusal.value.keys


def test_a_tile_larger_than_the_bed_is_refused():
    result = run("plan", "vale", "--printer", "prusa-mini", "--set", "tile.size=200")
    assert result.code == 2
    assert "200 × 200 mm, too large" in result.err
    assert "lower tile.size" in result.err


def test_too_few_bags_are_warned_of():
    (warning,) = bw.plan(bw.load_preset("vale", {"bag.ones": 20})).warnings
    assert "can spawn 108 bags" in warning


def test_the_rules_follow_the_preset_and_mark_the_house_rules_as_ours():
    *rules, house = GAME.rules(bw.load_preset(FIXTURE))
    text = " ".join(paragraph for section in rules for paragraph in section.paragraphs)
    assert all(words in text for words in ("2 road tiles", "other 36 tiles", "all 5 nodes"))
    assert "Boardwright's" in house.paragraphs[0]


def test_the_rules_answer_a_beginner_and_say_which_answers_are_ours():
    paragraphs = [paragraph for section in GAME.rules(bw.load_preset("vale")) for paragraph in section.paragraphs]
    ours = " ".join(paragraph for paragraph in paragraphs if paragraph.startswith("Our ruling:"))
    assert all(words in ours for words in ("who starts", "a tie", "to attack", "runs out"))
    assert "any number of meeples" in " ".join(paragraphs) and "any number of meeples" not in ours


@pytest.mark.parametrize("shape", ["figure", "cup"])
def test_the_rules_tell_the_sides_apart_as_laser_cut_tokens_differ_too(shape):
    aim = " ".join(GAME.rules(bw.load_preset("vale", {"meeple.shape": shape}))[0].paragraphs)
    assert re.search("Duke, with the round.*Kahn, with the square", aim)


def test_the_rules_picture_every_tile_in_its_colours_with_its_count():
    mix = [{"name": "my words", "exits": [1, 2], "count": 7}, {"kind": "node", "exits": [0, 1, 2], "count": 2}]
    plan = bw.plan(bw.load_preset("vale", {"mix": mix, "tile.colour": "#102030", "path.colour": "#f0e0d0"}))
    diagrams = [section.diagram for section in plan.design.rulebook.sections if section.diagram]
    cells = [cell for diagram in diagrams for cell in ElementTree.fromstring(diagram)]
    road = ["Duke's camp × 1", "Kahn's camp × 1", "Ritual site × 1", "Road × 6"]
    assert [" ".join(cell.itertext()) for cell in cells] == [*road, "Curve × 7", "Node, junction × 2"]
    assert {(cell[0].get("fill"), cell[1].get("fill")) for cell in cells} == {("#102030", "#f0e0d0")}
    assert len({cell[1].get("d") for cell in cells}) == len(cells)


def test_one_cloth_bag_is_needed_by_the_tiles_that_go_in_it():
    settings = bw.load_preset("vale")
    assert [(item.name, item.quantity) for item in bw.plan(settings).design.hardware] == [("cloth bag", 1)]
    assert bw.plan(settings, only=["tile-road", "meeple"]).design.hardware == ()


@pytest.mark.parametrize("stated", [{"meeple.height": 11}, {"meeple.width": 12.2}, {"bag.thickness": 6}])
def test_sizes_that_suit_no_figure_give_cups_and_a_way_to_figures(stated):
    plan = bw.plan(bw.load_preset("vale", stated), only="meeple")
    cups = bw.plan(bw.load_preset("vale", stated | {"meeple.shape": "cup"}), only="meeple")
    assert [part.recipe for part in plan.parts] == [part.recipe for part in cups.parts]
    (warning,) = (warning for warning in plan.warnings if "low cups" in warning)
    way = [run for run in warning.runs if isinstance(run, Key)][-1]
    assert bw.load_preset("vale", stated | {way.name: way.value}).has_figures
    assert not any("low cups" in w for w in cups.warnings)


def test_plan_and_simulate_never_load_the_kernel():
    script = (
        "import sys; from boardwright.cli import app\n"
        "app(['plan', 'vale', '--bed', '200', '--format', 'svg,dxf'], standalone_mode=False)\n"
        "app(['simulate', 'vale', '--games', '3'], standalone_mode=False)\n"
        "sys.exit(bool({'cadquery', 'OCP', 'ezdxf'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_advice_comes_only_with_the_parts_that_it_concerns():
    def advice(only):
        return " ".join(bw.plan(bw.load_preset("vale", {"symbols.set": "fantasy"}), only=only).design.advice)

    topics = ("cloth bag", "paths' filament", "Your emblems")
    assert [topic in advice("tile-curve") for topic in topics] == [True, True, False]
    assert [topic in advice("tile-duke-camp") for topic in topics] == [False, True, True]
    assert advice(["meeple", "bag"]) == ""
