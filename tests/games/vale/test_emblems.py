import pytest
import shapely

import boardwright as bw

PLACES = ("duke-camp", "kahn-camp", "ritual-site", "node-dead-end")
CLEARING = shapely.Point(0, 0).buffer(11)
PEBBLE = 3


def folder_of_bars(folder, *names):
    """The nth picture is n bars, so an emblem can be known by counting."""
    folder.mkdir(exist_ok=True)
    for number, name in enumerate(names, 1):
        bars = "".join(f'<rect x="{20 * index}" width="12" height="50"/>' for index in range(number))
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 140 90">{bars}</svg>'
        (folder / f"{name}.svg").write_text(svg, "utf-8")
    return folder


def planned(source):
    return bw.plan(bw.load_preset("vale", {"symbols.set": source}))


def islands(plan):
    standing = (shapely.get_parts(CLEARING - plan.part(f"tile-{place}").flat.engrave) for place in PLACES)
    return [sum(shapely.area(shapes) > PEBBLE) for shapes in standing]


def test_pictures_go_where_their_names_say(tmp_path):
    plan = planned(folder_of_bars(tmp_path, "Resource nodes", "ritual-site", "Khan's camp", "DUKE"))
    assert islands(plan) == [4, 3, 2, 1]


def test_other_pictures_go_in_order_and_the_rest_are_reported(tmp_path):
    plan = planned(folder_of_bars(tmp_path, "a", "b", "c", "d", "spare"))
    assert islands(plan) == [1, 2, 3, 4]
    assert any('does not use "spare"' in warning for warning in plan.warnings)
    assert any('"b" on the Kahn\'s camp' in advice for advice in plan.design.advice)


def test_one_named_picture_leaves_the_other_emblems(tmp_path):
    duke, kahn, _, node = islands(planned(""))
    assert islands(planned(folder_of_bars(tmp_path, "ritual", "unrelated"))) == [duke, kahn, 1, node]


def test_an_emblem_with_holes_stands_in_its_clearing(built):
    camp = built("vale", only=("tile-duke-camp",), **{"symbols.set": "letters"}).solids["tile-duke-camp"]
    # The land, and the letter A with its counter.
    rings = [shapely.Polygon(ring) for ring in camp.slice(2.1).to_polygons()]
    assert sum(CLEARING.covers(ring) for ring in rings) == 2


def test_two_pictures_for_one_place_are_refused(tmp_path):
    with pytest.raises(bw.InputError, match="for the Kahn's camp"):
        planned(folder_of_bars(tmp_path, "kahn", "khan"))


def test_colours_alone_are_refused():
    with pytest.raises(bw.InputError, match="an emblem needs a shape"):
        planned("colours")
