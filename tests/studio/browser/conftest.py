import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import PATIENCE
from support import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SOFTWARE_3D = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
# No page lives long enough to repay the optimising compilers, and the address bar's list is a page of its own.
THRIFT = ["--js-flags=--no-maglev,--no-turbofan", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"
# Without a GPU, each frame of a spinner or a fade is dear.
STILL = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*, ::before, ::after { animation: none !important; transition: none !important }");
  document.adoptedStyleSheets.push(sheet);
}"""


class Window:
    """A browser's window, with all that its tabs have asked for and each script that has failed."""

    def __init__(self, browser):
        self.asked, self.failures = [], []
        self._context = browser.new_context()
        self._context.set_default_timeout(PATIENCE * 1000)
        self._context.add_init_script(STILL)
        self._context.on("request", lambda request: self.asked.append(request.url))
        self._context.on("weberror", lambda failure: self.failures.append(failure.error))
        self._context.on("console", lambda said: "Content Security" in said.text and self.failures.append(said.text))
        self.tab = self.new_tab(webgl=False)
        """One test after another has this tab, as a page loads in a used one at half the cost."""

    def new_tab(self, webgl):
        tab = self._context.new_page()
        tab.on("websocket", lambda socket: self.asked.append(socket.url))
        if not webgl:  # it is slow without a GPU, and the page must do without it
            tab.add_init_script(NO_WEBGL)
        return tab


@pytest.fixture(scope="package")
def window():
    """It ends with this folder, as neither `asyncio.run` nor another Playwright can run beside it."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET + SOFTWARE_3D + THRIFT)
        yield Window(browser)
        browser.close()


@pytest.fixture
def open_tab(window):
    """Opens a studio's page. None may ask another host for anything, or have a script fail."""
    tabs, ports = [], set()

    def opened(studio, preset=None, *, webgl=False, at=None):
        """On a design with that preset, a new one, or `at` an address."""
        if preset:
            studio.designs.mkdir(exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix="design-", dir=studio.designs))
            (folder / "preset.toml").write_text(preset, "utf-8")
        tab = window.new_tab(webgl) if webgl or tabs else window.tab
        tabs.append(tab)
        ports.add(studio.port)
        tab.set_viewport_size({"width": 1280, "height": 900})
        tab.goto(at or studio.url + (f"?design={folder.name}" if preset else "?new"))
        tab.wait_for_function("window.did_handshake")
        if not at:
            tab.locator(".title").get_by_text("pieces").wait_for()
        return tab

    yield opened
    for tab in tabs:
        if tab is window.tab:
            tab.goto("about:blank")
        else:
            tab.close()
    asked, failures, window.asked, window.failures = window.asked, window.failures, [], []
    own = tuple(f"{scheme}://127.0.0.1:{port}/" for scheme in ("http", "ws", "blob:http") for port in ports)
    assert asked
    assert [url for url in asked if not url.startswith((*own, "data:"))] == []
    assert failures == []
