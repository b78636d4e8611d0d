"""The guide's plates, drawn from above, have each colour where the part has it."""

import io
import re

import numpy as np
import pytest
import resvg_py
from PIL import Image


@pytest.mark.parametrize("style", ["raised", "inlay"])
def test_a_symbol_is_drawn_on_its_piece_in_the_colour_that_it_prints(write_guide, small, style):
    page = write_guide(small({"symbols.style": style, "symbols.colour": "#ff0000"}, "bambu-p1s", only="marker"))
    part = page.plan.parts[0]
    drawing = re.search(r'<g id="part-1".*?</g>', page.path.read_text("utf-8"), re.DOTALL)[0]
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 40 40">{drawing}</svg>'
    pixels = np.asarray(Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, width=800))))

    def area(colour):
        return (pixels == [*bytes.fromhex(colour[1:]), 255]).all(axis=2).sum() / 20**2

    assert area("#ff0000") == pytest.approx(part.recipe.description.symbol.area, rel=0.1)
    assert area("#ff0000") + area(part.colour) == pytest.approx(part.footprint.area, rel=0.15)
