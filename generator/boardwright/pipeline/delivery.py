"""Putting a kit in its folder without losing anything: not the last good kit, and not a file of the user's."""

import contextlib
import filecmp
import itertools
import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from boardwright.errors import Argument, InputError, shown
from boardwright.kit import Plan
from boardwright.pipeline import manifest_seal
from boardwright.project.kit_folder import MODEL_FOLDER, PRESET_FILE, SECOND_NAME, SYMBOLS_FOLDER, open_kit
from boardwright.project.staging import Stage
from boardwright.reading.manifest import MANIFEST, file_hash, inside, read_manifest
from boardwright.settings.describe import symbol_folder
from boardwright.symbols.folder import pictures_in

EDITED = "edited"
"""Where a file of the last kit goes if the user has changed it since."""
_CHANGED = "had been changed since the last build"
_OUT = Argument("out")
_PICTURE_FOLDERS = tuple(f"{name}/" for name in (SYMBOLS_FOLDER, SECOND_NAME.format(SYMBOLS_FOLDER)))


class Destination:
    """A kit's folder: which of the files there a build may replace, and which it must first keep a copy of."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder = folder
        self._plan = plan
        self._real = Path(os.path.realpath(folder))
        nearest = next(path for path in (self._real, *self._real.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise InputError((nearest, " is a file, so no kit can go in it."), hint=("Name a folder with ", _OUT, "."))
        self._stage = Stage(self._real)
        self._earlier_files()

    @contextlib.contextmanager
    def staged(self) -> Iterator[Path]:
        """An empty folder to write the kit in. A second build into the same place waits here for the first."""
        with self._stage.opened() as folder:
            if self._stage.undid_a_move and self._is_planned_from_here():
                raise InputError(
                    (self.folder, " was read while a killed build had it half replaced. It has now been put back."),
                    hint="Run this again.",
                )
            yield folder

    def own_names(self) -> tuple[str, str]:
        """The names for the kit's preset and its folder of pictures. Those of the user's own are left to them."""
        ours = {name.partition("/")[0] for name in self._earlier_files()}

        def free(name: str) -> str:
            return name if name in ours or not os.path.lexists(self._real / name) else SECOND_NAME.format(name)

        return free(PRESET_FILE), free(MODEL_FOLDER if self._plan.design.model else SYMBOLS_FOLDER)

    def deliver(self, files: Mapping[str, str]) -> tuple[str, ...]:
        """Move the staged files, given with their hashes, into place. Returns warnings."""
        manifest = self._stage.new / MANIFEST
        manifest.write_bytes(manifest_seal.sealed(manifest.read_bytes()))
        if not self._real.exists():
            self._stage.new.rename(self._real)
            return ()
        files = {**files, MANIFEST: file_hash(manifest)}
        earlier = self._earlier_files()
        present = {
            name: file_hash(path)
            for name in {*earlier, *files}
            if (path := inside(self._real, name)) and path.is_file()
        }
        arriving = sorted(name for name in files if present.get(name) != files[name])
        for name in arriving:
            path = inside(self._real, name)
            if path is None or (os.path.lexists(path) and not (name in earlier and name in present)):
                raise self._in_the_way(name)
        edited = [name for name in arriving if name in present and name != MANIFEST and present[name] != earlier[name]]
        stale = [name for name in earlier if name not in files and present.get(name) == earlier[name]]
        pictures = [name for name in present if name.startswith(_PICTURE_FOLDERS)]
        # A picture that the user put in the kit, or built from there, may be the only copy.
        own = [name for name in pictures if present[name] != earlier.get(name) and name not in edited]
        going = [name for name in (*stale, *arriving) if name in present and present[name] == earlier[name]]
        dropped = sorted({*going} & {*self._sources(pictures)}) if going else []
        stale += [name for name in own if name not in files]  # it would join the new set
        self._spare_the_model([*stale, *arriving])
        reasons = dict.fromkeys(sorted((*edited, *own)), _CHANGED)
        reasons |= {name: "is replaced" if name in files else "is no longer in the kit" for name in dropped}
        # A model that the user put among the kit's files, or changed there, may be the only copy.
        adopted = (name for name in files if self._is_model(name) and files[name] != earlier.get(name))
        reasons |= dict.fromkeys(adopted, "is now one of the kit's files, which a later build may replace")
        if MANIFEST in arriving and MANIFEST in present:
            reasons = self._manifest_doubts(going) | reasons
        warnings = self._keep_copies(reasons)
        self._stage.move_in((name for name in (*stale, *arriving) if name in present), arriving)
        return (*warnings, *self._neighbour_warnings(files))

    def _spare_the_model(self, names: list[str]) -> None:
        """Refuses to replace or remove these files if one is the model, as a piece of the last kit may be."""
        if name := next(filter(self._is_model, names), None):
            raise InputError(
                (self.folder / name, " is the model, and belongs to the kit that this one would replace."),
                hint=("Choose another folder with ", _OUT, "."),
            )

    def _is_model(self, name: str) -> bool:
        model, path = self._plan.design.model, self._real / name
        return model is not None and path.exists() and os.path.realpath(model.path) == os.path.realpath(path)

    def _is_planned_from_here(self) -> bool:
        settings = self._plan.settings
        pictures = [self._real / name for name in _PICTURE_FOLDERS]
        return settings.origin.kit == self._real or symbol_folder(settings) in pictures

    def _manifest_doubts(self, going: list[str]) -> dict[str, str]:
        """Why the manifest here must be kept, if it must, and with it the files that only it says are unchanged."""
        manifest = read_manifest(self._real)
        if not manifest_seal.has_seal(manifest):
            # Nothing shows whether one of the first release was changed: it is kept, but there is no cause to warn.
            return {MANIFEST: _CHANGED if "generator" in manifest else ""}
        if manifest_seal.is_intact((self._real / MANIFEST).read_bytes()):
            return {}
        unproved = going if manifest_seal.list_is_changed(manifest) else []
        return {MANIFEST: _CHANGED} | dict.fromkeys(unproved, "may have been changed, as the manifest's hashes were")

    def _sources(self, pictures: list[str]) -> list[str]:
        """The files here that no preset makes again, if the plan was read from this kit or from its pictures."""
        settings = self._plan.settings
        if settings.origin.kit == self._real:
            return [*pictures, *(str(part.get("file")) for part in open_kit(self._real).edited_parts)]
        folder = symbol_folder(settings)
        return [name for name in pictures if self._real / name.partition("/")[0] == folder]

    def _neighbour_warnings(self, files: Mapping[str, str]) -> Iterator[str]:
        written = {name.partition("/")[0] for name in files}
        for name in (PRESET_FILE, SYMBOLS_FOLDER):
            if (second := SECOND_NAME.format(name)) in written:
                yield f"The {name} in that folder is yours, and was left as it is. The kit's own is {second}."
        for folder in (folder for folder in _PICTURE_FOLDERS if folder[:-1] in written):
            strays = [
                folder + path.name for path in pictures_in(self._real / folder) if folder + path.name not in files
            ]
            if strays:
                unused = shown(", ".join(strays))
                yield f"The kit does not use {unused}. Move that away before you build from this folder."

    def _earlier_files(self) -> dict[str, str]:
        """What the last build here wrote, with hashes. Refuses a folder whose kit is not ours to replace."""
        if not os.path.lexists(self._real / MANIFEST):
            return {}
        manifest: dict[str, Any] = {}
        with contextlib.suppress(InputError):
            manifest = read_manifest(self._real)
        if not isinstance(manifest.get("files"), dict):
            raise InputError(
                (self.folder / MANIFEST, " is in the way, and cannot be read as a kit's manifest."),
                hint=("If you changed it, undo that. Otherwise choose another folder with ", _OUT, "."),
            )
        if self._plan.only and not self._covers(manifest):
            raise InputError(
                (self.folder, " holds a fuller kit, which this partial one would replace."),
                hint=("Choose another folder with ", _OUT, ", or leave ", _OUT, " off."),
            )
        return {**manifest["files"], MANIFEST: ""}

    def _covers(self, manifest: dict[str, Any]) -> bool:
        """Whether the partial kit in the folder has nothing that this one lacks. Its spares may differ in number."""
        only, parts = self._plan.only, self._plan.parts
        counted = {word.partition(":")[0] for word in only if ":" in word}
        in_full = [*only, *(part.name for part in parts if not counted & {part.name, part.role})]
        in_part = [*counted, *only, *(part.name for part in parts)]
        earlier = manifest.get("only")
        if not isinstance(earlier, list) or not earlier:
            return False
        return all(word.partition(":")[0] in (in_part if ":" in word else in_full) for word in map(str, earlier))

    def _in_the_way(self, name: str) -> InputError:
        return InputError(
            (self.folder / name, " is in the way, and is not a file that a build left there."),
            hint=("Move it, or choose another folder with ", _OUT, "."),
        )

    def _keep_copies(self, reasons: Mapping[str, str]) -> list[str]:
        """Copy these files to `edited/`, with a warning for each that has a reason.

        All are staged first, so that a full disk leaves no half of one there.
        """
        if not reasons:
            return []
        home, staged = inside(self._real, EDITED), self._stage.new / EDITED
        if not home or (home.exists() and not home.is_dir()):
            raise self._in_the_way(EDITED)
        staged.mkdir()
        copies = {name: _stage_copy(self._real / name, staged, home) for name in reasons}
        home.mkdir(exist_ok=True)
        for copy in sorted(staged.iterdir()):
            copy.replace(home / copy.name)
        told = {name: why for name, why in reasons.items() if why}
        return [shown(f"{name} {why}. That version is kept as {EDITED}/{copies[name]}.") for name, why in told.items()]


def _stage_copy(source: Path, staged: Path, home: Path) -> str:
    """The copy's name: the first that is free, unless a build that was cut short has made the same copy already."""
    name, numbers = source.name, itertools.count(2)
    while os.path.lexists(kept := home / name) or os.path.lexists(staged / name):
        if kept.is_file() and not kept.is_symlink() and filecmp.cmp(source, kept, shallow=False):
            return name
        name = f"{source.stem}-{next(numbers)}{source.suffix}"
    shutil.copy2(source, staged / name)
    return name
