"""A progress bar on standard error."""

import contextlib
import sys
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int, str], None]]:
    """In a log, where a bar cannot redraw itself, there is one line as the work starts."""
    if not sys.stderr.isatty():
        yield lambda done, total, _: None if done else print(f"Building, in {total} steps...", file=sys.stderr)
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    # Refreshing by itself would take a thread, and with one running the solids are built on a single core.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("planning")
        yield lambda done, total, doing: bar.update(task, completed=done, total=total, description=doing, refresh=True)
