import math

import pytest

from boardwright.errors import InputError
from boardwright.printers import load_printer

SQUARE = ["220x220", "220 X 220 mm", "220×220", "220*220", "220", "22x22cm", "22 cm x 220 mm", "220mm x 220"]
SQUARE += ["220 by 220", "“220x220”", "２２０ｘ２２０", "220х220", "220\u00a0x\u00a0220\u00a0mm²"]
ROUND = ["d200", "D 200 mm", "Ø200", "⌀ 20cm", "dia. 200", "200 round", "200mm diameter", "round 200", "d=200"]


@pytest.mark.parametrize(
    ("typed", "size", "identifier"),
    [
        *((typed, (220, 220, None), "220x220") for typed in SQUARE),
        ("250x210x220", (250, 210, 220), "250x210x220"),
        ("25 x 21 x 22 cm", (250, 210, 220), "250x210x220"),
        ("220,5x220,5", (220.5, 220.5, None), "220.5x220.5"),
        *((typed, (254, 203.2, None), "254x203.2") for typed in ['10"x8"', "10 x 8 in.", "10x8”", "10 x 8 Inches"]),
        ("d200x300", (200, 200, 300), "d200x300"),
    ],
)
def test_sizes(profiles, typed, size, identifier):
    printer = profiles.sound(load_printer(bed=typed))
    assert (profiles.measure(printer), printer.id, printer.slicer) == (size, identifier, "prusa")


@pytest.mark.parametrize("typed", ROUND)
def test_ways_to_say_round(typed):
    assert load_printer(bed=typed) == load_printer(bed="d200")


@pytest.mark.parametrize("diameter", [110, 200, 203.2, 333.3333])
def test_a_round_bed_lies_within_its_circle(profiles, diameter):
    printer = load_printer(bed=f"d{diameter}")
    assert len(printer.bed) >= 64
    assert profiles.measure(printer) == (diameter, diameter, None)
    radius = diameter / 2
    assert all(radius - 0.001 < math.dist(point, (radius, radius)) <= radius + 1e-9 for point in printer.bed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "not a size") for typed in ["", "x", "220x", "nan", "infxinf", "1e999", "220 220", "9x9ft"]),
        *((typed, "20 to 5000") for typed in ["0x0", "-220x220", "d-200", "1e9x220", "8x8"]),
        ("220x220x0", "height"),
        ("220,220", "could mean"),
        ("22cm x 220", "some numbers only"),
        ("1x2x3x4", "too many"),
        ("d200x200x200", "too many"),
        ("2" * 1000, "too long"),
    ],
)
def test_refusals(typed, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load_printer(bed=typed)
    assert caught.value.keys == ("bed",)
