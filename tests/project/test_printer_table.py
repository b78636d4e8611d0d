"""A preset's own printer."""

import dataclasses
import json

import pytest

import boardwright as bw
from support import run, shared


def load(folder, table, overrides=None):
    (folder / "club.toml").write_text(f'extends = "seven-stones"\nboard.size = 3\n[printer]\n{table}', "utf-8")
    return bw.load_preset(folder / "club.toml", overrides)


def saved_and_loaded(folder, printer):
    (folder / "saved.toml").write_text(bw.preset_toml(bw.load_preset("vale", printer=printer)), "utf-8")
    return bw.load_preset(folder / "saved.toml").origin.printer


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('id = "Prusa MINI"', bw.load_printer("prusa-mini")),
        ('id = "prusa-mini"\nslicer = "OrcaSlicer"', dataclasses.replace(bw.load_printer("prusa-mini"), slicer="orca")),
        ("bed = 25 x 21 cm", bw.load_printer(bed="250x210")),
        ("bed = [250, 210, 200]", bw.load_printer(bed="250x210x200")),
        (
            'name = "Mine"\nbed = [[-90, -90], [90, -90], [90, 90], [-90, 90]]\n'
            "exclude = [[[80, -90], [90, -90], [90, -80]]]",
            bw.Printer(
                "Mine",
                ((0, 0), (180, 0), (180, 180), (0, 180)),
                exclude=(((170, 0), (180, 0), (180, 10)),),
                id="mine",
                origin=(90, 90),
            ),
        ),
    ],
)
def test_plan_uses_the_presets_printer(tmp_path, table, expected):
    assert bw.plan(load(tmp_path, table), only="marker").printer == expected


def test_another_printer_replaces_all_of_the_table(tmp_path):
    table = 'bed = "300"\nnozzle = 0.6\nslicer = "cura"'
    mini = bw.load_printer("prusa-mini")
    for plan in (bw.plan(load(tmp_path, table), mini), bw.plan(load(tmp_path, table, {"printer.id": "prusa-mini"}))):
        assert (plan.printer, plan.settings.print.nozzle, plan.settings.print.margin) == (mini, 0.4, 3)
    result = run("plan", tmp_path / "club.toml", "--bed", "150", "--set", "printer.height=50", "--json")
    assert json.loads(result.out)["printer"]["name"] == "150 x 150 mm bed"
    assert "printer.height was not used" in result.err


def test_a_slicer_alone_serves_any_bed(tmp_path):
    assert bw.plan(load(tmp_path, 'slicer = "cura"'), bw.load_printer(bed="200")).settings.print.margin == 8


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('id = "prusa-minni"', "Did you mean prusa-mini"),
        ('id = "prusa-mini"\nbed = "200"', "both give a bed"),
        ("height = 200", "names none"),
        ('bed = "wide"', 'printer.bed = "wide" is not a size'),
        ("bed = [[0, 0], [200, 200], [200, 0], [0, 200]]", "crosses itself"),
        ("bed = [[0, 0], [2, 0], [2, 2]]", "a side must be"),
        ("bed = [[0, 0], [nan, 0], [200, 200]]", "finite"),
        ("bed = true", "printer.bed"),
        ('bed = "200"\norigin = "centre"', "is not a point"),
        ('bed = "200"\norigin = [1e9, 0]', "printer.origin.*far off any bed"),
        ("bed = [[0, 0], [1e9, 0], [200, 200]]", "printer.bed.*far off any bed"),
        ('bed = "200"\nexclude = [[0, 0], [9, 9]]', "corners"),
        ('bed = "200"\nexclude = [[200, 0], [220, 0], [220, 9]]', "Zone 1 of printer.exclude lies off.*X 0 to 200"),
        ('id = "prusa-mini"\nunreached = [[-90, -90], [-80, -90], [-80, -80]]', "printer.unreached lies off the bed"),
        ('bed = "200"\nclearance = 0.2', 'Did you mean "print.clearance"'),
        ('bed = "200"\nslicer = "word"', "prusa, orca"),
        ('bed = "200"\nhieght = 3', 'Did you mean "printer.height"'),
    ],
)
def test_a_bad_table_names_its_file_and_the_cause(tmp_path, table, message):
    with pytest.raises(bw.InputError, match=f"club.toml: .*{message}"):
        load(tmp_path, table)


def test_any_printer_is_saved_whole(tmp_path):
    beds = [bw.load_printer(bed=size) for size in ("d200", "220.5x220x250")]
    listed = [bw.load_printer(name) for name in ("voron-0.1", "bambu-h2d", "monoprice-mini-delta")]
    changed = [
        dataclasses.replace(listed[1], **change)
        for change in ({"exclude": (), "unreached": ()}, {"height": None}, {"origin": (175, -2.5)})
    ]
    for printer in (*beds, *listed, *changed):
        assert saved_and_loaded(tmp_path, printer) == printer


def test_real_profiles_are_saved_whole(tmp_path):
    found = []
    for path in sorted(shared("printers/profiles").glob("*/**/*.*")):
        try:
            found.append(bw.load_printer(path))
        except bw.InputError:
            continue
        assert saved_and_loaded(tmp_path, found[-1]) == found[-1], path
    assert len(found) > 10


def test_one_zone_needs_no_list_round_it():
    zone = [[0, 0], [18, 0], [18, 28]]
    one, listed = (
        bw.load_preset("vale", {"printer": {"bed": 200, "exclude": zones, "slicer": "Auto"}}).origin.printer
        for zones in (zone, [zone])
    )
    assert one == listed
    assert one.exclude == (((0, 0), (18, 0), (18, 28)),)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ('[printers]\nid = "prusa-mini"', "printer"),
        ("[prints]\nlayer = 0.1", "print"),
        ('bed = "200"', "printer.bed"),
        ('[print]\nslicer = "cura"', "printer.slicer"),
        ('extend = "vale-quick"', "extends"),
    ],
)
def test_a_slip_may_be_for_a_key_that_is_no_setting(tmp_path, text, meant):
    (tmp_path / "club.toml").write_text(f'game = "vale"\n{text}', "utf-8")
    with pytest.raises(bw.InputError, match=f'Did you mean "{meant}"'):
        bw.load_preset(tmp_path / "club.toml")
