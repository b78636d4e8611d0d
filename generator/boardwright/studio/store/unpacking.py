"""Files from a stranger, loose or in a ZIP, into an empty folder and nowhere else."""

import contextlib
import errno
import os
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import boardwright as bw
from boardwright.errors import quote
from boardwright.reading.toml import MAX_BYTES
from boardwright.studio.limits import MAX_DROP, MAX_FILES, MAX_UNPACKED, MIB
from boardwright.studio.store.names import file_name, is_plain
from boardwright.symbols.folder import LITTER

Upload = tuple[str, IO[bytes]]
"""A file's name, with its folders if a folder was dropped, and its content."""
MAX_DEPTH, LONGEST_PART = 12, 200
CODE_PAGES = ("oem" if os.name == "nt" else "cp437", "cp850", "cp852", "cp866", "cp932", "cp936", "cp949", "cp950")
"""The first is taken where nothing speaks for another."""
MOST_TOMLS = 4
_ENCRYPTED, _UTF8 = 0x1, 0x800
_REPACK = "Unpack it yourself, and drop the folder."
TOO_MUCH = bw.InputError(
    f"That is over the limit of {MAX_DROP // MIB} MiB and {MAX_FILES} files at once.",
    hint="Of a kit, only the preset and its symbols or model folder are needed.",
)


def unpack(uploads: Sequence[Upload], home: Path) -> None:
    """A ZIP that comes alone is opened."""
    if len(uploads) > MAX_FILES:
        raise TOO_MUCH
    name, content = uploads[0]
    if len(uploads) == 1 and name.casefold().endswith(".zip"):
        _unzip(name, content, home)
    else:
        for name, content in uploads:
            _place(name, content, home)


def _unzip(name: str, content: IO[bytes], home: Path) -> None:
    try:
        with zipfile.ZipFile(content) as archive:
            members = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
            _refuse_odd(name, members)
            code_page = _code_page(archive, members)
            for member in members:
                with archive.open(member) as packed:  # it gives no more than the size that is stated
                    _place(_name_of(member, code_page), packed, home)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError) as error:
        if isinstance(error, OSError) and error.errno != errno.EINVAL:  # which is a member placed before the start
            raise
        raise bw.InputError(f"{quote(name)} is damaged, or is no ZIP.", hint="Download or pack it again.") from None


def _refuse_odd(name: str, members: Sequence[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_FILES or sum(each.file_size for each in members) > MAX_UNPACKED:
        limits = f"{MAX_UNPACKED // MIB} MiB and {MAX_FILES} files"
        raise bw.InputError(f"{quote(name)} unpacks to more than the limit of {limits}.", hint=TOO_MUCH.hint)
    for member in members:
        if stat.S_ISLNK(member.external_attr >> 16):
            raise bw.InputError(
                f"{quote(name)} holds a link, {quote(member.filename)}, and links are not followed.",
                hint="Pack the file itself in its place.",
            )
        if member.flag_bits & _ENCRYPTED:
            raise bw.InputError(f"{quote(name)} needs a password.", hint=_REPACK)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without a limit
            raise bw.InputError(f"{quote(name)} is packed in an unusual way.", hint=_REPACK)


def _code_page(archive: zipfile.ZipFile, members: Sequence[zipfile.ZipInfo]) -> str:
    """Windows writes names in its region's code page, and does not say which. The ZIP's own TOML files spell them."""
    tomls = [each for each in members if each.filename.endswith(".toml") and each.file_size <= MAX_BYTES]
    text = b"".join(map(archive.read, tomls[:MOST_TOMLS])).decode(errors="replace")
    names = [each for each in members if not each.filename.isascii()]
    return max(CODE_PAGES, key=lambda page: sum(Path(_name_of(each, page)).name in text for each in names))


def _name_of(member: zipfile.ZipInfo, code_page: str) -> str:
    """macOS writes UTF-8 without saying so."""
    for encoding in () if member.flag_bits & _UTF8 else ("utf-8", code_page):
        with contextlib.suppress(UnicodeError):
            return member.filename.encode("cp437").decode(encoding)
    return member.filename


def _place(name: str, content: IO[bytes], home: Path) -> None:
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
        raise bw.InputError(
            f"{quote(name)} would lie outside the folder that it came in, so nothing was opened.",
            hint="Pack the kit's own folder again.",
        )
    if not parts or any(part.startswith(LITTER) for part in parts):
        return
    if len(parts) > MAX_DEPTH:
        raise bw.InputError(f"{quote(name)} is over {MAX_DEPTH} folders deep.", hint="Drop the kit's own folder.")
    path = home.joinpath(*(p if is_plain(p) and len(p.encode()) < LONGEST_PART else file_name(p) for p in parts))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            shutil.copyfileobj(content, file)
    except (FileExistsError, NotADirectoryError):
        raise bw.InputError(f"{quote(name)} is there twice.", hint="Leave one out, or rename it.") from None
