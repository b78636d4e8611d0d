"""Uploaded pictures. They are held in memory, and written out under names of our making for as long as a job lasts."""

import contextlib
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import tomlkit
from shapely.geometry.base import BaseGeometry

import boardwright as bw
from boardwright.reading.files import natural_order
from boardwright.studio.limits import MAX_ICON, MAX_ICONS, MIB
from boardwright.studio.wording import for_page
from boardwright.symbols.folder import FORMATS, PICTURES

LONGEST_STEM = 50
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)


@dataclass(frozen=True)
class Icon:
    name: str
    data: bytes = field(repr=False)
    ink: str = "auto"


@dataclass(frozen=True)
class IconSet:
    folder: str
    """Its name beside the preset."""
    icons: tuple[Icon, ...] = ()
    credit: str = ""

    def adding(self, icon: Icon) -> "IconSet":
        """An icon of the same name is replaced, as it would be in a folder."""
        others = self.without(icon).icons
        if len(others) >= MAX_ICONS:
            raise bw.InputError(f"{icon.name} is past the limit of {MAX_ICONS} icons.", hint="Remove some first.")
        return replace(self, icons=tuple(sorted((*others, icon), key=lambda icon: natural_order(icon.name))))

    def without(self, icon: Icon) -> "IconSet":
        return replace(self, icons=tuple(each for each in self.icons if each.name.casefold() != icon.name.casefold()))

    def write(self, home: Path) -> Path:
        folder = home / self.folder
        folder.mkdir()
        for icon in self.icons:
            (folder / icon.name).write_bytes(icon.data)
        described: dict[str, object] = {"credit": self.credit} if self.credit else {}
        if any(icon.ink != "auto" for icon in self.icons):
            described["symbol"] = [{"file": icon.name, "ink": icon.ink} for icon in self.icons]
        if described:
            (folder / "set.toml").write_bytes(tomlkit.dumps(described).encode(errors="replace"))
        return folder


@dataclass(frozen=True)
class Traced:
    """How an icon was read. One that cannot be used has no outline, and its note says why."""

    outline: BaseGeometry | None
    notes: tuple[str, ...]


def accept(filename: str, data: bytes) -> Icon:
    """An upload as an icon, with a name that is a plain file's on every system."""
    stem, dot, suffix = re.split(r"[/\\]", unicodedata.normalize("NFC", filename))[-1].rpartition(".")
    stem = re.sub(r"[^\w -]+", "-", stem)[:LONGEST_STEM].strip(" -_") or "icon"
    if (dot + suffix).lower() not in PICTURES:  # a set.toml or a font could name other files
        raise bw.InputError(f'"{filename[-LONGEST_STEM:]}" is not a picture.', hint=f"Use {FORMATS} files.")
    name = f"{stem}{'_' if _DEVICES.fullmatch(stem) else ''}.{suffix.lower()}"
    if len(data) > MAX_ICON:
        raise bw.InputError(f"{name} is larger than the limit of {MAX_ICON // MIB} MiB.", hint="Use a smaller picture.")
    return Icon(name, data)


def trace(icon: Icon, scratch: Path) -> Traced:
    """Each is read alone, so that one bad picture does not hide the others."""
    try:
        with job_folder(scratch) as home:
            read = bw.load_symbols(IconSet("icons", (icon,)).write(home))
            return Traced(read.symbols[0].outline, read.warnings)
    except bw.InputError as error:
        return Traced(None, tuple(for_page(error)))


@contextlib.contextmanager
def job_folder(scratch: Path) -> Iterator[Path]:
    """An empty folder that goes when the job ends."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as name:
        yield Path(name).resolve()
