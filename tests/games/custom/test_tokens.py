"""Tokens, measured on their meshes."""

import hypothesis
import manifold3d
import numpy as np
import pytest
import shapely
from hypothesis import strategies as st

import boardwright as bw
from boardwright.errors import Key
from boardwright.export.formats import choose_formats
from boardwright.export.instructions.trials import trials
from boardwright.parts.box.contents import families
from support import Kit, run

FLAG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M1 0H9V4H3V10H1Z"/></svg>'


def planned(overrides=(), **token):
    return bw.plan(bw.load_preset("coins", {"tokens.coin": False, "tokens.t": token} | dict(overrides)))


def solid(part):
    vertices, faces = bw.part_mesh(part)
    return manifold3d.Manifold(manifold3d.Mesh(np.array(vertices, "f4"), np.array(faces, "u4")))


def size_of(body):
    return np.ptp(np.reshape(body.bounding_box(), (2, 3)), axis=0)


@pytest.mark.parametrize(
    ("shape", "area", "depth"), [("round", np.pi / 4, 1), ("square", 0.995, 1), ("hexagon", 0.864, 1.13)]
)
def test_a_token_has_its_shape_size_count_and_colour(shape, area, depth):
    (part,) = planned(shape=shape, size=20, thickness=1.2, count=7, colour="teal").parts
    body = solid(part)
    assert (part.role, part.copies, part.colour) == ("token", 7, "#008080")
    assert size_of(body) == pytest.approx((20, 20 * depth, 1.2), abs=0.06)
    assert body.slice(0.6).area() == pytest.approx(400 * area, rel=0.005)


def test_a_token_takes_its_symbols_outline_the_right_way_round(tmp_path):
    (tmp_path / "flag.svg").write_text(FLAG)
    (part,) = planned(shape="symbol", symbol=tmp_path / "flag.svg", style="plain", size=30).parts
    body = solid(part)
    section = shapely.Polygon(*body.slice(2).to_polygons())
    left, front, right, back = section.bounds
    assert size_of(body) == pytest.approx((24.2, 30, 4), abs=0.1)
    corners = shapely.points(
        [(left + 2, front + 2), (left + 2, back - 2), (right - 2, back - 2), (right - 2, front + 2)]
    )
    assert shapely.contains(section, corners).tolist() == [True, True, True, False]


def test_a_symbol_of_several_islands_makes_one_token():
    (part,) = planned(shape="symbol", symbol="ellipsis", size=30).parts
    body = solid(part)
    assert (len(body.decompose()), len(body.slice(4.3).decompose())) == (1, 3)


@pytest.mark.parametrize(("nozzle", "style", "size"), [(0.4, "plain", 22.5), (0.25, "engraved", 23.1)])
def test_the_joins_between_letters_need_no_supports(tmp_path, nozzle, style, size):
    printing = {"print.nozzle": nozzle, "print.layer": 0.1, "print.first_layer": 0.15}
    plan = planned(printing, shape="symbol", symbol="Zoë", style=style, size=size)
    assert len(Kit(bw.build(plan, tmp_path / "kit", formats="stl").folder).solid("token-t").decompose()) == 1


@pytest.mark.parametrize("token", [{"shape": "round"}, {"shape": "hexagon", "symbol": "star"}])
def test_a_rim_holds_the_token_above_it(token):
    (part,) = planned(top="rim", thickness=5, **token).parts
    lower = solid(part)
    upper = lower.translate((0, 0, 4.4))
    assert size_of(lower)[2] == pytest.approx(5)
    assert (lower ^ upper).volume() < 1e-3
    for push in ((0.6, 0, 0), (-0.6, 0, 0), (0, 0.6, 0), (0, -0.6, 0), (0, 0, -0.1)):
        assert (lower ^ upper.translate(push)).volume() > 0.1


def test_a_thin_token_keeps_four_layers_under_its_symbol():
    (part,) = planned({"symbols.depth": 1}, symbol="square", style="engraved", thickness=1.2).parts
    body = solid(part)
    assert (body.slice(0.79).num_contour(), body.slice(0.81).num_contour()) == (1, 2)


def test_one_entry_makes_a_token_for_each_symbol():
    plan = bw.plan(bw.load_preset("coins", {"symbols.set": "cat,dog,fish", "tokens.coin.count": 5}))
    assert {part.name: part.copies for part in plan.parts} == {f"token-coin-{n}": 5 for n in ("cat", "dog", "fish")}
    assert len({round(solid(part).volume()) for part in plan.parts}) == 3
    assert any("Font Awesome" in line for line in plan.design.credits)


def test_six_and_nine_differ_whichever_way_they_lie():
    six, _, seven = planned({"tokens.u.symbol": 9, "tokens.v.symbol": 7}, symbol=6).parts
    assert [len(solid(part).slice(4.3).decompose()) for part in (six, seven)] == [2, 1]


def test_every_style_makes_a_sound_kit_with_a_box_and_laser_sheets(tmp_path):
    styles = ("raised", "engraved", "inlay", "cap")
    tokens = {f"tokens.{style}": {"symbol": "heart", "style": style, "top": "rim", "thickness": 5} for style in styles}
    settings = bw.load_preset("coins", {"tokens.coin": False, "box.include": True, **tokens})
    bw.build(bw.plan(settings, bw.load_printer("prusa-mini")), tmp_path / "kit", formats="stl,3mf,svg")
    kit = Kit(tmp_path / "kit")
    assert kit.parts["cap-cap"]["fits"]["part"] == "token-cap"
    assert kit.solid("token-cap").genus() == 1  # the hole that the cap is pushed out through
    assert len(kit.manifest["storage"][0]["contents"]) == 5
    assert list((kit.folder / "laser").glob("*.svg"))
    spare = bw.plan(bw.load_preset(kit.folder), only=["cap:1"])
    assert choose_formats(None, spare) == ("stl", "3mf")
    coupon = bw.plan_coupon(settings)
    assert sum(bool(part.fits) for part in coupon.parts) == 5
    assert not any("sample" in part.called for part in coupon.parts)  # of joints, which a game with no board lacks


def test_tokens_alone_have_no_coupon():
    with pytest.raises(bw.InputError, match="no fit for a coupon"):
        bw.plan_coupon(bw.load_preset("coins"))


def test_a_capped_token_shares_no_lane_with_one_that_is_as_tall_without():
    dome = {"symbol": "star", "top": "dome", "size": 32, "thickness": 5}
    plan = planned({"tokens.u": dome, "box.include": True}, style="cap", **dome)
    assert [len(family.pieces) for family in families(plan.design) if family.part.role == "token"] == [1, 1]


def test_a_cap_has_the_colour_that_it_is_given():
    token, cap = planned(symbol="star", style="cap", colour="black", cap_colour="red").parts
    assert (token.colour, cap.colour) == ("#000000", "#ff0000")
    assert "that token has no cap" in planned(symbol="star", cap_colour="red").warnings[0]


def test_a_tables_name_may_be_that_of_a_symbols_token():
    plan = planned({"symbols.set": "cat,dog", "tokens.t-cat.size": 9}, each_symbol=True)
    assert [part.name for part in plan.parts] == ["token-t-cat", "token-t-dog", "token-t-cat-2"]


@pytest.mark.parametrize(("bed", "key"), [("28x28x50", "size"), ("90x90x10", "thickness")])
def test_a_token_that_is_too_large_names_the_size_to_lower(bed, key):
    with pytest.raises(bw.InputError) as caught:
        bw.plan(bw.load_preset("coins", {"tokens.coin.thickness": 12}), bw.load_printer(bed=bed))
    assert caught.value.keys == (f"tokens.coin.{key}",)


def test_the_preview_judges_a_symbol_on_its_own_outline_as_the_kit_does(tmp_path):
    bars = "".join(f"M{x} 0h.4v10h-.4Z" for x in np.arange(0, 10, 0.8))
    (tmp_path / "set").mkdir()
    (tmp_path / "set/bars.svg").write_text(FLAG.replace("M1 0H9V4H3V10H1Z", bars))
    flags = ("--symbols", tmp_path / "set", "--set", "tokens.coin.size=16", "--out", tmp_path / "p.png")
    assert '"bars" is lost on the coin token' in run("symbols", "preview", "coins", *flags).err
    own = run("symbols", "preview", "coins", *flags, "--set", "tokens.coin.shape=symbol")
    assert (own.code, own.err) == (0, "")


@pytest.mark.parametrize(
    ("flags", "words"),
    [(("cat,dog", "--preset", "draughts"), "no set of symbols"), (("coins", "--nozzle", "1.2"), "too thin")],
)
def test_a_preview_that_cannot_be_drawn_says_why(flags, words):
    assert words in run("symbols", "preview", *flags).err


@pytest.mark.parametrize(("pattern", "shape"), [("sockets", "round"), ("sockets", "square"), ("hex", "hexagon")])
def test_a_token_that_does_not_fit_its_sockets_is_refused_with_the_size_that_does(pattern, shape):
    board = {"boards.b.pattern": pattern, "boards.b.socket_size": 20}
    with pytest.raises(bw.InputError, match="does not fit the 20 mm sockets") as caught:
        planned(board, shape=shape, size=20)
    largest = next(run.value for run in caught.value.hint.runs if isinstance(run, Key))
    assert caught.value.keys == ("tokens.t.size",)
    assert largest == pytest.approx(14.6 if shape == "square" else 19.7, abs=0.11)
    assert planned(board, shape=shape, size=largest).parts
    assert planned(board, shape=shape, size=20, board="none").parts
    with pytest.raises(bw.InputError, match="does not fit"):
        planned(board, shape=shape, size=largest + 0.2)


TOKENS = st.fixed_dictionaries(
    {
        "shape": st.sampled_from(["round", "square", "hexagon", "symbol"]),
        "size": st.floats(6, 70).map(lambda size: round(size, 1)),
        "thickness": st.floats(1.2, 12).map(lambda size: round(size, 1)),
        "top": st.sampled_from(["flat", "rim", "dome"]),
        "style": st.sampled_from(["raised", "engraved", "inlay", "cap", "plain"]),
        "symbol": st.sampled_from(["moon", "cross", "ring", "B", "12", "none"]),
    }
)
PRINTS = st.sampled_from([(0.4, 0.2, 0.2), (0.4, 0.12, 0.2), (0.6, 0.3, 0.35), (0.25, 0.1, 0.15), (0.8, 0.4, 0.4)])


@hypothesis.settings(max_examples=hypothesis.settings().max_examples // 6)
@hypothesis.given(TOKENS, PRINTS, st.floats(0, 0.4), st.floats(0.2, 2))
def test_any_token_builds_or_is_refused_with_a_way_out(tmp_path_factory, token, printing, clearance, depth):
    overrides = dict(zip(("print.nozzle", "print.layer", "print.first_layer"), printing, strict=True))
    overrides |= {"tokens.coin": False, "print.clearance": round(clearance, 2), "symbols.depth": depth}
    overrides |= {f"tokens.t.{key}": value for key, value in token.items()}
    for _ in range(6):
        try:
            plan = bw.plan(bw.load_preset("coins", overrides))
            break
        except bw.InputError as error:
            offer = next(run for run in error.hint.runs if isinstance(run, Key))
            overrides[offer.name] = "star" if offer.value is None else offer.value
    else:
        raise AssertionError("the hints go round in circles")
    kit = Kit(bw.build(plan, tmp_path_factory.mktemp("kit") / "kit", formats="stl").folder)
    assert min(size_of(kit.solid("token-t"))[:2]) <= overrides["tokens.t.size"] + 0.1


def test_a_coupon_of_caps_alone_tries_the_clearance():
    coupon = bw.plan_coupon(bw.load_preset("coins", {"symbols.style": "cap"}))
    (trial,) = trials(coupon)
    assert trial.key == "print.clearance"
    assert [part.name for part in coupon.parts if part.fits] == [f"coupon-cap-{value:.2f}" for value in trial.values]
