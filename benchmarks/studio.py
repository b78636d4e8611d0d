"""From a changed pitch to the new board in the studio's 3D view, as a ratio to importing CadQuery in the same round.

python benchmarks/studio.py [--rounds N]

It needs Playwright, and Chromium on the PATH.
"""

import argparse
import compileall
import contextlib
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from speed import UNIT, measure

import boardwright as bw
from boardwright.cli.console import table
from boardwright.resources import PACKAGE

TARGET = 0.5
PRESET, PRINTER, PRINTER_NAME = "seven-stones", "prusa-mini", "Prusa MINI"
FIRST_PITCH, PITCH_STEP = 27.1, 0.1
# As Chromium runs with no GPU: it emulates one for WebGL, and not for the rest of the page.
SOFTWARE_3D = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
PATIENCE = 120_000

# The clock starts with the field's input event, and stops once a frame with a mesh of the new board's size has been
# drawn to its last pixel.
STOPWATCH = """([width, depth]) => {
  const { renderer, scene } = getElement(document.querySelector('[aria-label="3D view of the kit"]'));
  const isNewBoard = ({ geometry }) => {
    const { min, max } = geometry?.boundingBox ?? {};
    return min && Math.abs(max.x - min.x - width) < 0.02 && Math.abs(max.y - min.y - depth) < 0.02;
  };
  window.elapsed = undefined;
  let start;
  addEventListener("input", (event) => (start = event.timeStamp), { capture: true, once: true });
  scene.onAfterRender = () => {
    let found = false;
    scene.traverseVisible((object) => (found ||= isNewBoard(object)));
    if (!found) return;
    const gl = renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    window.elapsed = (performance.now() - start) / 1000;
    scene.onAfterRender = () => {};
  };
}"""


@contextlib.contextmanager
def studio(home: Path) -> Iterator[str]:
    """The address of a studio with an empty cache, and no designs."""
    folders = {"BOARDWRIGHT_CACHE": str(home / "cache"), "BOARDWRIGHT_DESIGNS": str(home / "designs")}
    command = [sys.executable, "-m", "boardwright", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, env=os.environ | folders, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline() if process.stdout else "")
            yield address[0] if address else sys.exit("The studio did not start.")
        finally:
            process.terminate()


def change_pitch(tab: Page, pitch: float) -> float:
    """Seconds until the view shows the board of that pitch. It returns once the whole page has come to rest."""
    plan = bw.plan(bw.load_preset(PRESET, {"board.pitch": pitch}), bw.load_printer(PRINTER), cache=False)
    tab.evaluate(STOPWATCH, list(plan.part(plan.design.assemblies[0].bodies[0].part).size[:2]))
    tab.get_by_label("Board pitch", exact=True).fill(f"{pitch:g}")
    seconds: float = tab.wait_for_function("window.elapsed", polling=200).json_value()
    tab.locator(".overview[aria-busy=false]").wait_for()
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the studio's 3D view against the time to import CadQuery.")
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on the PATH.")
    compileall.compile_dir(PACKAGE, quiet=1)
    with tempfile.TemporaryDirectory() as home, studio(Path(home)) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[*SOFTWARE_3D, "--disable-background-networking"]
        )
        tab = browser.new_page(viewport={"width": 1280, "height": 900})
        tab.set_default_timeout(PATIENCE)
        tab.goto(address)
        tab.get_by_label("Printer", exact=True).fill(PRINTER_NAME)
        tab.get_by_role("option", name=PRINTER_NAME).click()
        tab.get_by_text(f"plates, for {PRINTER_NAME}").wait_for()
        tab.get_by_text("Assembled. Drag").wait_for()
        # The first round warms the kernel and the system's file cache, and is not counted. No pitch comes twice.
        pitches = (round(FIRST_PITCH + PITCH_STEP * number, 2) for number in range(rounds + 1))
        _, *runs = [(change_pitch(tab, pitch), measure(["-c", UNIT], Path(home))[0]) for pitch in pitches]
        browser.close()

    ratios = [seconds / unit for seconds, unit in runs]
    ratio, (seconds, unit) = statistics.median(ratios), map(statistics.median, zip(*runs, strict=True))
    spread, missed = f"{min(ratios):.2f} to {max(ratios):.2f}", ratio > TARGET
    rows = [
        (UNIT, f"{unit:.2f}", "", "", "", ""),
        ("a changed pitch, to the 3D view", f"{seconds:.2f}", f"{ratio:.2f}", spread, TARGET, "MISSED" * missed),
    ]
    table(("Case", "Seconds", "Ratio", "Range", "Target", ""), rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
