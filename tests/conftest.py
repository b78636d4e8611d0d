import os

import hypothesis
import pytest

from support import Kit, run

# The quick profile is seeded. HYPOTHESIS_PROFILE=long explores afresh, for as long as it takes.
_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(hypothesis.HealthCheck)}
hypothesis.settings.register_profile("quick", derandomize=True, max_examples=60, **_COMMON)
hypothesis.settings.register_profile("long", max_examples=1500, **_COMMON)
hypothesis.settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOARDWRIGHT_CACHE", str(tmp_path_factory.mktemp("cache")))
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
