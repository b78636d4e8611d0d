"""Where slow work is done, away from the event loop. All tabs share it, and it keeps nothing of theirs."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import boardwright as bw

T = TypeVar("T")


class Workshop:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        """For files that last as long as one job."""
        self._thread = ThreadPoolExecutor(1)
        self._process = _new_process()
        self._turn = asyncio.Lock()

    async def in_thread(self, job: Callable[..., T], *arguments: Any) -> T:
        """For work in 2D, which must not wait behind a solid."""
        return await asyncio.wrap_future(self._thread.submit(job, *arguments))

    async def in_process(self, job: Callable[..., T], *arguments: Any) -> T:
        """For CadQuery, which holds the interpreter's lock while it works. The process stays, with the kernel loaded.

        A job that is cancelled before its turn never runs.
        """
        # The pool would take up waiting jobs early, and then could not drop them.
        await self._turn.acquire()
        try:
            running = self._start(job, arguments)
        except BaseException:
            self._turn.release()
            raise
        running.add_done_callback(self._end_turn)
        try:
            return await asyncio.shield(running)
        except BrokenExecutor:
            raise bw.CheckError(
                ["CadQuery stopped, perhaps for lack of memory. Try again, or change a dimension slightly."]
            ) from None

    def close(self) -> None:
        for child in multiprocessing.active_children():
            child.kill()
        self._process.shutdown(cancel_futures=True)
        self._thread.shutdown(cancel_futures=True)

    def _start(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> asyncio.Future[T]:
        try:
            return asyncio.wrap_future(self._process.submit(job, *arguments))
        except BrokenExecutor:
            self._process = _new_process()
            return asyncio.wrap_future(self._process.submit(job, *arguments))

    def _end_turn(self, finished: asyncio.Future[Any]) -> None:
        self._turn.release()
        if not finished.cancelled():
            finished.exception()  # or asyncio reports the failure of a job that nobody waits for any more


def _new_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_settle_in)


def _settle_in() -> None:
    # Ctrl-C reaches every process of the terminal, and it is for the server to end this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
