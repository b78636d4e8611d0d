"""A value that changes nothing says so, and no other does: judged by planning with it and without."""

import dataclasses

import pytest

import boardwright as bw
from boardwright.errors import Aside, Key
from boardwright.games.seven_stones.pieces import Piece
from boardwright.games.vale.tiles import Tile
from boardwright.pipeline.unused import unused_by_formats
from support import run, tree

SMALL = {"board.size": 3, "symbols.set": "shapes"}
# The gameboard and the counterboard are both too large for this bed, and their classic pieces fit.
SPLIT = {**SMALL, "board.pitch": 32, "printer.bed": "95"}
FEW = {
    "mix": [{"name": "curve", "kind": "node", "exits": [0, 1], "count": 2}],
    "road.length": 1,
    "bag.ones": 2,
    "bag.fives": 0,
}
FEW |= {"meeple.count": 1}
CONTEXTS = {
    "no printer": ("seven-stones-compact", SMALL, ""),
    "bolts": ("seven-stones", SPLIT, ("split.", "board.f", "board.socket_d", "print.")),
    "screws": ("seven-stones", {**SPLIT, "split.joint": "screw"}, ("split.s", "split.b", "board.floor")),
    "dovetails": ("seven-stones", {**SPLIT, "split.joint": "dovetail"}, ("split.s", "split.b", "board.floor")),
    "one board split": ("seven-stones", {**SMALL, "printer.bed": "100"}, ("split.mode", "board.floor")),
    "grids": ("seven-stones", {**SMALL, "board.size": 5, "printer.bed": "80"}, "split.mode"),
    "engraved": ("seven-stones", {**SMALL, "symbols.style": "engraved", "printer.bed": "250"}, None),
    "inlay": ("seven-stones", {**SMALL, "symbols.style": "inlay", "printer.bed": "250"}, None),
    "by colour": ("seven-stones", {**SMALL, "print.by_colour": True}, None),
    "inlay by colour": ("seven-stones", {**SMALL, "print.by_colour": True, "symbols.style": "inlay"}, None),
    "boxed": ("seven-stones", {**SMALL, "box.include": True}, "box."),
    "caps": ("seven-stones", {**SMALL, "symbols.style": "cap"}, None),
    "plain caps": ("seven-stones", {**SMALL, "symbols.style": "cap", "symbols.set": "colours"}, None),
    "colours alone": ("seven-stones", {**SMALL, "symbols.set": "colours"}, None),
    "fine detail": (
        "seven-stones",
        {"board.size": 3, "print.nozzle": 0.8, "board.pitch": 28, "counterboard.pitch": 15},
        "symbols.mend",
    ),
    "vale": ("vale", FEW, ""),
    "layered": ("vale", {**FEW, "printer.bed": "250"}, ("path.colour", "print.fil")),
    "engraved paths": ("vale", {**FEW, "path.style": "engraved"}, "path.colour"),
    "wide nozzle": ("vale", {**FEW, "print.nozzle": 0.8, "bag.thickness": 3}, ("tile.trees", "symbols.mend")),
}
COLOURING = ("symbols.style", "symbols.depth", "symbols.colour", "tower.colour", "print.by", "print.fil")
CHOSEN = {
    "name": ["Ours"],
    "box.text": ["Ours"],
    "board.text": ["Ours"],
    "counterboard.light_emblem": ["none"],
    "counterboard.dark_emblem": ["dragon"],
    "symbols.set": ["numbers"],
    "mix": [[{"name": "straight", "kind": "node", "exits": [0, 2], "count": 3}]],
    "counts": [{"curve": 3}],
    "print.filaments": [3, 8],
    "print.layer": [0.1],
    "print.first_layer": [0.3],
    "print.nozzle": [0.5],
    "board.floor": [0.95, 2, 11],
    "meeple.width": [19],
    "meeple.height": [15],
    "meeple.shape": ["cup"],
    "bag.width": [9],
    "bag.thickness": [2.4],
}
# The first two have one value. The laser's are used by formats, which no plan knows.
APART = ("format", "game", "laser.")


def planned(preset, overrides):
    return bw.plan(bw.load_preset(preset, overrides))


def other_values(setting):
    """Values to try. A length gets one that may be lost in rounding to layers, and one that cannot be."""
    if setting.key in CHOSEN:
        return CHOSEN[setting.key]
    match setting.kind:
        case "number":
            return [round(setting.value - step, 2) for step in (0.03, 0.4) if setting.value - step >= setting.low]
        case "count":
            return [setting.value + 1]
        case "flag":
            return [not setting.value]
        case "colour":
            return ["#123456"]
    return [word for word in setting.choices if word != setting.value]


def as_made(part):
    """The part without what its description holds and its solid does not show."""
    shape = part.recipe.description
    if isinstance(shape, Tile):  # `flat` has the trees that were drawn
        shape = dataclasses.replace(shape, trees=True)
    if isinstance(shape, Piece) and shape.symbol.is_empty:
        shape = dataclasses.replace(shape, relief=0)
    return dataclasses.replace(part, recipe=shape, inlay=part.inlay and part.inlay.colour)


def outcome(plan):
    """What the kit is. Its guide shows the name, the nozzle and the layers, and its checks keep to the margin."""
    settings, printing = plan.settings, plan.settings.print
    shown = settings.name, printing.nozzle, printing.layer, printing.first_layer, plan.printer and printing.margin
    return [as_made(part) for part in plan.parts], plan.design.assemblies, plan.plates, shown


def keys_of(warning):
    return [run for run in warning.runs if isinstance(run, Key)]


def about(plan, key):
    return [warning for warning in plan.setting_warnings if keys_of(warning)[0].name == key]


@pytest.mark.parametrize("context", CONTEXTS)
def test_a_changed_setting_either_changes_the_plan_or_is_warned_of(context):
    preset, given, prefixes = CONTEXTS[context]
    prefixes = COLOURING if prefixes is None else prefixes
    wrong, tried = [], set()
    settings = [each for each in bw.describe_settings(bw.load_preset(preset, given)) if each.key.startswith(prefixes)]
    # A context's own choices are what make it, and are changed in other contexts.
    keys = [each for each in settings if not each.key.startswith(APART) and (not prefixes or each.key not in given)]
    before = outcome(planned(preset, given))
    for setting in keys:
        for value in other_values(setting):
            try:
                plan = planned(preset, given | {setting.key: value})
            except bw.InputError:
                continue
            tried.add(setting.key)
            if (outcome(plan) == before) != bool(about(plan, setting.key)):
                wrong.append((setting.key, value, about(plan, setting.key)))
    assert wrong == []
    assert tried == {setting.key for setting in keys}


@pytest.mark.parametrize(
    ("preset", "given", "key", "value", "ways"),
    [
        ("seven-stones", SPLIT, "split.screw", "M2.5", 2),
        ("seven-stones", {**SPLIT, "split.joint": "dovetail"}, "split.bolt_width", 3, 2),
        ("seven-stones", SMALL, "split.joint", "screw", 1),
        ("seven-stones", SMALL, "print.margin", 10, 1),
        ("seven-stones", SMALL, "print.filaments", 4, 1),
        ("seven-stones", SMALL, "board.floor", 0.4, 1),
        ("seven-stones", {**SMALL, "symbols.style": "engraved"}, "symbols.colour", "red", 2),
        ("seven-stones", {**SMALL, "symbols.style": "cap"}, "print.by_colour", True, 1),
        ("seven-stones", {**SMALL, "print.by_colour": True}, "tower.colour", "red", 2),
        ("seven-stones-compact", SMALL, "tower.height", 14.05, 1),
        ("vale", {**FEW, "path.style": "engraved"}, "path.colour", "white", 2),
        ("vale", FEW, "print.by_colour", True, 1),
    ],
)
def test_each_way_out_clears_the_warning(preset, given, key, value, ways):
    given = given | {key: value}
    (warning,) = about(planned(preset, given), key)
    assert isinstance(warning, Aside)
    for way in keys_of(warning)[-ways:]:
        assert about(planned(preset, given | {way.name: way.value}), key) == [], way


def test_a_floor_under_the_least_is_told_the_floor_that_it_gets():
    plan = planned("seven-stones", SMALL | {"board.floor": 0.4})
    (warning,) = plan.setting_warnings
    least = plan.settings.print.floor
    assert keys_of(warning) == [Key("board.floor", 0.4), Key("board.floor", least)]
    assert outcome(plan) == outcome(planned("seven-stones", SMALL | {"board.floor": least}))


def test_a_users_preset_is_judged_as_an_override_is(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "vale-quick"\n[path]\nstyle = "engraved"\ncolour = "red"\n')
    (tmp_path / "mine.toml").write_text('extends = "base.toml"\n')
    assert 'Warning: path.colour = "#ff0000" has no effect' in run("plan", tmp_path / "mine.toml").err


@pytest.mark.parametrize("preset", bw.list_presets())
def test_built_in_presets_and_their_copies_in_full_are_quiet(preset, tmp_path):
    (tmp_path / "full.toml").write_text(bw.preset_toml(bw.load_preset(preset)), "utf-8")
    for source in (preset, tmp_path / "full.toml"):
        plan = planned(source, {})
        assert (plan.setting_warnings, plan.part_warnings, unused_by_formats(plan.settings, ["stl"])) == ((), (), ())


def test_a_partial_kit_is_judged_as_the_whole_game():
    settings = bw.load_preset("seven-stones", SPLIT | {"split.joint": "dovetail", "split.screw": "M4"})
    assert [keys_of(each)[0].name for each in bw.plan(settings, only="marker").setting_warnings] == ["split.screw"]


def test_a_coupon_warns_only_of_another_joints_settings():
    settings = bw.load_preset("seven-stones", {"split.joint": "dovetail", "split.screw": "M4", "board.floor": 0.4})
    assert [keys_of(each)[0].name for each in bw.plan_coupon(settings).setting_warnings] == ["split.screw"]


@pytest.mark.parametrize(("formats", "unused"), [(["stl"], 6), (["stl", "dxf"], 1), (["stl", "svg"], 0)])
def test_the_lasers_settings_need_a_format_that_uses_them(formats, unused):
    laser = [each for each in bw.describe_settings(bw.load_preset("vale")) if each.key.startswith("laser.")]
    settings = bw.load_preset("vale", {each.key: each.value * 2 for each in laser})
    warnings = unused_by_formats(settings, formats)
    assert [keys_of(each)[0].name for each in warnings] == [each.key for each in laser][len(laser) - unused :]
    assert all(unused_by_formats(settings, keys_of(each)[-1].value.split(",")) == () for each in warnings)


def test_a_kit_repeats_quietly_and_byte_for_byte_until_its_preset_is_edited(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    unused = ("--set", "path.style=engraved", "--set", "path.colour=red")
    made = run("build", "vale-quick", "--only", "bag-one:1", *unused, "--out", first)
    again = run("build", first, "--out", second)
    assert (made.code, again.code, "has no effect" in made.err, "has no effect" in again.err) == (0, 0, True, False)
    assert tree(first) == tree(second)
    preset = first / "preset.toml"
    preset.write_text(preset.read_text("utf-8").replace("by_colour = false", "by_colour = true"), "utf-8")
    assert "print.by_colour = true has no effect" in run("plan", first).err


def test_a_value_that_replaces_another_of_the_users_has_an_effect(tmp_path):
    (preset := tmp_path / "mine.toml").write_text('extends = "seven-stones"\n[split]\nmode = "quarters"\n')
    assert not about(bw.plan(bw.load_preset(preset, {"split.mode": "never"})), "split.mode")
    assert about(bw.plan(bw.load_preset("seven-stones", {"split.mode": "never"})), "split.mode")


@pytest.mark.parametrize("context", ["no printer", "bolts", "engraved", "inlay", "colours alone", "vale", "layered"])
def test_a_choice_that_is_set_back_either_changes_the_plan_or_is_warned_of(context, tmp_path):
    preset, given, _ = CONTEXTS[context]
    usual, wrong, tried = planned(preset, given), [], set()
    for setting in bw.describe_settings(usual.settings):
        if setting.kind not in ("flag", "choice") or setting.key.startswith((*APART, "split.mode")):
            continue
        for value in other_values(setting)[:1]:
            try:
                changed = planned(preset, given | {setting.key: value})
                (mine := tmp_path / "mine.toml").write_text(bw.preset_toml(changed.settings), "utf-8")
                back = planned(mine, {setting.key: setting.value})
            except bw.InputError:
                continue
            tried.add(setting.key)
            if (outcome(back) == outcome(changed)) != bool(about(back, setting.key)):
                wrong.append((setting.key, value, about(back, setting.key)))
    assert wrong == []
    assert "print.by_colour" in tried


@pytest.mark.parametrize(("line", "way_back"), [("", "auto"), ("print.margin = 8", 8)])
def test_the_way_back_from_a_margin_is_the_one_that_it_replaced(line, way_back, tmp_path):
    (preset := tmp_path / "mine.toml").write_text(f'extends = "seven-stones"\n{line}\n')
    (warning,) = about(planned(preset, SMALL | {"print.margin": 9}), "print.margin")
    assert keys_of(warning)[-1] == Key("print.margin", way_back)


def test_a_value_that_is_set_on_a_kit_is_compared_with_the_kit_s(tmp_path):
    settings = bw.load_preset("seven-stones", {"split.mode": "quarters", "split.bolt_width": 4.2})
    kit = bw.build(bw.plan(settings, only="bolt"), tmp_path / "kit", formats="stl").folder
    assert not about(planned(kit, {"split.bolt_width": 3.4}), "split.bolt_width")
    (warning,) = about(planned(kit, {"split.bolt_width": 4.25}), "split.bolt_width")
    assert "Go back to split.bolt_width = 4.2." in warning
    assert about(planned(kit, {"split.screw": "M4"}), "split.screw")


def test_the_laser_s_values_are_warned_of_by_a_build_that_writes_no_sheet(tmp_path):
    plan = bw.plan(bw.load_preset("vale", {"laser.kerf": 0.3}), only="bag")
    (warning,) = bw.build(plan, tmp_path / "kit", formats="stl").warnings
    assert "laser.kerf = 0.3 has no effect" in warning


def test_filaments_are_compared_with_the_preset_s_own_number(tmp_path):
    (preset := tmp_path / "mine.toml").write_text('extends = "vale"\npath.style = "layered"\nprint.filaments = 1\n')
    printer = dataclasses.replace(bw.load_printer("prusa-mini"), filaments=4)
    one, two = (bw.plan(bw.load_preset(preset, given, printer=printer)) for given in ({}, {"print.filaments": 2}))
    assert one.plates != two.plates
    assert not about(two, "print.filaments")
