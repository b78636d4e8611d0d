"""A folder, a built-in name or a list of icons, to a set of symbols."""

import itertools
import math
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import Aside, InputError, Key, Message, SymbolCountError, counted, did_you_mean, quote, shown
from boardwright.reading.files import find_path, read_bytes
from boardwright.reading.names import distinct, slugs
from boardwright.symbols.folder import (
    FORMATS,
    contents,
    file_in,
    listing,
    name_of,
    picture_named,
    pictures_in,
    printable,
)
from boardwright.symbols.geometry import EMPTY, reach, scaled, valid
from boardwright.symbols.model import KEYS, Origin, Symbol, SymbolSet, Trace
from boardwright.symbols.palette import PALETTE, filled
from boardwright.symbols.sets.catalogue import BUILT_IN, SET_FILE, builtin_name, builtin_sets
from boardwright.symbols.sets.credits import unanswered
from boardwright.symbols.sets.icon_list import is_list, names_in
from boardwright.symbols.sets.icon_set import list_hint, read_list, unknown_icon
from boardwright.symbols.sets.icons import find_icon
from boardwright.symbols.sets.set_file import MAX_SYMBOLS, Entry, SetFile, nothing_to_show, read_set_file
from boardwright.symbols.sources import MAX_BYTES, read_lettering, read_picture


def load_set(
    source: str | Path, count: int | None = None, cache: Cache = NO_CACHE, count_key: str = "", room: int | None = None
) -> SymbolSet:
    """A built-in set by name, cut to its first `count` symbols, or a list of icons or a folder, of just so many.

    Text with a comma and no slash is a list, so a folder of such a name is given as a `Path`.
    `count_key` is the setting that `count` comes from, which a message offers as a way out.
    `room` is how many symbols a game uses, where it takes a folder of any number.
    """
    try:
        return _load(source, count, cache, count_key, room)
    except InputError as error:
        raise error.amended(keys=KEYS) from None


def load_symbol(set_name: str, index: int) -> Symbol:
    """One symbol of a built-in set, without reading the others."""
    reader = _Reader(BUILT_IN / set_name, NO_CACHE)
    reader.entries, reader.unused = [reader.entries[index]], []
    return reader.read(1, "").symbols[0]


def set_files(folder: Path, count: int | None = None) -> dict[str, bytes]:
    """The content of each file that a folder's set is read from, by its path in the folder."""
    paths = sorted(set(_Reader(folder, NO_CACHE, count).files()))
    return {Path(os.path.relpath(path, folder)).as_posix(): read_bytes(path, MAX_BYTES) for path in paths}


def _load(source: str | Path, count: int | None, cache: Cache, count_key: str, room: int | None) -> SymbolSet:
    if is_list(source):
        return _from_list(str(source), count, cache, count_key)
    reader = _Reader(_folder_of(source), cache, count or room)
    if builtin := builtin_name(source):
        reader.keep_first(count, builtin)
        if os.path.isdir(source):  # noqa: PTH112 - never raises
            reader.warnings.append(Aside(f"{quote(source)} is the built-in set. For the folder here, write ./{source}"))
    return reader.read(count, count_key)


def _from_list(typed: str, count: int | None, cache: Cache, count_key: str) -> SymbolSet:
    names, icons = tuple(names_in(typed)), read_list(typed, count, count_key)
    traces, origins = zip(*(icon.read(cache) for icon in icons), strict=True)
    symbols = (
        Symbol(name, stem, colour, trace.credit, trace.outline, trace.is_word)
        for name, stem, colour, trace in zip(names, slugs(names, "symbol"), itertools.cycle(PALETTE), traces)
    )
    credit = next((icon.credit for icon in icons if not icon.is_built_in), "")
    return SymbolSet(", ".join(names), credit, tuple(symbols), origins=origins)


def _folder_of(source: str | Path) -> Path:
    if builtin := builtin_name(source):
        return BUILT_IN / builtin
    path = find_path(source)
    if str(source).strip() and os.path.isdir(path):  # noqa: PTH112 - never raises
        return path
    if os.path.isfile(path):  # noqa: PTH113 - never raises
        if path.name.casefold() == SET_FILE:
            return path.parent
        hint = "Unpack it, and name the folder" if path.suffix.casefold() == ".zip" else "Name the folder it is in"
        raise InputError((path, " is a file, and a symbol set is a folder."), hint=f"{hint}.")
    guess = did_you_mean(path.name, builtin_sets())
    raise InputError(
        (Key("symbols.set", str(source)), f" is neither a folder nor a built-in set.{guess}"),
        hint=f"Name a folder of pictures, or one of: {', '.join(builtin_sets())}. {list_hint(str(source))}",
        choices=builtin_sets(),
    )


class _Reader:
    """Reads every symbol of one folder, and reports all that is wrong at once."""

    def __init__(self, folder: Path, cache: Cache, room: int | None = None) -> None:
        self.folder, self.cache = folder, cache
        self.warnings: list[str] = []
        self.path = find_path(SET_FILE, folder)
        self.set_file = read_set_file(self.path) if os.path.lexists(self.path) else SetFile()
        self.pictures = pictures_in(folder, None if self.set_file.symbol else room)
        if spare := listing([path.name for path in pictures_in(folder) if path not in self.pictures]):
            advice = f"To choose among the pictures, list them in a {SET_FILE}."
            self.warnings.append(Aside(f"The set has enough pictures without {spare}. {advice}"))
        self.unused = list(self.pictures)
        self.entries: list[Entry | Path] = list(self.set_file.symbol or self.pictures)
        if os.path.lexists(misnamed := find_path(f"{SET_FILE}.txt", folder)):
            self.warnings.append(Aside(f"{misnamed.name} is not read. Rename it to {SET_FILE}."))

    def keep_first(self, count: int | None, name: str) -> None:
        if count is not None and count > len(self.entries):
            raise InputError(
                (Key("symbols.set", name), f" has {len(self.entries)} symbols, and {count} are needed."),
                hint=f'Use "numbers" or "letters", which go up to 25, or a folder of {count} pictures.',
                choices=("numbers", "letters"),
            )
        self.entries, self.unused = self.entries[:count], []

    def read(self, count: int | None, count_key: str) -> SymbolSet:
        faults = self._count_faults(count, count_key)
        found = []
        for index, entry in enumerate(self.entries if len(self.entries) <= MAX_SYMBOLS else ()):
            try:
                found.append(self._symbol(entry, f"symbol[{index + 1}]"))
            except InputError as error:
                faults.append(error)
        if faults:
            raise InputError.of_all(faults)
        if self.unused:
            unused = listing([path.name for path in self.unused])
            self.warnings.append(Aside(f"{SET_FILE} does not list {unused}. To use a picture, give it a [[symbol]]."))
        entries, names, traces, origins = zip(*found, strict=True)
        names = distinct(names, " ")
        colours = filled([entry.colour for entry in entries])
        credits = [entry.credit or "" for entry in entries]
        outlines, are_words = [trace.outline for trace in traces], [trace.is_word for trace in traces]
        return SymbolSet(
            name=self.set_file.name or printable(self.folder.resolve().name),
            credit=self.set_file.credit or "",
            symbols=tuple(map(Symbol, names, slugs(names, "symbol"), colours, credits, outlines, are_words)),
            warnings=tuple(self.warnings),
            origins=origins,
        )

    def files(self) -> Iterator[Path]:
        if os.path.lexists(self.path):
            yield self.path
        for number, entry in enumerate(self.entries[:MAX_SYMBOLS], 1):
            key = f"symbol[{number}]"
            if path := entry if isinstance(entry, Path) else self._picture_of(entry, key) or self._font_of(entry, key):
                yield path

    def _count_faults(self, count: int | None, count_key: str) -> list[InputError]:
        found = len(self.entries)
        if 0 < found <= MAX_SYMBOLS and count in (None, found):
            return []
        needed = f"{count} are needed" if count else f"a set has from 1 to {MAX_SYMBOLS}"
        change = "Add" if found < (count or 1) else "Remove"
        change += f" {abs(found - count)}" if count else " some"
        resize = Message(", or change ", Key(count_key)) if count_key else ""
        names = listing([_label(entry) for entry in self.entries])
        others = [path.name for path in contents(self.folder) if path not in (*self.pictures, self.path)]
        passed = f" Passed over, as not {FORMATS}, or as the same picture again: {listing(others)}." if others else ""
        if self.set_file.symbol:
            reason = Message(self.path, f" lists {found} [[symbol]] ({names}), and {needed}.")
            hint = Message(change, resize, ".")
        elif found:
            reason = Message(self.folder, f" has {counted(found, 'picture')} ({names}), and {needed}.{passed}")
            hint = Message(f"{change}, or list the ones to use in a {SET_FILE}", resize, ".")
        else:
            reason = Message(self.folder, f" has no pictures, and {needed}.{passed}")
            hint = Message(f"{change}, or name the folder that has them.")
        error = SymbolCountError(reason, hint=hint)
        error.found, error.needed, error.count_key = found, count, count_key
        return [error]

    def _symbol(self, listed: Entry | Path, key: str) -> tuple[Entry, str, Trace, Origin]:
        entry = Entry(name=name_of(listed)) if isinstance(listed, Path) else listed
        picture = listed if isinstance(listed, Path) else self._picture_of(entry, key)
        if entry.icon:
            if not (icon := find_icon(entry.icon)):
                raise unknown_icon(entry.icon, Key(f"{key}.icon", entry.icon)).amended(source=self.path)
            trace, origin = icon.read(self.cache)
            name = entry.icon
            # The licence asks for its credit, whatever else the set says.
            entry = entry.model_copy(update={"credit": "\n".join(filter(None, (entry.credit, icon.credit)))})
        elif picture:
            self.unused = [path for path in self.unused if path != picture]
            trace, data = read_picture(picture, entry.ink, self.cache)
            notes = unanswered(trace.notes, entry.credit, self.set_file.credit)
            self.warnings += [f"{shown(picture.name)} {note}" for note in notes]
            name, origin = name_of(picture), Origin(trace.reading, data)
            entry = entry.model_copy(update={"credit": entry.credit or trace.credit})
        elif entry.text:
            name, trace, origin = entry.text, self._lettering(entry, entry.text, key), Origin("text")
        else:
            name, trace, origin = str(entry.colour), Trace(EMPTY, ""), Origin("colour only")
        name = entry.name or name
        return entry, name, replace(trace, outline=self._placed(trace.outline, entry, name)), origin

    def _picture_of(self, entry: Entry, key: str) -> Path | None:
        if entry.file:
            return self._file(entry.file, f"{key}.file")
        if entry.text or entry.icon:
            return None
        # A name that is a picture's means that picture: a blank piece would be a costly surprise.
        if path := picture_named(entry.name or "", self.pictures):
            return self._file(path.name, f"{key}.name")
        if not entry.colour:
            icon = find_icon(entry.name or "")
            raise nothing_to_show(icon.name if icon else "cat").about(Key(f"{key}.name", entry.name), source=self.path)
        return None

    def _font_of(self, entry: Entry, key: str) -> Path | None:
        named = entry.text and (entry.font or self.set_file.font)
        return self._file(named, f"{key}.font" if entry.font else "font") if named else None

    def _lettering(self, entry: Entry, text: str, key: str) -> Trace:
        font = self._font_of(entry, key)
        try:
            trace = read_lettering(text, font, entry.bold, entry.underline, self.cache)
        except InputError as error:
            reason = (Key(f"{key}.text", text), ": ", error.reason)
            raise InputError(reason, hint=error.hint, source=self.path) from None
        self.warnings += [f"{quote(entry.name or text)} {note}" for note in trace.notes]
        return trace

    def _file(self, typed: str, key: str) -> Path:
        try:
            return file_in(self.folder, typed, key)
        except InputError as error:
            raise error.amended(source=self.path) from None

    def _placed(self, outline: BaseGeometry, entry: Entry, name: str) -> BaseGeometry:
        turned = affinity.rotate(outline, entry.turn, origin=(0, 0))
        placed = affinity.translate(scaled(turned, entry.scale), *entry.offset)
        if reach(placed) <= 1 + 1e-9:
            return valid(placed)
        scale = 1 - math.hypot(*entry.offset)
        self.warnings.append(
            f"{quote(name)} would leave its face at that offset, so it is drawn at scale = {scale:.2f}. "
            f"Set that scale in {SET_FILE}, or a smaller offset."
        )
        return valid(affinity.translate(scaled(turned, scale), *entry.offset))


def _label(entry: Entry | Path) -> str:
    if isinstance(entry, Path):
        return entry.name
    return entry.name or entry.file or entry.icon or entry.text or str(entry.colour)
