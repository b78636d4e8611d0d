"""A commented set.toml to start from."""

import itertools
import os
from pathlib import Path

import tomlkit

from boardwright.errors import InputError, shown
from boardwright.reading.files import find_path
from boardwright.reading.saving import save
from boardwright.symbols.folder import name_of, pictures_in, printable
from boardwright.symbols.palette import PALETTE
from boardwright.symbols.sets.catalogue import SET_FILE
from boardwright.symbols.sets.set_file import FORMAT, Entry, SetFile

_EXAMPLES = {
    "file": "rocket.svg",
    "icon": "cat",
    "text": "A",
    "name": "rocket",
    "colour": PALETTE[0],
    "credit": "A. Artist, CC BY 4.0",
    "scale": 0.8,
    "turn": 45,
    "offset": [0.1, 0],
    "ink": "dark",
    "font": "runes.ttf",
    "bold": False,
    "underline": True,
}
_HEAD = f"""\
# A symbol set. To see how it will print: boardwright symbols preview FOLDER
format = {FORMAT}
name = ""
credit = ""  # {SetFile.model_fields["credit"].description}

# Each [[symbol]] is one symbol, in order. With none, the symbols are the pictures in this folder.
# Give it a file, an icon or a text, or only a colour. The other keys are optional.
# To find an icon: boardwright symbols search WORD
#
# [[symbol]]
"""


def write_starter(folder: Path) -> tuple[Path, list[Path]]:
    """Write the folder's set.toml, never over one that is there. Returns it and the pictures that it lists."""
    path = find_path(SET_FILE, folder)
    taken = InputError((path, " is already there."), hint="Edit it, or delete it to start again.")
    pictures = pictures_in(folder) if os.path.lexists(folder) else []
    save(path, _starter(printable(folder.resolve().name), pictures).encode(errors="replace"), taken)
    return path, pictures


def _starter(name: str, pictures: list[Path]) -> str:
    document = tomlkit.parse(_HEAD)
    document["name"] = name
    for key, field in Entry.model_fields.items():
        example = tomlkit.dumps({key: _EXAMPLES[key]}).strip()
        document.add(tomlkit.comment(f"{example:<33} # {field.description}"))
    if pictures:
        document["symbol"] = [
            # A file whose name a text file cannot spell is found by the symbol's name.
            ({"file": picture.name} if shown(picture.name) == picture.name else {})
            | {"name": name_of(picture), "colour": colour}
            for picture, colour in zip(pictures, itertools.cycle(PALETTE), strict=False)
        ]
    return document.as_string()
