"""A build that is killed outright while it moves files, and what the next one makes of that."""

import itertools
import json
import shutil
import signal
import subprocess
import sys

import pytest

import boardwright as bw
from support import run, tree

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks the builds that it kills")

# Each build is a fork, which the system kills as it is about to make its nth change to the kit or the work folder.
KILLER = """
import itertools, os, shutil, signal, sys
import boardwright as bw

source, homes = sys.argv[1:]
plan = bw.plan(bw.load_preset("seven-stones", {"board.size": 3, "marker.diameter": 11}), only="marker")
bw.build(plan, f"{homes}/warm", formats="stl")
for survived in itertools.count():
    home = f"{homes}/{survived}"
    shutil.copytree(source, home)
    if not (pid := os.fork()):
        changes = itertools.count()

        def kill(event, arguments):
            moves = event == "os.rename" and str(arguments[0]).startswith(home)
            if (moves or event == "shutil.rmtree") and next(changes) == survived:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(kill)
        bw.build(plan, f"{home}/kit", formats="stl")
        os._exit(0)
    if status := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]):
        print(survived, status, flush=True)
    if status != -signal.SIGKILL:
        break
"""
EDITED, MINE = "stl/marker-rocket_x1.stl", b"with my name in it"


def markers(size, diameter):
    settings = bw.load_preset("seven-stones", {"board.size": size, "marker.diameter": diameter})
    return bw.plan(settings, only="marker")


def kill_at_each_step(source, homes):
    said = subprocess.check_output([sys.executable, "-c", KILLER, source, homes], text=True)
    ends = dict(line.split() for line in said.splitlines())
    assert set(ends.values()) == {str(-signal.SIGKILL)}
    return [homes / survived for survived in ends]


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """The last kit, and a copy of it for each step at which a build into it can be killed."""
    folder = tmp_path_factory.mktemp("killed")
    bw.build(markers(3, 11), folder / "next", formats="stl")
    kit = bw.build(markers(4, 10), folder / "last/kit", formats="stl").folder
    (kit / EDITED).write_bytes(MINE)
    homes = kill_at_each_step(kit.parent, folder)
    assert len(homes) >= 12
    return tree(kit), tree(folder / "next"), homes


def rebuild(kit):
    return bw.build(markers(3, 11), kit, formats="stl")


def copies(homes, tmp_path):
    return [shutil.copytree(home, tmp_path / home.name) / "kit" for home in homes]


def without_the_copy(kit):
    return {name: data for name, data in tree(kit).items() if name != "edited/marker-rocket_x1.stl"}


def test_the_next_build_first_leaves_one_whole_kit(killed, tmp_path):
    last, coming, homes = killed

    def fail(*_):
        raise ZeroDivisionError

    found = []
    for kit in copies(homes, tmp_path):
        with pytest.raises(ZeroDivisionError):
            bw.build(markers(3, 11), kit, formats="stl", progress=fail)
        found.append([last, coming].index(without_the_copy(kit)))
        rebuild(kit)
        assert tree(kit.parent) == {
            f"kit/{name}": data for name, data in (coming | {"edited/marker-rocket_x1.stl": MINE}).items()
        }
    assert found == sorted(found) and set(found) == {0, 1}


def test_what_the_user_has_saved_since_is_never_lost(killed, tmp_path):
    last, coming, homes = killed
    for kit in copies(homes, tmp_path):
        mine = {name: f"my {name}".encode() for name in {*last, "notes.txt"} - {"manifest.json", EDITED}}
        mine["manifest.json"] = (kit / "manifest.json").read_bytes().replace(b"{", b'{"for": "Ann",', 1)
        for name, data in mine.items():
            (kit / name).write_bytes(data)
        rebuild(kit)
        assert {MINE, *mine.values()} <= set(tree(kit).values())
        assert coming.items() <= tree(kit).items()


def test_a_kit_is_put_back_before_the_command_reads_it(killed, tmp_path):
    last, coming, homes = killed
    found = []
    for kit, named in zip(copies(homes, tmp_path), itertools.cycle([".", "preset.toml"])):
        result = run("build", kit / named, "--format", "stl", "--out", kit.parent / "again")
        assert result.code == 0, result.err
        found.append([last, coming].index(without_the_copy(kit)))
        assert (kit.parent / "again/preset.toml").read_bytes() == (kit / "preset.toml").read_bytes()
    assert set(found) == {0, 1}


def test_a_half_replaced_kit_is_refused_as_a_preset_until_it_is_put_back(killed, tmp_path):
    last, coming, homes = killed
    mixed = [home for home in homes if tree(home / "kit").get("preset.toml") == coming["preset.toml"]]
    (kit,) = copies(mixed[:1], tmp_path)
    with pytest.raises(bw.InputError, match="half replaced"):
        bw.load_preset(kit)
    (mine := tmp_path / "mine.toml").write_text(f'extends = "{kit}"')
    assert "half replaced" in run("plan", mine).err
    assert "put back" in run("presets", "show", kit).err
    assert without_the_copy(kit) == last
    bw.build(bw.plan(bw.load_preset(kit)), kit)
    assert (kit / "preset.toml").read_bytes() == last["preset.toml"]


def test_the_symbols_of_a_half_replaced_kit_are_refused_until_it_is_put_back(killed, tmp_path):
    _, coming, homes = killed
    mixed = [home for home in homes if tree(home / "kit").get("preset.toml") == coming["preset.toml"]]
    (kit,) = copies(mixed[:1], tmp_path)
    with pytest.raises(bw.InputError, match="half replaced"):  # and not that there is no such file
        bw.load_symbols(kit / "symbols" / "set.toml")
    (symbols := kit / "symbols").mkdir()
    with pytest.raises(bw.InputError, match="half replaced"):  # and not that it has no pictures
        bw.load_symbols(symbols)
    (symbols / "dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle r="5"/></svg>')
    (symbols / "set.toml").touch()
    with pytest.raises(bw.InputError, match="half replaced"):
        bw.load_symbols(symbols / "set.toml")
    assert "half replaced" in run("plan", "seven-stones", "--set", f"symbols.set={symbols}").err
    assert "half replaced" in run("symbols", "preview", symbols, "--out", tmp_path / "sheet.png").err
    assert "put back" in run("presets", "show", kit).err
    assert len(bw.load_symbols(symbols).symbols) == 1


def test_a_plan_from_a_kit_that_is_found_half_replaced_is_not_built_into_it(killed, tmp_path):
    last, coming, homes = killed
    mixed = [home for home in homes if tree(home / "kit").get("preset.toml") == coming["preset.toml"]]
    (kit,) = copies(mixed[:1], tmp_path)
    work = kit.with_name(".kit.building").rename(tmp_path / "hidden")
    plan = bw.plan(bw.load_preset(kit))
    work.rename(kit.with_name(".kit.building"))
    with pytest.raises(bw.InputError, match="It has now been put back"):
        bw.build(plan, kit)
    assert without_the_copy(kit) == last


def test_a_kit_that_the_user_has_deleted_since_stays_deleted(killed, tmp_path):
    _, coming, homes = killed
    for kit in copies(homes, tmp_path):
        shutil.rmtree(kit)
        assert tree(rebuild(kit).folder) == coming


def test_a_build_may_be_killed_again_while_it_undoes_the_last(killed, tmp_path):
    _, coming, homes = killed
    for home in kill_at_each_step(homes[len(homes) // 2], tmp_path):
        assert tree(rebuild(home / "kit").folder) == coming | {"edited/marker-rocket_x1.stl": MINE}


@pytest.mark.parametrize("name", ["journal.json", "new/manifest.json"])
@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"[]", json.dumps({"format": 1, "files": {"\ud800": 1}}).encode()])
def test_a_damaged_work_folder_stops_no_build(killed, tmp_path, name, damage):
    _, coming, homes = killed
    (kit,) = copies([homes[len(homes) // 2]], tmp_path)
    (kit.parent / ".kit.building" / name).write_bytes(damage)
    rebuild(kit)
    assert coming.items() <= tree(kit).items()
    assert MINE in tree(kit).values()
    assert list(kit.parent.iterdir()) == [kit]
