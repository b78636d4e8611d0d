"""Every example in the manual runs, and its links and generated page are current."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(sh|python|toml)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "presets/symbols/space", "icons", ignore=shutil.ignore_patterns("*.toml"))
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "toml":
            if named := re.match(r"# (\S+\.toml)\n", code):
                Path(named[1]).write_text(code, "utf-8")
        else:
            for line in filter(None, code.splitlines()):
                # The README's set-up before the last && is what .ci/run does, and its pytest is this run.
                program, *arguments = shlex.split(line.rpartition("&&")[2], comments=True)
                if Path(program).name != "pytest":
                    assert Path(program).name == "boardwright"
                    result = run(*arguments)
                    assert result.code == 0, f"{line}\n{result.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


def test_the_settings_page_is_current():
    assert (ROOT / "docs/settings.md").read_text("utf-8") == runpy.run_path(str(ROOT / "docs/settings.py"))["page"]()
