"""What a page's choices may and may not make the studio do."""

import ast
import asyncio
import contextlib
import errno
import io
import os
import shlex
import zipfile
from pathlib import Path

import pytest
from fastapi import HTTPException
from PIL import Image, ImageDraw

import boardwright as bw
from boardwright.studio.downloads import DownloadStore, hand_over
from boardwright.studio.store import archive
from boardwright.studio.store.draft import Draft, PrinterChoice, plan_draft
from boardwright.studio.store.user_files import Card, UserFile, UserSet
from boardwright.studio.workers import WorkerPool
from support import ROOT, run, tree


def ring(side=40):
    """So small a bitmap draws a warning that names its file."""
    image = Image.new("L", (side, side), 255)
    ImageDraw.Draw(image).ellipse((4, 4, side - 4, side - 4), outline=0, width=9)
    data = io.BytesIO()
    image.rotate(10, Image.Resampling.BICUBIC, fillcolor=255).save(data, "PNG")
    return data.getvalue()


# Besides the public API, the studio may use the layers that read and describe input, none of which makes a kit.
INPUT = ("kit", "symbols", "printers", "settings", "reading", "geometry", "processes", "errors")
# Of the layers above them it may use only these.
PRESETS = ("games", "project.kit_folder", "project.loading", "project.printer_table")
SHOWN = ("export.formats", "export.instructions", "joints.registry", "packing.sheets", "pipeline.proofs")
OPEN_TO_THE_STUDIO = tuple(f"boardwright.{name}" for name in ("studio", *INPUT, *PRESETS, *SHOWN))


def test_the_studio_makes_kits_through_the_public_api_alone():
    used = set()
    for path in Path(archive.__file__).parents[1].rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0
                assert not node.module.startswith("boardwright") or node.module.startswith(OPEN_TO_THE_STUDIO), path
            elif isinstance(node, ast.Import):
                assert {(n.name, n.asname) for n in node.names if "boardwright" in n.name} <= {("boardwright", "bw")}
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "bw":
                used.add(node.attr)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert node.value not in bw.list_presets(), path
    assert {"plan", "build"} <= used <= set(bw.__all__)


@pytest.mark.parametrize(
    "draft",
    [
        Draft(str(ROOT / "presets/seven-stones.toml")),
        Draft("seven-stones", {"symbols.set": str(ROOT / "presets/symbols/space")}),
        Draft("seven-stones", {"counterboard.dark_emblem": str(ROOT / "presets/symbols/space/moon.svg")}),
        Draft("seven-stones", {"Symbols.Set": str(ROOT / "presets/symbols/space")}),
        Draft("seven-stones", {"symbols": {"set": str(ROOT / "presets/symbols/space")}}),
    ],
)
def test_a_path_that_the_library_would_read_is_refused(draft, tmp_path):
    bw.load_preset(draft.preset, draft.values)
    with pytest.raises(bw.InputError, match="That is not"):
        plan_draft(draft, tmp_path)


@pytest.mark.parametrize("names", ["cat,dog,fish", ("cat,dog,fish",)])
def test_icons_by_name_are_never_a_folder(names, tmp_path, monkeypatch):
    (tmp_path / "cat,dog,fish").mkdir()
    monkeypatch.chdir(tmp_path)
    plan = plan_draft(Draft("seven-stones", {"symbols.set": names, "board.size": 3}), tmp_path)
    assert [part.name for part in plan.parts if part.role == "tower"] == ["tower-cat", "tower-dog", "tower-fish"]
    with pytest.raises(bw.InputError, match="other than icons' names"):
        bw.load_symbols(("./cat,dog,fish",))


@pytest.mark.parametrize("unseen", ["\t", "\N{NO-BREAK SPACE}", "\x01"])
def test_a_character_that_does_not_show_hides_no_path(unseen, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    draft = Draft("seven-stones", {"counterboard.dark_emblem": f"presets/symbols/space/moon.svg{unseen}"})
    with pytest.raises(bw.InputError, match="does not show"):
        plan_draft(draft, tmp_path)


def test_a_full_disk_is_not_blamed_on_the_jobs_folder(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("boardwright.pipeline.delivery.Destination.staged", full)
    with pytest.raises(OSError, match="No space left"):
        archive.pack(Draft("seven-stones"), tmp_path)


def test_the_command_in_the_zip_makes_the_same_bytes_from_a_profile(tmp_path, monkeypatch):
    profile = b"bed_shape = 0x0,200x0,200x200,0x200\nprinthost_apikey = secret\n"
    choice = PrinterChoice(bw.read_printer_data(profile, "my $1.ini"))
    icons = UserSet(
        "icons", tuple(Card(UserFile(f"{name}.png", ring()), ink="dark") for name in "abc"), credit='By "me" <&>'
    )
    values = {"board.size": "3", "symbols.set": icons, "symbols.style": "inlay"}
    draft = Draft("seven-stones", values, choice, extras=("step",))
    with zipfile.ZipFile(io.BytesIO(archive.pack(draft, tmp_path))) as packed:
        assert list(tmp_path.iterdir()) == []
        files = {name: packed.read(name) for name in packed.namelist()}
        packed.extractall(tmp_path)
    assert [name for name, data in files.items() if b"secret" in data or os.fsencode(tmp_path) in data] == []
    assert archive.COMMAND in files[archive.NOTE].decode()

    monkeypatch.chdir(tmp_path)
    assert run(*shlex.split(archive.COMMAND)[1:], "--out", "again").code == 0
    again = tree(Path("again"))
    assert {"plates", "step", "guide.html"} <= {name.partition("/")[0] for name in again}
    assert again | {archive.NOTE: files[archive.NOTE]} == files


def test_a_tabs_files_go_when_it_does():
    mine, other = DownloadStore(), DownloadStore()
    old, new, theirs = mine.put("kit", b"old"), mine.put("kit", b"new"), other.put("kit", b"theirs")

    def fetch(address):
        with contextlib.suppress(HTTPException):
            return asyncio.run(hand_over(address.rpartition("/")[2])).body

    assert list(map(fetch, (old, new, theirs))) == [None, b"new", b"theirs"]
    mine.clear()
    assert list(map(fetch, (old, new, theirs))) == [None, None, b"theirs"]


def test_the_worker_stays_skips_superseded_jobs_and_is_replaced_if_it_dies(tmp_path):
    async def work(workers):
        first = asyncio.create_task(workers.in_process(os.getpid))
        superseded = asyncio.create_task(workers.in_process(os.mkdir, tmp_path / "never"))
        await asyncio.sleep(0)
        superseded.cancel()
        assert await first == await workers.in_process(os.getpid) != os.getpid()
        with pytest.raises(bw.CheckError, match="CadQuery stopped"):
            await workers.in_process(os._exit, 1)
        assert await workers.in_process(os.getpid) != await first

    with contextlib.closing(WorkerPool(tmp_path)) as workers:
        asyncio.run(work(workers))
    assert list(tmp_path.iterdir()) == []
