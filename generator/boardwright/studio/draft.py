"""All that a tab has chosen, as plain data, and the one door from there to the settings and the plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import boardwright as bw
from boardwright.export.formats import DEFAULT_FORMATS
from boardwright.reading.picture_names import AS_TEXT, names_a_file
from boardwright.studio.icons import IconSet, job_folder
from boardwright.symbols.icon_list import is_list

FIXED = ("format", "game")
"""Keys that come with the preset, and are not for the form."""


@dataclass(frozen=True)
class PrinterChoice:
    """A usable answer to the printer panel, which may be no printer at all."""

    printer: bw.Printer | None = None


@dataclass(frozen=True)
class Draft:
    preset: str
    values: Mapping[str, object] = field(default_factory=dict)
    """The changed settings by dotted key. One of the kind "symbols" takes an IconSet, a set's name or icons' names."""
    choice: PrinterChoice = PrinterChoice()
    extras: tuple[str, ...] = ()
    """Formats beyond the usual ones."""

    @property
    def formats(self) -> str | None:
        return ",".join((*DEFAULT_FORMATS, *self.extras)) if self.extras else None

    @property
    def preset_file(self) -> str:
        return f"{self.preset}.toml"

    @property
    def icon_sets(self) -> list[IconSet]:
        return [value for value in self.values.values() if isinstance(value, IconSet)]

    def settings(self, home: Path) -> bw.Settings:
        """Writes the icons in `home`. The loader takes paths, so nothing reaches it as a name unless it is listed."""
        if self.preset not in bw.list_presets():
            raise bw.InputError(
                "That is not a built-in game.", hint="Choose one from the list.", choices=bw.list_presets()
            )
        declared = {setting.key: setting for setting in form_settings(self.preset)}
        overrides: dict[str, object] = {}
        for key, value in self.values.items():
            if key not in declared:
                raise bw.InputError("That is not a setting of this game.", hint="Reload the page.")
            if isinstance(value, IconSet):
                value = value.write(home)
            elif declared[key].kind == "symbols" and (isinstance(value, tuple) or is_list(value)):
                value = value if isinstance(value, tuple) else (value,)  # as text, it could be a folder's name
            elif declared[key].kind == "symbols" and value not in ("", *bw.list_symbol_sets()):
                raise bw.InputError(
                    "That is not a built-in symbol set.",
                    [key],
                    hint="Choose one from the list.",
                    choices=bw.list_symbol_sets(),
                )
            elif declared[key].kind == "picture" and names_a_file(value):
                raise bw.InputError(
                    "That is not a symbol or words: it looks like a file, and this page reads none by its name.",
                    [key],
                    hint=f"Use a built-in symbol's name, or {AS_TEXT} before words. A preset can name a picture.",
                )
            overrides[key] = value
        return bw.load_preset(self.preset, overrides, printer=self.choice.printer)


def form_settings(preset: str) -> list[bw.Setting]:
    return [setting for setting in bw.describe_settings(bw.load_preset(preset)) if setting.key not in FIXED]


def plan_draft(draft: Draft, scratch: Path) -> bw.Plan:
    with job_folder(scratch) as home:
        return bw.plan(draft.settings(home))
