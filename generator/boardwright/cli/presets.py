"""`boardwright presets`."""

from typing import Annotated

import typer

import boardwright as bw
from boardwright.cli.console import say, table
from boardwright.cli.help import Command
from boardwright.cli.options import not_blank, settings_from
from boardwright.errors import shown

app = typer.Typer(help="List the built-in presets, or start your own.", no_args_is_help=True)


@app.command("list", cls=Command)
def list_() -> None:
    """The built-in presets."""
    loaded = {name: bw.load_preset(name) for name in bw.list_presets()}
    table(("Preset", "Game", "Title"), ((name, settings.game, settings.name) for name, settings in loaded.items()))


@app.command(cls=Command)
def show(name: Annotated[str, typer.Argument(metavar="NAME", help="A built-in preset, a TOML file or a kit.")]) -> None:
    """Every key of a preset, with its value, its range and what it does."""
    say(bw.preset_toml(settings_from(name, None)).rstrip())


@app.command(cls=Command)
def new(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The TOML file to write.", callback=not_blank)],
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="NAME",
            help="The preset to start from. Default: seven-stones. For a game of your own: coins or draughts.",
        ),
    ] = None,
) -> None:
    """Write a commented preset to edit."""
    from boardwright.games import DEFAULT_PRESET
    from boardwright.project.saving import preset_toml_in
    from boardwright.reading.files import QUOTES, typed_path
    from boardwright.reading.saving import save

    path = typed_path(file)
    if file.rstrip(f" {QUOTES}").endswith(("/", "\\")):
        raise bw.InputError(
            f"{shown(file)} names a folder.", hint=("Name a file in it, such as ", path / "my-game.toml", ".")
        )
    settings = settings_from(DEFAULT_PRESET if start is None else start, None)
    taken = bw.InputError((path, " already exists, and was left as it is."), hint="Choose another name.")
    save(path, preset_toml_in(path.parent, settings).encode(), taken)
    printer = "" if settings.origin.printer else " --printer ID"
    say(shown(f'Wrote {path}. Edit it, then run: boardwright build "{path}"{printer}'))
