import pytest

import boardwright as bw
from boardwright.joints.bolt import BoltJoint, BoltSettings
from boardwright.packing.bed import Bed
from boardwright.packing.plates import pack_plates
from boardwright.settings.tables import Print


def plates(overrides, role="tower"):
    plan = bw.plan(bw.load_preset("seven-stones", overrides), bw.load_printer("prusa-mini"))
    return plan, [plate for plate in plan.plates if any(plan.part(item.part).role == role for item in plate.items)]


def symbols_on(plan, plate):
    return {plan.part(item.part).details["symbol"] for item in plate.items}


def test_towers_share_one_colour_and_one_plate():
    _, (plate,) = plates({})
    assert (len(plate.items), len(plate.colours), plate.filament_change) == (49, 1, 16)


@pytest.mark.parametrize(
    "overrides",
    [
        {"print.by_colour": True, "symbols.style": "engraved"},
        {"print.by_colour": True, "marker.height": 16},
        {"symbols.set": "colours", "print.filaments": 4},
    ],
)
def test_each_symbol_can_have_its_own_plate(overrides):
    plan, found = plates(overrides)
    assert [(len(symbols_on(plan, plate)), len(plate.items)) for plate in found] == [(1, 8)] * 7
    assert len({plate.colours for plate in found}) == 7


@pytest.mark.parametrize(("filaments", "count"), [("auto", 7), (4, 3), (8, 1)])
def test_no_plate_needs_more_colours_than_the_printer_holds(filaments, count):
    plan, found = plates({"symbols.style": "inlay", "print.filaments": filaments})
    assert len(found) == count
    for plate in found:
        parts = [plan.part(item.part) for item in plate.items]
        needed = {colour for part in parts for colour in (part.colour, part.inlay.colour)}
        assert needed == set(plate.colours)
        assert len(needed) <= plan.settings.filaments
        assert plate.filament_change is None


def test_one_inlay_colour_needs_one_plate():
    assert len(plates({"symbols.style": "inlay", "symbols.colour": "black"})[1]) == 1


def test_quarters_interlock_by_their_true_outlines():
    # Two bounding boxes of 108 × 95 would not fit in 174 × 174.
    assert [len(plate.items) for plate in plates({}, "gameboard")[1]] == [2, 2]


def test_a_part_taller_than_the_printer_is_refused():
    with pytest.raises(bw.InputError, match=r"16\.8 mm tall.*lower tower\.height"):
        bw.plan(bw.load_preset("seven-stones"), bw.load_printer(bed="200x200x15"))


def test_a_long_part_is_turned_to_lie_along_the_diagonal():
    long_bolt = BoltJoint(BoltSettings(bolt_length=30, spare_bolts=0), Print()).fastener(1, "#000000")
    (plate,) = pack_plates([long_bolt], Bed(bw.load_printer(bed="32"), margin=3), filaments=1)
    assert abs(plate.items[0].transform[0][0]) == pytest.approx(0.5**0.5)
