"""Whether a bitmap is a photograph or a scan. This needs no SciPy, as reading one does."""

import numpy as np
from PIL import Image

from boardwright.symbols.pixels.ink import rim

EVEN_PAGE = 6  # levels of 255 within which most of a drawn page's rim stays
STRIP = 20  # times as long as wide, past which a picture is too thin to have a rim
DUST = 1 / 160  # of the picture's longer side: a smaller mark is a speck


def is_photo(image: Image.Image) -> bool:
    """Whether the picture is opaque, with a rim of many tones where a drawn page has one or two."""
    if max(image.size) > STRIP * min(image.size) or np.asarray(image.getchannel("A")).min() < 255:
        return False
    edge = rim(np.asarray(image.convert("L"))).astype(int)
    low, high = np.quantile(edge, [0.05, 0.95])
    return bool(np.mean((edge <= low + EVEN_PAGE / 2) | (edge >= high - EVEN_PAGE / 2)) < 0.9)
