"""All that a tab has chosen, as plain data, and the one door from there to the settings and the plan."""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import boardwright as bw
from boardwright.studio.icons import IconSet, job_folder

FIXED = ("format", "game")
"""Keys that come with the preset, and are not for the form."""
USUAL_FORMATS = ("stl", "3mf", "guide")


@dataclass(frozen=True)
class PrinterChoice:
    """A printer, with the options that name it on the command line."""

    printer: bw.Printer | None = None
    options: tuple[str, ...] = ()
    profile: str = ""
    """The name of the user's file, where the options name one."""


@dataclass(frozen=True)
class Draft:
    preset: str
    values: Mapping[str, object] = field(default_factory=dict)
    """By dotted key. A setting of the kind "symbols" takes an IconSet or a built-in set's name."""
    choice: PrinterChoice = PrinterChoice()
    extras: tuple[str, ...] = ()
    """Formats beyond the usual ones."""

    @property
    def formats(self) -> str | None:
        return ",".join((*USUAL_FORMATS, *self.extras)) if self.extras else None

    @property
    def preset_file(self) -> str:
        return f"{self.preset}.toml"

    @property
    def icon_sets(self) -> list[IconSet]:
        return [value for value in self.values.values() if isinstance(value, IconSet)]

    @property
    def command(self) -> str:
        """What builds the same kit, in a folder that holds the preset."""
        formats = ("--format", self.formats) if self.formats else ()
        return " ".join(map(_shell_word, ("boardwright", "build", self.preset_file, *self.choice.options, *formats)))

    def settings(self, home: Path) -> bw.Settings:
        """Writes the icons in `home`. The loader takes paths, so nothing reaches it as a name unless it is listed."""
        if self.preset not in bw.list_presets():
            raise bw.InputError("That is not a built-in game. Choose one from the list.")
        declared = {setting.key: setting for setting in form_settings(self.preset)}
        overrides: dict[str, object] = {}
        for key, value in self.values.items():
            if key not in declared:
                raise bw.InputError("That is not a setting of this game. Reload the page.")
            if isinstance(value, IconSet):
                value = value.write(home)
            elif declared[key].kind == "symbols" and value not in ("", *bw.list_symbol_sets()):
                raise bw.InputError("That is not a built-in symbol set. Choose one from the list.", [key])
            overrides[key] = value
        return bw.load_preset(self.preset, overrides)


def form_settings(preset: str) -> list[bw.Setting]:
    return [setting for setting in bw.describe_settings(bw.load_preset(preset)) if setting.key not in FIXED]


def plan_draft(draft: Draft, scratch: Path) -> bw.Plan:
    with job_folder(scratch) as home:
        return bw.plan(draft.settings(home), draft.choice.printer)


def _shell_word(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    # No quoting keeps these plain in both cmd and PowerShell.
    return word if re.fullmatch(r"[\w./-]+", word) else '"' + re.sub(r'["$`%]', "_", word) + '"'
