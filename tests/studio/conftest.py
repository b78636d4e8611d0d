import contextlib
import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support import program

PATIENCE = 180  # seconds: other tests may have every core
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SOFTWARE_3D = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


@dataclass
class Studio:
    process: subprocess.Popen
    port: int
    folder: Path
    temp: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def interrupt(self):
        """As a terminal's Ctrl-C, which reaches every process of the group. Returns standard error.

        The pipes close only once each child that inherited them has gone.
        """
        if os.name == "nt":
            self.process.terminate()
        else:
            os.killpg(self.process.pid, signal.SIGINT)
        return self.process.communicate(timeout=PATIENCE)[1]


@contextlib.contextmanager
def _running(home):
    folder, temp = home / "working", home / "temp"
    folder.mkdir()
    temp.mkdir()
    process = subprocess.Popen(
        [sys.executable, "-m", "boardwright", "studio", "--port", "0", "--no-browser"],
        cwd=folder,
        env={**os.environ, "TMPDIR": str(temp), "BOARDWRIGHT_DESIGNS": str(home / "designs")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
        assert address, process.communicate(timeout=PATIENCE)[1]
        yield Studio(process, int(address[1]), folder, temp)
    finally:
        process.kill()


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """One server for all tests. Each tab that `open_tab` opens has a new design."""
    with _running(tmp_path_factory.mktemp("studio")) as running:
        yield running
        assert running.interrupt() == ""


@pytest.fixture
def own_studio(tmp_path):
    with _running(tmp_path) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """For one module, as `asyncio.run` cannot be called while Playwright is running."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program("chromium"), args=[*QUIET, *SOFTWARE_3D])
        yield chromium
        chromium.close()


@pytest.fixture
def open_tab(browser):
    """Opens tabs in one window. None may ask another host for anything, or have a script fail."""
    window = browser.new_context(viewport={"width": 1280, "height": 900})
    window.set_default_timeout(PATIENCE * 1000)
    studios, asked, failures = [], [], []
    window.on("request", lambda request: asked.append(request.url))
    window.on("weberror", lambda failure: failures.append(failure.error))
    window.on("console", lambda said: "Content Security Policy" in said.text and failures.append(said.text))

    def opened(studio, webgl=False):
        studios.append(studio)
        tab = window.new_page()
        tab.on("websocket", lambda socket: asked.append(socket.url))
        if not webgl:  # it is slow without a GPU, and the page must do without it
            tab.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        tab.goto(studio.url)
        expect(tab.get_by_text("Choose your printer, and")).to_be_visible()
        return tab

    yield opened
    window.close()
    own = tuple(f"{scheme}://127.0.0.1:{studios[0].port}/" for scheme in ("http", "ws", "blob:http"))
    assert asked
    assert [url for url in asked if not url.startswith((*own, "data:"))] == []
    assert failures == []
