"""The folder of designs, and each design that is open. All tabs on a design share one draft and one history."""

import contextlib
import os
import secrets
import shutil
import tempfile
import weakref
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import platformdirs

import boardwright as bw
from boardwright.errors import listed, quote
from boardwright.games import DEFAULT_PRESET
from boardwright.project.kit_folder import DESIGN_RECORDS, PRESET_FILE
from boardwright.studio.store.design_folder import EDITED, RECORD, DesignFolder
from boardwright.studio.store.draft import Draft, first_draft, list_starts
from boardwright.studio.store.history import History
from boardwright.studio.store.names import folder_name, tidy, unused

USUAL_NAME = "My design"
DELETED = ".deleted"
KEPT_OPEN = 8
"""So many designs keep their history while no tab shows them."""


def designs_folder() -> Path:
    named = os.environ.get("BOARDWRIGHT_DESIGNS")
    return Path(named).expanduser().absolute() if named else platformdirs.user_data_path("boardwright") / "designs"


@dataclass(frozen=True)
class Listed:
    id: str
    """Its folder's name."""
    name: str
    changed: datetime


class Design:
    """An open design. It has no folder until its first change, so that a look at the studio leaves nothing behind."""

    def __init__(self, store: "DesignStore", name: str, draft: Draft, folder: DesignFolder | None = None) -> None:
        self._store, self.name, self.draft, self.folder = store, name, draft, folder
        self.key = f".{secrets.token_hex(4)}"
        """What its address has in place of an id, while it has no folder."""
        self.known_as = {self.key}
        """That, and each id that it has had. A reload can come before the tab has heard of a new one."""
        self.history = History()
        self.broken: bw.InputError | None = None
        """Why its folder cannot be read. Nothing is then written there."""
        self.can_be_copied = folder is None
        """Whether, while it is broken, the draft is what it last held."""
        self.unsaved = ""
        """Why the draft is not on disk."""
        self.notes: tuple[str, ...] = ()
        """What happened to it that the user did not do on the page."""
        self._stamp: object = None

    @property
    def id(self) -> str:
        return self.folder.path.name if self.folder else ""

    def change(self, draft: Draft, run: object = None) -> None:
        """Changes with the same `run`, one after another, are undone together."""
        if draft != self.draft:
            self.history.add(self.draft, run)
            self._become(draft)

    def undo(self) -> None:
        self._become(self.history.undo(self.draft))

    def redo(self) -> None:
        self._become(self.history.redo(self.draft))

    def refresh(self) -> None:
        """Follow what has been done to its folder, and try again a save that failed."""
        if self.unsaved:
            self.save()
        elif self.folder and (stamp := self.folder.stamp) != self._stamp:
            if not self.folder.path.is_dir():
                self.folder, self.broken = None, None
                self.notes = ("Its folder has been moved or deleted. Your next change saves it in a new one.",)
                return
            self._stamp, self.name = stamp, tidy(self.folder.name)
            try:
                opened = self.folder.read()
            except bw.InputError as error:
                self.broken = error
                if not self.can_be_copied and (saved := self.folder.last_saved()):
                    self.draft, self.can_be_copied = saved, True
                return
            was_read, self.broken, self.can_be_copied = self.can_be_copied, None, True
            if not was_read:
                self.notes = opened.notes
            elif opened.draft != self.draft:
                self.history.add(self.draft)
                self.notes = ("Its folder was changed outside this page, which now shows that.", *opened.notes)
            self.draft = opened.draft

    def save(self) -> None:
        if self.folder and (self.broken or self.folder.stamp != self._stamp):
            self.fork()
            return
        try:
            if not self.folder:
                self.name, self.folder = self._store.write_new(self.name, self.draft)
            elif kept := [f"{EDITED}/{name}" for name in self.folder.write(self.name, self.draft)]:
                self.notes = (f"What you edited by hand is kept in the design's folder, as {listed(kept)}.",)
            self.unsaved = ""
        except OSError as error:
            self.unsaved = error.strerror or str(error)
        self._stamp = self.folder.stamp if self.folder else None

    def fork(self) -> None:
        """Go on in a new folder."""
        why = "cannot be saved" if self.unsaved else "was changed outside this page"
        self.notes = (f"“{self.name}” {why}, and is left as it is. You are now in a copy.",)
        self.folder, self.broken, self.can_be_copied = None, None, True
        self.save()

    def rename(self, name: str) -> None:
        """Its folder follows, unless another program holds it. Raises InputError."""
        self.refresh()
        if not (name := tidy(name)):
            raise bw.InputError("A design needs a name.", hint="Type one.")
        if name.casefold() in (each.name.casefold() for each in self._store.listing() if each.id != self.id):
            raise bw.InputError(f"You have a design called “{name}” already.", hint="Choose another name.")
        if not self.folder:
            self.name = name
            self.save()
            return
        try:
            self.folder.relabel(name)
        except OSError as error:
            raise _refused("renamed", error) from None
        self.known_as.add(self.id)
        with contextlib.suppress(OSError):
            self.folder.path = _move(self.folder.path, self._store.path, folder_name(name))
            self.folder.relabel(name)
        self.name, self._stamp = name, self.folder.stamp

    def _become(self, draft: Draft) -> None:
        if draft is not self.draft:
            self.draft, self.notes = draft, ()
            self.save()


class DesignStore:
    """The folder of designs. A page names a design only by an id that is listed here."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.blank = Draft(DEFAULT_PRESET)
        self._open: weakref.WeakSet[Design] = weakref.WeakSet()
        self._recent: list[Design] = []

    def listing(self) -> list[Listed]:
        """The last to be changed comes first."""
        return _listing(self.path)

    def deleted(self) -> list[Listed]:
        return _listing(self.path / DELETED)

    def new(self, draft: Draft, name: str = "") -> Design:
        self.remember(design := Design(self, self._free(name), draft))
        return design

    def add(self, draft: Draft, name: str) -> Design:
        """A new design that is saved at once."""
        design = self.new(draft, name)
        design.save()
        return design

    def open(self, id_: str) -> Design | None:
        design = next((each for each in self._open if id_ and each.id == id_), None)
        if not design and id_ in (each.id for each in self.listing()):
            return self._read(DesignFolder(self.path / id_))
        if design:
            design.refresh()
            self.remember(design)
        return design

    def asked_for(self, id_: str | None, new: str | None) -> Design:
        """What an address leads to: a design, a new one of some game, or else the latest."""
        if design := self.open(id_ or "") or next((each for each in self._open if id_ in each.known_as), None):
            return design
        if new is not None:
            return self.new(first_draft(new) if new in list_starts() else self.blank)
        design = self.latest() or self.new(self.blank)
        if id_:
            design.notes = (f"There is no design in a folder called {quote(id_)}: it was renamed or deleted.",)
        return design

    def latest(self) -> Design | None:
        return next((self.open(each.id) for each in self.listing()), None)

    def remember(self, design: Design) -> None:
        self._open.add(design)
        recent = [design, *(each for each in self._recent if each is not design)]
        self._recent = [*recent[:KEPT_OPEN], *(each for each in recent[KEPT_OPEN:] if each.unsaved)]

    def delete(self, design: Design) -> str:
        """Its folder is only moved. Returns the id to restore it by. Raises InputError."""
        if not design.folder:
            return ""
        try:
            (self.path / DELETED).mkdir(exist_ok=True)
            moved = DesignFolder(_move(design.folder.path, self.path / DELETED, design.id))
            moved.relabel(design.name)
        except OSError as error:
            raise _refused("deleted", error) from None
        design.folder, design.broken, design.unsaved = None, None, ""
        design.notes = ("It was deleted in another tab. Your next change saves it again.",)
        return moved.path.name

    def restore(self, id_: str) -> Design:
        if not (found := next((each for each in self.deleted() if each.id == id_), None)):
            raise bw.InputError("That design is no longer among the deleted.", hint="Open the list again.")
        name = self._free(found.name)
        try:
            folder = DesignFolder(_move(self.path / DELETED / id_, self.path, folder_name(name)))
            folder.relabel(name)
        except OSError as error:
            raise _refused("restored", error) from None
        return self._read(folder)

    def write_new(self, name: str, draft: Draft) -> tuple[str, DesignFolder]:
        """The folder appears whole. Returns it, with the name that was free."""
        name = self._free(name)
        self.path.mkdir(parents=True, exist_ok=True)
        stage = Path(tempfile.mkdtemp(prefix=".new-", dir=self.path))
        try:
            folder = DesignFolder(stage / _free_in(self.path, folder_name(name)))
            folder.path.mkdir()
            folder.write(name, draft)
            folder.path = folder.path.rename(self.path / folder.path.name)
        finally:
            shutil.rmtree(stage, ignore_errors=True)
        return name, folder

    def _read(self, folder: DesignFolder) -> Design:
        design = Design(self, folder.name, self.blank, folder)
        design.refresh()
        self.remember(design)
        return design

    def _free(self, name: str) -> str:
        taken = [each.name for each in self.listing()]
        free = unused(tidy(name) or USUAL_NAME, taken)
        return free if free == tidy(free) else unused(tidy(name, room=5), taken)


def _listing(home: Path) -> list[Listed]:
    found = []
    for path in home.glob("[!.]*") if os.path.isdir(home) else ():  # noqa: PTH112 - never raises
        files = list(filter(os.path.isfile, (path / PRESET_FILE, path / DESIGN_RECORDS / RECORD)))
        if files and not path.is_symlink():
            changed = max(file.stat().st_mtime for file in files)
            found.append(Listed(path.name, tidy(DesignFolder(path).name), datetime.fromtimestamp(changed)))
    return sorted(found, key=lambda each: each.changed, reverse=True)


def _free_in(home: Path, name: str, own: Path | None = None) -> str:
    return unused(name, (path.name for path in home.iterdir() if path != own), "-")


def _move(folder: Path, home: Path, name: str) -> Path:
    return folder.rename(home / _free_in(home, name, folder))


def _refused(done: str, error: OSError) -> bw.InputError:
    return bw.InputError(
        f"The design cannot be {done}: {error.strerror or error}.",
        hint="Check its folder's permissions, and close any program that has it open.",
    )
