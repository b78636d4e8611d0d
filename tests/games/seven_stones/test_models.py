import cadquery as cq
import pytest

from boardwright.games.seven_stones import models

SIZES = {
    "gameboard": (190, 190, 3.8),
    "board_quarter": (108, 95, 8),
    "counterboard": (103.2, 212, 3.4),
    "counterboard_light_half": (103.2, 112.8, 8.8),
    "counterboard_dark_half": (103.2, 99.2, 8.8),
    "tower": (18, 18, 16.8),
    "marker": (10.5, 10.5, 10.8),
    "bolt": (16, 3.5, 3.5),
}


@pytest.mark.parametrize("name", SIZES)
def test_each_model_is_one_call_from_a_solid(name):
    model = getattr(models, name)()
    box = model.val().BoundingBox()
    assert isinstance(model, cq.Workplane)
    assert model.solids().size() == 1
    assert model.val().isValid()
    assert (box.xlen, box.ylen, box.zlen, box.zmin) == pytest.approx((*SIZES[name], 0), abs=0.01)


def test_a_model_takes_its_description_and_can_be_cut():
    tall = models.tower(models.Piece(diameter=20, height=30))
    drilled = tall.faces(">Z").workplane().hole(4)
    assert tall.val().Volume() - drilled.val().Volume() == pytest.approx(30 * 3.1416 * 4, rel=0.001)


def test_an_inlay_fills_its_engraving():
    import shapely

    piece = models.Piece(18, 16, shapely.box(-3, -2, 4, 5), relief=-0.8)
    filled = models.tower(piece).union(models.inlay(piece)).val().Volume()
    assert models.inlay(piece).val().Volume() == pytest.approx(49 * 0.8)
    assert filled == pytest.approx(models.tower(models.Piece(18, 16)).val().Volume())
