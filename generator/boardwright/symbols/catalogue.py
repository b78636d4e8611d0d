"""The symbol sets that ship with the package."""

from boardwright.resources import PRESETS

BUILT_IN = PRESETS / "symbols"
SET_FILE = "set.toml"


def builtin_sets() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in BUILT_IN.glob(f"*/{SET_FILE}")))
