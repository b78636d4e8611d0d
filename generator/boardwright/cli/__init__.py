"""The `boardwright` command. This file loads next to nothing, so that Ctrl-C is in hand before the libraries load."""

import gc
import os
import sys

import lazy_loader

from boardwright.cli import interrupts

__getattr__, __dir__, _ = lazy_loader.attach(__name__, submod_attrs={"commands": ["app", "main"]})


def program() -> None:
    """`main`, in a process of its own, where it can skip work that a short-lived process gains nothing from."""
    # Loading the libraries makes millions of lasting objects, which the collector would walk again and again.
    gc.set_threshold(200_000, 20, 100)
    # No matrix here is large enough for threads, and idle ones spin on the core that the checks need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every installed package's metadata
    status = interrupts.status_of(_run)
    gc.freeze()  # or it walks them all once more on the way out
    sys.exit(status)


def _run() -> None:
    from boardwright.cad.loading import forgo_vtk
    from boardwright.cli.streams import guarded_streams

    forgo_vtk()
    with guarded_streams():
        from boardwright.cli.commands import main

        main()
