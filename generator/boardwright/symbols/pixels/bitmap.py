"""PNG, JPEG and their like, read upright and in plain RGBA."""

import contextlib
import io
import re
import warnings
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps

from boardwright.symbols.model import UnusableError

MAX_PIXELS = 64_000_000
_CONVERTED_SIDE = 2048
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8",
    "WEBP": rb"RIFF",
    "BMP": rb"BM",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    # These two share a container. Any of the brands that it lists may be the one that names AVIF.
    "AVIF": rb"....ftyp(....){0,8}avi[fs]",
    "HEIF": rb"....ftyp(he[iv][cxms]|m[is]f1)",
}
_TOO_LARGE = (f"has more than {MAX_PIXELS // 10**6} million pixels.", "Scale it down: 1000 across is plenty.")


def is_bitmap(data: bytes) -> bool:
    """The format is judged by content, since a download's extension is often wrong."""
    return bool(_format(data))


def check_pixels(count: int) -> None:
    if count > MAX_PIXELS:
        raise UnusableError(*_TOO_LARGE)


def identify(data: bytes) -> tuple[str, int]:
    """The format, as a media type names it, and the number of pixels, from the header alone."""
    with _opened(data) as image:
        return _format(data).lower(), image.width * image.height


def read_bitmap(data: bytes, side: int) -> Image.Image:
    """The picture as a viewer shows it, no more than `side` pixels along either edge."""
    with _opened(data) as image:
        image.draft(None, (side, side))
        check_pixels(image.width * image.height)
        ImageOps.exif_transpose(image, in_place=True)
        plain = _from_deep_grey(image) if image.mode[0] in "IF" else image.convert("RGBA")
    plain.thumbnail((side, side), Image.Resampling.BILINEAR)
    return plain


def as_png(data: bytes) -> bytes:
    """The picture for a reader that does not know its format."""
    file = io.BytesIO()
    read_bitmap(data, _CONVERTED_SIDE).save(file, "PNG", compress_level=1)
    return file.getvalue()


def _format(data: bytes) -> str:
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, data, re.DOTALL)), "")


@contextlib.contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if _format(data) == "HEIF":
        import pi_heif

        pi_heif.register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=[_format(data)]) as image:
            yield image
    except UnusableError:
        raise
    except Image.DecompressionBombError:
        raise UnusableError(*_TOO_LARGE) from None
    except Exception as error:  # each decoder has its own ways to fail
        raise UnusableError("is damaged or cut short.", "Download or export it again.") from error


def _from_deep_grey(image: Image.Image) -> Image.Image:
    # Pillow's own conversion clips every level above 255 to white.
    levels = np.asarray(image)
    # A TIFF may hold 12 or 32 bits, or fractions.
    white = 0xFFFF if image.format != "TIFF" else max(float(np.nanmax(levels)), 1)
    grey = (np.nan_to_num(levels.astype(np.float32)) * (255 / white)).round().clip(0, 255).astype(np.uint8)
    plain = Image.fromarray(grey).convert("RGBA")
    if "transparency" in image.info:
        plain.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return plain
