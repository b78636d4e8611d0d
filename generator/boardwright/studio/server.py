"""Starting and stopping: the port, the scratch folder and the worker process."""

import contextlib
import errno
import logging
import signal
import socket
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import ui

import boardwright as bw
from boardwright.errors import Argument
from boardwright.studio.downloads import ROUTE, hand_over
from boardwright.studio.guard import Guard
from boardwright.studio.header import drops
from boardwright.studio.header.design_bar import address_of
from boardwright.studio.page import Page
from boardwright.studio.store.designs import DesignStore, designs_folder
from boardwright.studio.store.draft import built_in, is_blank, list_starts
from boardwright.studio.store.opening import design_for
from boardwright.studio.workers import WorkerPool

LOOPBACK = "127.0.0.1"
RECONNECT_SECONDS = 60
"""How long a tab's page lasts once its browser has gone quiet."""
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path fill="#2f6b5e" d="M3 1h2v2h2V1h2v2h2V1h2v5l-2 1v5l2 1v2H3v-2l2-1V7L3 6z"/></svg>'  # noqa: E501


def serve(port: int, *, open_browser: bool, preset: str | None = None) -> None:
    """Run until Ctrl-C. The page starts at `preset`, which is as for `load_preset`, or else at the latest design."""
    # Being told to end, or losing the terminal, gets the same tidying up as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with (
        contextlib.suppress(KeyboardInterrupt),
        _listen(port) as listener,
        tempfile.TemporaryDirectory(prefix="boardwright-", ignore_cleanup_errors=True) as scratch,
        contextlib.closing(WorkerPool(Path(scratch).resolve())) as workers,
    ):
        port = listener.getsockname()[1]
        store = DesignStore(designs_folder())
        start = address_of(design_for(preset, store)) if preset is not None else "/"
        app = _application(workers, store, f"http://{LOOPBACK}:{port}{start}", open_browser)
        config = uvicorn.Config(
            Guard(app, port), log_level="warning", ws="wsproto", proxy_headers=False, timeout_graceful_shutdown=2
        )
        server = uvicorn.Server(config)
        for name in ("uvicorn.error", "nicegui"):  # on a busy machine they complain of what Ctrl-C cuts short
            logging.getLogger(name).addFilter(lambda _: not server.should_exit)
        server.run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = "is in use, perhaps by another studio" if error.errno == errno.EADDRINUSE else "cannot be opened"
        hint = ("Give another with ", Argument("port"), ", or ", Argument("port", 0), " for any free one.")
        raise bw.InputError(f"Port {port} {reason}.", hint=hint) from None


def _application(workers: WorkerPool, store: DesignStore, url: str, open_browser: bool) -> FastAPI:
    @contextlib.asynccontextmanager
    async def announced(_: FastAPI) -> AsyncIterator[None]:
        print(f"The studio is at {url}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:  # a terminal's browser does not return until it is closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        yield

    titles = {start: "A game of your own" if is_blank(start) else built_in(start).name for start in list_starts()}

    @ui.page("/")
    def index(design: str | None = None, new: str | None = None) -> None:
        Page(workers, titles, store, store.asked_for(design, new))

    app = FastAPI(lifespan=announced, openapi_url=None)
    app.get(ROUTE)(hand_over)
    app.post(drops.ROUTE)(drops.arrive)
    ui.run_with(
        app,
        title="Boardwright studio",
        favicon=ICON,
        language="en-GB",
        reconnect_timeout=RECONNECT_SECONDS,
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        tailwind=False,
        show_welcome_message=False,
    )
    return app
