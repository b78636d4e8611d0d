"""The package's version, and where the presets, symbol sets and printer catalogue that ship with it are."""

from pathlib import Path

VERSION = "0.2.0"
PACKAGE = Path(__file__).parent

# A wheel carries them inside the package; a checkout keeps them at its top level.
PRESETS = PACKAGE / "presets" if (PACKAGE / "presets").is_dir() else PACKAGE.parents[1] / "presets"
PRESET_FILES = PRESETS / "files"
BUILT_IN = "builtin:"
"""Before a file's name in a preset, this says that it is one of the built-in presets' own pictures and rules."""
