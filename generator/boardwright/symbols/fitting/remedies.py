"""The warning for a symbol that is lost, with what would save it. Each way out is tried before it is offered."""

import bisect
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping

from boardwright.cache import Cache
from boardwright.errors import Key, Message, listed, quote
from boardwright.symbols.fitting.face import Fit, fit_face
from boardwright.symbols.model import Symbol

Enlarge = Callable[[str], Iterable[tuple[float, tuple[Key, ...]]]]
"""From a face's name to the larger diameters that it can have, smallest first, each with the values to set for it."""

NOZZLES = (0.8, 0.6, 0.4, 0.25, 0.2)
"""The sizes that are commonly sold."""
GROWTHS = (1.15, 1.3, 1.45, 1.6, 1.8, 2.2, 3)
"""The factors by which a face is enlarged, in search of one that will do."""
TRIES = 3
"""How many sizes of piece are tried. Mending is not monotonic: a face larger than one that will do may fail."""


def lost_warning(
    symbol: Symbol,
    lost: Mapping[str, Fit],
    faces: Mapping[str, float],
    nozzle: float,
    mend: bool,
    enlarge: Enlarge | None,
    cache: Cache,
) -> Message:
    """`lost` has the faces on which the symbol is lost."""
    where = listed(f"the {face} ({int(100 * fit.survival)}% survives)" for face, fit in lost.items())
    diameters = {face: faces[face] for face in lost}
    ways = [run for way in _ways(symbol, diameters, nozzle, mend, enlarge, cache) for run in (way, "; or ")]
    return Message(
        f"{quote(symbol.name)} is lost on {where}: its detail is finer than a {nozzle:g} mm nozzle. To save it, use ",
        *ways,
        "fewer letters." if symbol.is_word else "a bolder picture.",
    )


def _ways(
    symbol: Symbol, faces: Mapping[str, float], nozzle: float, mend: bool, enlarge: Enlarge | None, cache: Cache
) -> Iterator[Message]:
    def survives(diameter: float, nozzle: float = nozzle, mend: bool = mend) -> bool:
        return fit_face(symbol.outline, diameter, nozzle, mend, cache, symbol.is_word).verdict != "lost"

    def settings_for(sizes: Iterable[tuple[float, tuple[Key, ...]]]) -> tuple[Key, ...]:
        enough = itertools.islice(((size, keys) for size, keys in sizes if size >= needed), TRIES)
        return next((keys for size, keys in enough if survives(size)), ())

    if not mend and all(survives(diameter, mend=True) for diameter in faces.values()):
        yield Message(Key("symbols.mend", True))
    larger = [round(max(faces.values()) * growth, 1) for growth in GROWTHS]
    if (step := bisect.bisect_left(larger, True, key=survives)) == len(larger):
        return
    needed = larger[step]
    if not enlarge:
        yield Message(f"a face of {needed:g} mm")
    elif all(keys := [settings_for(enlarge(face)) for face in faces]):
        yield Message(*[run for own in keys for key in own for run in (" and ", key)][1:])
    # Only the ratio of the face to the nozzle counts, and the step before was too small.
    coarsest = nozzle * min(faces.values()) / (larger[step - 1] if step else max(faces.values()))
    for finer in NOZZLES:
        if finer < coarsest and all(survives(diameter, finer) for diameter in faces.values()):
            yield Message(f"a {finer:g} mm nozzle")
            break
