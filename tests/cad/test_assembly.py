"""`bw.assembly`, and the STEP file of it as the kernel's own reader finds it."""

import dataclasses
import itertools
import re
from collections import Counter
from unittest import mock

import cadquery as cq
import numpy as np
import pytest
from OCP.Quantity import Quantity_TOC_sRGB

import boardwright as bw
from boardwright.cad import kernel
from boardwright.kit import Design, Recipe, Relief
from boardwright.pipeline.planning import plan_design
from support import Kit

SMALL = {"board.size": 3, "symbols.set": "shapes"}
CURVES = {"mix": [{"name": "curve", "kind": "node", "exits": [0, 1], "count": 2}], "road.length": 1}


def code(colour):
    return "#" + "".join(f"{round(255 * share):02x}" for share in colour.wrapped.GetRGB().Values(Quantity_TOC_sRGB))


def matrix(location):
    motion = location.wrapped.Transformation()
    return [[motion.Value(row, column) for column in (1, 2, 3, 4)] for row in (1, 2, 3)]


def part_of(child):
    return child.name.partition("_")[0]


def with_part(plan, **changes):
    """A plan with no game, of the first part so changed."""
    return plan_design(Design((dataclasses.replace(plan.parts[0], **changes),)), bw.Settings())


@pytest.fixture(scope="module")
def bolts():
    return bw.plan(bw.load_preset("seven-stones", {"split.mode": "quarters"}), only="bolt")


def test_the_step_file_reads_back_with_its_names_colours_and_places(tmp_path):
    plan = bw.plan(bw.load_preset("seven-stones", SMALL | {"split.mode": "quarters", "split.joint": "dovetail"}))
    kit = Kit(bw.build(plan, tmp_path / "kit", formats="step").folder)
    file = kit.folder / "step/assembly.step"
    read = cq.Assembly.load(str(file))
    assert [child.name for child in read.children] == [child.name for child in bw.assembly(plan).children]
    for child, piece in zip(read.children, plan.table, strict=True):
        assert part_of(child) == piece.part
        assert code(child.color) == kit.parts[piece.part]["colour"]
        box = child.obj.moved(child.loc).BoundingBox()
        placed = kit.solid(piece.part, piece.transform)
        assert (box.xmin, box.ymin, box.zmin, box.xmax, box.ymax, box.zmax) == pytest.approx(
            placed.bounding_box(), abs=0.05
        )
        assert child.obj.Volume() == pytest.approx(placed.volume(), rel=0.01)
    tower = next(child for child in read.children if child.name.startswith("tower"))
    relief, inked = plan.part(part_of(tower)).relief, tower._subshape_colors
    assert tower.obj.isValid()
    assert {code(colour) for colour in inked.values()} == {relief.colour}
    assert len(inked) == sum(face.BoundingBox().zmax > relief.start + 0.1 for face in tower.obj.Faces())
    text = file.read_text("utf-8")
    assert text.count("MANIFOLD_SOLID_BREP") == len(plan.parts) < len(plan.table)
    assert set(re.findall(r"PRODUCT\('([^']*)'", text)) == {"seven-stones", *kit.parts}
    assert all((kit.folder / f"step/{name}.step").exists() for name in kit.parts)


@pytest.mark.parametrize(
    "make",
    [
        lambda: bw.plan(bw.load_preset("seven-stones", SMALL | {"symbols.style": "inlay"})),
        lambda: bw.plan(bw.load_preset("vale", CURVES | {"path.style": "inlay"}), bw.load_printer("prusa-mini")),
        lambda: bw.plan(bw.load_preset("vale"), only="bag"),
        lambda: bw.plan_coupon(bw.load_preset("seven-stones")),
    ],
    ids=["seven-stones", "vale", "partial", "coupon"],
)
def test_every_piece_on_the_table_is_a_child_and_so_is_its_inlay(make):
    plan = make()
    children = bw.assembly(plan).children
    expected = [
        (piece, body) for piece in plan.table for part in [plan.part(piece.part)] for body in (part, part.inlay) if body
    ]
    assert len({child.name for child in children}) == len(expected)
    assert len({id(child.obj) for child in children}) == len({id(body) for _, body in expected})
    for child, (piece, body) in zip(children, expected, strict=True):
        assert (part_of(child), code(child.color)) == (piece.part, body.colour)
        assert child.name.endswith("_inlay") == isinstance(body, bw.Inlay)
        assert np.allclose(matrix(child.loc), piece.transform[:3])


@pytest.mark.parametrize("only", ["bolt", "tower"])
def test_a_face_that_crosses_the_change_is_divided_there(only):
    plan = bw.plan(bw.load_preset("seven-stones", SMALL | {"split.mode": "quarters"}), only=only)
    plain = bw.assembly(with_part(plan, relief=None)).children[0].obj
    child = bw.assembly(with_part(plan, relief=Relief(1.3, "#ff0000"))).children[0]
    inked = list(child._subshape_colors)
    assert child.obj.isValid() and len(child.obj.Solids()) == 1
    assert child.obj.Volume() == pytest.approx(plain.Volume(), rel=1e-4)
    assert min(face.BoundingBox().zmin for face in inked) == pytest.approx(1.3, abs=0.01)
    rest = set(child.obj.Faces()) - set(inked)
    assert max(face.BoundingBox().zmax for face in rest) == pytest.approx(1.3, abs=0.01)


def test_editing_an_assembly_does_not_reach_the_next(bolts):
    first = bw.assembly(bolts)
    first["bolt_1"].obj.move(cq.Location(0, 0, 50))
    first.remove("bolt_2")
    second = bw.assembly(bolts)
    assert second["bolt_1"].obj.BoundingBox().zmin == pytest.approx(0, abs=1e-3)
    assert Counter(map(part_of, second.children)) == {"bolt": bolts.parts[0].copies}


@pytest.mark.parametrize("name", ["assembly", "kit"])
def test_a_part_may_have_the_name_of_the_file_or_of_the_root(bolts, name, tmp_path):
    plan = with_part(bolts, name=name, quantity=1, spares=0)
    folder = bw.build(plan, tmp_path / "kit", formats="step").folder
    assert len(list((folder / "step").iterdir())) == 2
    assert [child.name for child in cq.Assembly.load(str(folder / "step/assembly.step")).children] == [name]


def test_the_cached_file_follows_colours_and_counts_and_is_the_same_when_made_again(bolts, tmp_path):
    def step(cache=True, **changes):
        folder = bw.build(with_part(bolts, **changes), tmp_path / "kit", formats="step", cache=cache).folder
        return (folder / "step/assembly.step").read_bytes(), (folder / "step/bolt.step").read_bytes()

    files = [step(), step(colour="#123456"), step(quantity=3)]
    assert all(first[0] != second[0] for first, second in itertools.combinations(files, 2))
    assert step(cache=False) == files[0]


def test_a_solid_is_built_once_for_its_own_file_and_the_assemblys(bolts, tmp_path):
    with mock.patch.object(kernel, "make_solid", wraps=kernel.make_solid) as make_solid:
        bw.build(bolts, tmp_path / "kit", formats="step", cache=False)
    assert make_solid.call_count == 2  # the other is for its mesh


def test_a_mesh_is_refused_before_any_work(bolts, tmp_path):
    plan = with_part(bolts, recipe=Recipe("nowhere:never_called", None, gives_mesh=True))
    with pytest.raises(bw.InputError, match="bolt is a mesh"):
        bw.assembly(plan)
    with pytest.raises(bw.InputError, match="bolt is a mesh"):
        bw.build(plan, tmp_path / "kit", formats="step")
    assert list(tmp_path.iterdir()) == []
