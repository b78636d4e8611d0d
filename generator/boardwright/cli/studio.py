"""`boardwright studio`."""

from typing import Annotated

import typer

DEFAULT_PORT = 8642


def studio(
    preset: Annotated[
        str | None,
        typer.Argument(metavar="PRESET", help="A preset, a kit's folder or a model to start from.", show_default=False),
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Print the address, and open nothing.")] = False,
) -> None:
    """Design a kit in your browser, with a 3D view. It runs on this computer alone."""
    from boardwright.studio.server import serve

    serve(port, open_browser=not no_browser, preset=preset)
