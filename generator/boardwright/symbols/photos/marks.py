"""The marks in a photograph, dark or light, and what is in doubt about them."""

from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from boardwright.symbols.photos.detection import DUST
from boardwright.symbols.photos.paper import Paper
from boardwright.symbols.photos.ruling import without_ruling
from boardwright.symbols.photos.surroundings import drawing_among, sheet_in, table_in
from boardwright.symbols.pixels.hairlines import hairlines
from boardwright.symbols.pixels.ink import FAINT, Ink, rim

SAMPLE_SIDE = 320  # pixels along the longer side at which dark marks are weighed against light
FAINTEST_INK = 0.18  # share of the paper's light that the darkest ink must take
SURE_INK = 0.27  # and that the usual ink must, for its paler strokes to be found too
SAME_INK = 0.05  # difference of contrast within which two marks are of one ink
FIBRE = 0.03  # of the longer side: a pale line that is shorter is the paper's own
OTHER_COLOUR = 80  # levels, which is more than uneven light makes of one colour
DARK_CARD = 100  # levels under which a dark oblong is ink, and no sheet
_PLAIN = "Photograph a bold drawing on plain paper, with a margin all round"
_INTRUDER = f"has something that comes in from the photo's edge, which is left out. {_PLAIN}."
_CUT = f"has a mark that runs off the photo's edge or the sheet's, so it may be cut short. {_PLAIN}."
_RULED = f"is on ruled paper whose lines are nearly as strong as the pen, so the trace may be rough. {_PLAIN}."
_FAINT = "is a photo in which marks are faint, and may be missed. Go over the drawing with a dark pen."
_SCENE = f"is a photo with shading or texture, and its trace may not look like it. {_PLAIN}, or use an SVG."
_SHEET = 'is read as a drawing on a sheet. If the sheet is part of the symbol, set ink = "{}".'
_REVERSED = 'is read as {} marks inside a border. If the marks are the rest of it, set ink = "{}".'
_COLOURS = 'has areas of several colours, which are traced as one. For the borders between them, set ink = "woodcut".'
_BOTH = 'has both dark and light marks, and only the {} are taken. For the others, set ink = "{}".'


@dataclass(frozen=True)
class _Marks:
    is_light: bool
    tone: np.ndarray
    contrast: np.ndarray
    kept: np.ndarray
    table: np.ndarray
    notes: tuple[str, ...]

    @property
    def sharpness(self) -> float:
        """How much edge the marks have, and how steep. A shadow has little."""
        down, across = np.gradient(ndimage.uniform_filter(self.contrast, 2))
        steepness = down**2 + across**2
        steepness = (steepness - 10 * np.median(steepness)).clip(0)  # less the grain
        # Between marks of the other kind, bare paper stands out as well.
        is_paper = np.abs(ndimage.minimum_filter(self.tone, 5) - 1) < FAINTEST_INK * 0.75
        return float(steepness[ndimage.maximum_filter(self.kept, 3) & ~is_paper].sum())


def photo_ink(image: Image.Image, mode: str) -> Ink:
    """`mode` is "auto", "dark" or "light"."""
    colours = np.asarray(image)[..., :3]
    is_light, notes = mode == "light", list[str]()
    best, other = _likely_marks(colours)
    # With the ink "light", a light sheet is itself the mark, and so with "dark".
    pairs = [pair for pair in ((best, other), (other, best)) if _tone_name(pair[0].is_light) != mode]
    if found := next(filter(None, (_sheet(colours, *pair) for pair in pairs)), None):
        colours = _on_sheet_alone(colours, found[0])
        notes += found[1] if mode == "auto" else []
        best, other = _likely_marks(colours)
    if mode == "auto":
        is_light = best.is_light
        apart = other.kept & ~ndimage.maximum_filter(best.kept, 3) & (other.tone < 1 - FAINTEST_INK)
        if other.sharpness > best.sharpness / 4 and apart.sum() > other.kept.sum() / 3:
            notes.append(_BOTH.format(_tone_name(is_light), _tone_name(not is_light)))
        if _has_several_colours(_thumbnail(colours), best):
            notes.append(_COLOURS)
    marks = _marks(Paper(colours, mode), is_light, is_final=True)
    if mode == "auto" and _may_be_reversed(marks):
        notes.append(_REVERSED.format(_tone_name(is_light), _tone_name(not is_light)))
    reading = f"{_tone_name(is_light)} marks in a photo"
    if not marks.kept.any():
        return Ink(np.zeros_like(marks.contrast), reading, (_FAINT,))
    # In proportion to the light, so that a blurred edge is half ink where the edge was.
    amount = marks.contrast / (1 - marks.contrast) if is_light else marks.contrast
    usual = float(np.quantile(amount[marks.kept], 0.8))
    cover = (amount / max(usual, 2 * FAINTEST_INK)).clip(0, 1)
    if _is_scene(cover, marks):
        notes = [_SCENE]
    else:
        notes += marks.notes
        notes += [_FAINT] if usual < SURE_INK else []
        cover = np.maximum(cover, hairlines(cover * marks.kept, shortest=FIBRE * max(cover.shape)))
    return Ink(cover * ndimage.binary_dilation(marks.kept, iterations=2), reading, tuple(notes))


def _tone_name(is_light: bool) -> str:
    return "light" if is_light else "dark"


def _thumbnail(colours: np.ndarray) -> np.ndarray:
    image = Image.fromarray(colours)
    image.thumbnail((SAMPLE_SIDE, SAMPLE_SIDE), Image.Resampling.BOX)
    return np.asarray(image)


def _likely_marks(colours: np.ndarray) -> list[_Marks]:
    """The dark marks and the light, the likelier first."""
    paper = Paper(_thumbnail(colours))
    dark, light = (_marks(paper, is_light, is_final=False) for is_light in (False, True))
    return [light, dark] if light.sharpness > dark.sharpness else [dark, light]


def _marks(paper: Paper, is_light: bool, is_final: bool) -> _Marks:
    contrast = paper.contrast(is_light)
    table = table_in(contrast > FAINTEST_INK)
    contrast, is_close = without_ruling(contrast, ~table) if is_final else (contrast, False)
    marks = contrast > (FAINTEST_INK if is_final else FAINTEST_INK / 2)
    kept, has_intruder = _drawing(marks, table)
    # A crop so close that the drawing meets the frame leaves no room for a table of the same ink.
    if rim(kept).any() and _are_alike(contrast, table, kept):
        table = np.zeros_like(table)
        kept, has_intruder = _drawing(marks, table)
    is_cut = rim(kept).sum() > 0.25 * min(kept.shape) or (kept & ndimage.maximum_filter(table, 3)).any()
    notes = (note for note, applies in ((_RULED, is_close), (_INTRUDER, has_intruder), (_CUT, is_cut)) if applies)
    return _Marks(is_light, paper.tone(is_light), contrast, kept, table, tuple(notes))


def _are_alike(contrast: np.ndarray, one: np.ndarray, other: np.ndarray) -> bool:
    return bool(one.any() and other.any() and abs(np.median(contrast[one]) - np.median(contrast[other])) < SAME_INK)


def _has_several_colours(colours: np.ndarray, marks: _Marks) -> bool:
    filled = colours[ndimage.minimum_filter(marks.kept & (marks.contrast > FAINTEST_INK), 7)]
    if len(filled) < 0.03 * marks.kept.size:
        return False
    return bool(np.mean(np.abs(filled - np.median(filled, axis=0)).max(axis=1) > OTHER_COLOUR) > 0.05)


def _may_be_reversed(marks: _Marks) -> bool:
    """Whether the table and the marks could both be the paper, round and inside a bold figure."""
    outside = marks.table.copy()
    corners = np.ix_([0, -1], [0, -1])
    outside[corners] |= (marks.contrast[corners] > FAINTEST_INK) & ~marks.kept[corners]
    return bool(marks.kept.mean() > 0.25) and _are_alike(marks.contrast, outside, marks.kept)


def _drawing(marks: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, bool]:
    labels, _ = ndimage.label(marks & ~table, np.ones((3, 3)))
    wanted = np.bincount(labels.ravel()) >= (DUST * max(labels.shape)) ** 2
    wanted[0] = False
    chosen, has_intruder = drawing_among(labels, wanted, table)
    return chosen[labels], has_intruder


def _sheet(colours: np.ndarray, marks: _Marks, opposite: _Marks) -> tuple[np.ndarray, list[str]] | None:
    """The sheet and any note on it, where a table that fills the rim was taken for paper and the sheet for a mark."""
    strong = marks.contrast > max(FAINTEST_INK, float(np.quantile(marks.contrast, 0.95)) / 2)
    sheet = sheet_in(strong, opposite.contrast > FAINTEST_INK)
    small = _thumbnail(colours)
    if sheet is None or not (marks.is_light or np.median(small[sheet], axis=0).max() > DARK_CARD):
        return None
    # Holes that show the table may be holes in a mark.
    holes = sheet & ~strong
    shows_table = holes.any() and np.abs(np.median(small[holes], axis=0) - np.median(rim(small), axis=0)).max() < FAINT
    is_sure = marks.is_light and sheet.mean() > 0.3 and strong[sheet].mean() > 0.85 and not shows_table
    return sheet, [] if is_sure else [_SHEET.format(_tone_name(marks.is_light))]


def _on_sheet_alone(colours: np.ndarray, sheet: np.ndarray) -> np.ndarray:
    """The picture with the sheet's paper spread over the table."""
    inner = ndimage.binary_erosion(sheet, iterations=3, border_value=1)
    nearest = ndimage.distance_transform_edt(~inner, return_distances=False, return_indices=True)
    spread = ndimage.median_filter(_thumbnail(colours)[tuple(nearest)], (15, 1, 1))
    spread = ndimage.median_filter(spread, (1, 15, 1))
    size = colours.shape[1::-1]
    mask = Image.fromarray(inner).resize(size)
    return np.asarray(Image.composite(Image.fromarray(colours), Image.fromarray(spread).resize(size), mask))


def _is_scene(cover: np.ndarray, marks: _Marks) -> bool:
    """Whether much is neither paper nor ink, away from the edge between the two."""
    step = max(max(cover.shape) // SAMPLE_SIDE, 1)
    small = cover[::step, ::step]
    is_edge = ndimage.morphological_gradient(small, 3) > 0.45
    between = (small > 0.25) & (small < 0.7) & ~is_edge & ~marks.table[::step, ::step]
    return bool(between.mean() > 0.06 or ndimage.label((small > 0.5) & marks.kept[::step, ::step])[1] > 150)
