"""The page, in a real browser, against a real `boardwright studio`."""

import io
import os
import re
import shlex
import zipfile

from PIL import Image
from playwright.sync_api import expect

import boardwright as bw
from boardwright.studio.limits import MAX_ICON, MAX_ICONS
from browsing import choose, download, drop_icons, field, file, share_of, star
from support import ROOT, run, tree

MARKUP = "<img src=x onerror=alert(1)> & <b>Co</b>"
BUNDLE = b"""[printer:Little]
bed_shape = 0x0,150x0,150x150,0x150
print_host = secret.example
[printer:Large]
bed_shape = 0x0,300x0,300x300,0x300
"""


def test_from_a_printer_and_seven_icons_to_a_checked_kit(studio, open_tab, tmp_path, monkeypatch):
    tab = open_tab(studio, webgl=True)
    field(tab, "Printer").fill("mini")
    tab.get_by_role("option", name="Prusa MINI").click()
    expect(tab.get_by_text("plates, for Prusa MINI")).to_be_visible()
    expect(tab.get_by_text("4 pieces, 8 bolts")).to_be_visible()
    if os.environ.get("BOARDWRIGHT_SCREENSHOT"):
        save_screenshot(tab)

    drop_icons(tab, *(file(f"star {points}.svg", star(points)) for points in range(3, 9)), file("bad.svg", b"words"))
    expect(tab.locator(".icon-card").get_by_text("bad.svg is not an SVG")).to_be_visible()
    tab.get_by_role("button", name="Remove bad.svg").click()
    expect(tab.get_by_text("Your set has 6 pictures, and 7 are needed. Add 1").first).to_be_visible()
    drop_icons(tab, file("star 10.svg", star(10)))
    expect(tab.get_by_role("img", name="as traced")).to_have_count(7)
    field(tab, "Credit").fill(MARKUP)
    field(tab, "Name").fill(MARKUP)
    expect(tab.get_by_role("heading", name=MARKUP)).to_be_visible()

    field(tab, "Board pitch").fill("12")
    expect(field(tab, "Board pitch")).to_have_accessible_description(re.compile("^Tower diameter = 18 leaves no wall"))
    expect(tab.get_by_role("button", name="Download kit")).to_be_disabled()
    expect(tab.get_by_text("4 pieces, 8 bolts")).to_be_visible()
    field(tab, "Board pitch").fill("27")
    expect(tab.get_by_text("leaves no wall")).to_have_count(0)

    # No pause before the click: the kit must still have the last keystroke.
    field(tab, "Board pitch").fill("28")
    kit = tmp_path / "kit"
    with zipfile.ZipFile(download(tab, "Download kit").path()) as archive:
        archive.extractall(kit)
    assert run("check", kit).code == 0
    assert bw.load_preset(kit).board.pitch == 28
    assert (kit / "stl/tower-star-10_x7.stl").is_file()
    assert download(tab, "Preset").path().read_bytes() == (kit / "preset.toml").read_bytes()

    expect(tab.get_by_text("Assembled. Drag")).to_be_visible()
    assert any(share_of("#d4af37", tab) > 0.04 for _ in range(20))
    for view, caption in (("Exploded", "Exploded. Drag"), ("Plate 2", "Plate 2 of")):
        tab.get_by_role("button", name=view).click()
        expect(tab.get_by_text(caption)).to_be_visible()

    command = tab.locator(".command").text_content()
    assert command == "boardwright build ."
    assert str(studio.temp) not in tab.content()
    assert tab.locator("img[src=x]").count() == 0
    tab.close()

    monkeypatch.chdir(kit)
    assert run(*shlex.split(command)[1:], "--out", tmp_path / "again").code == 0
    again, files = tree(tmp_path / "again"), tree(kit)
    assert len(again) > 20
    assert [name for name in again if again[name] != files[name]] == []
    assert [name for name, data in files.items() if os.fsencode(studio.temp) in data] == []


def save_screenshot(tab):
    field(tab, "Printer").blur()
    tab.mouse.move(0, 0)
    expect(tab.get_by_text("Assembled. Drag")).to_be_visible()
    assert any(share_of("#d4af37", tab) > 0.04 for _ in range(20))
    shot = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
    shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(ROOT / "docs/studio.png", optimize=True)


def test_two_tabs_keep_their_own_printers_and_icons(studio, open_tab):
    first, second = open_tab(studio), open_tab(studio)
    first.get_by_role("button", name="Slicer profile").click()
    first.locator("input[type=file]").first.set_input_files(file("my printers.ini", BUNDLE))
    expect(first.get_by_text("holds 2 printers. Choose one below")).to_be_visible()
    expect(first.get_by_role("button", name="Download kit")).to_be_disabled()
    first.get_by_role("button", name="Large").click()
    expect(first.get_by_text("plates, for Large")).to_be_visible()
    drop_icons(
        first, file("mine.svg", star(5).replace(b"</svg>", b'<circle cx="50" cy="50" r="15" fill="#fff"/></svg>'))
    )
    traced = first.get_by_role("img", name="mine.svg, as traced")
    dark = traced.get_attribute("src")
    choose(first, "Ink of mine.svg", "Light ink")
    expect(traced).not_to_have_attribute("src", dark)

    second.get_by_role("button", name="Bed size").click()
    field(second, "Bed size").fill("wide")
    expect(second.get_by_role("alert").filter(has_text='"wide"')).to_be_visible()
    field(second, "Bed size").fill("250x250")
    expect(second.get_by_text("for 250 x 250 mm bed")).to_be_visible()
    choose(second, "Symbol set", "Icons by name")
    field(second, "Names, with commas between them").fill("puppy, cat")
    expect(second.get_by_text('Did you mean "dog"?').first).to_be_visible()
    choose(second, "Symbol set", "My own icons")
    expect(second.get_by_text("Your set has no pictures").first).to_be_visible()
    expect(first.get_by_text("plates, for Large")).to_be_visible()
    assert "secret" not in first.content()


def test_the_server_limits_uploads_whatever_the_browser_does(studio, open_tab):
    tab = open_tab(studio)
    address = studio.url + re.findall(r"_nicegui/client/[\w-]+/upload/\d+", tab.content())[-1]

    def send(name, data):
        assert tab.request.post(address, multipart={"file": file(name, data)}).ok

    send("huge.svg", bytes(MAX_ICON + 1))
    expect(tab.get_by_text("huge.svg is larger than the limit")).to_be_visible()
    send("set.toml", b'[[symbol]]\nfile = "../other.svg"')
    expect(tab.get_by_text('"set.toml" is not a picture')).to_be_visible()
    for number in range(MAX_ICONS + 1):
        send(f"../../up/{number}.svg", star(4))
    expect(tab.get_by_text(f'"{MAX_ICONS}" is past the limit')).to_be_visible()
    assert list(studio.folder.iterdir()) == []
