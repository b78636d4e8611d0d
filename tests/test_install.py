"""Installed away from the checkout, the package finds its own presets and builds the same kit."""

import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT, command, program, tree

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]
KIT = ("seven-stones", "--printer", "prusa-mini", "--format", "stl,3mf,guide")
SMALL = ("--set", "board.size=3", "--set", "split.mode=quarters")


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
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


@pytest.mark.parametrize(("route", "only"), [(wheel, ()), (git_url, ("--only", "bolt"))], ids=["wheel", "git"])
def test_an_installed_copy_builds_the_same_kit(source, tmp_path, built, route, only):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, route(source)], check=True)
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = [sys.executable, "-c", "from boardwright.resources import PRESETS; print(PRESETS)"]
    assert subprocess.check_output(where, text=True, **elsewhere).startswith(str(site))
    assert set(tree(source / "generator")) <= set(tree(site))
    result = command("build", *KIT, *SMALL, *only, "--no-cache", **elsewhere)
    assert result.code == 0, result.err
    (folder,) = (tmp_path / "output").iterdir()
    made, expected = tree(folder), tree(built(*KIT, *SMALL, *only).folder)
    assert [name for name in {*made, *expected} if made.get(name) != expected.get(name)] == []
