"""The outline of a picture's file or of some text. The readers are imported only when the cache has no answer."""

from pathlib import Path

from boardwright.cache import Cache
from boardwright.reading.files import MIB, read_bytes
from boardwright.symbols.cached import cached_trace
from boardwright.symbols.model import KEYS, Trace, UnusableError

MAX_BYTES = 32 * MIB


def read_picture(path: Path, ink: str, cache: Cache, large: bool = False) -> tuple[Trace, bytes]:
    """The trace, and the file's content."""
    data = read_bytes(path, MAX_BYTES)

    def trace() -> Trace:
        from boardwright.symbols.picture import trace_picture

        return trace_picture(data, ink, large)

    try:
        return cached_trace(cache, ("picture", data, ink, large), trace), data
    except UnusableError as error:
        raise error.about(path, keys=KEYS) from None


def read_lettering(text: str, font: Path | None, bold: bool, underline: bool, cache: Cache) -> Trace:
    data = read_bytes(font, MAX_BYTES) if font else None

    def trace() -> Trace:
        if data is not None:
            from boardwright.symbols.text.font_file import trace_in_font

            return trace_in_font(text, data, bold, underline)
        from boardwright.symbols.text.fonts import default_font
        from boardwright.symbols.text.outlines import trace_text

        return trace_text(text, default_font(bold), underline)

    try:
        return cached_trace(cache, ("text", text, data, bold, underline), trace)
    except UnusableError as error:
        raise error.about(font or "the default font", keys=KEYS) from None
