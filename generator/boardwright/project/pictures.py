"""The user's own pictures and rules, as a kit holds them in its symbols folder."""

import contextlib
from pathlib import Path

from boardwright import symbols
from boardwright.errors import InputError
from boardwright.reading.files import read_bytes
from boardwright.settings.describe import Setting, describe_settings, symbol_folder
from boardwright.settings.tables import Settings
from boardwright.symbols.sources import MAX_BYTES

EMBLEMS = "emblems/"
SINGLE_FILES = ("picture", "document")
"""The kinds of setting that name one file for a kit to keep."""


def pictures_of(settings: Settings, count: int | None = None) -> dict[str, bytes]:
    """The content of each, by its path in that folder. A design that needs one has refused it if it cannot be read."""
    pictures: dict[str, bytes] = {}
    if folder := symbol_folder(settings):
        with contextlib.suppress(InputError):
            pictures |= symbols.set_files(folder, count)
    for setting in describe_settings(settings):
        if setting.kind in SINGLE_FILES and setting.path:
            with contextlib.suppress(InputError):
                pictures[stored_name(setting)] = read_bytes(setting.path, MAX_BYTES)
    return pictures


def stored_name(setting: Setting) -> str:
    """A single file is kept under its setting's name, so that two files of one name cannot clash."""
    if setting.kind == "document":
        return f"{setting.key}.md"
    return f"{EMBLEMS}{setting.key}{Path(setting.value).suffix.lower()}"
