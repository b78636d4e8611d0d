"""The boards' colours, lanes, numbers, emblems and text, and where their joints lie."""

import itertools
import math
import shutil

import pytest
import shapely
from shapely import affinity

import boardwright as bw
from boardwright.checks.parts import area_of
from boardwright.symbols import text_outline
from support import ROOT, Kit, run

GOLD = "#d4af37"
BOARDS = "gameboard,counterboard"
DRAGON = ROOT / "presets/symbols/fantasy/dragon.svg"


def planned(bed=None, preset="seven-stones", **values):
    overrides = {key.replace("__", "."): value for key, value in values.items()}
    return bw.plan(bw.load_preset(preset, overrides), bed and bw.load_printer(bed=bed), only=BOARDS)


def board_of(plan, name):
    return next(assembly for assembly in plan.design.assemblies if assembly.name == name)


def sunk(plan, name, window):
    """What is sunk to the playing face, wholly within the window."""
    areas = shapely.get_parts(board_of(plan, name).board.recesses[0][0])
    return shapely.MultiPolygon(list(areas[shapely.covers(shapely.box(*window), areas)]))


def likeness(found, wanted):
    """The share of their area that two shapes have in common, once they have one size and place."""

    def unit(shape):
        left, bottom, right, top = shape.bounds
        moved = affinity.translate(shape, -(left + right) / 2, -(bottom + top) / 2)
        return affinity.scale(moved, *[1 / max(right - left, top - bottom)] * 2, origin=(0, 0))

    return (unit(found) & unit(wanted)).area / (unit(found) | unit(wanted)).area


def icon(set_name, name):
    return next(symbol.outline for symbol in bw.load_symbols(set_name).symbols if symbol.name == name)


@pytest.fixture
def gold(built):
    """The counterboard's mesh, cut just above its plate's filament change."""
    kit = built("seven-stones", "--printer", "bambu-p1s")
    (plate,) = (plate for plate in kit.manifest["plates"] if plate["items"][0]["part"] == "counterboard")
    assert plate["change_colour"] == GOLD
    return area_of(kit.solid("counterboard").slice(plate["filament_change"] + 0.1))


def holes(gold, *window):
    rings = [shapely.Polygon(ring) for part in shapely.get_parts(gold) for ring in part.interiors]
    return shapely.union_all([ring for ring in rings if shapely.box(*window).covers(ring)]) - gold


def test_one_change_colours_the_frame_and_the_studs_but_no_bolt(mini):
    for plate in (plate for plate in mini.manifest["plates"] if plate["change_colour"] == GOLD):
        for name in {item["part"] for item in plate["items"]}:
            below, above = (mini.solid(name).slice(plate["filament_change"] + side).area() for side in (-0.1, 0.1))
            assert above == 0 if name == "bolt" else 0 < above < 0.8 * below
    coloured = {
        item["part"] for plate in mini.manifest["plates"] if plate["change_colour"] == GOLD for item in plate["items"]
    }
    assert coloured == {"gameboard-quarter", "counterboard-light", "counterboard-dark", "bolt"}


def test_bolts_share_a_plate_whose_second_colour_is_in_a_slot(built):
    small = ("--set", "board.size=3", "--set", "split.mode=quarters", "--set", "print.filaments=2")
    (plate,) = built("seven-stones", "--printer", "bambu-p1s", *small, "--only", "counterboard,bolt").manifest["plates"]
    assert plate["colours"] == ["#1f2f52", GOLD]
    assert {item["part"] for item in plate["items"]} == {"counterboard-light", "counterboard-dark", "bolt"}


@pytest.mark.parametrize("accent", ["none", " None ", False, "#1f2f52"])
def test_boards_can_be_one_colour(accent):
    plan = planned("180", board__accent_colour=accent)
    assert [plate.filament_change for plate in plan.plates] == [None] * len(plan.plates)
    assert not plan.warnings


def test_an_accent_that_will_not_show_is_warned_of_with_one_that_will():
    (warning,) = planned(board__colour="#d0b040").warnings
    assert "board.accent_colour" in warning
    assert not planned(board__colour="#d0b040", board__accent_colour=warning.split('"')[-4]).warnings


def test_the_three_rows_are_raised_and_a_line_parts_each_lane_from_the_next(gold):
    lines = [(lane - 2.5) * 13 for lane in range(6)]
    for x, side in itertools.product(lines, (-1, 1)):
        assert gold.covers(shapely.LineString([(x, 0), (x, side * 97)]).buffer(0.4))
    for row in range(-7, 8):
        beside_a_socket = shapely.Point(0, row * 13 + math.copysign(6, row))
        assert gold.covers(beside_a_socket) == (row in (-7, 0, 7))
    studded = [side for side in (-1, 1) if gold.covers(shapely.Point(6.5 + 1.5, side * 32.5))]
    assert studded == [1]


def test_each_step_has_its_number_on_both_sides_facing_its_player(gold):
    for step, (x, half) in itertools.product(range(1, 7), itertools.product((-50, 50), (-1, 1))):
        found = holes(gold, x - 4.4, half * step * 13 - 6, x + 4.4, half * step * 13 + 6)
        assert found.bounds[3] - found.bounds[1] > 5
        assert likeness(affinity.rotate(found, 90 + 90 * half), text_outline(str(step), 5)) > 0.85


def test_the_ends_have_suns_and_moons_a_finger_wide(gold):
    for x, (half, name) in itertools.product((-1, 1), ((-1, "sun"), (1, "moon"))):
        found = holes(gold, x * 41, half * 93, x * 55, half * 107)
        assert 2 * shapely.minimum_bounding_radius(found) > 11
        assert likeness(affinity.rotate(found, 90 + 90 * half), icon("space", name)) > 0.85


@pytest.mark.parametrize("value", ["dragon", "Dragon", DRAGON, str(DRAGON)])
def test_an_emblem_is_an_icon_or_a_picture(value):
    found = sunk(planned(counterboard__light_emblem=value), "counterboard", (40, -107, 55, -92))
    assert likeness(found, icon("fantasy", "dragon")) > 0.8


@pytest.mark.parametrize(
    ("value", "words"), [("Zoë", "Zoë"), ("text:sun", "sun"), ("TEXT:a.png", "a.png"), (1966, "1966")]
)
def test_words_run_along_the_end(value, words):
    plan = planned(counterboard__light_emblem=value)
    found = sunk(plan, "counterboard", (-55, -107, 55, -96))
    assert likeness(found, text_outline(words, 7)) > 0.85
    assert not plan.warnings


def test_a_word_that_looks_like_an_icon_is_warned_of():
    (warning,) = planned(counterboard__dark_emblem="dragn").warnings
    assert '"dragon"' in warning
    assert '"text:dragn"' in warning


@pytest.mark.parametrize("value", ["icons/rocket", "Icons\\Rocket", "my_logo", "logo2", "auto"])
def test_a_mistyped_picture_is_not_engraved_in_silence(value):
    (warning,) = planned(counterboard__dark_emblem=value).warnings
    assert "set as a word" in warning


def test_text_that_looks_like_a_way_to_turn_it_off_is_warned_of():
    (warning,) = planned(board__text="none").warnings
    assert 'board.text = ""' in warning


@pytest.mark.parametrize("value", ["none", "", False])
def test_an_end_can_be_bare(value):
    assert sunk(planned(counterboard__light_emblem=value), "counterboard", (-55, -107, 55, -92)).is_empty


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"counterboard__dark_emblem": "moon.svg"}, "there is none at"),
        ({"counterboard__dark_emblem": ROOT / "README.md"}, "README.md"),
        ({"counterboard__dark_emblem": "dragon", "counterboard__border": 1.6}, "too small to print"),
        ({"counterboard__dark_emblem": "The Dark Side of the Moon, in 1973 and after"}, "fewer letters"),
        ({"counterboard__dark_emblem": "月"}, "font lacks"),
        ({"board__text": "नमस्ते"}, "font lacks"),
        ({"board__text": "For Zoë " * 12}, "Cut it to about"),
        ({"board__text": "Jürgen", "print__nozzle": 0.8}, "board.border = "),
    ],
)
def test_what_cannot_be_engraved_is_refused(values, words):
    with pytest.raises(bw.InputError) as refusal:
        planned(**values)
    assert words in str(refusal.value)
    assert next(iter(values)).replace("__", ".") in refusal.value.keys


def test_the_border_that_a_refusal_offers_holds_the_text():
    values = {"preset": "seven-stones-compact", "board__text": "Jürgen"}
    with pytest.raises(bw.InputError) as refusal:
        planned(**values)
    plan = planned(**values, board__border=refusal.value.hint.split()[-3])
    assert likeness(sunk(plan, "gameboard", (-80, -99, 80, -70)), text_outline("Jürgen", 4)) > 0.75


def test_a_kit_keeps_its_emblem_and_its_text(tmp_path, monkeypatch):
    (home := tmp_path / "my game").mkdir()
    shutil.copy(DRAGON, home / "Mön.SVG")
    preset = 'extends = "seven-stones"\nboard = { size = 3, text = "Zoë" }\ncounterboard.dark_emblem = "Mön.SVG"\n'
    (home / "gift.toml").write_text(preset, "utf-8")
    monkeypatch.chdir(tmp_path)
    assert run("build", home / "gift.toml", "--only", BOARDS, "--format", "stl", "--out", "kit").code == 0
    first = bw.plan(bw.load_preset(home / "gift.toml"), only=BOARDS)
    shutil.rmtree(home)
    again = bw.plan(bw.load_preset((tmp_path / "kit").rename(tmp_path / "moved")))
    assert again.parts == first.parts
    kit = Kit(tmp_path / "moved")
    assert str(tmp_path) not in (kit.folder / "preset.toml").read_text("utf-8") + str(kit.manifest)
    frame = area_of(kit.solid("gameboard").slice(3.1))
    assert likeness(holes(frame, -40, -43, 40, -35), text_outline("Zoë", 4)) > 0.85


@pytest.mark.parametrize(("text", "counts"), [("", [4]), ("Zoë", [3, 1]), ("For Zoë, 2026", [2, 1, 1])])
def test_text_tells_which_quarters_it_changes(text, counts):
    plan = planned("180", board__text=text)
    quarters = [part for part in plan.parts if part.role == "gameboard"]
    assert [part.quantity for part in quarters] == counts
    said = " ".join(line for line in plan.design.advice if "quarters are plain" in line)
    assert bool(said) == bool(text)
    assert all(part.name in said for part in quarters[1:])


@pytest.mark.parametrize("slicer", ["prusa", "cura"])
def test_the_counterboard_is_whole_on_a_220_bed_with_its_emblems(slicer):
    plan = bw.plan(bw.load_preset("seven-stones"), bw.load_printer(bed="220"), only=BOARDS, slicer=slicer)
    assert [part.name for part in plan.parts] == ["gameboard", "counterboard"]
    assert 2 * shapely.minimum_bounding_radius(sunk(plan, "counterboard", (40, -107, 55, -88))) > 8


@pytest.mark.parametrize(("bed", "longest"), [(None, 172), ("180", 174), ("175", 169)])
def test_the_compact_counterboard_is_whole_wherever_it_was(bed, longest):
    plan = bw.plan(bw.load_preset("seven-stones-compact"), bed and bw.load_printer(bed=bed), only="counterboard")
    assert [part.size[1] for part in plan.parts] == [longest]


def test_a_wider_gameboard_leaves_the_counterboard_as_it_is():
    assert planned(board__pitch=27.5).part("counterboard").size[:2] == (110, 214)


def test_a_manifest_alone_gives_the_border_that_was_built(tmp_path):
    small = ("--set", "board.size=3", "--bed", "105", "--only", "counterboard")
    assert run("build", "seven-stones", *small, "--format", "stl", "--out", tmp_path / "kit").code == 0
    (tmp_path / "kit/preset.toml").unlink()
    assert [part.size[:2] for part in bw.plan(bw.load_preset(tmp_path / "kit")).parts] == [(58, 99)]


def test_stated_sizes_give_the_outline_that_they_always_gave():
    plan = planned("220", counterboard__pitch=13.6, counterboard__border=4)
    assert plan.part("counterboard").size[:2] == (103.2, 212)


@pytest.mark.parametrize("values", [{"marker__diameter": 12}, {"print__nozzle": 1.0}, {"board__socket_play": 1}])
def test_the_pitch_makes_room_for_what_the_first_release_took(values):
    settings = planned(board__size=3, **values).settings
    assert settings.counterboard.pitch == 13.6
    assert settings.as_stated()["counterboard.pitch"] is None


@pytest.mark.parametrize(("name", "least"), [("gameboard", 50), ("counterboard", 100)])
def test_a_seams_bolts_lie_far_apart(mini, name, least):
    seams = {}
    for joint in mini.assembly(name)["joints"]:
        seams.setdefault(frozenset(joint["pieces"]), []).append(joint["position"])
    assert all(max(itertools.starmap(math.dist, itertools.combinations(each, 2))) > least for each in seams.values())


@pytest.mark.parametrize(
    ("bed", "values"), [("180", {}), ("120", {}), ("180", {"print__clearance": 0.4}), ("180", {"print__nozzle": 0.6})]
)
def test_dovetails_leave_every_socket_of_the_counterboard_a_wall(bed, values):
    plan = planned(bed, split__joint="dovetail", **values)
    board = board_of(plan, "counterboard")
    assert len(board.joints) == 2
    centres, least = shapely.points(board.board.sockets.centres), board.board.sockets.diameter / 2 + 0.79
    for piece in board.pieces:
        outline = affinity.translate(plan.part(piece.part).footprint, piece.transform[0][3], piece.transform[1][3])
        near_joints = shapely.multipoints([joint.position[:2] for joint in board.joints]).buffer(6.5)
        assert shapely.distance(outline.boundary & near_joints, centres).min() > least


def test_dovetails_that_must_cut_sockets_are_warned_of():
    (warning,) = planned("180", split__joint="dovetail", counterboard__border=4).warnings
    border = warning.partition("A border of ")[2].split()[0]
    assert "run through" in warning
    assert len(board_of(planned("180", split__joint="dovetail", counterboard__border=4), "counterboard").joints) == 4
    assert not planned("180", split__joint="dovetail", counterboard__border=border).warnings


@pytest.mark.parametrize("joint", ["bolt", "screw", "dovetail"])
def test_a_whole_board_is_as_high_as_the_split_one_beside_it(joint):
    plan = planned("200", split__joint=joint)
    assert [part.name for part in plan.parts if part.relief] == ["gameboard", "counterboard-light", "counterboard-dark"]
    assert len({(part.size[2], part.relief.start) for part in plan.parts if part.relief}) == 1


@pytest.mark.parametrize(("lines", "warnings"), [(2, 0), (14, 1)])
def test_a_fine_emblem_is_warned_of_only_if_it_is_lost(tmp_path, lines, warnings):
    bars = "".join(f'<rect x="{90 * n / lines}" width="2" height="90"/>' for n in range(lines))
    (tmp_path / "bars.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 99 99">{bars}</svg>', "utf-8"
    )
    found = planned(counterboard__dark_emblem=tmp_path / "bars.svg").warnings
    assert ["is lost at this size" in warning for warning in found] == [True] * warnings
