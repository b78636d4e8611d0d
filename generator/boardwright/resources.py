"""Where the presets, symbol sets and printer catalogue that ship with the package are."""

from pathlib import Path

PACKAGE = Path(__file__).parent

# A wheel carries them inside the package; a checkout keeps them at its top level.
PRESETS = PACKAGE / "presets" if (PACKAGE / "presets").is_dir() else PACKAGE.parents[1] / "presets"
