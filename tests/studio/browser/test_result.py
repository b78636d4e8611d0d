"""The result pane, in a real browser."""

import json
import re
import zipfile

import trimesh
from playwright.sync_api import expect

import boardwright as bw
from boardwright.studio.pictures.seams import JOINT_COLOURS
from browsing import comes_to_show, download, drawn, drop_on_page, file, setting, share_in

ON_MINI = '\n[printer]\nid = "prusa-mini"\n'
BOARD, ACCENT, TOKEN, BOX = "#2040c0", "#f0c020", "#c02020", "#208040"
TINY = f"""game = "custom"
name = "Tiny"
boards.main = {{pattern = "checker", columns = 2, rows = 2, pitch = 24, colour = "{BOARD}", accent_colour = "{ACCENT}"}}
tokens.man = {{size = 18, count = 2, colour = "{TOKEN}"}}
"""
BOXED = TINY + f'box = {{include = true, lettered = false, colour = "{BOX}"}}\n'


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).press("Enter")


def picture_of(tab, title):
    expect(tab.locator(".overview")).to_have_attribute("aria-busy", "false")
    return drawn(tab.get_by_role("button", name=title).locator("img").get_attribute("src"), 400)


def test_with_no_printer_there_are_no_plates_and_a_double_click_downloads_once(studio, open_tab):
    tab, arrived = open_tab(studio, TINY), []
    tab.on("download", lambda each: arrived.append(each.suggested_filename))
    expect(tab.locator(".title")).to_contain_text("3 pieces.")
    expect(tab.get_by_text("the ZIP will have no plates")).to_be_visible()
    expect(tab.get_by_text("3MF file for each plate")).to_have_count(0)

    with tab.expect_download():
        tab.get_by_role("button", name="Preset (TOML)").dblclick()
    with tab.expect_download() as kit:
        # Two presses that both reach the server, as those of a key do.
        tab.get_by_role("button", name="Download kit").evaluate("button => { button.click(); button.click() }")
    expect(tab.get_by_text("It has no plates, as no printer is chosen")).to_be_visible()
    with zipfile.ZipFile(kit.value.path()) as archive:
        assert json.loads(archive.read("manifest.json"))["plates"] == []
    # Jobs are done in turn, so a second kit would come before this one.
    tab.get_by_role("checkbox", name="laser cutter").click()
    with zipfile.ZipFile(download(tab, "Download kit").path()) as archive:
        assert "laser/01.svg" in archive.namelist()
    assert [name.rpartition(".")[2] for name in arrived] == ["toml", "zip", "zip"]

    press(tab, "Choose a printer")
    expect(tab.locator(".printer-panel input").first).to_be_focused()


def test_the_coupon_is_downloaded_and_the_sample_that_fitted_is_kept(studio, open_tab):
    tab = open_tab(studio, BOXED.replace('"checker"', '"sockets"') + ON_MINI)
    tab.get_by_role("button", name="Print a test first").press("Enter")
    with zipfile.ZipFile(download(tab, "Download coupon").path()) as archive:
        assert {"plates/01.3mf", "stl/coupon-0.25_x1.stl", "stl/coupon-lid-0.35_x1.stl"} <= set(archive.namelist())

    expect(tab.locator(".coupon li").nth(1).locator(".note")).to_have_text([re.compile("^Try "), re.compile("^Slide ")])
    samples, lids = (tab.get_by_role("group", name=f"the {name} that fitted") for name in ("sample", "lid"))
    samples.get_by_role("button", name=".25").press("Enter")
    expect(tab.get_by_text("clearance is 0.25 mm. If even that sample was tight")).to_be_visible()
    expect(samples.get_by_role("button")).to_have_text([".05", ".10", ".15", ".20", ".25"])
    lids.get_by_role("button", name=".15").press("Enter")
    expect(tab.get_by_text("lid is 0.15 mm")).to_be_visible()
    expect(setting(tab, "Print clearance")).to_have_value("0.25")

    tab.reload()
    expect(tab.get_by_text("for Prusa MINI")).to_be_visible()
    kept = bw.load_preset(download(tab, "Preset (TOML)").path())
    assert (kept.print.clearance, kept.box.lid_play) == (0.25, 0.15)


def test_the_laser_sheets_are_shown_and_follow_their_settings(studio, open_tab):
    tab = open_tab(studio, 'extends = "vale-quick"')
    expect(tab.get_by_text("sheets of 300 × 200 mm")).to_be_visible()
    tab.get_by_role("button", name="Sheet 2").press("Enter")
    large = tab.get_by_role("dialog", name="Sheet 2").get_by_role("img")
    assert share_in(drawn(large.get_attribute("src"), 600), "#000000") > 0.02
    tab.keyboard.press("Escape")

    setting(tab, "Laser sheet width").fill("900")
    expect(tab.get_by_text("1 sheet of 900 × 200 mm")).to_be_visible()
    setting(tab, "Laser sheet height").fill("45")
    expect(tab.locator(".result").get_by_text("too large for a sheet")).to_be_visible()
    expect(tab.get_by_role("button", name="Download kit")).to_be_enabled()


def test_colours_and_the_box_in_3d_and_on_the_plates(studio, open_tab):
    tab = open_tab(studio, BOXED + ON_MINI, webgl=True)
    expect(tab.get_by_text("Assembled. Drag")).to_be_visible()
    comes_to_show(tab, lambda share: min(map(share, (BOARD, ACCENT, TOKEN, BOX))) > 0.002)
    plate = picture_of(tab, "Plate 1 1 main board")
    assert min(share_in(plate, BOARD), share_in(plate, ACCENT)) > 0.02

    press(tab, "Box")
    expect(tab.get_by_text("open, with every piece")).to_be_visible()
    comes_to_show(tab, lambda share: share(BOARD) == 0 < share(TOKEN))
    press(tab, "Shut")
    expect(tab.get_by_text("The box, shut")).to_be_visible()
    comes_to_show(tab, lambda share: share(TOKEN) == 0 < share(BOX))

    # What no longer matches the settings fades, and another design's kit goes.
    setting(tab, "Print clearance").fill("9")
    expect(tab.get_by_role("img", name="3D view")).to_have_css("opacity", "0.35")
    drop_on_page(tab, file("mine.toml", f"{TINY}print.clearance = 9".encode()))
    expect(tab.locator(".title")).to_contain_text("nothing to show")
    expect(setting(tab, "Print clearance")).to_have_accessible_description(re.compile("9 is out of range"))
    expect(tab.get_by_role("img", name="3D view")).to_be_hidden()


def test_a_model_shows_its_seams_and_joints_and_turns_by_the_keys(studio, open_tab):
    tab = open_tab(studio, TINY + ON_MINI, webgl=True)
    drop_on_page(tab, file("plank.stl", trimesh.creation.box((240, 60, 4)).export(file_type="stl")))
    expect(tab.get_by_text("It is split into 2 pieces, with")).to_be_visible()
    expect(tab.get_by_role("checkbox", name="STEP")).to_be_hidden()
    expect(tab.get_by_role("heading", name="The laser sheets")).to_be_hidden()
    dovetail = JOINT_COLOURS["dovetail"]
    assert share_in(picture_of(tab, "plank 2 pieces"), dovetail) > 0
    expect(tab.get_by_text("A pin marks each joint")).to_be_visible()
    comes_to_show(tab, lambda share: share(dovetail) > 0)
    for _ in range(8):
        tab.get_by_role("img", name="3D view").press("ArrowUp")
    comes_to_show(tab, lambda share: share(dovetail) == 0)
