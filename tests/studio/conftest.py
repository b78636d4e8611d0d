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
SOFTWARE_3D = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]


@dataclass
class Studio:
    """A real `boardwright studio`, with all that it may write in `home`."""

    home: Path
    port: int = 0

    def __post_init__(self):
        self.folder, self.temp, self.designs = (self.home / name for name in ("working", "temp", "designs"))
        self.folder.mkdir()
        self.temp.mkdir()

    def start(self, *arguments):
        """On the same port as before, if it has run. Returns the address that it prints."""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "boardwright", "studio", *arguments, "--port", str(self.port), "--no-browser"],
            cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.temp), "BOARDWRIGHT_DESIGNS": str(self.designs)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        address = re.search(r"http://127\.0\.0\.1:(\d+)/\S*", self.process.stdout.readline())
        assert address, self.process.communicate(timeout=PATIENCE)[1]
        self.port = int(address[1])
        return address[0]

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
    running = Studio(home)
    try:
        running.start()
        yield running
    finally:
        running.process.kill()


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

    def opened(studio, webgl=False, at=None):
        """On a new design, or `at` an address."""
        studios.append(studio)
        tab = window.new_page()
        tab.on("websocket", lambda socket: asked.append(socket.url))
        if not webgl:  # it is slow without a GPU, and the page must do without it
            tab.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        tab.goto(at or f"{studio.url}?new")
        tab.wait_for_function("window.did_handshake")
        if not at:
            expect(tab.get_by_text("Choose your printer, and")).to_be_visible()
        return tab

    yield opened
    window.close()
    own = tuple(f"{scheme}://127.0.0.1:{studios[0].port}/" for scheme in ("http", "ws", "blob:http"))
    assert asked
    assert [url for url in asked if not url.startswith((*own, "data:"))] == []
    assert failures == []
