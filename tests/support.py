"""Helpers that tests in every folder share."""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
NO_SHARED = "the folder ../shared, of other people's sample files, is absent"


def _lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must have it")
    pytest.skip(f"needs {what}")


def shared(relative):
    """A sample file from outside the project. A lone clone has none, so there the test skips, even in CI."""
    if not SHARED.is_dir():
        pytest.skip(NO_SHARED)
    if not (path := SHARED / relative).exists():
        _lacking(f"../shared/{relative}")
    return path


def program(name):
    """An outside program's path. Without it the test skips, or fails in CI."""
    return shutil.which(name) or _lacking(name)


@dataclass
class Result:
    code: int
    out: str
    err: str


def run(*arguments):
    """The command, run in this process so that the kernel loads once."""
    from boardwright.cli import main

    out, err, code = io.StringIO(), io.StringIO(), 0
    with (
        mock.patch.object(sys, "argv", ["boardwright", *map(str, arguments)]),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            code = stop.code or 0
    return Result(code, out.getvalue(), err.getvalue())


def command(*arguments, **options):
    """The command in a process of its own."""
    done = subprocess.run(
        [sys.executable, "-m", "boardwright", *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )
    return Result(done.returncode, done.stdout, done.stderr)


def plan_without_a_game():
    """Plain settings, a few loose parts, and neither rules nor a table."""
    import boardwright as bw
    from boardwright.kit import Design
    from boardwright.pipeline.planning import plan_design

    parts = bw.plan(bw.load_preset("seven-stones"), only="marker").parts
    return plan_design(Design(parts), bw.Settings(), bw.load_printer(bed="200"))


def tree(folder):
    """Every file under the folder, with its bytes."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Kit:
    """An output folder, read with no help from the package."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.manifest = json.loads((self.folder / "manifest.json").read_text("utf-8"))
        self.parts = {part["name"]: part for part in self.manifest["parts"]}

    def mesh(self, name):
        import trimesh

        return trimesh.load_mesh(self.folder / self.parts[name]["file"])

    def solid(self, name, transform=None):
        import manifold3d
        import numpy as np

        mesh = self.mesh(name)
        solid = manifold3d.Manifold(manifold3d.Mesh(mesh.vertices.astype("f4"), mesh.faces.astype("u4")))
        return solid.transform(np.array(transform, float)[:3]) if transform else solid

    def assembly(self, name):
        return next(assembly for assembly in self.manifest["assemblies"] if assembly["name"] == name)

    def pieces(self, name):
        """The assembly's solids, in place."""
        return [self.solid(piece["part"], piece["transform"]) for piece in self.assembly(name)["pieces"]]

    def save_manifest(self):
        (self.folder / "manifest.json").write_text(json.dumps(self.manifest), "utf-8")
