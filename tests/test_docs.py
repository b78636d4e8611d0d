"""Every example in the manual runs, and its links and generated page are current."""

import os
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import boardwright as bw
from model_files import binary_stl, block, corners
from support import ROOT, Kit, command, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(sh|python|toml)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "presets/symbols/space", "icons", ignore=shutil.ignore_patterns("*.toml"))
    Path("board.stl").write_bytes(binary_stl(corners(block((200, 80, 4)))))
    names = {}
    for name, text in re.findall(
        r"`(\S+)`:\n\n```(?:svg|md)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    ):
        Path(name).write_text(text, "utf-8")
    for language, code in blocks(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "toml":
            if named := re.match(r"# ([^\s/]+\.toml)\n", code):
                Path(named[1]).write_text(code, "utf-8")
                bw.load_preset(named[1])
        else:
            for line in filter(None, code.splitlines()):
                # The README's set-up before the last && is what .ci/run does, and its pytest is this run.
                program, *arguments = shlex.split(line.rpartition("&&")[2], comments=True)
                if Path(program).name != "pytest":
                    assert Path(program).name == "boardwright"
                    # Guides are slow to draw, so of the games only the README's first command draws one.
                    if arguments[0] == "build" and "--format" not in arguments and "&&" not in line:
                        arguments += ["--format", "stl,3mf"]
                    result = run(*arguments)
                    assert result.code == 0, f"{line}\n{result.err}"


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


def test_the_source_names_only_pages_that_exist():
    sources = (path.read_text("utf-8") for path in (ROOT / "generator").rglob("*.py"))
    named = {page for source in sources for page in re.findall(r"docs/[\w-]+\.md", source)}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_architecture_page_names_only_paths_that_exist():
    words = " ".join(re.findall(r"`(.+?)`", prose(ROOT / "docs/architecture.md"))).split()
    named = {word for word in words if re.fullmatch(r"\w[\w/]*(/|\.pyi?)", word)}
    paths = [
        *ROOT.iterdir(),
        *(path for top in ("generator", "presets", "tests", "docs") for path in (ROOT / top).rglob("*")),
    ]
    assert named
    assert [name for name in named if not any(path.match(name) for path in paths)] == []


def test_the_settings_page_is_current():
    assert (ROOT / "docs/settings.md").read_text("utf-8") == runpy.run_path(str(ROOT / "docs/settings.py"))["page"]()


def test_the_architecture_page_adds_a_game_that_builds(tmp_path):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for folder in ("generator", "presets"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for code, name in re.findall(r"^```(?:py|toml)\n(# (\S+/\S+)\n.*?)^```", page, re.MULTILINE | re.DOTALL):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code, "utf-8")
    games = tmp_path / "generator/boardwright/games"
    (games / "ring/__init__.py").touch()
    entry, arguments = re.search(r"Add `(.*?)` to `GAMES`.*?`boardwright (build .*?)`", page, re.DOTALL).groups()
    registry = (games / "__init__.py").read_text("utf-8")
    (games / "__init__.py").write_text(registry.replace("\n}", f"\n    {entry},\n}}"), "utf-8")

    result = command(*arguments.split(), cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path / "generator")})
    assert result.code == 0, result.err
    kit = Kit(tmp_path / "output/ring-prusa-mini")
    assert {part["role"] for part in kit.parts.values()} == {"board", "bolt", "stone"}
    assert kit.mesh("stone-red").extents == pytest.approx((20, 20, 8), abs=0.05)
    assert "Three side by side win" in (kit.folder / "guide.html").read_text("utf-8")
