"""Designs on disk: what is kept, whatever stops the studio and whoever else edits the folder."""

import errno
import itertools
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.studio.store import designs
from boardwright.studio.store.design_folder import DesignFolder
from boardwright.studio.store.designs import DesignStore
from boardwright.studio.store.draft import Draft, PrinterChoice, first_draft, list_starts, plan_draft
from boardwright.studio.store.user_files import Card, UserFile, UserSet
from browsing import star
from support import ROOT, tree

MINI = PrinterChoice(bw.load_printer("prusa-mini"))


def stars(*points):
    return UserSet("symbols").holding(Card(UserFile(f"star {each}.svg", star(each))) for each in points)


OWN = Draft(
    "seven-stones",
    {"board.size": "3", "symbols.set": stars(4, 5, 6), "counterboard.dark_emblem": UserFile("moon.svg", star(7))},
    MINI,
    ("step",),
)


@pytest.fixture
def store(tmp_path):
    return DesignStore(tmp_path / "designs")


def restarted(design, store):
    return DesignStore(store.path).open(design.id)


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_design_is_not_written_until_it_is_changed(store):
    design = store.asked_for(None, None)
    design.change(design.draft)
    assert not store.path.exists()
    design.change(OWN)
    assert [(each.id, each.name) for each in store.listing()] == [("my-design", "My design")]
    assert DesignStore(store.path).asked_for(None, None).draft == OWN


def test_a_design_that_was_stored_in_format_1_opens_whole(store, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/format1/studio", store.path)
    stored, design = tree(store.path), store.latest()
    draft = design.draft
    assert (design.name, design.broken, design.notes, tree(store.path)) == ("Zoe's gift", None, (), stored)
    assert (draft.choice.size, draft.extras, draft.values["print.clearance"]) == ("200x180", ("step",), "0,2")
    wedge, cat, letter = draft.values["symbols.set"].cards
    assert (wedge.file.data, wedge.turn, wedge.offset) == (stored["zoe-s-gift/symbols/wedge.svg"], 90, (0.1, 0))
    assert (cat.icon, cat.name, letter.text, letter.underline) == ("cat", "Tom", "Z", True)

    vale, draughts = draft.others["vale"], draft.others["draughts"]
    assert vale.values == {"tile.size": "5x", "mix": [{"exits": [0, 2], "count": "9"}]}
    assert draughts.values["rules"].data == b"# Aim\nTake every piece.\n"
    assert (draughts.values["tokens.light"], draughts.aside) == (False, {"boards.main.columns": "6"})
    for settings in (draft.settings(tmp_path), bw.load_preset(design.folder.path)):
        assert (settings.board.size, settings.print.clearance, settings.origin.printer.bed[2]) == (3, 0.2, (200, 180))
        assert Path(settings.counterboard.dark_emblem).read_bytes() == stored["zoe-s-gift/files/kite.svg"]


def test_an_address_still_leads_to_a_design_that_is_new_or_was_renamed(store):
    design = store.new(Draft("vale", choice=MINI))
    assert store.asked_for(design.key, "vale") is design
    design.rename("First")
    design.rename("Second")
    store.add(OWN, "Later")
    assert store.asked_for(design.key, "vale") is store.asked_for("first", None) is design
    assert DesignStore(store.path).asked_for(design.key, "vale").draft == Draft("vale")


def test_the_command_line_reads_a_designs_folder_as_the_page_does(store, tmp_path):
    typed = {"board.pitch": "27,5 mm", "name": "007", "board.text": 'For "Zoë" \\ #1', "print.nozzle": "auto"}
    draft = OWN.with_values(typed | {"board.colour": "333333"})
    theirs, ours = bw.plan(bw.load_preset(store.add(draft, "Gift").folder.path)), plan_draft(draft, tmp_path)
    assert (theirs.settings.name, theirs.settings.board.pitch, theirs.printer) == ("007", 27.5, MINI.printer)
    assert (theirs.parts, theirs.plates, theirs.pictures) == (ours.parts, ours.plates, ours.pictures)


def test_work_that_is_not_valid_yet_is_kept_and_never_built(store):
    draft = OWN.with_values({"board.pitch": "2x", "symbols.set": stars(4)})
    design = store.add(draft, "Half")
    for litter in (".DS_Store", "Thumbs.db", "set.toml~"):
        (design.folder.path / "symbols" / litter).touch()
    assert (restarted(design, store).draft, restarted(design, store).broken) == (draft, None)
    with pytest.raises(bw.InputError, match="2x"):
        bw.load_preset(design.folder.path)


def test_a_profiles_printer_is_kept_without_the_profile(store):
    printer = bw.read_printer_data(b"bed_shape = 0x0,200x0,200x150,0x150\nprinthost_apikey = secret\n", "my.ini")
    design = store.add(Draft("vale", choice=PrinterChoice(printer)), "")
    assert restarted(design, store).draft.choice.printer == printer
    assert bw.load_preset(design.folder.path).origin.printer.bed == printer.bed
    assert not any(b"secret" in data for data in tree(store.path).values())


def test_each_game_keeps_its_edits_and_all_share_the_printer(store):
    vale = OWN.with_values({"print.clearance": "0.2"}).with_game("vale")
    assert (vale.values, vale.choice, vale.extras) == ({"print.clearance": "0.2"}, MINI, ())
    vale = vale.with_values({"tile.shape": "hex", "print.clearance": None, "print.nozzle": "0.6"})
    back = restarted(store.add(vale, ""), store).draft.with_game("seven-stones")
    assert (back.values, back.extras) == ({**OWN.values, "print.nozzle": "0.6"}, OWN.extras)
    assert back.with_game("vale") == vale
    assert OWN.with_game("seven-stones-deluxe").values == {"symbols.set": OWN.values["symbols.set"]}
    assert Draft("coins", {"symbols.set": stars(4)}).with_game("draughts").values == {}


@pytest.mark.parametrize("start", list_starts())
def test_every_game_on_the_list_starts_as_a_design_that_the_command_line_reads(store, start, tmp_path):
    draft = Draft("vale").with_game(start)
    assert draft.afresh() == draft
    kept = bw.load_preset(store.add(draft, "").folder.path)
    assert (kept.model_dump(), kept.origin.warnings) == (draft.settings(tmp_path).model_dump(), ())


def test_typing_is_undone_at_once_and_a_removal_by_itself(store, monkeypatch):
    monkeypatch.setattr("boardwright.studio.store.history.PAUSE", float("inf"))
    design = store.add(OWN, "")
    for typed in ("2", "28"):
        design.change(OWN.with_values({"board.pitch": typed}), "pitch")
    typed = design.draft
    design.change(typed.afresh())
    assert (design.draft.values, design.draft.choice) == ({}, MINI)
    assert {path.name for path in design.folder.path.iterdir()} == {".studio", "preset.toml"}
    design.undo()
    assert restarted(design, store).draft == typed
    design.undo()
    assert (design.draft, design.history.can_undo) == (OWN, False)
    design.redo()
    assert design.draft == typed


def test_a_tab_that_is_behind_changes_only_what_it_changed():
    ahead = OWN.with_values({"board.pitch": "28"}).with_game("vale").with_values({"tile.shape": "hex"})
    merged = ahead.after(OWN, replace(OWN.with_values({"board.size": None}), choice=PrinterChoice()))
    assert merged.values == OWN.with_values({"board.pitch": "28", "board.size": None}).values
    assert (merged.choice, merged.with_game("vale").values) == (PrinterChoice(), {"tile.shape": "hex"})


class Killed(BaseException):
    pass


@pytest.mark.parametrize("failure", [Killed(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_save_that_is_cut_short_at_any_step_leaves_the_old_design_or_the_new(tmp_path, monkeypatch, failure):
    new = OWN.with_values({"symbols.set": stars(5, 8, 9), "counterboard.dark_emblem": None, "board.pitch": "28"})
    put, found = DesignFolder._put, []
    for step in itertools.count():
        store, steps = DesignStore(tmp_path / str(step)), itertools.count()
        design = store.add(OWN, "")

        def failing(*arguments, steps=steps, step=step):
            if next(steps) >= step:
                raise failure
            put(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(DesignFolder, "_put", failing)
            try:
                design.change(new)
            except Killed:
                design.unsaved = "killed"
        if not design.unsaved:
            break
        if isinstance(failure, OSError):
            design.refresh()
        again = restarted(design, store)
        found.append(again.draft)
        assert UserSet.read(again.folder.path / "symbols").files == again.draft.values["symbols.set"].files
        assert len(store.listing()) == 1
        assert not (again.folder.path / "edited").exists()
    assert all(draft in (OWN, new) for draft in found)
    assert (found[0], found[-1]) == (new if isinstance(failure, OSError) else OWN, new)


def test_an_edit_by_hand_wins_and_its_file_is_kept_when_the_page_goes_on(store):
    design = store.add(Draft("vale", {"tile.shape": "hex"}).with_game("seven-stones").with_values(OWN.values), "")
    home = design.folder.path
    edit(home / "preset.toml", "size = 3", "size = 3\npitch = 30  # as Ann likes it")
    (home / "symbols/star 4.svg").write_bytes(star(9))
    (home / "symbols/spare.svg").write_bytes(star(3))
    (home / "notes.txt").write_text("Mine")
    theirs = tree(home)
    design.refresh()
    assert design.draft.values["board.pitch"] == 30
    assert design.draft.values["symbols.set"].cards[0].file.data == star(9)
    assert design.draft.with_game("vale").values == {"tile.shape": "hex"}
    assert restarted(design, store).draft == design.draft
    assert tree(home) == theirs

    design.change(design.draft.with_values({"board.pitch": "31"}))
    assert tree(home / "edited") == {"preset.toml": theirs["preset.toml"], "spare.svg": star(3)}
    assert "edited/preset.toml" in design.notes[0]
    assert (home / "notes.txt").read_text() == "Mine"
    assert bw.load_preset(home).board.pitch == 31


@pytest.mark.parametrize(
    ("other", "preset", "values"),
    [
        ("custom", "morris", {"name": "Mill", "tokens.light": False}),
        ("vale-hex", "vale", {"name": bw.load_preset("vale-hex").name, "tile.shape": "hex"}),
    ],
)
def test_an_edit_by_hand_keeps_the_game_and_so_the_other_games_edits(store, other, preset, values):
    draft = first_draft(other).with_values({"name": "Other"}).with_game(preset).with_values(values)
    design = store.add(draft, "")
    edit(design.folder.path / "preset.toml", "format = 1", "format = 1  # mine")
    design.refresh()
    assert (design.draft.preset, design.draft.others) == (preset, draft.others)
    assert design.draft.values.items() >= values.items()


def test_a_slip_that_was_made_while_the_studio_was_stopped_is_pointed_out(store):
    design = store.add(Draft("draughts", {"tokens.dark.count": "3"}), "")
    edit(design.folder.path / "preset.toml", "tokens.dark", "tokens.darkk")
    (note,) = restarted(design, store).notes
    assert 'Did you mean "dark"?' in note


def test_half_typed_work_outlasts_an_edit_by_hand(store):
    design = store.add(OWN.with_values({"board.pitch": "2x"}), "")
    edit(design.folder.path / "preset.toml", "size = 3", "size = 300")
    design.refresh()
    assert (design.broken, design.draft.values["board.pitch"], design.draft.values["board.size"]) == (None, "2x", 300)


def test_a_kit_that_was_built_in_a_designs_folder_does_not_stand_in_for_the_design(store):
    design = store.add(Draft("vale", {"tile.size": "50"}), "")
    shutil.copyfile((home := design.folder.path) / "preset.toml", home / "kit-preset.toml")
    manifest = json.loads((ROOT / "tests/fixtures/format1/spare/manifest.json").read_bytes())
    (home / "manifest.json").write_text(json.dumps(manifest | {"files": {"kit-preset.toml": ""}}))
    design.refresh()
    design.change(Draft("vale", {"tile.size": "60"}))
    assert bw.load_preset(home).tile.size == 60
    shutil.rmtree(home / ".studio")
    as_kit = bw.load_preset(home)
    assert as_kit.tile.size == 50
    assert "is read as it was built, from kit-preset.toml" in str(as_kit.origin.warnings[-1])


def test_a_file_put_back_as_it_was_is_an_edit_too(store):
    design = store.add(OWN, "")
    earlier = (design.folder.path / "preset.toml").read_bytes()
    design.change(OWN.with_values({"board.pitch": "30"}))
    (design.folder.path / "preset.toml").write_bytes(earlier)
    assert "board.pitch" not in restarted(design, store).draft.values


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[board]", "[board", "line 5"),
        ("size = 3", "sise = 3", "not a known key"),
        ('"./symbols"', '"../other/symbols"', "outside the preset's own folder"),
    ],
)
def test_a_broken_folder_is_left_as_it_is(store, old, new, said):
    store.add(OWN, "Other")
    home = store.add(OWN, "Mine").folder.path
    edit(home / "preset.toml", old, new)
    theirs = tree(home)
    watching, copying = (DesignStore(store.path).open("mine") for _ in range(2))
    assert said in str(copying.broken)
    copying.save()
    assert (copying.name, restarted(copying, store).draft) == ("Mine 2", OWN)
    assert tree(home) == theirs

    edit(home / "preset.toml", new, old)
    watching.refresh()
    assert (watching.broken, watching.draft) == (None, OWN)


@pytest.mark.parametrize("record", [b"", b"[]", b'{"files": 3}', b'{"format": 2, "name": "x", "draft": 1}'])
def test_the_preset_serves_when_the_studios_own_record_cannot_be_used(store, record):
    design = store.add(OWN, "")
    (design.folder.path / ".studio/design.json").write_bytes(record)
    again = restarted(design, store)
    assert again.draft.values == {**OWN.values, "board.size": 3}
    again.rename("My design")
    again.change(Draft("vale"))
    assert (design.folder.path / "edited/studio/design.json").read_bytes() == record


def test_a_record_from_elsewhere_can_name_no_other_file(store):
    design = store.add(OWN, "")
    (other := store.path / "other.txt").write_text("Mine")
    path = design.folder.path / ".studio/design.json"
    record = json.loads(path.read_text().replace('"moon.svg"', '"../../other.txt"'))
    path.write_text(json.dumps(record | {"before": record["files"] | {"../other.txt": "0"}}))
    again = restarted(design, store)
    again.change(again.draft.with_values({"board.pitch": "30"}))
    assert other.read_text() == "Mine"


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_nothing_is_written_through_a_link(store, tmp_path):
    design = store.add(Draft("seven-stones"), "")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (design.folder.path / "symbols").symlink_to(elsewhere)
    design.refresh()
    design.change(OWN)
    assert (list(elsewhere.iterdir()), restarted(design, store).draft) == ([], OWN)


def test_a_change_that_crosses_another_studios_goes_to_a_copy(store):
    design = store.add(OWN, "Mine")
    restarted(design, store).change(Draft("vale"))
    design.change(OWN.afresh())
    assert {each.name: DesignStore(store.path).open(each.id).draft.preset for each in store.listing()} == {
        "Mine": "vale",
        "Mine 2": "seven-stones",
    }


@pytest.mark.parametrize(
    ("typed", "name", "folder"),
    [
        ("CON", "CON", "con-design"),
        ("a/b", "a/b", "a-b"),
        ("../..", "../..", "design"),
        ("🐉❤️", "🐉❤️", "design"),
        ("  Zoe\u0308's\n set. ", "Zoë's set.", "zoë-s-set"),
        ("Шахматы", "Шахматы", "шахматы"),
        ("𝔁" * 300, "𝔁" * 60, "𝔁" * 60),
    ],
)
def test_any_name_is_kept_in_a_plain_folder(store, typed, name, folder):
    first, second = store.add(OWN, "Mine"), store.add(OWN, "Other")
    first.rename(typed)
    with pytest.raises(bw.InputError, match="already"):
        second.rename(typed.lower())
    third = store.add(OWN, typed)
    assert [(restarted(each, store).name, each.id) for each in (first, second)] == [(name, folder), ("Other", "other")]
    assert len({each.name for each in store.listing()}) == 3
    assert restarted(third, store).draft == OWN


def test_a_folder_that_its_owner_copies_goes_by_its_own_name(store):
    shutil.copytree(store.add(OWN, "Mine").folder.path, store.path / "Mine (old)")
    assert {each.name for each in store.listing()} == {"Mine", "Mine (old)"}
    assert store.open("Mine (old)").draft == OWN


def test_a_deleted_design_comes_back_after_a_restart_beside_one_of_its_name(store):
    for draft in (OWN, Draft("vale")):
        store.delete(store.add(draft, "Mine"))
    assert store.listing() == []
    again = DesignStore(store.path)
    restored = [again.restore(id_) for id_ in ("mine", "mine-2")]
    assert [(each.name, each.draft) for each in restored] == [("Mine", OWN), ("Mine 2", Draft("vale"))]
    assert again.deleted() == []


@pytest.mark.parametrize("id_", ["..", "../outside", ".deleted/gone", "mine/.", "mine\0"])
def test_an_address_names_only_a_listed_design(store, id_):
    store.delete(store.add(OWN, "Gone"))
    mine = store.add(Draft("vale"), "Mine")
    shutil.copytree(mine.folder.path, store.path.parent / "outside")
    assert store.open(id_) is None
    assert store.asked_for(id_, None) is mine
    assert store.asked_for(None, str(mine.folder.path)).draft == store.blank
    with pytest.raises(bw.InputError, match="no longer among"):
        store.restore(id_)


def test_a_folder_that_cannot_be_made_is_reported_and_tried_again(store):
    store.path.write_text("In the way")
    design = store.add(OWN, "Mine")
    assert design.unsaved
    store.path.unlink()
    design.refresh()
    assert (design.unsaved, restarted(design, store).draft) == ("", OWN)


def test_a_design_whose_folder_takes_no_change_can_go_on_in_a_copy(store, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied")

    design = store.add(OWN, "Mine")
    monkeypatch.setattr(design.folder, "_put", refuse)
    design.change(Draft("vale"))
    with pytest.raises(bw.InputError, match="cannot be renamed"):
        design.rename("Other")
    assert (design.unsaved, design.id) == ("Permission denied", "mine")
    design.fork()
    assert [DesignStore(store.path).open(id_).draft for id_ in ("mine", "mine-2")] == [OWN, Draft("vale")]


def test_designs_are_kept_in_the_users_data_folder(monkeypatch):
    monkeypatch.delenv("BOARDWRIGHT_DESIGNS", raising=False)
    assert designs.designs_folder().parts[-2:] == ("boardwright", "designs")
    monkeypatch.setenv("BOARDWRIGHT_DESIGNS", "mine")
    assert designs.designs_folder() == Path.cwd() / "mine"
