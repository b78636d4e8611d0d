"""The proof of a split model fails on each kind of spoiled kit."""

import json
import shutil

import numpy as np
import pytest
from manifold3d import Manifold

import boardwright as bw
from boardwright.reading.manifest import file_hash
from model_files import binary_stl, block, corners
from support import Kit

MODELS = {
    "dovetail": block((150, 60, 4)) - block((20, 20, 3), (20, 20, 2)),
    "bolt": block((150, 60, 10)),
    "screw": block((150, 80, 12)),
    "glue": block((150, 2, 2)),
    "whole": (Manifold.sphere(30, 128).scale((1, 1, 0.3)) ^ block((60, 60, 9), (-30, -30, 0))).translate((30, 30, 0)),
}


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    home = tmp_path_factory.mktemp("split")
    for name, solid in MODELS.items():
        (path := home / "a.stl").write_bytes(binary_stl(corners(solid.translate((500, 0, 70)))))
        joint = name if name in ("dovetail", "bolt", "screw") else "auto"
        bw.build(bw.plan_split(path, bw.load_printer(bed="100x100"), joint=joint), home / name, formats="stl")
        kinds = {each["kind"] for each in Kit(home / name).assembly("a")["joints"]}
        assert kinds == {name} - {"whole"}
    return home


class Spoiled(Kit):
    """A kit whose manifest is kept true to its files, so that only the proof can find the fault."""

    def reshape(self, change, number=0):
        piece = self.assembly("a")["pieces"][number]
        solid = change(self.solid(piece["part"], piece["transform"])).transform(np.linalg.inv(piece["transform"])[:3])
        part = self.parts[piece["part"]]
        self.rewrite(part["file"], binary_stl(corners(solid.simplify(1e-3))))
        part["size"] = np.ptp(np.reshape(solid.bounding_box(), (2, 3)), axis=0).tolist()

    def rewrite(self, name, data):
        (self.folder / name).write_bytes(data)
        self.manifest["files"][name] = file_hash(self.folder / name)

    def faults(self):
        (self.folder / "manifest.json").write_text(json.dumps(self.manifest), "utf-8")
        with pytest.raises(bw.CheckError) as caught:
            bw.check(self.folder)
        return str(caught.value)


@pytest.fixture
def spoiled(kits, tmp_path):
    return lambda name: Spoiled(shutil.copytree(kits / name, tmp_path / name))


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("dovetail", lambda s: s + block((1, 1, 1), (5, 5, 3.5)), "material that a.stl has not, near x = 6, y = 6"),
        ("dovetail", lambda s: s + block((20, 20, 0.2), (20, 20, 1.9)), "material that a.stl has not"),
        ("dovetail", lambda s: s - block((1, 1, 1), (5, 5, 3.5)), "part of a.stl is missing, near x = 6, y = 6"),
        ("dovetail", lambda s: s - block((2, 2, 1), (5, 5, 1.5)), "part of a.stl is missing"),
        ("dovetail", lambda s: s - block((40, 40, 0.2), (5, 5, 0)), "part of a.stl is missing"),
        ("dovetail", lambda s: s + block((1, 1, 2), (19.5, 25, 2)), "material that a.stl has not"),
        ("dovetail", lambda s: s + block((20, 20, 2), (20, 20, 2)) - block((20, 20, 2), (21, 20, 2)), "is missing"),
        ("dovetail", lambda s: s.scale((1, 1, 1.05)), "material that a.stl has not"),
        ("bolt", lambda s: s + block((60, 5, 5), (40, 0, 2)), "overlap by"),
        ("screw", lambda s: s - block((3, 3, 20)), "part of a.stl is missing"),
        ("whole", lambda s: s - block((3, 3, 0.2), (30, 30, 0)), "part of a.stl is missing"),
        ("whole", lambda s: s - block((2, 2, 0.3), (30, 30, 4.1)), "part of a.stl is missing"),
    ],
)
def test_a_piece_that_is_not_the_original_is_found(spoiled, name, change, words):
    (kit := spoiled(name)).reshape(change)
    assert words in kit.faults()


def test_a_joint_that_breaks_through_the_face_is_found(spoiled):
    kit = spoiled("bolt")
    joint = kit.assembly("a")["joints"][0]
    x, y, z = np.array(joint["position"]) - 5 * np.array(joint["axis"])
    kit.reshape(lambda solid: solid - block((2, 2, 20), (x - 1, y - 1, z)), joint["pieces"][0])
    assert "a joint breaks through the face" in kit.faults()


def moved(item, row, column, by):
    item["transform"][row][column] += by


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("dovetail", lambda a: moved(a["source"], 0, 3, 0.5), "material that a.stl has not"),
        ("dovetail", lambda a: moved(a["source"], 0, 0, -2), "stretched or mirrored"),
        ("dovetail", lambda a: a.pop("source"), "does not say what model"),
        ("dovetail", lambda a: a["source"].update(body="../a.ply"), "outside the kit's folder"),
        ("dovetail", lambda a: a["steps"][0].update(direction=[1, 0, 0]), "step 1 cannot be carried out"),
        ("dovetail", lambda a: a["joints"].clear(), "no joint holds the seam"),
        ("bolt", lambda a: a["steps"][-1].update(direction=[0, 0, -1]), "cannot be carried out"),
        ("glue", lambda a: moved(a["pieces"][1], 0, 3, 0.8), "the glue between"),
        ("glue", lambda a: a.pop("source"), "the glue between"),
        ("glue", lambda a: a["steps"].clear(), "2 separate groups"),
    ],
)
def test_an_assembly_that_is_not_the_original_is_found(spoiled, name, change, words):
    change((kit := spoiled(name)).assembly("a"))
    assert words in kit.faults()


def test_a_body_that_is_cut_short_is_found(spoiled):
    kit = spoiled("whole")
    kit.rewrite("model/a.ply", (kit.folder / "model/a.ply").read_bytes()[:-13])
    assert "model/a.ply is not a closed solid" in kit.faults()
