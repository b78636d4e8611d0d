"""The colours of symbols that name none, and whether two colours can be told apart."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np

BODY = "#e8e0cc"  # an ivory tower, which a symbol must show against
INK = "#2b2d33"  # of a raised symbol on that tower
DISTINCT = 0.08  # distance in Oklab, where 0.02 is just noticeable side by side
LEGIBLE = 0.12  # the least `contrast` at which a small shape reads at a glance
GLARE = 0.04  # the share of light that a plastic's surface reflects, so that no filament is as dark as #000000

# The first nine stay apart for colour-blind players. No palette does that for 26: the rest are as far off as can be.
PALETTE = (
    "#e6480a", "#3549c6", "#00936a", "#d2b500", "#0d0d0d", "#42b4ff", "#fe6fbd", "#722404", "#3f0878", "#094d55",
    "#b01090", "#b050f0", "#90b090", "#10f010", "#107010", "#905050", "#7070b0", "#f010b0",
    "#103010", "#50b010", "#b07070", "#1010b0", "#501030", "#1070f0", "#101050", "#703070",
)  # fmt: skip

# Linear RGB as seen with all three kinds of cone, and without the long, the middle or the short ones
# (Machado, Oliveira and Fernandes, 2009).
_VISIONS = np.array(
    [
        np.eye(3),
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
    ]
)
# Linear RGB to Oklab, in two steps with a cube root between (Ottosson, 2020).
_CONES = np.array([[0.412221, 0.536333, 0.051446], [0.211903, 0.680700, 0.107397], [0.088302, 0.281719, 0.629979]])
_AXES = np.array([[0.210454, 0.793618, -0.004072], [1.977998, -2.428592, 0.450594], [0.025904, 0.782772, -0.808676]])


def filled(colours: Sequence[str | None]) -> list[str]:
    """The colours, with the next of the palette that is not among them for each that is missing."""
    spare = itertools.cycle([colour for colour in PALETTE if colour not in colours] or PALETTE)
    return [colour or next(spare) for colour in colours]


def look_alike(first: str, second: str) -> bool:
    """Whether two #rrggbb colours are close to the eye, with full colour vision or any common deficiency."""
    return bool(np.linalg.norm(_as_seen(first) - _as_seen(second), axis=1).min() < DISTINCT)


def contrast(first: str, second: str, *, full_vision: bool = False) -> float:
    """The distance in Oklab between two filaments, by default for the colour vision that finds them most alike."""
    distances = np.linalg.norm(_as_seen(first, GLARE) - _as_seen(second, GLARE), axis=1)
    return float(distances[0] if full_vision else distances.min())


def lightness(colour: str) -> float:
    """Oklab's lightness of a #rrggbb colour, from 0 for black to 1 for white."""
    return float(_oklab(_linear(colour))[0])


def legible_on(grounds: Iterable[str]) -> str | None:
    """A colour that shows on each of these: black or white where either does, and None where no colour does."""
    distinct = set(grounds)

    def worst(colour: str) -> float:
        return min(contrast(colour, ground) for ground in distinct)

    best = (max(colours, key=worst) for colours in (("#000000", "#ffffff"), PALETTE))
    return next((colour for colour in best if worst(colour) >= LEGIBLE), None)


def nearest(colour: str, among: Sequence[str]) -> str:
    """The colour that is most like this one. Hue counts for more than lightness, as it does in a colour's name."""
    seen = _oklab(np.array([_linear(each) for each in (colour, *among)]))
    return among[int(np.linalg.norm((seen[1:] - seen[0]) * (0.5, 1, 1), axis=1).argmin())]


def _as_seen(colour: str, glare: float = 0) -> np.ndarray:
    return _oklab(glare + (1 - glare) * (_VISIONS @ _linear(colour)).clip(0, 1))


def _linear(colour: str) -> np.ndarray:
    encoded = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def _oklab(linear: np.ndarray) -> np.ndarray:
    return np.asarray(np.cbrt(linear @ _CONES.T) @ _AXES.T)
