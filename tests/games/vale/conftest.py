import functools
import json
from types import SimpleNamespace

import manifold3d
import pytest
import trimesh

import boardwright as bw


def read_solid(path):
    mesh = trimesh.load_mesh(path)
    return manifold3d.Manifold(manifold3d.Mesh(mesh.vertices.astype("f4"), mesh.faces.astype("u4")))


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds a preset once, and gives its manifest's parts and their STL files as solids, both by name."""

    @functools.cache
    def build(preset, only=(), **overrides):
        folder = tmp_path_factory.mktemp("vale") / "kit"
        bw.build(bw.plan(bw.load_preset(preset, overrides), only=only), folder, formats="stl")
        parts = {part["name"]: part for part in json.loads((folder / "manifest.json").read_text("utf-8"))["parts"]}
        return SimpleNamespace(parts=parts, solids={name: read_solid(folder / parts[name]["file"]) for name in parts})

    return build
