"""The symbol sets that ship with the package."""

from boardwright.reading.names import fold
from boardwright.resources import PRESETS

BUILT_IN = PRESETS / "symbols"
SET_FILE = "set.toml"


def builtin_sets() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in BUILT_IN.glob(f"*/{SET_FILE}")))


def builtin_name(source: object) -> str | None:
    """The built-in set that this text names, in any letter case and either spelling of "colours"."""
    name = fold(source).replace("color", "colour") if isinstance(source, str) else None
    return name if name in builtin_sets() else None
