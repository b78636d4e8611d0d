"""The page, in a real browser, against a real `boardwright studio`."""

import io
import os
import re
import zipfile

from PIL import Image
from playwright.sync_api import expect

import boardwright as bw
from boardwright.studio.store.archive import COMMAND
from browsing import comes_to_show, download, drop_icons, field, file, star
from support import ROOT, run, tree

MARKUP = "<img src=x onerror=alert(1)> & <b>Co</b>"


def test_from_a_printer_and_seven_icons_to_a_checked_kit(studio, open_tab, tmp_path):
    tab = open_tab(studio, webgl=True)
    field(tab, "Printer").fill("mini")
    tab.get_by_role("option", name="Prusa MINI").click()
    expect(tab.get_by_text("plates, for Prusa MINI")).to_be_visible()
    expect(tab.get_by_text("4 pieces, 8 bolts")).to_be_visible()
    if os.environ.get("BOARDWRIGHT_SCREENSHOT"):
        save_screenshot(tab)

    drop_icons(tab, *(file(f"star {points}.svg", star(points)) for points in range(3, 9)), file("bad.svg", b"words"))
    expect(tab.locator(".symbols-panel").get_by_text("bad.svg is not an SVG")).to_be_visible()
    tab.get_by_role("button", name="Remove bad").click()
    expect(tab.get_by_text("Your set has 6 symbols, and 7 are needed. Add 1").first).to_be_visible()
    drop_icons(tab, file("star 10.svg", star(10)))
    expect(tab.get_by_role("img", name="on the tower")).to_have_count(7)
    field(tab, "Credit for the set").fill(MARKUP)
    field(tab, "Name").fill(MARKUP)
    expect(tab.get_by_role("heading", name=MARKUP)).to_be_visible()

    field(tab, "Board pitch").fill("12")
    expect(field(tab, "Board pitch")).to_have_accessible_description(re.compile("^Tower diameter = 18 leaves no wall"))
    expect(tab.get_by_role("button", name="Download kit")).to_be_disabled()
    expect(tab.get_by_text("4 pieces, 8 bolts")).to_be_visible()
    field(tab, "Board pitch").fill("26")
    expect(tab.get_by_text("leaves no wall")).to_have_count(0)

    # No pause before the click: the kit must still have the last keystroke.
    field(tab, "Name").fill(f"{MARKUP}!")
    kit = tmp_path / "kit"
    with zipfile.ZipFile(download(tab, "Download kit").path()) as archive:
        archive.extractall(kit)
    assert run("check", kit).code == 0
    assert bw.load_preset(kit).name == f"{MARKUP}!"
    assert (kit / "stl/tower-star-10_x7.stl").is_file()
    assert download(tab, "Preset").path().read_bytes() == (kit / "preset.toml").read_bytes()

    expect(tab.get_by_text("Assembled. Drag")).to_be_visible()
    comes_to_show(tab, lambda share: share("#d4af37") > 0.04)
    for view, caption in (("Exploded", "Exploded. Drag"), ("Plate 2", "Plate 2 of")):
        tab.get_by_role("button", name=view).click()
        expect(tab.get_by_text(caption)).to_be_visible()

    assert tab.locator(".command").text_content() == COMMAND
    assert str(studio.temp) not in tab.content()
    assert tab.locator("img[src=x]").count() == 0
    assert [name for name, data in tree(kit).items() if os.fsencode(studio.temp) in data] == []


def save_screenshot(tab):
    field(tab, "Printer").blur()
    tab.mouse.move(0, 0)
    expect(tab.get_by_text("Assembled. Drag")).to_be_visible()
    comes_to_show(tab, lambda share: share("#d4af37") > 0.04)
    shot = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
    shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(ROOT / "docs/images/studio.png", optimize=True)
