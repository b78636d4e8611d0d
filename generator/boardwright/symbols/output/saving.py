"""The files that the `symbols` commands write."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import Argument, InputError, shown
from boardwright.reading.files import MIB
from boardwright.reading.saving import save
from boardwright.symbols.model import UnusableError
from boardwright.symbols.output.seals import is_intact, sealed
from boardwright.symbols.output.writers import as_stl, as_svg, full_size, is_respelled_svg
from boardwright.symbols.sources import read_picture

WRITERS = {"svg": as_svg, "stl": as_stl}
_LARGEST = 64 * MIB
"""A file that is larger than this is no trace or preview, and is not read."""


def save_sealed(path: Path, kind: str, data: bytes) -> None:
    """Write a trace or a preview. It replaces only another that nobody has changed, or the same one with no seal."""

    def is_ours(file: Path) -> bool:
        if file.stat().st_size > _LARGEST:
            return False
        found = file.read_bytes()
        return is_intact(kind, found) or found == data or (kind == "svg" and is_respelled_svg(found, data))

    taken = InputError(
        (path, " is in the way, and was left as it is: Boardwright cannot tell that it is its own, unchanged."),
        hint=("Move or delete it, or choose another place with ", Argument("out"), "."),
    )
    save(path, sealed(kind, data), taken, is_ours)


def is_among(path: Path, files: Sequence[Path]) -> bool:
    """Whether writing to the path would replace one of the files, by whatever name."""
    return os.path.exists(path) and any(os.path.exists(file) and path.samefile(file) for file in files)  # noqa: PTH110 - never raises


def save_traces(
    files: Sequence[Path], out: Path, kind: str, ink: str, cache: Cache = NO_CACHE
) -> Iterator[tuple[Path, list[str]] | InputError]:
    """For each picture, the file written and its warnings, or the reason that there is none."""
    written: dict[str, Path] = {}
    for file in dict.fromkeys(files):
        target = out / f"{file.stem}.{kind}"
        name = unicodedata.normalize("NFC", target.name).casefold()  # as the least exacting file system compares
        try:
            if name in written:
                raise InputError(
                    (file, " would replace ", target, ", the trace of ", written[name], "."), hint="Rename one of them."
                )
            if is_among(target, files):
                raise InputError(
                    ("The trace of ", file, " would replace the picture ", target, "."),
                    hint=("Give ", Argument("out"), " another folder."),
                )
            trace, _ = read_picture(file, ink, cache, large=True)
            save_sealed(target, kind, WRITERS[kind](full_size(trace.outline)))
        except UnusableError as error:
            yield error.about(file)
        except InputError as error:
            yield error
        else:
            written[name] = file
            yield target, [f"{shown(file)} {note}" for note in trace.notes]
