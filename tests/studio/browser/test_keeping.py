"""Work is never lost: the page in a real browser, against a real `boardwright studio`."""

import os
import re
import zipfile

import trimesh
from playwright.sync_api import expect

import boardwright as bw
from browsing import SMALL, choose, download, drop_on_page, field, file, setting, star, zipped
from support import run, tree

NAME = "Design's name"
PRESET = b'extends = "seven-stones"\nprinter = "prusa-mini"\nboard.size = 3\nsymbols.set = "art"\n'
STARS = {f"art/star {points}.svg": star(points) for points in (4, 5, 6)}
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".result").dispatchEvent(drop);
}"""


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def from_menu(tab, item):
    """With a double click, which must count once."""
    press(tab, "More for this design")
    tab.get_by_role("menuitem", name=item).evaluate("item => { item.click(); item.click() }")
    expect(tab.get_by_role("menu")).to_have_count(0)


def expect_design(tab, name, folder):
    expect(field(tab, NAME)).to_have_value(name)
    expect(tab).to_have_url(re.compile(f"design={folder}$"))


def test_a_design_outlasts_a_lost_connection_a_reload_and_a_killed_server_and_ctrl_c_leaves_nothing(
    own_studio, open_tab
):
    def expect_all_there():
        expect(field(tab, "Board pitch")).to_have_value("2x")
        expect(field(tab, "Board pitch")).to_have_accessible_description(re.compile("2x"))
        expect(tab.get_by_text("Prusa MINI").first).to_be_visible()
        expect(tab.get_by_role("img", name="star 6").first).to_be_visible()

    tab = open_tab(own_studio, SMALL)
    drop_on_page(tab, file("Gift.zip", zipped({"preset.toml": PRESET} | STARS)))
    expect_design(tab, "Gift", "gift")

    tab.evaluate("() => void socket.disconnect()")
    expect(tab.locator("#app")).to_have_attribute("inert", "")
    tab.evaluate("() => void socket.connect()")
    expect(tab.locator("#app")).not_to_have_attribute("inert", "")
    field(tab, "Board pitch").fill("2x")
    expect_all_there()
    field(tab, NAME).fill("Present")
    tab.reload()  # with the field not yet left
    expect_design(tab, "Present", "present")
    expect_all_there()

    own_studio.process.kill()
    own_studio.process.communicate()
    left_by_the_killed = set(own_studio.temp.iterdir())
    with tab.expect_event("load"):
        assert own_studio.start(str(own_studio.designs / "present")) == tab.url
    expect_all_there()
    field(tab, "Board pitch").fill("28")
    expect(tab.get_by_text("plates, for Prusa MINI")).to_be_visible()
    assert bw.load_preset(own_studio.designs / "present").board.pitch == 28

    tab.get_by_role("button", name="Download kit").click()
    expect(tab.get_by_text("Building the kit")).to_be_visible()
    assert set(own_studio.temp.iterdir()) > left_by_the_killed
    if os.name != "nt":  # where Ctrl-C cannot be sent to a process group
        assert (own_studio.interrupt(), own_studio.process.returncode) == ("", 0)
        assert {*own_studio.temp.iterdir(), *own_studio.folder.iterdir()} == left_by_the_killed


def test_designs_are_named_copied_and_deleted_and_each_game_keeps_its_edits(studio, open_tab):
    tab = open_tab(studio, SMALL)
    field(tab, "Name").fill("Mine")
    setting(tab, "Print margin").fill("5")
    field(tab, NAME).fill("<b>CON</b> 🐉")
    field(tab, NAME).press("Enter")
    expect_design(tab, "<b>CON</b> 🐉", "b-con-b")

    choose(tab, "Game", "Coins")
    expect(field(tab, "Board pitch")).to_have_count(0)
    expect(field(tab, "Print margin")).to_have_value("5")
    choose(tab, "Game", "Seven Stones")
    expect(field(tab, "Name")).to_have_value("Mine")

    from_menu(tab, "Duplicate")
    expect_design(tab, "<b>CON</b> 🐉 copy", "b-con-b-copy")
    from_menu(tab, "Reset")
    expect(field(tab, "Name")).to_have_value("Seven Stones")
    press(tab, "Undo")
    expect(field(tab, "Name")).to_have_value("Mine")
    expect(field(tab, "Print margin")).to_be_visible()  # its fold is still open
    from_menu(tab, "Delete")
    expect(tab.get_by_text("Deleted “<b>CON</b> 🐉 copy”")).to_be_visible()
    assert [path.name for path in studio.designs.glob("b-con-b*")] == ["b-con-b"]
    tab.keyboard.press("Control+z")
    expect_design(tab, "<b>CON</b> 🐉 copy", "b-con-b-copy")

    press(tab, "New")
    expect(field(tab, "Name")).to_have_value("Seven Stones")
    press(tab, "Open")
    tab.get_by_role("button", name="🐉 b-con-b ").click()
    expect_design(tab, "<b>CON</b> 🐉", "b-con-b")
    expect(field(tab, "Name")).to_have_value("Mine")


def test_two_tabs_and_an_editor_share_one_design(studio, open_tab):
    first = open_tab(studio, SMALL)
    first.evaluate(DROP, ["Shared.toml", 'game = "seven-stones"\nboard.size = 4\nboard.pitch = 27'])
    expect_design(first, "Shared", "shared")
    second = open_tab(studio, at=first.url)
    field(first, "Board size").fill("3")
    expect(field(second, "Board size")).to_have_value("3")
    field(second, "Board pitch").fill("28")
    expect(field(first, "Board pitch")).to_have_value("28")
    second.close()

    preset = studio.designs / "shared/preset.toml"
    text = preset.read_text()
    preset.write_text(text.replace("pitch", "pich"))
    expect(first.get_by_role("alert").filter(has_text='preset.toml: "board.pich" is not')).to_be_visible()
    expect(field(first, "Board pitch")).to_be_hidden()
    preset.write_text(text.replace("28", "280"))
    expect(field(first, "Board pitch")).to_have_accessible_description(re.compile("280 is out of range"))

    first.evaluate(DROP, ["Slip.toml", SMALL])
    expect_design(first, "Slip", "slip")
    press(first, "Undo")
    expect_design(first, "Shared", "shared")
    assert not (studio.designs / "slip").exists()

    first.evaluate(DROP, ["far.toml", f"extends = '{preset}'"])
    expect(first.get_by_role("alert").filter(has_text="is outside the preset's own folder")).to_be_visible()
    drop_on_page(first, file("set.toml", b'[[symbol]]\nfile = "a.svg"\nname = "Vega"'), file("a.svg", star(5)))
    expect(first.get_by_text("Replaced the set with 1 symbol")).to_be_visible()
    assert bw.load_symbols(preset.with_name("symbols")).symbols[0].name == "Vega"


def test_a_dropped_model_is_split_kept_and_downloaded_as_its_folder_builds(studio, open_tab, tmp_path):
    tab = open_tab(studio, SMALL)
    drop_on_page(tab, file("Shelf.stl", trimesh.creation.box((120, 8, 2)).export(file_type="stl")))
    expect_design(tab, "Shelf", "shelf")
    expect(tab.get_by_text("A model is cut to fit a bed. Choose your printer.")).to_be_visible()
    field(tab, "Printer").fill("mini")
    tab.get_by_role("option", name="Prusa MINI").click()
    setting(tab, "Model scale").fill("2")
    expect(tab.get_by_text(re.compile("^2 pieces on"))).to_be_visible()
    with zipfile.ZipFile(download(tab, "Download kit").path()) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name != "rebuild.txt"}
    assert run("build", studio.designs / "shelf", "--out", tmp_path / "kit").code == 0
    assert tree(tmp_path / "kit") == files
