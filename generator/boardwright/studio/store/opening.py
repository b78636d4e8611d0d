"""What dropped files are: a kit, a preset, a model or a set of symbols."""

import contextlib
import io
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import boardwright as bw
from boardwright.errors import quote
from boardwright.project.kit_folder import PRESET_FILE, SYMBOLS_FOLDER
from boardwright.reading.files import confined_to, find_path, read_bytes
from boardwright.reading.manifest import MANIFEST, inside
from boardwright.reading.names import fold, names_a_file
from boardwright.reading.toml import read_toml
from boardwright.studio.limits import MAX_DROP, MAX_MODEL
from boardwright.studio.store.designs import Design, DesignStore
from boardwright.studio.store.draft import Draft, job_folder, model_draft
from boardwright.studio.store.names import file_name, tidy
from boardwright.studio.store.preset_files import Opened, flattened, read_preset
from boardwright.studio.store.unpacking import Upload, unpack
from boardwright.studio.store.user_files import FONTS, UserFile, UserSet, is_set_file
from boardwright.studio.wording import for_page
from boardwright.symbols.folder import PICTURES, listing
from boardwright.symbols.sets.catalogue import SET_FILE
from boardwright.symbols.sets.icon_list import is_list

MODELS = (".stl", ".3mf", ".obj", ".step", ".stp")
LOOSE = "The dropped kit"
"""What a message calls files that came in no folder."""
KINDS = "a kit's ZIP or folder, a preset, a set.toml with its pictures, or an STL, 3MF, OBJ or STEP model"


@dataclass(frozen=True)
class Named:
    """What is to be a new design."""

    name: str
    opened: Opened


def design_for(typed: str, store: DesignStore) -> Design:
    """What the user named on the command line, which may name files anywhere. It is copied, unless it is a design."""
    if fold(typed) in bw.list_presets():
        return store.new(Draft(fold(typed)))
    path = Path(os.path.realpath(find_path(typed)))
    folder = path.parent if path.name == PRESET_FILE else path
    if folder.parent == Path(os.path.realpath(store.path)) and (design := store.open(folder.name)):
        return design
    if path.suffix.casefold() in MODELS:
        found = _model(path)
    elif path.suffix.casefold() == ".zip":
        found = _kit_in_zip(path)
    else:
        opened = read_preset(typed, None)
        found = Named(_name_for(path, opened), opened)
    # The same command again leads to the copy that it made before, for as long as that is unchanged.
    copies = (store.open(each.id) for each in store.listing() if each.name.startswith(tidy(found.name)))
    design = next((each for each in copies if each and each.draft == found.opened.draft), None)
    design = design or store.add(found.opened.draft, found.name)
    if design.unsaved:
        raise bw.InputError(
            ("A design cannot be saved in ", store.path, f": {design.unsaved}."),
            hint="Set BOARDWRIGHT_DESIGNS to another folder.",
        )
    design.notes = tuple(line for note in found.opened.notes for line in for_page(note))
    return design


def _kit_in_zip(path: Path) -> Named:
    found = open_uploads([(path.name, io.BytesIO(read_bytes(path, MAX_DROP)))], Path(tempfile.gettempdir()))
    if isinstance(found, UserSet):
        raise bw.InputError((path, " holds pictures, and no kit."), hint="Start the studio, and drop it on the page.")
    return found


def open_uploads(uploads: Sequence[Upload], scratch: Path) -> Named | UserSet:
    """Raises InputError, in the page's words."""
    with job_folder(scratch) as job:
        first = Path(file_name(uploads[0][0].rpartition("/")[2]))
        home = job / (first.name if first.suffix.casefold() == ".zip" else LOOSE)
        try:
            home.mkdir()
            unpack(uploads, home)
            return _recognised(home)
        except bw.InputError as error:
            raise bw.InputError.of_all(bw.InputError(line) for line in in_files(error, home)) from None
        except OSError as error:
            reason = f"The files cannot be unpacked: {error.strerror or error}."
            raise bw.InputError(reason, hint="Free some disk space, and try again.") from None


def in_files(error: bw.InputError, home: Path) -> list[str]:
    """A line for each fault in a user's own files. Keys stay as those files spell them, and paths start at `home`."""

    def name(term: object) -> str:
        if not isinstance(term, Path):
            return str(term)
        if term == home:
            return home.name
        return term.relative_to(home).as_posix() if term.is_relative_to(home) else term.name

    return error.worded(name).replace(f"{home}{os.sep}", "").splitlines()


def _recognised(home: Path) -> Named | UserSet:
    files = sorted((path for path in home.rglob("*") if path.is_file()), key=lambda path: (len(path.parts), path))
    if preset := _preset_among(files):
        with confined_to(home):
            notes = () if preset.name == MANIFEST else tuple(_gather(preset, files))
        opened = read_preset(preset, home)
        notes += tuple(line for note in opened.notes for line in for_page(note))
        return Named(_name_for(preset, opened), Opened(opened.draft, notes))
    if model := _one_of([path for path in files if path.suffix.casefold() in MODELS], "models"):
        return _model(model)
    _one_of(sets := [path for path in files if _is_set(path)], "sets")
    if sets or any(path.suffix.casefold() in PICTURES for path in files):
        wanted = (path for path in files if path in sets or path.suffix.casefold() in (*PICTURES, *FONTS))
        given = {SET_FILE if path in sets else path.relative_to(home).as_posix(): path.read_bytes() for path in wanted}
        return UserSet.from_files(SYMBOLS_FOLDER, given)
    if inner := _one_of([path for path in files if path.suffix.casefold() == ".zip"], "ZIPs"):
        raise bw.InputError(f"{inner.name} is inside another ZIP, or came with other files.", hint="Drop it by itself.")
    what = listing([path.name for path in files[:3]]) + " and the rest" * (len(files) > 3)
    raise bw.InputError(
        f"{what} cannot be opened as a design." if files else "There are no files in that.",
        hint=f"Drop {KINDS}. A slicer's profile goes in “Printer”.",
    )


def _preset_among(files: Sequence[Path]) -> Path | None:
    """A kit's manifest or a preset's file, whichever is least deep."""
    found = [path for path in files if path.name == MANIFEST or (_is_toml(path) and not _is_set(path))]
    top = [path for path in found if len(path.parts) == len(found[0].parts)]
    if kit := _one_of([path.parent for path in top if path.name == MANIFEST], "kits"):
        return kit / MANIFEST
    extended = {fold(Path(str(read_toml(path).get("extends", "")).replace("\\", "/")).stem) for path in top}
    last = [path for path in top if fold(path.stem) not in extended]
    return _one_of(last or top, "presets")


def _is_toml(path: Path) -> bool:
    return path.name.casefold().endswith((".toml", ".toml.txt"))


def _is_set(path: Path) -> bool:
    """Whether it is a set.toml, under that name or another."""
    with contextlib.suppress(bw.InputError):
        return is_set_file(path.name) or (_is_toml(path) and isinstance(read_toml(path).get("symbol"), list))
    return False


def _one_of(paths: Sequence[Path], plural: str) -> Path | None:
    """Refuses several."""
    if len(paths) > 1:
        names = listing([path.name for path in paths])
        raise bw.InputError(f"There are {len(paths)} {plural} here: {names}.", hint="Drop one at a time.")
    return paths[0] if paths else None


def _gather(preset: Path, files: Sequence[Path]) -> Iterator[str]:
    """Files that are picked together come without their folders, so put them where the preset looks for them."""
    loose = {fold(path.name): path for path in files if path.parent == preset.parent and path != preset}
    named = {fold(key): value for key, value in flattened(read_toml(preset)) if isinstance(value, str)}
    single = {
        fold(value.replace("\\", "/").rpartition("/")[2]): value for value in named.values() if names_a_file(value)
    }
    typed = named.get("symbols.set", "")
    is_folder = fold(typed) not in ("", *bw.list_symbol_sets()) and not is_list(typed)
    if is_folder and (place := _vacant(preset.parent, typed)):
        has_list = any(map(is_set_file, loose))
        for name, path in loose.items():
            if is_set_file(name):
                _copy(path, place / SET_FILE)
            elif path.suffix.casefold() in (*PICTURES, *FONTS) and (has_list or name not in single):
                _copy(path, place / path.name)
        if not place.exists():
            raise bw.InputError(
                (preset, f" takes its symbols from {quote(typed)}, which did not come with it."),
                hint="Drop it together with those pictures, or drop the folder or the ZIP that holds both.",
            )
        yield f"The pictures that came with it stand for its folder {quote(typed)}."
    for name, typed in single.items():  # only now, as one may lie within the set's folder
        if name in loose and (place := _vacant(preset.parent, typed)):
            _copy(loose[name], place)


def _vacant(folder: Path, typed: str) -> Path | None:
    """Where that name leads, if nothing is there yet."""
    place = inside(folder, typed.replace("\\", "/"))
    return place if place and not typed.startswith("~") and not find_path(typed, folder).exists() else None


def _copy(source: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, place)


def _model(path: Path) -> Named:
    """It is read as a model when it is planned, where a wrong scale can be put right."""
    if not (data := read_bytes(path, MAX_MODEL)):
        raise bw.InputError((path, " is empty."), hint="Export or download it again.")
    return Named(path.stem, Opened(model_draft(UserFile(file_name(path.name), data))))


def _name_for(preset: Path, opened: Opened) -> str:
    """The user's own title for the kit, or else the name of its file or folder."""
    named = preset.parent if preset.name in (PRESET_FILE, MANIFEST) else preset
    stem = "" if named.name == LOOSE else re.sub(r"(?i)\.(zip|toml|toml\.txt)$", "", named.name)
    return str(opened.draft.values.get("name", stem))
