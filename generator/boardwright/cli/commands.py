"""The commands, and their errors as exit statuses. Each imports what it needs as it runs, which keeps `plan` quick."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from boardwright.cli import kits, presets, printers, simulate, split, studio, symbols, unquoted_sets
from boardwright.cli.console import complain, say
from boardwright.cli.help import Command
from boardwright.errors import CheckError, InputError
from boardwright.resources import VERSION

app = typer.Typer(
    help="Board game kits, sized to your 3D printer and checked before you print them.",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"max_content_width": 120},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich's help is twice as long, and shows a switch as if it took a value
)
app.command(cls=unquoted_sets.Command)(kits.build)
app.command(cls=unquoted_sets.Command)(kits.plan)
for command in (split.split, kits.check, kits.coupon):
    app.command(cls=Command)(command)
app.command(cls=simulate.Command)(simulate.simulate)
app.command(cls=Command)(studio.studio)
app.add_typer(presets.app, name="presets")
app.add_typer(printers.app, name="printers")
app.add_typer(symbols.app, name="symbols")


def _say_version(asked: bool) -> None:
    if asked:
        say(f"Boardwright {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", help="Show the version and exit.", callback=_say_version)] = False,
) -> None: ...


def main() -> None:
    try:
        app(prog_name="boardwright")
    except InputError as error:
        complain(error)
        sys.exit(2)
    except CheckError as error:
        complain(f"the kit failed its checks:\n{error}")
        sys.exit(1)
    except OSError as error:
        complain(_refused_by_system(error))
        sys.exit(2)


def _refused_by_system(error: OSError) -> InputError:
    from boardwright.reading.files import check_working_folder

    try:
        check_working_folder()
    except InputError as cause:
        return cause
    subject = Path(error.filename) if isinstance(error.filename, str) else "A file"
    return InputError(
        (subject, f" cannot be used: {error.strerror or error}."),
        hint="Check its name and permissions, and that the disk has room.",
    )
