"""The symbols' cards, in a real browser."""

import base64

from playwright.sync_api import expect

from boardwright.studio.limits import MAX_PICTURE, MAX_SYMBOLS
from browsing import SMALL, choose, drop_icons, field, file, reload, star

TWO_PAINTS = star(5).replace(b"</svg>", b'<circle cx="50" cy="50" r="15" fill="#e02020"/></svg>')
BARS = "".join(f'<rect x="{x}" width="1" height="100"/>' for x in range(0, 100, 2))
COMB = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 120 120">{BARS}</svg>'.encode()


def names(tab):
    return tab.locator(".symbol-name:visible")


def card(tab, title):
    return tab.locator(".symbol").filter(has=tab.get_by_text(title, exact=True)).locator(".symbol-open")


def drop_on(target, name, data):
    script = """(target, [name, data]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    target.evaluate(script, [name, base64.b64encode(data).decode()])


def changes(image, action):
    before = image.get_attribute("src")
    action()
    expect(image).not_to_have_attribute("src", before)


def test_a_built_in_card_is_edited_by_keyboard_and_the_set_becomes_ones_own(studio, open_tab):
    tab = open_tab(studio, SMALL)
    expect(card(tab, "rocket")).to_have_accessible_name("Edit rocket, good on the tower, good on the marker")
    card(tab, "rocket").press("Enter")
    field(tab.locator(".symbol-editor"), "Name").fill("<b>ship</b>")
    tab.keyboard.press("Escape")  # before the pause in typing that would send the name
    expect(names(tab).first).to_have_text("<b>ship</b>")
    expect(field(tab, "Symbol set")).to_have_value("My own")
    card(tab, "<b>ship</b>").press("Enter")

    tower = tab.locator(".symbol-tile img").first
    for label in ("Turn", "Size"):
        changes(tower, lambda label=label: field(tab, label).press("PageDown"))
    expect(tab.get_by_text("This colour is printed only with")).to_be_visible()
    changes(tower, lambda: choose(tab, "Symbols style", "cap"))
    changes(tower, lambda: field(tab, "Colour").fill("#123456"))
    assert b"#123456" in base64.b64decode(tower.get_attribute("src").partition(",")[2])

    later = tab.get_by_role("button", name="Later")
    later.press("Enter")
    expect(names(tab).nth(1)).to_have_text("<b>ship</b>")
    expect(later).to_be_focused()
    tab.keyboard.press("Escape")
    expect(card(tab, "<b>ship</b>")).to_be_focused()

    card(tab, "alien").drag_to(card(tab, "planet"))
    order = ["alien", "planet", "<b>ship</b>"]
    expect(names(tab)).to_have_text(order)
    choose(tab, "Symbol set", "Shapes")
    expect(names(tab).first).to_have_text("heart")
    reload(tab)
    choose(tab, "Symbol set", "My own")
    expect(names(tab)).to_have_text(order)
    tab.get_by_role("button", name="Undo the last change").click()
    expect(names(tab).first).to_have_text("heart")


def test_a_card_takes_an_icon_letters_or_a_picture(studio, open_tab):
    tab = open_tab(studio, SMALL)
    card(tab, "planet").click()
    editor = tab.locator(".symbol-editor")
    field(editor, "Find an icon").fill("puppy")
    editor.get_by_role("button", name="dog", exact=True).click()
    expect(names(tab).nth(1)).to_have_text("dog")
    editor.get_by_role("button", name="Letters", exact=True).click()
    field(editor, "Letters to print").fill("Zo")
    expect(tab.get_by_role("img", name="Zo on the marker")).to_have_count(2)

    drop_on(card(tab, "Zo"), "badge.svg", TWO_PAINTS)
    expect(card(tab, "badge")).to_have_accessible_name("Edit badge, good on the tower, good on the marker")
    tower = card(tab, "badge").get_by_role("img").first
    choose(tab, "Ink", "One colour")
    editor.get_by_role("button", name="Take the paint #e02020").click()
    expect(field(editor, "Ink colour")).to_have_value("#e02020")
    expect(tab.locator(".symbol-tile[aria-busy=true]")).to_have_count(0)
    changes(tower, lambda: choose(tab, "Ink", "Dark paint"))
    expect(names(tab)).to_have_text(["rocket", "badge", "alien"])


def test_each_file_gets_a_card_with_its_verdict_whatever_the_count(studio, open_tab):
    tab = open_tab(studio, SMALL)
    drop_icons(tab, file("icon.svg", star(3)), file("icon.svg", star(4)), file("🐉.svg", star(5)), file("🚀.svg", COMB))
    expect(names(tab)).to_have_text(["icon", "icon 2", "🐉", "🚀"])
    expect(card(tab, "🚀").locator(".verdict")).to_have_text(["lost", "lost"])
    expect(tab.locator(".symbols-panel").get_by_text("3 are needed")).to_be_visible()

    # The second click comes after the next card has moved under the pointer.
    tab.get_by_role("button", name="Remove icon", exact=True).click()
    expect(names(tab)).to_have_count(3)
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)
    field(tab, "Add an icon or letters").fill("cat, crow, cat")
    tab.keyboard.press("Enter")
    expect(names(tab)).to_have_text(["icon 2", "🐉", "🚀", "cat", "crow", "cat 2"])
    expect(field(tab, "Add an icon or letters")).to_have_value("")
    field(tab, "Add an icon or letters").fill("Zoë")
    tab.keyboard.press("Enter")
    expect(names(tab).last).to_have_text("Zoë")

    drop_icons(tab, file("bad.svg", b"words"), file("notes.txt", b""))
    expect(tab.locator(".symbols-panel").get_by_text("bad.svg is not an SVG")).to_have_count(1)
    expect(tab.get_by_text('"notes.txt" is not a picture')).to_be_visible()
    drop_icons(tab, file("set.toml", b'[[symbol]]\nfile = "a.svg"\nname = "Ace"'), file("a.svg", star(5)))
    expect(names(tab)).to_have_text(["Ace"])

    address = studio.url + tab.evaluate(
        "(zone) => getElement(zone).url.slice(1)", tab.get_by_role("group", name="Your own icons").element_handle()
    )
    assert tab.request.post(address, multipart={"file": file("../huge.svg", bytes(MAX_PICTURE + 1))}).ok
    expect(tab.get_by_text("huge.svg is larger than the limit")).to_be_visible()
    drop_icons(tab, *(file(f"{number}.svg", b"") for number in range(1, MAX_SYMBOLS + 1)))
    expect(tab.get_by_text(f'"{MAX_SYMBOLS}" is past the limit')).to_be_visible()
    assert list(studio.folder.iterdir()) == []


def test_in_vale_a_card_says_which_emblem_it_is(studio, open_tab):
    tab = open_tab(studio, 'extends = "vale-quick"')
    places = ["The Duke's camp", "The Kahn's camp", "The ritual site", "The nodes"]
    expect(tab.locator(".symbol-role")).to_have_text(places)
    drop_on(card(tab, "The ritual site"), "fire.svg", star(5))
    expect(card(tab, "fire")).to_have_accessible_name("Edit fire, The ritual site, good on the tile")
    card(tab, "fire").click()
    choose(tab, "Emblem of", "The nodes")
    expect(card(tab, "fire")).to_contain_text("The nodes")
    expect(tab.locator(".symbol-role")).to_have_text(places)
    tab.get_by_role("button", name="Remove fire").click()
    expect(field(tab, "Symbol set")).to_have_value("The game's own")

    choose(tab, "Game", "Draughts")
    expect(tab.locator(".card:has(> .symbols-panel)")).to_be_hidden()
    choose(tab, "Game", "Coins")
    expect(card(tab, "dragon")).to_have_accessible_name("Edit dragon, good on the coin")
