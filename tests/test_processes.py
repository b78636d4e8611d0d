"""Work in other processes, with real ones."""

import dataclasses
import math
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.kit import Recipe
from boardwright.processes import StoppedError, Worker

on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux forks, and ends a child that is in native code"
)


def script(folder, text):
    (folder / "script.py").write_text(text, "utf-8")
    return [sys.executable, folder / "script.py"]


def test_a_worker_answers_in_order_and_survives_errors_and_printing():
    with Worker() as worker:
        worker.send(os.write, 1, b"noise\n")
        worker.send(bytes.upper, b"\r\na" * 100_000)
        worker.send(os.getpid)
        assert [worker.receive(), worker.receive()] == [6, b"\r\nA" * 100_000]
        pid = worker.receive()
        with pytest.raises(bw.InputError) as caught:
            worker.call(bw.load_preset, "seven-stones", {"board.pitch": -1})
        assert caught.value.keys == ("board.pitch",)
        with pytest.raises(RuntimeError, match="not for export"):
            worker.call(exec, "class Local(BaseException): pass\nraise Local('not for export')", {})
        assert worker.call(os.getpid) == pid != os.getpid()
    assert not worker.is_alive


def test_a_worker_that_dies_or_overruns_is_reported():
    with Worker() as worker:
        for _ in range(2):
            with pytest.raises(StoppedError):
                worker.call(os._exit, 3, seconds=600)
    with Worker() as worker, pytest.raises(TimeoutError):
        worker.call(math.factorial, 10**9, seconds=0.05)


def test_a_time_limit_is_for_one_call():
    with Worker() as worker:
        assert worker.call(abs, -1, seconds=0.5) == 1
        assert worker.call(time.sleep, 0.6) is None


def test_a_worker_finds_its_callers_modules_without_running_its_script(tmp_path):
    (tmp_path / "beside.py").write_text("def answer(): return 42", "utf-8")
    (tmp_path / "sitecustomize.py").write_text("print('welcome', flush=True)", "utf-8")
    unguarded = """
import beside
from boardwright.processes import Worker
with open("runs", "a") as log:
    log.write("x")
print(Worker().call(beside.answer))
"""
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    out = subprocess.check_output(script(tmp_path, unguarded), cwd=tmp_path, env=os.environ | {"PYTHONPATH": path})
    assert (out.split(), (tmp_path / "runs").read_text("utf-8")) == ([b"welcome", b"42"], "x")


BUSY = """
import os, re, time

def busy(fifo, native):
    os.write(os.open(fifo, os.O_WRONLY), b"%10d" % os.getpid())
    re.match("(a+)+b", "a" * 99) if native else time.sleep(600)  # the match never lets go of the interpreter's lock
"""
PARENTS = {
    "worker": (1, "Worker().call(busy, 'fifo', True)"),
    "forks": (2, "list(map_in_forks(2, busy, ['fifo'] * 2, [True] * 2))"),
    "fork": (1, "Fork(lambda: busy('fifo', True)).receive()"),
    # This leaves the watchdog as it is on macOS and Windows.
    "worker, by its pipe alone": (
        1,
        "w = Worker(); w.call(exec, 'import ctypes; ctypes.CDLL(None).prctl(1, 0)'); w.call(busy, 'fifo', False)",
    ),
}


@on_linux
@pytest.mark.parametrize("case", PARENTS)
def test_no_child_outlives_a_killed_parent(tmp_path, case):
    """Each child holds a pipe open, which therefore ends when the last of them does."""
    children, work = PARENTS[case]
    (tmp_path / "work.py").write_text(BUSY, "utf-8")
    os.mkfifo(tmp_path / "fifo")
    pipe = os.open(tmp_path / "fifo", os.O_RDONLY | os.O_NONBLOCK)
    command = script(tmp_path, f"from boardwright.processes import *\nfrom work import busy\n{work}")

    def read():
        return os.read(pipe, 10) if select.select([pipe], [], [], 60)[0] else None

    with subprocess.Popen(command, cwd=tmp_path) as parent:
        try:
            pids = [int(read()) for _ in range(children)]
        finally:
            parent.kill()
    ended = read() == b""
    os.close(pipe)
    for pid in () if ended else pids:
        os.kill(pid, signal.SIGKILL)
    assert ended


def has_ended(pid):
    try:
        return "(zombie)" in Path(f"/proc/{pid}/status").read_text("utf-8")
    except (FileNotFoundError, ProcessLookupError):
        return True


@on_linux
def test_the_svg_worker_ends_with_a_killed_command(tmp_path):
    blurs = '<rect width="99" height="99" filter="url(#f)"/>' * 3000
    (tmp_path / "slow.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><filter id="f"><feTurbulence numOctaves="9" '
        f'baseFrequency="1"/></filter>{blurs}</svg>',
        "utf-8",
    )

    def drawing(parent):
        children = Path(f"/proc/{parent}/task/{parent}/children").read_text("utf-8").split()
        return next((int(pid) for pid in children if "resvg" in Path(f"/proc/{pid}/maps").read_text("utf-8")), None)

    arguments = [sys.executable, "-m", "boardwright", "symbols", "trace", "slow.svg", "--out", "out"]
    with subprocess.Popen(arguments, cwd=tmp_path) as parent:
        try:
            # Until it runs a program of its own, a child has its parent's libraries, and no thread but one.
            while not ((pid := drawing(parent.pid)) and len(list(Path(f"/proc/{pid}/task").iterdir())) > 1):
                assert parent.poll() is None
                time.sleep(0.02)
            os.kill(pid, signal.SIGSTOP)  # so that its own time limit cannot end it
        finally:
            parent.kill()
    for _ in range(3000):
        if has_ended(pid):
            return
        time.sleep(0.02)
    os.kill(pid, signal.SIGKILL)
    pytest.fail("the worker outlived its command")


@on_linux
def test_ctrl_c_does_not_reach_a_fork_that_is_starting(tmp_path):
    text = """
import os, signal
from boardwright.processes import Fork, map_in_forks
os.register_at_fork(after_in_child=lambda: signal.raise_signal(signal.SIGINT))
print(*map_in_forks(2, abs, [-1, -2]), Fork(lambda: 3).receive())
"""
    done = subprocess.run(script(tmp_path, text), capture_output=True)
    assert (done.stdout, done.stderr) == (b"1 2 3\n", b"")


@on_linux
def test_a_fork_gives_its_error_or_its_death_and_can_be_ended(tmp_path):
    text = """
import os, time
from boardwright.processes import Fork
for call in ((int, "x"), (os._exit, 3)):
    try:
        with Fork() as fork:
            fork.send(*call)
            fork.receive()
    except Exception as error:
        print(type(error).__name__)
with Fork(lambda: time.sleep(6000)):
    pass
"""
    assert subprocess.check_output(script(tmp_path, text), timeout=600).split() == [b"ValueError", b"StoppedError"]


def test_a_part_that_the_kernel_cannot_build_is_a_check_error():
    part = bw.plan(bw.load_preset("seven-stones"), only=["marker-sun"]).parts[0]
    broken = dataclasses.replace(part, recipe=Recipe("math:sqrt", -1))
    with pytest.raises(bw.CheckError, match="marker-sun: CadQuery could not build it"):
        bw.part_mesh(broken, cache=False)


def test_a_recipe_that_gives_a_mesh_is_built_without_the_kernel(tmp_path):
    plan = bw.plan(bw.load_preset("seven-stones"), only=["marker-sun"])
    expected = bw.build(plan, tmp_path / "solid", formats="stl").folder / plan.parts[0].file
    text = """
import dataclasses, sys, trimesh
import boardwright as bw
from boardwright.geometry.mesh import Mesh
from boardwright.kit import Recipe

def read(path):
    return Mesh.from_triangles(trimesh.load(path).triangles)

plan = bw.plan(bw.load_preset("seven-stones"), only=["marker-sun"])
part = dataclasses.replace(plan.parts[0], recipe=Recipe("__main__:read", sys.argv[1], gives_mesh=True))
plan = dataclasses.replace(plan, design=dataclasses.replace(plan.design, parts=(part,)))
bw.build(plan, "mesh", cache=False, progress=lambda done, total, doing: print(doing))
print(*sys.modules)
"""
    said = subprocess.check_output([*script(tmp_path, text), expected], cwd=tmp_path, text=True).casefold().split()
    assert {"marker-sun", "done"} <= set(said)
    assert not {"cadquery", "ocp"} & set(said)
    assert "boardwright.checks.kit" not in said  # the checks ran in another process
    assert (tmp_path / "mesh" / plan.parts[0].file).stat().st_size == expected.stat().st_size
