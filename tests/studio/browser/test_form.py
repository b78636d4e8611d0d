"""The form, in a real browser."""

import re
import tomllib

from playwright.sync_api import expect

import boardwright as bw
from browsing import SMALL, choose, download, field, file, reload, setting, star


def saved(tab):
    return bw.load_preset(download(tab, "Preset").path())


def test_an_error_is_seen_once_where_it_was_caused(studio, open_tab):
    tab = open_tab(studio, SMALL)
    tab.set_viewport_size({"width": 390, "height": 600})
    errors = tab.locator(".error")
    expect(field(tab, "Board border")).to_be_hidden()
    field(tab, "Board size").fill("9")
    expect(field(tab, "Board size")).to_have_accessible_description(re.compile("has 7 symbols, and 9 are needed"))
    expect(errors).to_have_count(1)
    expect(errors).to_be_in_viewport(ratio=0.99)
    field(tab, "Board size").fill("")
    expect(errors).to_have_text("“Board size” is empty. Use a whole number from 3 to 25.")
    field(tab, "Board size").fill("3")

    setting(tab, "Board border").fill("wide")
    expect(errors).to_contain_text('Board border = "wide"')
    tab.locator("summary").get_by_text("Board", exact=True).click()
    tab.get_by_role("button", name="Show what to mend").click()
    expect(field(tab, "Board border")).to_be_focused()
    expect(errors).to_be_in_viewport()


def test_a_picture_is_uploaded_in_place_of_words(studio, open_tab):
    tab = open_tab(studio, SMALL)
    words = setting(tab, "Counterboard light emblem")
    upload = tab.get_by_role("group", name="Upload for counterboard light emblem").locator("input")
    upload.set_input_files(file("notes.txt", b"words"))
    expect(tab.locator(".error")).to_contain_text('"notes.txt" is not a picture')
    upload.set_input_files(file("blank.svg", b"words"))
    expect(tab.locator(".error")).to_contain_text("blank.svg is not an SVG")
    upload.set_input_files(file("my star.svg", star(5)))
    expect(tab.locator(".error")).to_have_count(0)
    expect(words).to_be_hidden()
    tab.get_by_role("button", name="Remove my star.svg").click()
    expect(words).to_be_focused()
    words.fill("crown")
    assert saved(tab).counterboard.light_emblem == "crown"


def test_the_mix_is_pictures_with_counts_and_a_verdict(studio, open_tab):
    tab = open_tab(studio, 'extends = "vale"\nlaser.sheet_height = 45')  # no tile fits, which saves laying them out
    mix = tab.get_by_role("group", name="Mix")
    expect(mix.get_by_role("img")).to_have_count(8)
    expect(mix).to_contain_text("All 8 nodes are found in 90% of games")
    field(tab, "Junction count").fill("4")
    expect(mix).to_contain_text("found in 57% of games")
    field(tab, "Curve count").fill("")
    expect(tab.locator(".error")).to_have_text("“Curve count” is empty. Use a whole number from 0 to 100.")
    field(tab, "Curve count").fill("0")
    setting(tab, "Node crossing count").fill("1")
    expect(mix).to_contain_text("All 9 nodes")
    counts = {entry.name: entry.count for entry in saved(tab).mix}
    assert (counts["junction"], counts["curve"], counts["node-crossing"], len(counts)) == (4, 0, 1, 9)
    mix.get_by_role("button", name="Start again").click()
    expect(field(tab, "Curve count")).to_have_value("14")

    choose(tab, "Game", "Vale, quick")
    expect(field(tab, "Curve count")).to_have_value("8")
    field(tab, "Curve count").fill("9")
    choose(tab, "Tile shape", "hex")
    expect(field(tab, "Curve count")).to_have_value("18")
    assert saved(tab).mix == bw.load_preset("vale-hex").mix
    choose(tab, "Tile shape", "square")
    expect(field(tab, "Curve count")).to_have_value("8")


def test_a_game_of_ones_own_is_a_form_that_a_reload_shows_again(studio, open_tab):
    tab = open_tab(studio, 'extends = "go-9"\nboards.main.columns = 3')
    setting(tab, "Columns of main").fill("50")
    expect(tab.locator(".error")).to_contain_text("Columns of main = 50")
    expect(field(tab, "Artwork of main")).to_be_hidden()
    choose(tab, "Pattern of main", "plain")
    expect(field(tab, "Columns of main")).to_be_hidden()
    expect(tab.locator(".error")).to_have_count(0)
    upload = tab.get_by_role("group", name="Upload for artwork of main").locator("input")
    upload.set_input_files(file("star.svg", star(5)))
    expect(tab.get_by_role("button", name="Remove star.svg")).to_be_visible()

    tab.get_by_role("button", name="Add a token").dblclick()
    tab.get_by_role("button", name="Rename token token 3").click()
    field(tab, "Name of the token").fill("white")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("dialog")).to_contain_text('Another token is called "white"')
    field(tab, "Name of the token").fill("Red king")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("dialog")).to_have_count(0)
    setting(tab, "Count of black")
    tab.get_by_role("button", name="Remove token black").dblclick()
    setting(tab, "Rules").fill("# Aim\nTake the <king>.")
    field(tab, "Count of Red king").fill("")
    expect(tab.locator(".error")).to_contain_text("“Count of Red king” is empty")

    reload(tab)
    expect(tab.locator(".table-name")).to_have_text(["main", "white", "Red king"])
    expect(tab.locator(".error")).to_be_in_viewport()
    expect(field(tab, "Rules")).to_have_value("# Aim\nTake the <king>.")
    field(tab, "Count of Red king").fill("2")
    expect(tab.locator(".error")).to_have_count(0)
    preset = tomllib.loads(download(tab, "Preset").path().read_text())
    assert {name: table["count"] for name, table in preset["tokens"].items()} == {"white": 40, "Red king": 2}
    assert (preset["boards"]["main"]["artwork"], preset["boards"]["main"]["columns"]) == ("./star.svg", "auto")
    setting(tab, "Pattern of main")
    choose(tab, "Pattern of main", "lines")
    expect(field(tab, "Columns of main")).to_have_value("50")
