import os

import hypothesis
import pytest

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
