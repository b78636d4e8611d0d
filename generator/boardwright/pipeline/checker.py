"""Runs the checks for a build: not at all for files already proved, and on the other core where that saves time."""

import contextlib
import gc
import importlib
import json
import sys
from pathlib import Path
from typing import Self

from boardwright.cache import Cache
from boardwright.errors import CheckError
from boardwright.processes import Fork, Worker, may_fork

_CHECKS = "boardwright.checks.kit"
_PASSED = b"passed"


class Checker:
    """The checks of one build."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._helper: Fork | Worker | None = None
        self._request: tuple[Path, str] | None = None
        self._is_shared = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._helper:
            self._helper.close()

    def warm_up(self) -> None:
        """Start a process that loads the checks' libraries while this one makes the meshes."""
        if may_fork():
            self._helper = Fork()
        elif _CHECKS not in sys.modules and sys.executable and not getattr(sys, "frozen", False):
            self._helper = Worker()
        if self._helper:
            self._helper.send(_load_checks)

    def start(self, folder: Path, manifest: str, *, is_last: bool) -> None:
        """Begin on the files that `manifest` lists. It holds their hashes, so it stands for all that is checked.

        If they are the last that this process has to write, it is free to do half of the work.
        """
        self._request = None if self._cache.get(("verdict", manifest)) == _PASSED else (folder, manifest)
        self._is_shared = is_last
        if self._request and self._helper:
            self._helper.send(_faults, *self._request, "FIT" if is_last else "ALL")

    def finish(self) -> None:
        """Raises CheckError unless the files passed."""
        if not self._request:
            return
        if found := self._verdict(*self._request):
            raise CheckError(found)
        self._cache.put(("verdict", self._request[1]), _PASSED)

    def _verdict(self, folder: Path, manifest: str) -> list[str]:
        if self._helper:
            own = _faults(folder, manifest, "LAYERS") if self._is_shared else []
            with contextlib.suppress(Exception):  # the helper only saves time: without it, this process checks
                self._helper.receive()  # from `_load_checks`
                return list(dict.fromkeys([*self._helper.receive(), *own]))
        return _faults(folder, manifest, "ALL")


def _load_checks() -> None:
    gc.disable()  # it would only walk the libraries' objects again and again as they load
    importlib.import_module(_CHECKS)
    gc.freeze()
    gc.enable()


def _faults(folder: Path, manifest: str, share: str) -> list[str]:
    """`share` goes by its name, so that a build from the cache need not load the checks."""
    from boardwright.checks.kit import Share, faults
    from boardwright.checks.schema import Manifest

    return faults(folder, Manifest.model_validate(json.loads(manifest)), Share[share])
