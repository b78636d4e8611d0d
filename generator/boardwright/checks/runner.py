"""Runs the checks for a build: not at all for files already proved, and on the other core where that saves time."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from boardwright.cache import Cache
from boardwright.errors import CheckError
from boardwright.resources import PACKAGE

_CHECKS = "boardwright.checks.kit"
_PASSED = b"passed"


class Checker:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._helper: subprocess.Popen[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._helper:
            self._helper.kill()
            self._helper.communicate()

    def warm_up(self) -> None:
        """Start a process that loads the checks' libraries while this one loads the kernel."""
        if _CHECKS in sys.modules or not sys.executable or getattr(sys, "frozen", False):
            return
        # A plain child, unlike multiprocessing's, does not run the caller's script again on Windows and macOS.
        start = f"import sys; sys.path.append({str(PACKAGE.parent)!a}); from {__name__} import serve; serve()"
        self._helper = subprocess.Popen(
            [sys.executable, "-P", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
            errors="replace",
        )

    def prove(self, folder: Path, files: Mapping[str, str]) -> None:
        """`files` gives the hash of every file, the manifest included: all that the checks look at."""
        key = ("verdict", files)
        if self._cache.get(key) == _PASSED:
            return
        found = self._ask_helper(folder)
        if found is None:
            from boardwright.checks.kit import faults

            found = faults(folder)
        if found:
            raise CheckError(found)
        self._cache.put(key, _PASSED)

    def _ask_helper(self, folder: Path) -> list[str] | None:
        """The faults, or None where there is no helper or it gave no answer."""
        if not self._helper:
            return None
        answer, _ = self._helper.communicate(json.dumps(str(folder)))
        helper, self._helper = self._helper, None
        return list(json.loads(answer.splitlines()[-1])) if helper.returncode == 0 and answer else None


def serve() -> None:
    from boardwright.checks.kit import faults

    print(json.dumps(faults(Path(json.load(sys.stdin)))), flush=True)
    os._exit(0)  # unloading the libraries would keep the build waiting
