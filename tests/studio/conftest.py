import contextlib
import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from browsing import PATIENCE


@dataclass
class Studio:
    """A real `boardwright studio`, with all that it may write in `home`."""

    home: Path
    port: int = 0

    def __post_init__(self):
        self.folder, self.temp, self.designs = (self.home / name for name in ("working", "temp", "designs"))
        self.folder.mkdir()
        self.temp.mkdir()

    def start(self, *arguments):
        """On the same port as before, if it has run. Returns the address that it prints."""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "boardwright", "studio", *arguments, "--port", str(self.port), "--no-browser"],
            cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.temp), "BOARDWRIGHT_DESIGNS": str(self.designs)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        address = re.search(r"http://127\.0\.0\.1:(\d+)/\S*", self.process.stdout.readline())
        assert address, self.process.communicate(timeout=PATIENCE)[1]
        self.port = int(address[1])
        return address[0]

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def interrupt(self):
        """As a terminal's Ctrl-C, which reaches every process of the group. Returns standard error.

        The pipes close only once each child that inherited them has gone.
        """
        if os.name == "nt":
            self.process.terminate()
        else:
            os.killpg(self.process.pid, signal.SIGINT)
        return self.process.communicate(timeout=PATIENCE)[1]


@contextlib.contextmanager
def _running(home):
    running = Studio(home)
    try:
        running.start()
        yield running
    finally:
        running.process.kill()


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """One server for all tests. Each tab that `open_tab` opens has a new design."""
    with _running(tmp_path_factory.mktemp("studio")) as running:
        yield running
        assert running.interrupt() == ""


@pytest.fixture
def own_studio(tmp_path):
    with _running(tmp_path) as running:
        yield running
