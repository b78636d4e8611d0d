"""A user's files and sets of symbols as plain data, held in memory and written out under safe names."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

import tomlkit

import boardwright as bw
from boardwright.errors import Refusal, quote
from boardwright.reading.files import decode
from boardwright.reading.names import natural_order
from boardwright.reading.toml import MAX_BYTES, parse_toml
from boardwright.studio.limits import MAX_PICTURE, MAX_SYMBOLS, MIB
from boardwright.studio.store.names import is_plain
from boardwright.symbols.folder import FORMATS, LITTER, PICTURES, name_of, picture_named, pictures_among, printable
from boardwright.symbols.palette import filled
from boardwright.symbols.sets.catalogue import SET_FILE
from boardwright.symbols.sets.loading import set_files
from boardwright.symbols.sets.set_file import Entry, SetFile, set_file_from

LONGEST_STEM = 50
FONTS = (".ttf", ".otf", ".ttc", ".woff", ".woff2")


@dataclass(frozen=True)
class UserFile:
    """A picture, a font, a model or a text of rules that the user gave."""

    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Card:
    """One [[symbol]] of a set.toml, with its files in place of their names. With nothing to draw it is a colour."""

    file: UserFile | None = None
    icon: str = ""
    text: str = ""
    name: str = ""
    colour: str = ""
    credit: str = ""
    scale: float = 1
    turn: float = 0
    offset: tuple[float, float] = (0, 0)
    ink: str = "auto"
    font: UserFile | None = None
    bold: bool = True
    underline: bool = False

    @classmethod
    def of(cls, entry: Entry, file: UserFile | None = None, font: UserFile | None = None) -> "Card":
        return cls(file=file, font=font, **entry.model_dump(exclude_none=True, exclude={"file", "font"}))

    @property
    def natural_name(self) -> str:
        """What it is called unless it is given a name."""
        return name_of(Path(self.file.name)) if self.file else self.icon or self.text or self.colour

    @property
    def title(self) -> str:
        return self.name.strip() or self.natural_name

    @property
    def is_plain(self) -> bool:
        return not (self.file or self.icon or self.text)

    def as_table(self) -> dict[str, object]:
        stated = {key.name: value for key in fields(self) if (value := getattr(self, key.name)) != key.default}
        return {key: value.name if isinstance(value, UserFile) else value for key, value in stated.items()}


@dataclass(frozen=True)
class UserSet:
    """A set of symbols that the user has made or edited."""

    folder: str
    """Its name beside the preset."""
    cards: tuple[Card, ...] = ()
    credit: str = ""
    name: str = ""

    @classmethod
    def read(cls, folder: Path) -> "UserSet":
        """The set that the command line reads in that folder."""
        return cls.from_files(folder.name, set_files(folder))

    @classmethod
    def from_files(cls, folder: str, files: Mapping[str, bytes]) -> "UserSet":
        """A set from pictures, with or without their set.toml. The names are only labels: no file is opened."""
        given = _Given(files)
        described = given.described()
        cards = [given.card(entry, described.font) for entry in described.symbol]
        cards = cards or [Card(accept(path.name, given.files[path])) for path in given.pictures]
        return cls(folder, credit=described.credit or "", name=described.name or "").holding(cards)

    def holding(self, cards: Iterable[Card]) -> "UserSet":
        """The set with these cards. Each gets a colour, so that it keeps it when it is moved, and a file of its own."""
        cards = coloured(list(cards))
        if len(cards) > MAX_SYMBOLS:
            past = quote(cards[MAX_SYMBOLS].title)
            raise bw.InputError(f"{past} is past the limit of {MAX_SYMBOLS} symbols.", hint="Remove some first.")
        names = _FileNames([card.name for card in cards if card.is_plain])
        return replace(self, cards=tuple(replace(c, file=names.own(c.file), font=names.own(c.font)) for c in cards))

    @property
    def files(self) -> dict[str, bytes]:
        """All that its folder holds."""
        described = {"name": self.name, "credit": self.credit, "symbol": [card.as_table() for card in self.cards]}
        text = tomlkit.dumps({key: value for key, value in described.items() if value})
        held = {file.name: file.data for card in self.cards for file in (card.file, card.font) if file}
        return held | {SET_FILE: text.encode(errors="replace")}

    def write(self, home: Path) -> Path:
        folder = home / self.folder
        folder.mkdir()
        for name, data in self.files.items():
            (folder / name).write_bytes(data)
        return folder


def coloured(cards: Sequence[Card]) -> list[Card]:
    """Each with the colour that it has in a set of these."""
    return [replace(card, colour=colour) for card, colour in zip(cards, filled([c.colour for c in cards]), strict=True)]


class _FileNames:
    """Names in one folder, on a system that may ignore their letter case."""

    def __init__(self, plain: list[str]) -> None:
        self._plain = plain
        """The names of symbols that are only a colour. A picture of such a name would be taken as theirs."""
        self._taken: dict[str, UserFile] = {}

    def own(self, file: UserFile | None) -> UserFile | None:
        if file is None:
            return None
        path = Path(file.name)
        numbered = (replace(file, name=f"{path.stem} {number}{path.suffix}") for number in itertools.count(2))
        return next(filter(self._claim, itertools.chain([file], numbered)))

    def _claim(self, file: UserFile) -> bool:
        if any(picture_named(name, [Path(file.name)]) for name in self._plain):
            return False
        return self._taken.setdefault(file.name.casefold(), file) == file


class _Given:
    """Files that came together, by their names."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        paths = {_path(name): data for name, data in files.items()}
        self.files = {path: data for path, data in paths.items() if not path.name.startswith(LITTER)}
        self.pictures = pictures_among(sorted(self.files, key=lambda path: natural_order(path.name)))

    def described(self) -> SetFile:
        found = [path for path in self.files if is_set_file(path.name)]
        if len(found) > 1:
            raise bw.InputError(f"There are {len(found)} sets among these files.", hint="Drop one at a time.")
        if not found:
            return SetFile()
        path, data = Path(SET_FILE), self.files[found[0]]
        if len(data) > MAX_BYTES:
            raise bw.InputError(f"{path} is over the limit of {MAX_BYTES // 1024} KiB.", hint="Use a smaller one.")
        try:
            return set_file_from(parse_toml(decode(data), path), path)
        except Refusal as refusal:
            raise refusal.about(path) from None

    def card(self, entry: Entry, usual_font: str | None) -> Card:
        if entry.text and (font := entry.font or usual_font):
            return Card.of(entry, font=self._file(font, FONTS))
        if entry.text or entry.icon:
            return Card.of(entry)
        if file := entry.file or picture_named(entry.name or "", self.pictures):
            return Card.of(entry, self._file(str(file), (".png", *PICTURES)))
        if not entry.colour:
            raise _missing(entry.name or "")
        return Card.of(entry)

    def _file(self, typed: str, suffixes: tuple[str, ...]) -> UserFile:
        """A browser gives a file's name without its folder. A file is read by its content, whatever its suffix."""
        wanted = _path(typed)
        for key in (str, lambda path: str(path).casefold(), lambda path: path.name.casefold()):
            if len(found := [path for path in self.files if key(path) == key(wanted)]) == 1:
                suffix = found[0].suffix.lower()
                return _plainly_named(
                    found[0].stem, suffix if suffix in suffixes else suffixes[0], self.files[found[0]]
                )
        raise _missing(wanted.name)


def _missing(name: str) -> bw.InputError:
    return bw.InputError(
        f"{SET_FILE} names {quote(name)}, which did not come with it.", hint="Drop it together with all its pictures."
    )


def _path(name: str) -> Path:
    return Path(printable(name).replace("\\", "/"))


def is_set_file(filename: str) -> bool:
    """Also as a browser names a second download, and as Notepad saves it."""
    return bool(re.fullmatch(r"set( ?\(\d+\))?\.toml(\.txt)?", _path(filename).name, re.IGNORECASE))


def accept(filename: str, data: bytes) -> UserFile:
    """An upload as a picture, with a name that is a plain file's on every system."""
    stem, dot, suffix = re.split(r"[/\\]", printable(filename))[-1].rpartition(".")
    if (dot + suffix).lower() not in PICTURES:
        shown = printable(filename)[-LONGEST_STEM:]
        raise bw.InputError(f'"{shown}" is not a picture.', hint=f"Use {FORMATS} files.")
    return _plainly_named(stem, dot + suffix.lower(), data)


def _plainly_named(stem: str, suffix: str, data: bytes) -> UserFile:
    stem = re.sub(r'[<>:"/\\|?*.~]+', "-", stem)[:LONGEST_STEM].strip(" -_") or "icon"
    name = f"{stem}{'' if is_plain(stem) else '_'}{suffix}"
    if len(data) > MAX_PICTURE:
        raise bw.InputError(f"{name} is larger than the limit of {MAX_PICTURE // MIB} MiB.", hint="Use a smaller one.")
    return UserFile(name, data)
