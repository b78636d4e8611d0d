"""Writes docs/settings.md from the settings' own declarations: python docs/settings.py"""

import dataclasses
from pathlib import Path

import boardwright as bw
from boardwright.games import GAMES, SPLIT, SPLIT_PRESET, load_game
from boardwright.project.printer_table import PrinterTable
from boardwright.project.saving import toml_item
from boardwright.settings.describe import allowed, declarations, headings_of
from boardwright.settings.tables import Settings

INTRODUCTION = """\
# Settings

Every key of a preset. `python docs/settings.py` writes this page from the declarations in the code.
[Presets](presets.md) explains the file itself.
"""


def page() -> str:
    shared = {setting.key for setting in bw.describe_settings(Settings())}
    sections = {"All games": list(bw.describe_settings(Settings()))}
    for name in (*GAMES, SPLIT):
        game = load_game(name)
        if headings_of(game.settings):  # it has no tables until a preset names some
            title, declared = "A game of your own", declarations(game.settings).values()
            described = [dataclasses.replace(each, value=each.default) for each in declared]
        else:
            settings = bw.load_preset(SPLIT_PRESET if name == SPLIT else name)
            title, described = settings.name, list(bw.describe_settings(settings))
        sections[title] = [each for each in described if each.key not in shared]
    lines = [INTRODUCTION]
    for heading, described in sections.items():
        lines += [f"## {heading}\n", "| Key | Default | Allowed | Meaning |", "|---|---|---|---|"]
        for setting in described:
            value = toml_item(None if setting.auto else setting.value).as_string()
            default = "see `presets show`" if setting.kind == "list" else f"`{value}`"
            lines.append(f"| `{setting.key}` | {default} | {allowed(setting)} | {setting.description} |")
        lines.append("")
    lines += ["## The printer\n", "| Key | Allowed | Meaning |", "|---|---|---|"]
    lines += [
        f"| `printer.{key}` | {allowed(each)} | {each.description} |"
        for key, each in declarations(PrinterTable).items()
    ]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), encoding="utf-8", newline="\n")
