"""Whole processes, interleaved, each as a ratio to importing CadQuery in the same round.

python benchmarks/speed.py [--rounds N]

It exits with 1 if a case misses its target.
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from boardwright.cli.console import table
from boardwright.resources import PACKAGE

UNIT = "import cadquery"
STL = "seven-stones, STL, no cache"
SPLIT = "split acquire-board.stl, STL, no cache"
MODEL = Path(__file__).resolve().parents[2] / "shared/models/acquire-board.stl"
MEMORY_LIMIT_MIB = 1024


@dataclass(frozen=True)
class Case:
    arguments: str
    target: float
    against: str = UNIT


CASES = {
    STL: Case("build seven-stones --format stl --no-cache", 1.6),
    "seven-stones, default formats, no cache": Case("build seven-stones --no-cache", 1.9),
    "vale, STL, no cache": Case("build vale --format stl --no-cache", 1.4),
    "seven-stones, STL, from the cache": Case("build seven-stones --format stl", 0.2),
    "plan": Case("plan seven-stones", 0.15),
    "plan, no cache": Case("plan seven-stones --no-cache", 0.35),
    "size 22, STL, no cache": Case(
        "build seven-stones --set board.size=22 --symbols numbers --format stl --no-cache", 4, STL
    ),
    SPLIT: Case("split {model} --format stl --no-cache", 1.0),
    "split, ten times the triangles": Case("split {finer} --format stl --no-cache", 10, SPLIT),
}


def write_finer(path: Path) -> None:
    """The model with ten times its triangles: each is cut into nine, and then one in eighteen into three."""
    import numpy as np
    from manifold3d import Manifold, Mesh

    from boardwright.meshes.model import read_model
    from boardwright.meshes.stl import RECORD

    mesh = read_model(MODEL).bodies[0].mesh
    fine = Manifold(Mesh(mesh.vertices, mesh.faces.astype("u4"))).refine(3).to_mesh()
    triangles = fine.vert_properties[fine.tri_verts, :3]
    order = np.argsort(np.linalg.norm(np.cross(*np.diff(triangles, axis=1).swapaxes(0, 1)), axis=1))
    rest, largest = np.split(triangles[order], [-len(mesh.faces) // 2])
    thirds = [np.stack([largest[:, k - 1], largest[:, k], largest.mean(axis=1)], axis=1) for k in range(3)]
    records = np.zeros(len(rest) + 3 * len(largest), RECORD)
    records["corners"] = np.concatenate([rest, *thirds])
    path.write_bytes(bytes(80) + len(records).to_bytes(4, "little") + records.tobytes())


def measure(arguments: list[str], cache: Path) -> tuple[float, float]:
    """Seconds, and the peak memory in MiB of the largest process, where the system tells it."""
    environment = os.environ | {"BOARDWRIGHT_CACHE": str(cache)}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, stdout=log, stderr=log)
        peak = float("nan")
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            peak = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
        if process.wait():
            log.seek(0)
            sys.exit(f"{' '.join(arguments)} failed:\n{log.read().decode(errors='replace')}")
        return time.perf_counter() - start, peak


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure whole processes against the time to import CadQuery.")
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    compileall.compile_dir(PACKAGE, quiet=1)
    cases = {name: case for name, case in CASES.items() if MODEL.exists() or not case.arguments.startswith("split")}
    if cases != CASES:
        print(f"`split` is left out, as {MODEL} is absent.")
    commands = {UNIT: ["-c", UNIT]}
    with tempfile.TemporaryDirectory() as cache:
        finer = Path(cache, "finer.stl")
        if SPLIT in cases:
            # In another process, since a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_finer, finer).result()
        for name, case in cases.items():
            words = (word.format(model=MODEL, finer=finer) for word in case.arguments.split())
            commands[name] = ["-m", "boardwright", *words, "--printer", "prusa-mini"]
        # The first round fills the cache and the system's file cache, and is not counted.
        _, *runs = [{name: measure(line, Path(cache)) for name, line in commands.items()} for _ in range(rounds + 1)]

    rows, missed = [], False
    for name in commands:
        case = CASES.get(name, Case("", 1))
        ratios = [run[name][0] / run[case.against][0] for run in runs]
        ratio, peak = statistics.median(ratios), max(run[name][1] for run in runs)
        miss = ratio > case.target or peak > MEMORY_LIMIT_MIB
        missed |= miss
        seconds = statistics.median(run[name][0] for run in runs)
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        rows.append((name, f"{seconds:.2f}", f"{ratio:.2f}", spread, case.target, f"{peak:.0f}", "MISSED" * miss))
    table(("Case", "Seconds", "Ratio", "Range", "Target", "MiB", ""), rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
