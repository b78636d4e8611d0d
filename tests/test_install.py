"""Installed away from the checkout, the package finds its own presets, runs every command and builds the same kit."""

import os
import re
import shutil
import subprocess
import sys
import urllib.request

import pytest
import typer.main

from boardwright.cli import app
from support import ROOT, program, tree

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]
KIT = ("seven-stones", "--printer", "prusa-mini", "--format", "stl,3mf,guide")
SMALL = ("--set", "board.size=3", "--set", "split.mode=quarters")
COMMANDS = {
    "build": f"{' '.join(KIT + SMALL)} --no-cache --out kit",
    "check": "kit",
    "plan": "morris --printer prusa-mini",
    "split": "plank.stl --bed 100 --format stl",
    "coupon": "--set split.joint=dovetail --format stl",
    "simulate": "vale --games 2",
    "presets list": "",
    "presets show": "draughts",
    "presets new": "mine.toml --from go-9",
    "printers list": "prusa",
    "printers show": "prusa-mini",
    "symbols list": "",
    "symbols search": "cat",
    "symbols new": "icons",
    "symbols preview": "space",
    "symbols trace": "cross.svg --out traced",
}
RUN_ALL = """
import sys
from boardwright.cli import app
from boardwright.resources import PRESETS
assert str(PRESETS).startswith(sys.argv[1]), PRESETS
for line in sys.argv[2:]:
    assert not app(line.split(), standalone_mode=False), line
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "source"
    for name in ("generator", "presets"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def wheel(source):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", source.parent, source], check=True)
    return next(source.parent.glob("*.whl"))


def git_url(source):
    git = [program("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test", "--no-gpg-sign"]):
        subprocess.run([*git, *arguments], check=True)
    return f"git+{source.as_uri()}"


def installed(what, site):
    subprocess.run([*PIP, "install", *OFFLINE, "--no-compile", "--target", site, what], check=True)
    return site


@pytest.fixture(scope="module")
def site(source):
    return installed(wheel(source), source.parent / "site")


@pytest.fixture
def elsewhere(site, tmp_path):
    return {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site), "BOARDWRIGHT_DESIGNS": str(tmp_path)}}


def test_a_wheel_and_a_git_url_install_the_same_files_and_all_of_them(source, site, tmp_path):
    def package(folder):
        return {name: data for name, data in tree(folder / "boardwright").items() if "__pycache__" not in name}

    presets = {f"presets/{name}": data for name, data in tree(source / "presets").items()}
    assert package(installed(git_url(source), tmp_path)) == package(site) == package(source / "generator") | presets


def test_an_installed_copy_runs_every_command_and_builds_the_same_kit(site, elsewhere, tmp_path, built):
    groups = typer.main.get_command(app).commands
    names = {f"{name} {word}".strip() for name, group in groups.items() for word in getattr(group, "commands", [""])}
    assert names == {*COMMANDS, "studio"}
    for name in ("split/model/plank.stl", "custom/art/cross.svg"):
        shutil.copy(ROOT / "tests/fixtures/format1" / name, tmp_path)
    lines = [f"{name} {arguments}" for name, arguments in COMMANDS.items()]
    subprocess.run([sys.executable, "-c", RUN_ALL, site, *lines], check=True, **elsewhere)
    made, expected = tree(tmp_path / "kit"), tree(built(*KIT, *SMALL).folder)
    assert [name for name in {*made, *expected} if made.get(name) != expected.get(name)] == []


def test_an_installed_copy_serves_the_studio(site, elsewhere):
    line = [sys.executable, site / "bin/boardwright", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, **elsewhere) as studio:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", studio.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"Boardwright" in page.read()
        finally:
            studio.terminate()
