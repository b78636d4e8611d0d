"""Runs the checks for a build: not at all for files already proved, and on the other core where that saves time."""

import contextlib
import gc
import importlib
import json
import subprocess
import sys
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
        self._request: tuple[str, str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._helper:
            self._helper.kill()
            with contextlib.suppress(OSError):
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

    def start(self, folder: Path, manifest: str) -> None:
        """Begin on the files that `manifest` lists. It holds their hashes, so it stands for all that is checked."""
        self._request = None if self._cache.get(("verdict", manifest)) == _PASSED else (str(folder), manifest)
        if self._request and self._helper and self._helper.stdin:
            with contextlib.suppress(OSError):  # it has died, which `finish` finds
                print(json.dumps(self._request), file=self._helper.stdin, flush=True)

    def finish(self) -> None:
        """Raises CheckError unless the files passed."""
        if not self._request:
            return
        answer = self._helper.stdout.readline() if self._helper and self._helper.stdout else ""
        if found := json.loads(answer) if answer.startswith("[") else _faults(*self._request):
            raise CheckError(found)
        self._cache.put(("verdict", self._request[1]), _PASSED)


def _faults(folder: str, manifest: str) -> list[str]:
    from boardwright.checks.kit import faults
    from boardwright.checks.schema import Manifest

    return faults(Path(folder), Manifest.model_validate_json(manifest))


def serve() -> None:
    gc.disable()  # it would only walk the libraries' objects again and again as they load
    importlib.import_module(_CHECKS)
    gc.freeze()
    gc.enable()
    print(json.dumps(_faults(*json.loads(sys.stdin.readline()))), flush=True)
