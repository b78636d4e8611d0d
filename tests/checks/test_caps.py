"""The check of caps is seen to fail on kits that are damaged in its way."""

import pytest

CAPPED = ("seven-stones", "--symbols", "colours", "--set", "board.size=3", "--set", "symbols.style=cap")
CAP = "cap-tower-red"


@pytest.fixture
def kit(built, copy_of):
    return copy_of(built(*CAPPED, "--only", "tower,marker,cap", "--format", "stl").folder)


def resized(scale):
    return lambda kit: kit.change(CAP, lambda mesh: mesh.apply_scale((scale, scale, 1)))


def seat(row, column, change):
    def damage(kit):
        kit.parts[CAP]["fits"]["transform"][row][column] += change

    return damage


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (resized(1.01), "does not go into tower"),
        (resized(0.9), "is loose in tower"),
        (seat(2, 3, -0.2), "does not go into tower"),
        (seat(2, 3, 0.3), "does not reach its seat in tower"),
        (seat(0, 0, -2), "is placed scaled or mirrored"),
        (lambda kit: kit.parts[CAP]["fits"].update(part="marker"), "is loose in marker"),
    ],
)
def test_a_cap_that_does_not_fit_is_found(kit, damage, words):
    damage(kit)
    assert f"{CAP} {words}" in kit.faults()


def test_caps_pass_without_the_towers_that_they_are_for(built, copy_of):
    kit = copy_of(built(*CAPPED, "--only", "cap", "--format", "stl").folder)
    assert kit.parts[CAP]["fits"]["part"] == "tower"
    assert kit.faults() == ""


def test_a_cap_for_a_part_that_a_whole_kit_lacks_is_found(kit):
    kit.parts[CAP]["fits"]["part"] = "turret"
    assert kit.faults() == ""
    del kit.manifest["only"]
    assert '"turret" is placed, but is not among the parts' in kit.faults()
