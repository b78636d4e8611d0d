import functools
import itertools

import numpy as np
import pytest

from boardwright.errors import InputError
from boardwright.symbols import builtin_sets, fit_set, load_set
from symbols.drawing import FACES

SIZES = {"colours": 9, "fantasy": 7, "letters": 26, "numbers": 25, "shapes": 7, "space": 7}
loaded = functools.cache(load_set)


def test_the_sets_that_ship():
    assert builtin_sets() == tuple(SIZES)


@pytest.mark.parametrize("name", SIZES)
def test_each_prints_as_drawn_on_standard_and_compact_pieces(name):
    symbols = loaded(name)
    assert symbols.warnings == ()
    assert len({s.slug for s in symbols.symbols}) == len({s.colour for s in symbols.symbols}) == SIZES[name]
    for faces in (FACES, {"tower": 11.6, "marker": 7.4}):
        fitted = fit_set(symbols, faces, 0.4)
        assert fitted.warnings == () and not fitted.has_fine_detail


def test_a_smaller_board_takes_the_first_symbols():
    assert [symbol.name for symbol in load_set("SPACE", 3).symbols] == ["rocket", "planet", "alien"]
    assert len(load_set("Colors", 5).symbols) == 5


def test_a_larger_board_is_pointed_to_numbers():
    with pytest.raises(InputError, match=r'has 7 symbols, and 9 are needed\. Use "numbers"'):
        load_set("space", 9)


@pytest.mark.parametrize(("name", "marked"), [("numbers", "69"), ("letters", "MNVWZ")])
def test_characters_that_turn_into_others_are_underlined(name, marked):
    single = [symbol for symbol in loaded(name).symbols if len(symbol.name) == 1]
    assert "".join(symbol.name for symbol in single if len(symbol.outline.geoms) == 2) == marked


# A second opinion: dichromats as a projection in cone space (Viénot, Brettel and Mollon, 1999), measured in CIELAB.
TO_CONES = np.array([[17.8824, 43.5161, 4.11935], [3.45565, 27.1554, 3.86714], [0.0299566, 0.184309, 1.46709]])
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def as_seen(colour, lost_cone):
    encoded = np.array(list(bytes.fromhex(colour[1:]))) / 255
    cones = TO_CONES @ encoded**2.2
    if lost_cone is not None:
        # What is left is the plane through white and a primary that such an eye sees truly.
        normal = np.cross(TO_CONES.sum(axis=1), TO_CONES[:, 0 if lost_cone == 2 else 2])
        cones[lost_cone] -= normal @ cones / normal[lost_cone]
    xyz = TO_XYZ @ np.linalg.solve(TO_CONES, cones).clip(0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("lost_cone", [None, 0, 1, 2], ids=["full", "protan", "deutan", "tritan"])
def test_colours_stay_apart_and_show_on_ivory_for_colour_blind_players(lost_cone):
    colours = {symbol.colour for name in SIZES for symbol in loaded(name).symbols[:9]}
    for pair in itertools.combinations([*sorted(colours), "#e8e0cc"], 2):
        assert np.linalg.norm(as_seen(pair[0], lost_cone) - as_seen(pair[1], lost_cone)) > 15, pair
