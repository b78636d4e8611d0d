"""All that a design holds, as plain data, and the one door from there to the settings and the plan."""

import contextlib
import functools
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import boardwright as bw
from boardwright.export.formats import DEFAULT_FORMATS
from boardwright.games import GAMES, SPLIT, SPLIT_PRESET, load_game
from boardwright.reading.names import AS_TEXT, names_a_file
from boardwright.studio.store.changes import Last, PutAside
from boardwright.studio.store.named_tables import NamedTables
from boardwright.studio.store.names import unused
from boardwright.studio.store.user_files import UserFile, UserSet
from boardwright.symbols.sets.icon_list import is_list

FIXED = ("format", "game")
"""Keys that come with the preset, and are not for the form."""
MODEL = "model.file"
SHARED = "print."
"""The start of the keys that describe the printer's set-up, and so hold for every game."""
FILES = "files"
"""The folder, beside the preset, of the files that single settings name."""


@dataclass(frozen=True)
class PrinterChoice:
    """What the printer panel was given, which may be no printer at all."""

    printer: bw.Printer | None = None
    way: str = ""
    """The part of the panel that gave it."""
    size: str = ""
    """A bed's size, as it was typed."""
    fault: str = ""
    """Why what was last given cannot be used. `printer` is then the one before it."""


@dataclass(frozen=True)
class Draft:
    preset: str
    """One of `list_starts`, or SPLIT for a user's model."""
    values: Mapping[str, object] = field(default_factory=dict)
    """The changed settings by dotted key. One of the kind "symbols" takes a UserSet, a set's name or icons' names,
    and one that names a file takes a UserFile."""
    choice: PrinterChoice = PrinterChoice()
    extras: tuple[str, ...] = ()
    """Formats beyond the usual ones."""
    others: Mapping[str, "Draft"] = field(default_factory=dict)
    """The edits of each game that was left for another, by preset."""
    aside: Mapping[str, object] = field(default_factory=dict)
    """Values that are not in use, by key: one's own symbols while another set is tried, or a hidden field's."""

    @property
    def is_model(self) -> bool:
        return self.preset == SPLIT

    @property
    def formats(self) -> str | None:
        return ",".join((*DEFAULT_FORMATS, *self.extras)) if self.extras else None

    @property
    def preset_file(self) -> str:
        return f"{self.preset}.toml"

    @property
    def shared(self) -> dict[str, object]:
        return {key: value for key, value in self.values.items() if key.startswith(SHARED)}

    @property
    def declared(self) -> dict[str, bw.Setting]:
        """Each setting that it may state, with those of its own tables."""
        settings = _declared(self)
        for tables in NamedTables.of(built_in(self.preset)):
            settings += (each for name in tables.names(self.values) for each in tables.settings(name).values())
        return {setting.key: setting for setting in settings}

    def with_values(self, changes: Mapping[str, object]) -> "Draft":
        """None goes back to the preset's own value. A value that was put aside is so until it is used again."""
        put = {key: change for key, change in changes.items() if isinstance(change, PutAside)}
        last = {key: change.value for key, change in changes.items() if isinstance(change, Last)}
        values = {key: value for key, value in {**self.values, **changes}.items() if key not in last}
        values |= {key: change.new for key, change in put.items()} | last
        aside = {**self.aside} | {key: change.old for key, change in put.items()}
        return replace(
            self,
            values={key: value for key, value in values.items() if value is not None},
            aside={key: value for key, value in aside.items() if value not in (None, values.get(key))},
        )

    def with_game(self, preset: str) -> "Draft":
        """That game as it was left, with this one's printer and print settings."""
        if preset == self.preset:
            return self
        left = replace(self, choice=PrinterChoice(), others={}).with_values(dict.fromkeys(self.shared))
        others = {**self.others, self.preset: left}
        taken = others.pop(preset, None) or first_draft(preset).with_values(self._symbols_for(preset))
        return replace(taken.with_values(self.shared), choice=self.choice, others=others)

    def _symbols_for(self, preset: str) -> dict[str, object]:
        """A user's own symbols go along to another edition of the same game, if it is not one that the user makes."""
        if built_in(preset).game != built_in(self.preset).game or NamedTables.of(built_in(preset)):
            return {}
        return {key: value for key, value in self.values.items() if isinstance(value, UserSet)}

    def afresh(self) -> "Draft":
        """The game as it comes. The printer, the print settings and a model stay."""
        kept = {key: self.values.get(key) for key in (MODEL, "name")} if self.is_model else {}
        values = {**first_draft(self.preset).values, **self.shared}
        return replace(self, values=values, extras=(), aside={}).with_values(kept)

    def changes_from(self, before: "Draft") -> frozenset[str]:
        """The keys of the values that differ, and "printer" if that does. Another game has none."""
        keys = {key for key in {*self.values, *before.values} if self.values.get(key) != before.values.get(key)}
        printer = {"printer"} if self.choice != before.choice else set()
        return frozenset(keys | printer if self.preset == before.preset else ())

    def after(self, before: "Draft", changed: "Draft") -> "Draft":
        """This draft, with the change that a tab made to an older one."""
        if self == before or self.is_model != changed.is_model:
            return changed
        keys = changed.changes_from(before) - {"printer"}
        merged = self.with_game(changed.preset).with_values({key: changed.values.get(key) for key in keys})
        return replace(
            merged,
            choice=(merged if changed.choice == before.choice else changed).choice,
            extras=(merged if changed.extras == before.extras else changed).extras,
            aside=(merged if changed.aside == before.aside else changed).aside,
        )

    def laid_out(self) -> tuple[dict[str, str], dict[str, bytes]]:
        """The place beside the preset of each value that is a file or a folder, and all that those places hold."""
        places: dict[str, str] = {}
        files: dict[str, bytes] = {}
        for key, value in self.values.items():
            if isinstance(value, UserSet):
                places[key] = value.folder
                files |= {f"{value.folder}/{name}": data for name, data in value.files.items()}
            elif isinstance(value, UserFile):
                others = (name for name, data in files.items() if data != value.data)
                name = Path(value.name)  # a preset that is downloaded alone tells its files apart by name
                places[key] = unused(f"{FILES}/{name.stem}", others, "-", name.suffix)
                files[places[key]] = value.data
        return places, files

    def settings(self, home: Path) -> bw.Settings:
        """Writes the user's files in `home`."""
        source: str | Path = self.preset
        if self.is_model or is_blank(self.preset):
            (source := home / self.preset_file).write_text(f'game = "{self.preset}"', "utf-8")
        return bw.load_preset(source, self._overrides(home), printer=self.choice.printer)

    def plan(self, home: Path) -> bw.Plan:
        if not self.is_model:
            return bw.plan(self.settings(home))
        if not self.choice.printer:
            raise bw.InputError("A model is cut to fit a bed.", ["printer"], hint="Choose your printer.")
        overrides = self._overrides(home)
        return bw.plan_split(str(overrides.pop(MODEL)), self.choice.printer, overrides=overrides)

    def _overrides(self, home: Path) -> dict[str, object]:
        """The loader takes paths, so nothing reaches it as a name unless it is listed."""
        declared = self.declared
        removable = (key for tables in NamedTables.of(built_in(self.preset)) for key in tables.removable())
        removed: dict[str, object] = {key: False for key in removable if self.values.get(key) is False}
        if self.values.keys() - declared.keys() - removed.keys():
            raise bw.InputError("That is not a setting of this game.", hint="Reload the page.")
        places, files = self.laid_out()
        for name, data in files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(data)
        return removed | {
            key: home / places[key] if key in places else _naming_no_file(declared[key], value)
            for key, value in self.values.items()
            if key not in removed
        }


def _naming_no_file(setting: bw.Setting, value: object) -> object:
    if setting.kind == "symbols" and (isinstance(value, tuple) or is_list(value)):
        return value if isinstance(value, tuple) else (value,)  # as text, it could be a folder's name
    if setting.kind == "symbols" and value not in ("", *bw.list_symbol_sets()):
        raise bw.InputError(
            "That is not a built-in symbol set.",
            [setting.key],
            hint="Choose one from the list.",
            choices=bw.list_symbol_sets(),
        )
    if setting.kind == "picture" and names_a_file(value):
        raise bw.InputError(
            "That is not a symbol or words: it looks like a file, and this page reads none by its name.",
            [setting.key],
            hint=f"Upload the picture with the button beside it, or put {AS_TEXT} before words.",
        )
    if setting.kind in ("file", "document") and value:
        raise bw.InputError("That is not a file that was dropped in.", [setting.key], hint="Drop the file itself.")
    return value


def list_starts() -> list[str]:
    """What a design can start from, game by game: each built-in preset, and each game that is the user's to fill."""
    presets = sorted(bw.list_presets(), key=lambda preset: list(GAMES).index(built_in(preset).game))
    return [*presets, *filter(is_blank, GAMES)]


def is_blank(start: str) -> bool:
    """Whether it is a game with no preset of its own name, which has nothing to print until it is given tables."""
    return start in GAMES and start not in bw.list_presets()


@functools.cache
def built_in(preset: str) -> bw.Settings:
    """The settings under a draft's own."""
    if is_blank(preset):
        game = load_game(preset)
        blank: bw.Settings = game.settings.model_construct(game=preset, name=game.title)
        return blank
    if preset != SPLIT and preset not in bw.list_presets():
        raise bw.InputError("That is not a built-in game.", hint="Choose one from the list.", choices=bw.list_presets())
    return bw.load_preset(SPLIT_PRESET if preset == SPLIT else preset)


def first_draft(start: str) -> Draft:
    """A blank game is given one table of each kind."""
    draft = Draft(start)
    for tables in NamedTables.of(built_in(start)) if is_blank(start) else ():
        draft = draft.with_values(tables.adding(draft.values)[1])
    return draft


def _declared(draft: Draft) -> list[bw.Setting]:
    return [setting for setting in bw.describe_settings(built_in(draft.preset)) if setting.key not in FIXED]


def form_settings(draft: Draft) -> list[bw.Setting]:
    """What the draft's form shows, with the built-in preset's values. A model's file is the design itself."""
    hidden = (MODEL, "box.") if draft.is_model else ()
    return [setting for setting in _declared(draft) if not setting.key.startswith(hidden)]


def model_draft(model: UserFile) -> Draft:
    return Draft(SPLIT, {MODEL: model, "name": Path(model.name).stem})


def plan_draft(draft: Draft, scratch: Path) -> bw.Plan:
    with job_folder(scratch) as home:
        return draft.plan(home)


@contextlib.contextmanager
def job_folder(scratch: Path) -> Iterator[Path]:
    """An empty folder that goes when the job ends."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as name:
        yield Path(name).resolve()
