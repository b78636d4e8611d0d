import dataclasses
import re

import pytest
import shapely.affinity
from PIL import Image

import boardwright as bw
from boardwright.cache import Cache
from boardwright.export import pictures
from boardwright.games import load_game

MARKUP = "<script>alert(1)</script>\"'><b onclick=x>&amp;{{7*7}}"


def test_it_lists_every_part_plate_purchase_rule_and_credit(quartered):
    plan, game = quartered.plan, load_game("seven-stones")
    for part in plan.parts:
        assert re.search(rf"{part.name} Print {part.copies}\b[^/]*{part.file}", quartered.text)
    for words in (
        *(f"plates/{number:02d}.3mf" for number in range(1, len(plan.plates) + 1)),
        *(item.name for item in plan.design.hardware),
        *(paragraph for section in game.rules(plan.settings) for paragraph in section.paragraphs),
        *plan.design.advice,
        *plan.design.credits,
        game.credit,
        "We have not printed them",
        "boardwright coupon",
        "an estimate",
    ):
        assert words in quartered.text
    assert "laser/" not in quartered.text
    assert len(quartered.all("img")) > len(plan.parts) + len(plan.design.assemblies)


def test_it_needs_no_other_file_and_no_script(quartered):
    ids = {f"#{attributes['id']}" for _, attributes in quartered.elements if "id" in attributes}
    addresses = [value for _, each in quartered.elements for key, value in each.items() if key in ("src", "href")]
    assert all(address in ids or address.startswith("data:") for address in addresses)
    assert not quartered.all("script")
    assert str(quartered.job.folder) not in quartered.text


def test_the_preview_shows_the_kit_in_its_colours(quartered):
    with Image.open(quartered.job.folder / "preview.png") as image:
        common = [colour for count, colour in image.getcolors(1 << 24) if count > 500]
    tower = next(part for part in quartered.plan.parts if part.relief)
    for wanted in (tower.colour, tower.relief.colour, quartered.plan.parts[0].colour):
        assert pytest.approx(list(bytes.fromhex(wanted[1:])), abs=12) in common


def test_the_cache_changes_no_byte_and_saves_all_drawing(quartered, write_guide, tmp_path, monkeypatch):
    cold = write_guide(quartered.plan, cache=Cache(tmp_path))
    monkeypatch.setattr(pictures, "render", lambda *_: pytest.fail("a kept picture was drawn again"))
    warm = write_guide(quartered.plan, cache=Cache(tmp_path))
    for name in ("guide.html", "preview.png"):
        assert len({(page.job.folder / name).read_bytes() for page in (quartered, cold, warm)}) == 1


def test_a_new_colour_is_not_served_from_the_cache(write_guide, small, tmp_path):
    plans = [small({"tower.colour": colour}, only="marker") for colour in ("#aa0000", "#0000aa")]
    first, second = (write_guide(plan, cache=Cache(tmp_path)).all("img") for plan in plans)
    assert not {image["src"] for image in first} & {image["src"] for image in second}


def test_names_and_credits_stay_text(write_guide, tmp_path):
    (tmp_path / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1H8V8Z"/></svg>'
    )
    symbols = "".join(
        f"[[symbol]]\nfile = 'dot.svg'\nname = '''{letter}{MARKUP}'''\ncredit = '''by {MARKUP}'''\n" for letter in "abc"
    )
    (tmp_path / "set.toml").write_text(f"format = 1\ncredit = '''set {MARKUP}'''\n{symbols}")
    changes = {"name": f"kit {MARKUP}", "board.size": 3, "symbols.set": str(tmp_path), "symbols.style": "inlay"}
    printer = dataclasses.replace(bw.load_printer("prusa-mini"), name=f"bed {MARKUP}", warnings=(f"mind {MARKUP}",))
    page = write_guide(bw.plan(bw.load_preset("seven-stones", changes), printer, only="marker"))
    for lead in ("kit ", "bed ", "mind ", "set ", "by ", "a"):
        assert lead + MARKUP in page.text
    assert f"a{MARKUP}" in [image["alt"] for image in page.all("img")]
    assert not page.all("script")
    assert not any("onclick" in attributes for _, attributes in page.elements)


def test_inlays_name_their_slots_and_the_wipe_tower_is_drawn(write_guide, small):
    page = write_guide(small({"symbols.style": "inlay", "print.filaments": 4}, only="marker"))
    (plate,) = page.plan.plates
    assert re.search(r"Slot 1: ivory, markers Slot 2: orange, \w+ Slot 3: blue, \w+ Slot 4: green, \w+", page.text)
    assert not re.search("#[0-9a-f]{6}", page.text[page.text.index("What you need") :])
    (tower,) = (path for path in page.all("path") if path.get("class") == "wipe-tower")
    drawn = [abs(float(number)) for number in re.findall(r"-?[\d.]+", tower["d"])]
    assert {round(value) for value in drawn} == {round(value) for corner in plate.wipe_tower for value in corner}
    assert "Change to" not in page.text


def test_it_names_only_the_files_that_were_written(write_guide, small):
    page = write_guide(small(only="marker", slicer="cura"), formats=("stl", "dxf", "guide"))
    assert ".3mf" not in page.text
    assert "boardwright coupon" not in page.text  # markers alone have no fit to try
    for words in ("laser/", "Plate 1", "only marker", "Pause at Height"):
        assert words in page.text


def test_with_no_printer_each_part_gives_its_own_change(write_guide, small):
    page = write_guide(small(printer=None, only="marker"))
    assert "No printer was named" in page.text
    assert "Plate" not in page.text
    assert page.text.count("layer 51 (10.2 mm)") == 3


def test_a_coupon_has_its_advice_and_no_rules(write_guide):
    page = write_guide(bw.plan_coupon(bw.load_preset("seven-stones"), bw.load_printer("flsun-q5")))
    assert all(advice in page.text for advice in page.plan.design.advice)
    assert "Rules" not in page.text
    assert "part of a kit" not in page.text


def test_parts_laid_out_in_rows_do_not_touch():
    plan = bw.plan(bw.load_preset("vale-quick"), only="tile,meeple,bag")
    outlines = [
        shapely.affinity.translate(plan.part(each.part).footprint, each.transform[0][3], each.transform[1][3])
        for each in plan.table
    ]
    assert len(outlines) == sum(part.copies for part in plan.parts)
    assert len(shapely.union_all(shapely.buffer(outlines, 1)).geoms) == len(outlines)
