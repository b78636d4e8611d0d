"""Saving one file, whole or not at all and never in place of somebody's own; and packing several into one."""

import contextlib
import errno
import io
import os
from collections.abc import Callable, Mapping
from pathlib import Path

from boardwright.errors import InputError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NO_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX, _PLAIN_FILE = 3, 0o100644


def save(path: Path, data: bytes, taken: InputError, is_ours: Callable[[Path], bool] = lambda _: False) -> None:
    """Raises `taken` if anything has that name, unless it is a plain file that `is_ours` to replace."""
    draft = path.parent / f".{os.urandom(16).hex()}.part"

    def refuse_if_taken() -> None:
        if os.path.lexists(path) and (path.is_symlink() or not path.is_file() or not is_ours(path)):
            raise taken

    try:
        refuse_if_taken()
        with contextlib.suppress(FileExistsError):  # a file is in the folder's place, which writing reports
            path.parent.mkdir(parents=True)
        draft.write_bytes(data)
        refuse_if_taken()  # a slow disk gives another program time to take the name
        draft.replace(path)
    except OSError as error:
        hint = "Free some space, or choose another place." if error.errno in NO_ROOM else "Choose another place."
        raise InputError((path, f" cannot be written: {error.strerror}."), hint=hint) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def zipped(members: Mapping[str, bytes]) -> bytes:
    """A ZIP archive of the members, in their order. It has the same bytes at any time and on any system."""
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name, _NO_DATE)
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=2)  # more is slow, and gains 2%
    return file.getvalue()
