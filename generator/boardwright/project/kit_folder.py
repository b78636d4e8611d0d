"""A kit's folder as a preset: the file that it holds, and what its manifest says of how it was built."""

import fnmatch
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardwright.errors import Aside, InputError, Key, quote
from boardwright.printers import list_printers
from boardwright.reading.files import find_path
from boardwright.reading.manifest import MANIFEST, read_manifest
from boardwright.resources import VERSION
from boardwright.symbols import builtin_sets

PRESET_FILE, SYMBOLS_FOLDER = "preset.toml", "symbols"
MODEL_FOLDER = "model"
"""What a kit of a user's own model has in place of the symbols' folder."""
SECOND_NAME = "kit-{}"
"""What a kit calls either of those where the user's own has the name."""
DESIGN_RECORDS = ".studio"
"""The studio's own folder in a design. It marks the preset beside it as newer than any kit that was built there."""
FIRST_VERSION = "0.1.0"
"""The one version whose manifests do not name it."""
_FORMAT_FILES = {"3mf": "plates/*", "step": "step/*", "svg": "laser/*.svg", "dxf": "laser/*.dxf", "guide": "guide.html"}


@dataclass(frozen=True)
class KitFolder:
    folder: Path
    manifest: dict[str, Any]

    @property
    def preset(self) -> Path:
        """The kit's preset, or its manifest if it has none."""
        listed = (name for name in (SECOND_NAME.format(PRESET_FILE), PRESET_FILE) if name in self._files)
        paths = (find_path(name, self.folder) for name in listed)
        return next(filter(os.path.isfile, paths), self.folder / MANIFEST)

    @property
    def only(self) -> tuple[str, ...]:
        return tuple(map(str, self._entry("only", list)))

    @property
    def formats(self) -> tuple[str, ...]:
        found = [name for name, pattern in _FORMAT_FILES.items() if fnmatch.filter(self._files, pattern)]
        # A kit without a printer has no plates to show whether they were wanted.
        return ("stl", *found, *(() if self._entry("plates", list) else ("3mf",)))

    @property
    def edited_parts(self) -> tuple[dict[str, Any], ...]:
        return tuple(part for part in self._entry("parts", list) if isinstance(part, dict) and part.get("edited"))

    @property
    def warnings(self) -> tuple[str, ...]:
        warnings = []
        if (version := self.manifest.get("generator", FIRST_VERSION)) != VERSION:
            maker = quote(version).strip('"')
            warnings.append(
                f" was made by Boardwright {maker}, and this is {VERSION}, so the files may differ. "
                "Try a new piece against your printed ones before you print many."
            )
        if edited := [quote(part.get("name")) for part in self.edited_parts]:
            warnings.append(
                f" has an edited {', '.join(edited)}, which no preset can hold. This build lacks the edit; "
                "the kit's own STL file has it."
            )
        if self.preset.name == (second := SECOND_NAME.format(PRESET_FILE)) and (self.folder / PRESET_FILE).exists():
            warnings.append(f" is read as it was built, from {second}. For the {PRESET_FILE} there, give that file.")
        if self.preset.name == MANIFEST and self._entry("printer", dict):
            warnings.append(
                f" has no {PRESET_FILE}, so its settings and bed are its manifest's. That does not say which slicer "
                "it was for: name yours if the plates are for another."
            )
        return tuple(Aside(self.folder, warning) for warning in warnings)

    def as_preset(self) -> dict[str, Any]:
        """The manifest's settings and printer, as a preset would give them."""
        if not (settings := self._entry("settings", dict)):
            raise InputError(
                (self.folder, f" has no {PRESET_FILE}, and its {MANIFEST} has no settings."),
                hint="Name the preset that the kit was built from.",
            )
        settings = dict(settings)
        # A manifest has "auto" worked out. Taken as stated, one filament would rule out an inlay.
        if isinstance(printing := settings.get("print"), dict) and printing.get("filaments") == 1:
            settings["print"] = printing | {"filaments": "auto"}
        # The printer's values stay as they were worked out, since the manifest has no profile to follow.
        for table, _, name in (str(key).partition(".") for key in self._entry("auto", list)):
            if table != "print" and isinstance(values := settings.get(table), dict):
                settings[table] = values | {name: "auto"}
        if not (stored := self._entry("printer", dict)):
            return settings
        bed = {key: stored.get(key) for key in ("name", "bed", "height", "exclude")}
        # Only the catalogue knows a printer's slicer, and where its second nozzle reaches.
        same = (each for each in list_printers() if each.as_json(0).items() >= bed.items())
        return {**settings, "printer": next(({"id": each.id} for each in same), bed)}

    def lacks_pictures(self, key: str, typed: str) -> InputError:
        return InputError(
            (self.folder, " does not hold the pictures of ", Key(key, typed), "."),
            hint=("Copy that folder into the kit's, or give ", Key(key), " its path or a built-in set."),
            choices=builtin_sets(),
        )

    @property
    def _files(self) -> dict[str, str]:
        return dict(self._entry("files", dict))

    def _entry(self, key: str, kind: type) -> Any:
        return value if isinstance(value := self.manifest.get(key), kind) else kind()


def open_kit(folder: Path) -> KitFolder:
    """The kit in a folder that was named as a preset."""
    try:
        return KitFolder(folder, read_manifest(folder))
    except InputError as error:
        if not os.path.isfile(preset := find_path(PRESET_FILE, folder)):  # noqa: PTH113 - never raises
            raise InputError(error.reason, hint="Name a kit's folder, or a preset's TOML file.") from None
        raise InputError(error.reason, hint=("Name ", preset, " itself, which builds the whole game.")) from None


def kit_holding(path: Path) -> KitFolder | None:
    """The kit whose own preset this file is, if any."""
    if not path.name.endswith(PRESET_FILE):
        return None
    try:
        kit = KitFolder(path.parent, read_manifest(path.parent))
    except InputError:
        return None
    return kit if kit.preset == path else None
