"""Whole processes, interleaved, each as a ratio to importing CadQuery in the same round.

python benchmarks/speed.py [--rounds N]
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from boardwright.cli.console import table
from boardwright.resources import PACKAGE

UNIT = "import cadquery"
STL = "seven-stones, STL, no cache"
MEMORY_LIMIT_MIB = 1536


@dataclass(frozen=True)
class Case:
    arguments: str
    target: float
    against: str = UNIT


CASES = {
    STL: Case("build seven-stones --format stl --no-cache", 2.0),
    "seven-stones, default formats, no cache": Case("build seven-stones --no-cache", 3.0),
    "vale, STL, no cache": Case("build vale --format stl --no-cache", 2.5),
    "seven-stones, STL, from the cache": Case("build seven-stones --format stl", 0.6),
    "plan": Case("plan seven-stones", 0.35),
    "plan, no cache": Case("plan seven-stones --no-cache", 0.35),
    "size 22, STL, no cache": Case(
        "build seven-stones --set board.size=22 --symbols numbers --format stl --no-cache", 6, STL
    ),
}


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
    commands = {UNIT: ["-c", UNIT]}
    for name, case in CASES.items():
        commands[name] = ["-m", "boardwright", *case.arguments.split(), "--printer", "prusa-mini"]
    with tempfile.TemporaryDirectory() as cache:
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
