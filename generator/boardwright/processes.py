"""The two ways to work in another process: forks of this one, and a fresh interpreter. No child outlives its parent.

This file is also the fresh interpreter's script. So that it starts quickly, it imports nothing of Boardwright's, and
what only a parent needs is imported where it is used.
"""

from __future__ import annotations

import faulthandler
import os
import pickle
import queue
import signal
import sys
import threading
import time
from contextlib import contextmanager, suppress

TYPE_CHECKING = False  # importing `typing` would add a tenth to a worker's start
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator
    from typing import Any, Self, TypeVar

    T = TypeVar("T")

_READY = b"ready\n"
_PR_SET_PDEATHSIG = 1
_STOPS = (signal.SIGINT, signal.SIGTERM)


class StoppedError(Exception):
    """A process ended without answering: it crashed, or the system killed it."""


def cores_to_fork_on() -> int:
    """How many forks can run at once. It is 1 where forking is unsafe: off Linux, or beside another thread."""
    import multiprocessing

    if sys.platform != "linux" or threading.active_count() > 1 or multiprocessing.current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0))


def may_fork() -> bool:
    """Whether a fork can draw or check. Once manifold3d has run it has threads, which a fork would be without."""
    return "manifold3d" not in sys.modules and cores_to_fork_on() > 1


def map_in_forks(forks: int, function: Callable[..., T], *arguments: Iterable[Any]) -> Generator[T, None, None]:
    """As `map`, in forks that share what this process has loaded. With fewer than two, this process does the work."""
    if forks < 2:
        yield from map(function, *arguments)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(forks, multiprocessing.get_context("fork"), _settle_in)
    try:
        with _stops_held():
            results = pool.map(function, *arguments)
        yield from results
    except BrokenExecutor:
        raise StoppedError from None
    finally:
        pool.shutdown(cancel_futures=True)


class Fork:
    """A fork that makes calls one after another, as a Worker does. Ask `cores_to_fork_on` before making one.

    It begins with `first`, if that is given, which need not be picklable.
    """

    def __init__(self, first: Callable[[], object] | None = None) -> None:
        import multiprocessing

        def serve() -> None:
            _settle_in()
            if first:
                theirs.send_bytes(_outcome(first))
            while True:
                theirs.send_bytes(_answer(theirs.recv_bytes()))

        self._pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("fork").Process(target=serve, daemon=True)
        with theirs, _stops_held():
            self._process.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Begin a call, without waiting for it."""
        with suppress(OSError):  # the fork has ended, which `receive` reports
            self._pipe.send_bytes(pickle.dumps((function, arguments)))

    def receive(self) -> Any:
        """Wait for the earliest call that was not yet received, and give its result or its exception."""
        try:
            answer = self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise StoppedError from None
        return _result(answer)

    def close(self) -> None:
        """End the fork, whatever it is doing."""
        self._process.kill()
        self._process.join()
        self._pipe.close()


@contextmanager
def _stops_held() -> Iterator[None]:
    """Until a fork has settled in, it would answer Ctrl-C as this process does, and with a traceback."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _settle_in() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        _end_with_parent(parent.join)
        if os.getppid() != parent.pid:  # it went before the watchdog was set
            os._exit(1)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)


class Worker:
    """A fresh interpreter that calls importable functions, one after another, and keeps what they load.

    Unlike one of multiprocessing's, it does not run the caller's script again. It starts no thread in this process,
    which can therefore still fork. On Linux it ends with the thread that made it.
    """

    def __init__(self) -> None:
        import subprocess

        command = [sys.executable, "-P", __file__]
        self._process: Any = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._ready = False
        self._write(sys.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        """The function's result or its exception. Past `seconds`, the worker ends and this raises TimeoutError."""
        start = time.monotonic()
        self.send(function, *arguments, seconds=seconds)
        try:
            return self.receive()
        except StoppedError:
            if seconds and time.monotonic() - start >= seconds:
                raise TimeoutError from None
            raise

    def send(self, function: Callable[..., Any], *arguments: Any, seconds: float | None = None) -> None:
        """Begin a call, without waiting for it."""
        self._write((pickle.dumps((function, arguments)), seconds))

    def receive(self) -> Any:
        """Wait for the earliest call that was sent and not yet received, and give its result or its exception."""
        answers = self._process.stdout
        try:
            # A site's customisation may print as the interpreter starts.
            self._ready = self._ready or any(line.endswith(_READY) for line in answers)
            answer = pickle.load(answers)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.close()
            raise StoppedError from None
        return _result(answer)

    def close(self) -> None:
        """End the process, whatever it is doing."""
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()
        with suppress(OSError):
            self._process.stdin.close()

    def _write(self, message: object) -> None:
        with suppress(OSError, ValueError):  # the process has ended, which `receive` reports
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()


def _end_with_parent(wait_for_parent: Callable[[], object]) -> None:
    """The watchdog of every child. `wait_for_parent` returns or raises once the parent has gone."""
    # Ctrl-C reaches every process of the terminal, and it is for the parent to end this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        # The thread below cannot run while CadQuery or the SVG renderer holds the interpreter's lock.
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))

    def watch() -> None:
        try:
            wait_for_parent()
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _serve() -> None:
    # The pipes move aside, or a library that prints would write into an answer.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    waiting: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def read_requests() -> None:
        while True:
            waiting.put(pickle.load(requests))

    _end_with_parent(read_requests)
    answers.write(_READY)
    answers.flush()  # fails if the parent went before the watchdog was set
    sys.path[:] = waiting.get()
    while True:
        pickle.dump(_answer(*waiting.get()), answers)
        answers.flush()


def _answer(request: bytes, seconds: float | None = None) -> bytes:
    def call() -> Any:
        function, arguments = pickle.loads(request)
        return function(*arguments)

    if seconds:  # this timer needs neither the interpreter's lock nor a living parent
        faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return _outcome(call)
    finally:
        if seconds:
            faulthandler.cancel_dump_traceback_later()


def _outcome(call: Callable[[], object]) -> bytes:
    """The call's result or its exception, pickled for `_result`."""
    try:
        return pickle.dumps((call(), None))
    except BaseException as error:  # a panic in a Rust library is not an Exception
        return _failure(error)


def _result(outcome: bytes) -> Any:
    result, error = pickle.loads(outcome)
    if error is not None:
        raise error
    return result


def _failure(error: BaseException) -> bytes:
    import traceback

    trace = "".join(traceback.format_exception(error))
    try:
        error = pickle.loads(pickle.dumps(error))
    except Exception:  # a native library's exception cannot always be copied
        error = RuntimeError(str(error))
    error.add_note(f"In the worker process:\n{trace}")
    return pickle.dumps((None, error))


if __name__ == "__main__":
    _serve()
