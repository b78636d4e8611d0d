"""The files and folders that a preset names, found from where that preset is."""

import contextlib
import os
from collections.abc import Iterator

from boardwright.errors import InputError, Key, did_you_mean
from boardwright.project.layers import Layer
from boardwright.project.staging import refuse_if_midway
from boardwright.reading.files import OutsideError, confined_to, find_path
from boardwright.reading.names import AS_TEXT, fold, names_a_file
from boardwright.resources import BUILT_IN, PRESET_FILES
from boardwright.settings.declare import NONE, is_none
from boardwright.settings.describe import Setting
from boardwright.symbols.sets.catalogue import builtin_name, builtin_sets
from boardwright.symbols.sets.icon_list import as_list, names_icons, names_in, read_items


def resolved(setting: Setting, value: object, layer: Layer, self_contained: bool) -> object:
    """The value, with an absolute path in place of any file or folder that it names."""
    with at_home(Key(setting.key, value), layer, self_contained):
        return _resolved(setting, value, layer, self_contained and layer.is_file)


@contextlib.contextmanager
def at_home(given: Key, layer: Layer, self_contained: bool) -> Iterator[None]:
    """In a self-contained game, each path that is looked for on a file's behalf must lie in that file's folder."""
    if not (self_contained and layer.is_file):
        yield
        return
    try:
        with confined_to(layer.folder):
            yield
    except OutsideError:
        reason = (given, " leads outside the preset's own folder, so it is not read.")
        raise layer.refuse(reason, "Copy what it names into that folder, and give its path from there.") from None


def _resolved(setting: Setting, value: object, layer: Layer, confined: bool) -> object:
    key = setting.key
    if setting.kind == "symbols":
        return _symbol_source(key, value, layer, confined)
    if not value or not isinstance(value, str | os.PathLike):
        return value
    if setting.kind == "file":
        return str(find_path(value, layer.folder).absolute())
    if not (names_a_file(value) if setting.kind == "picture" else setting.kind == "document" and not is_none(value)):
        return value
    if os.fspath(value).startswith(BUILT_IN):
        return _built_in_file(key, os.fspath(value), layer)
    return (_picture_file if setting.kind == "picture" else _document_file)(key, value, layer)


def _built_in_file(key: str, typed: str, layer: Layer) -> str:
    files = {BUILT_IN + path.name: path for path in sorted(PRESET_FILES.iterdir())}
    if typed not in files:
        reason = (Key(key, typed), f" is not one of the built-in files.{did_you_mean(typed, files)}")
        raise layer.refuse(reason, f"Name a file beside the preset, or one of: {', '.join(files)}.", files)
    return str(files[typed])


def _document_file(key: str, typed: str | os.PathLike[str], layer: Layer) -> str:
    refuse_if_midway(path := find_path(typed, layer.folder))
    if not os.path.isfile(path):  # noqa: PTH113 - false, not an error, for a name that is too long
        raise layer.refuse(
            (Key(key, os.fspath(typed)), " should name a text file, and there is no such file."),
            ("Save the text in a file beside the preset and give that file's name, or use ", Key(key, NONE), "."),
        )
    return str(path.parent.resolve() / path.name)


def _symbol_source(key: str, value: object, layer: Layer, confined: bool) -> str:
    """A built-in set's name, nothing, a list of icons' names, or a folder's absolute path."""
    if isinstance(value, list | tuple):
        try:
            return read_items(value, Key(key))
        except InputError as error:
            raise error.amended(source=layer.source) from None
    if not isinstance(value, str | os.PathLike):
        raise layer.refuse((Key(key, value), " is not text."), "Name a set or a folder, or list icons.", builtin_sets())
    if isinstance(value, str) and fold(value) in ("", *builtin_sets()):
        return fold(value)
    if names_icons(value, layer.folder):
        return as_list(names_in(str(value)))
    folder = find_path(value, layer.folder)
    refuse_if_midway(folder)
    if not os.path.isdir(folder):  # noqa: PTH112 - false, not an error, for a name that is too long
        if respelled := builtin_name(value):  # only now, as a folder named "colors" is the user's own set
            return respelled
        from boardwright.symbols.sets.icon_set import list_hint  # loads shapely

        typed = os.fspath(value)
        if layer.kit and typed.startswith("./"):
            raise layer.kit.lacks_pictures(key, typed)
        raise layer.refuse(
            (Key(key, typed), f" is neither a built-in symbol set nor a folder.{did_you_mean(typed, builtin_sets())}"),
            f"Name a folder of pictures, or one of: {', '.join(builtin_sets())}. {list_hint(typed)}",
            builtin_sets(),
        )
    for entry in folder.iterdir() if confined else ():
        find_path(entry)  # any of them may be a link
    return str(folder.resolve())


def _picture_file(key: str, typed: str | os.PathLike[str], layer: Layer) -> str:
    """A picture's absolute path."""
    refuse_if_midway(path := find_path(typed, layer.folder))
    if not os.path.isfile(path):  # noqa: PTH113 - false, not an error, for a name that is too long
        if layer.kit and str(typed).startswith("./"):
            raise InputError(
                (layer.kit.folder, " does not hold the picture of ", Key(key, typed), "."),
                hint=("Copy it there, or give ", Key(key), " its path or a built-in symbol."),
            )
        raise InputError(
            (Key(key, os.fspath(typed)), " looks like a picture's file, and there is none at ", path.absolute(), "."),
            hint=("Correct the path. For those words themselves, use ", Key(key, f"{AS_TEXT}{typed}"), "."),
            source=layer.source,
        )
    return str(path.parent.resolve() / path.name)
