import gc
import os

import hypothesis
import pytest

from support import NO_SHARED, SHARED, Kit, run

# As the command sets them for itself. With the kernel loaded, the collector and BLAS's idle threads are dear.
gc.set_threshold(200_000, 20, 100)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The quick profile is seeded. HYPOTHESIS_PROFILE=long explores afresh, for as long as it takes.
_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(hypothesis.HealthCheck)}
hypothesis.settings.register_profile("quick", derandomize=True, max_examples=40, **_COMMON)
hypothesis.settings.register_profile("long", max_examples=1500, **_COMMON)
hypothesis.settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_terminal_summary(terminalreporter):
    if not SHARED.is_dir():
        terminalreporter.write_line(f"Some tests were skipped, as {NO_SHARED}.")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """A cache for this run, which all its workers share."""
    own = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOARDWRIGHT_CACHE", str((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"))
        yield


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds a kit from `build`'s arguments, once a session. Tests must not change it."""
    kits = {}

    def build(*arguments):
        if arguments not in kits:
            kits[arguments] = tmp_path_factory.mktemp("kit") / "kit"
            formats = () if "--format" in arguments else ("--format", "stl,3mf")
            result = run("build", *arguments, *formats, "--out", kits[arguments])
            assert result.code == 0, result.err
        return Kit(kits[arguments])

    return build


@pytest.fixture
def mini(built):
    return built("seven-stones", "--printer", "prusa-mini")
