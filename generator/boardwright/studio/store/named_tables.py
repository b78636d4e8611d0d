"""The tables that a user names, such as a game's tokens, and the changes to a draft that add, rename and remove one.

A draft has a table of its own by stating keys of it, and is without one of its preset's by stating it as False.
"""

import dataclasses
import itertools
from collections.abc import Mapping

import boardwright as bw
from boardwright.errors import counted, quote
from boardwright.settings.declare import facts_of, key_name
from boardwright.settings.describe import declarations, headings_of
from boardwright.studio.store.changes import Last, PutAside
from boardwright.studio.store.user_files import UserFile
from boardwright.studio.wording import NOUNS

Values = Mapping[str, object]
Changes = dict[str, object]
AUTO = "auto"
ALWAYS_STATED = 2
"""A new table states so many of its keys. The loader takes one with fewer for a slip in another's name."""


class NamedTables:
    """The tables under one heading, such as "tokens", in drafts of one built-in preset."""

    def __init__(self, preset: bw.Settings, heading: str) -> None:
        self.heading, self.noun = heading, NOUNS[heading]
        self._preset, self._built_in = preset, list(getattr(preset, heading))
        self._described = {setting.key: setting for setting in bw.describe_settings(preset)}

    @staticmethod
    def of(preset: bw.Settings) -> list["NamedTables"]:
        return [NamedTables(preset, heading) for heading in headings_of(type(preset))]

    def key(self, name: str) -> str:
        return f"{self.heading}.{name}"

    def names(self, values: Values) -> list[str]:
        steps = (key.split(".") for key in values)
        own = (each[1] for each in steps if each[0] == self.heading and len(each) == 3)
        return [name for name in dict.fromkeys((*self._built_in, *own)) if values.get(self.key(name)) is not False]

    def removable(self) -> set[str]:
        """The keys that a draft may state as False."""
        return set(map(self.key, self._built_in))

    def settings(self, name: str) -> dict[str, bw.Setting]:
        """A table's settings, by the last word of their keys, with the preset's values or else the defaults."""
        declared = declarations(type(self._preset), {self.heading: [name]})
        return {
            key.rpartition(".")[2]: self._described.get(key) or dataclasses.replace(setting, value=setting.default)
            for key, setting in declared.items()
            if key.startswith(f"{self.key(name)}.")
        }

    def typed(self, name: str, values: Values) -> dict[str, object]:
        """A table's values, by the last word of their keys."""
        return {word: values.get(setting.key, setting.value) for word, setting in self.settings(name).items()}

    def adding(self, values: Values) -> tuple[str, Changes]:
        names = self.names(values)
        if len(names) >= (most := facts_of(type(self._preset).model_fields[self.heading])["high"]):
            raise bw.InputError(f"A game can have at most {counted(most, self.noun)}.", hint="Remove one first.")
        taken = {key_name(name) for name in (*names, *self._built_in)}
        numbered = (f"{self.noun} {number}" for number in itertools.count(len(names) + 1))
        name = next(name for name in numbered if key_name(name) not in taken)
        return name, self._stating(name, self.typed(name, {}))

    def removing(self, name: str) -> Changes:
        """The changes that remove a table, with what its hidden fields had put aside."""
        own: Changes = dict.fromkeys((each.key for each in self.settings(name).values()), PutAside(None, None))
        return own | ({self.key(name): False} if name in self._built_in else {})

    def renaming(self, old: str, typed: str, values: Values) -> tuple[str, Changes]:
        """The name as it will be spelled, and the changes, which reach the other tables that name this one."""
        new = " ".join(typed.split())
        self._require_free(new, [name for name in self.names(values) if name != old])
        new = next((name for name in self._built_in if key_name(name) == key_name(new)), new)
        if new == old:
            if typed.strip() != old:
                raise bw.InputError(
                    f"{quote(old)} came with the game, and keeps its spelling.", hint="Use another word."
                )
            return old, {}
        held = self.typed(old, values)
        for word, setting in self.settings(old).items():
            if setting.path and held[word] == setting.value:
                held[word] = UserFile(setting.path.name, setting.path.read_bytes())
        references = {
            f"{others.key(name)}.{self.noun}": new
            for others in NamedTables.of(self._preset)
            for name in others.names(values)
            if key_name(others.typed(name, values).get(self.noun, "")) == key_name(old)
        }
        # The order gives tokens their default colours and their places. The preset's own tables always come first.
        names = self.names(values)
        after = tuple(f"{self.key(name)}." for name in names[names.index(old) + 1 :])
        later = {key: Last(value) for key, value in values.items() if key.startswith(after)}
        return new, self.removing(old) | self._stating(new, held) | later | references

    def _stating(self, name: str, wanted: Values) -> Changes:
        settings = self.settings(name)
        first = [word for word, setting in settings.items() if setting.default is not None][:ALWAYS_STATED]
        stated = (word for word, setting in settings.items() if word in first or wanted[word] != setting.value)
        return {self.key(name): None} | {
            settings[word].key: AUTO if wanted[word] is None else wanted[word] for word in stated
        }

    def _require_free(self, name: str, others: list[str]) -> None:
        if not name:
            raise bw.InputError(f"A {self.noun} needs a name.", hint="Type one.")
        if key_name(name) in map(key_name, others):
            raise bw.InputError(f"Another {self.noun} is called {quote(name)}.", hint="Choose a new name.")
        try:
            type(self._preset).model_validate({self.heading: {name: {}}})
        except bw.InputError as error:
            if error.keys == (self.key(name),):
                raise bw.InputError(f"A {self.noun} cannot be called {quote(name)}.", hint=error.hint) from None


def is_used(setting: bw.Setting, typed: Values) -> bool:
    """Whether a table with these values has any use for one of its keys."""
    return setting.when is None or typed[setting.when[0]] in setting.when[1]
