"""Finding a printer, and seeing the bed that was read."""

import json

from playwright.sync_api import expect

from browsing import field, file, reload

BUNDLE = b"""[printer:Little]
bed_shape = 0x0,150x0,150x150,0x150
print_host = secret.example
[printer:Large]
bed_shape = 0x0,300x0,300x300,0x300
"""
TOKENS = 'game = "custom"\ntokens.man = {size = 18, count = 2}'
CHILD = {"type": "machine", "name": "Mine", "inherits": "family"}
PARENT = {"name": "family", "instantiation": "false", "printable_area": ["0x0", "256x0", "256x240", "0x240"]}


def bed(tab):
    return tab.get_by_role("group", name="The printer's bed")


def test_a_printer_is_found_by_keyboard_and_its_bed_is_shown(studio, open_tab):
    tab = open_tab(studio, TOKENS)
    field(tab, "Printer").press_sequentially("x1c")
    tab.keyboard.press("Enter")
    expect(bed(tab)).to_contain_text("Bambu Lab X1 Carbon")
    expect(bed(tab).get_by_role("img")).to_have_accessible_name("The bed: 256 x 256 mm")
    field(tab, "Printer").press_sequentially("prusa mk3")
    expect(tab.get_by_role("option")).to_have_count(2)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("option").first).to_contain_class("q-manual-focusable--focused")
    tab.keyboard.press("Enter")
    expect(bed(tab)).to_contain_text("Bed: 250 x 210 mm")

    tab.get_by_role("button", name="Bed size").click()
    field(tab, "Bed size").fill("wide")
    expect(tab.get_by_role("alert").filter(has_text='"wide"')).to_be_visible()
    expect(bed(tab)).to_be_hidden()
    reload(tab)
    expect(field(tab, "Bed size")).to_have_value("wide")
    expect(tab.get_by_role("alert").filter(has_text='"wide"')).to_be_visible()
    field(tab, "Bed size").fill("d200")
    expect(bed(tab)).to_contain_text("round, 200 mm across")
    tab.get_by_role("button", name="Remove the printer").click()
    expect(tab.get_by_text("no plates").first).to_be_visible()


def test_a_profile_is_read_with_its_parents_or_chosen_from_a_bundle(studio, open_tab):
    tab = open_tab(studio, TOKENS)
    tab.get_by_role("button", name="Slicer profile").click()
    zone = tab.get_by_role("group", name="Slicer profile").locator("input")
    zone.set_input_files(file("mine.json", json.dumps(CHILD).encode()))
    expect(tab.get_by_text('Add "family.json"')).to_be_visible()
    expect(tab.get_by_role("button", name="Download kit")).to_be_disabled()
    zone.set_input_files(file("family.json", json.dumps(PARENT).encode()))
    expect(bed(tab)).to_contain_text("MineBed: 256 x 240 mm")

    zone.set_input_files(file("my printers.ini", BUNDLE))
    expect(tab.get_by_text("holds 2 printers. Choose one below")).to_be_visible()
    tab.get_by_role("button", name="Large").click()
    expect(tab.get_by_text("1 plate, for Large")).to_be_visible()
    assert "secret" not in tab.content()
