from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from boardwright.errors import SymbolCountError
from boardwright.symbols import load_set, set_files
from boardwright.symbols.model import UnusableError
from boardwright.symbols.picture import trace_picture
from boardwright.symbols.pixels import bitmap
from symbols.drawing import FLAG_PATH, flag_image, mismatch, saved, svg, write_set
from symbols.test_bad_pictures import data_url, image

HEIC = Path(__file__).parent / "heic"


def turned(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(flag_image(side=200).rotate(90), kind, exif=exif)


def deep(ink, page, kind):
    return saved(Image.fromarray(np.where(np.asarray(flag_image("L")) > 0, page, ink).astype(kind)), "TIFF")


SAME_FLAG = {
    "HEIC, turned": lambda: (HEIC / "turned.heic").read_bytes(),
    "HEIC, mirrored, of 10 bits": lambda: (HEIC / "mirrored.heic").read_bytes(),
    "HEIC, white on nothing": lambda: (HEIC / "clear.heic").read_bytes(),
    "AVIF, turned": lambda: turned("AVIF"),
    "AVIF, white on nothing": lambda: saved(flag_image("RGBA", (255, 255, 255, 0), "white", 200), "AVIF"),
    "AVIF under the container's brand": lambda: turned("AVIF").replace(b"ftypavif", b"ftypmif1"),
    "TIFF, turned": lambda: turned("TIFF"),
    "TIFF, as a fax": lambda: saved(flag_image("1"), "TIFF", compression="group4"),
    "TIFF, on nothing": lambda: saved(flag_image("RGBA", (0, 0, 0, 0)), "TIFF", compression="tiff_lzw"),
    "TIFF of 12 bits": lambda: deep(300, 4000, np.uint16),
    "TIFF of fractions": lambda: deep(0.1, 0.9, np.float32),
    "AVIF in an SVG": lambda: svg(image(data_url("image/avif", turned("AVIF")))).encode(),
    "BMP in an SVG": lambda: svg(image(data_url("image/bmp", saved(flag_image(), "BMP")))).encode(),
}


@pytest.mark.parametrize("case", SAME_FLAG)
def test_every_format_gives_the_same_outline(case):
    trace = trace_picture(SAME_FLAG[case]())
    assert mismatch(trace.outline) < 0.04
    assert trace.notes == ()


@pytest.mark.parametrize("case", ["HEIC, turned", "AVIF, turned", "TIFF, turned"])
def test_a_file_that_is_cut_short_or_too_large_is_refused(case, monkeypatch):
    data = SAME_FLAG[case]()
    with pytest.raises(UnusableError, match="damaged or cut short"):
        trace_picture(data[: len(data) * 3 // 4])
    monkeypatch.setattr(bitmap, "MAX_PIXELS", 200 * 200 - 1)
    with pytest.raises(UnusableError, match="million pixels"):
        trace_picture(data)


@pytest.fixture
def folder(tmp_path):
    write_set(tmp_path, b=FLAG_PATH, c=FLAG_PATH)
    (tmp_path / "a.HEIC").write_bytes((HEIC / "turned.heic").read_bytes())
    return tmp_path


def names(symbols):
    return [symbol.name for symbol in symbols.symbols]


def test_a_phones_photo_is_one_of_a_folders_pictures(folder):
    assert names(load_set(folder, 3)) == ["a", "b", "c"]
    with pytest.raises(SymbolCountError, match="has 3 pictures"):
        load_set(folder, 4)


@pytest.mark.parametrize("wanted", [{"count": 2}, {"room": 1}], ids=str)
def test_a_set_that_is_complete_without_an_original_passes_it_over(folder, wanted):
    symbols = load_set(folder, **wanted)
    assert names(symbols) == ["b", "c"]
    assert "without a.HEIC" in symbols.warnings[0]
    assert list(set_files(folder, 2)) == ["b.svg", "c.svg"]


def test_an_original_gives_way_to_its_copy(folder):
    (folder / "a.png").write_bytes(saved(flag_image()))
    write_set(folder, '[[symbol]]\nname = "a"')
    assert list(set_files(folder)) == ["a.png", "set.toml"]
