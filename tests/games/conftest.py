import functools
import importlib

import pytest

PURE = {
    "boardwright.cad.boards": ["slab"],
    "boardwright.games.seven_stones.models.solids": ["tower", "marker"],
    "boardwright.games.vale.models.solids": ["tile", "meeple"],
}
_remembering = functools.cache(functools.cache)


@pytest.fixture
def shared_solids(monkeypatch):
    """Equal descriptions give one solid, which is built once a session. Descriptions that differ are each built."""
    for name, models in PURE.items():
        module = importlib.import_module(name)
        for model in models:
            monkeypatch.setattr(module, model, _remembering(getattr(module, model)))
