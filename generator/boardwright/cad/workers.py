"""Meshing many solids: on several cores where that is free and safe, else one after another."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from boardwright.cad.kernel import load_kernel, make_mesh
from boardwright.errors import CheckError
from boardwright.kit import Recipe

MOST_WORKERS = 4


def make_meshes(recipes: Mapping[str, Recipe]) -> Generator[bytes, None, None]:
    """Each mesh as bytes, in order. The names are for messages."""
    workers = min(len(recipes), _cores_to_fork_on())
    load_kernel()
    if workers < 2:
        yield from map(_mesh, recipes, recipes.values())
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker)
    try:
        yield from pool.map(_mesh, recipes, recipes.values())
    except BrokenExecutor:
        raise CheckError(
            ["CadQuery stopped short, perhaps for lack of memory. Close other programs, and try again."]
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores_to_fork_on() -> int:
    """A fork shares the loaded kernel, where a new process would take as long to load it as the solids take to build.

    It is safe only on Linux, with no other thread, and before the kernel has run and started threads of its own.
    """
    if sys.platform != "linux" or "OCP" in sys.modules or threading.active_count() > 1:
        return 1
    return 1 if multiprocessing.current_process().daemon else min(MOST_WORKERS, len(os.sched_getaffinity(0)))


def _start_worker() -> None:
    # Ctrl-C is the parent's to handle, and a worker must not outlive a parent that was killed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _mesh(name: str, recipe: Recipe) -> bytes:
    try:
        return make_mesh(recipe).to_bytes()
    except OSError:
        raise
    except Exception as error:  # the kernel's exceptions share no base class
        raise CheckError([f"{name}: CadQuery could not build it ({error!r}). Change a dimension slightly."]) from error
