"""Helpers that tests in every folder share."""

import contextlib
import io
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest

ROOT = Path(__file__).parents[1]


def _lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must have it")
    pytest.skip(f"needs {what}")


def shared(relative):
    """A reference file from outside the project. Without it the test skips, or fails in CI."""
    path = ROOT.parent / "shared" / relative
    if not path.exists():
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
