"""A set's symbols sized for the faces that carry them, with a warning for each that is lost or looks like another."""

from collections.abc import Mapping, Sequence

from shapely.geometry.base import BaseGeometry

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import InputError, listed, quote
from boardwright.symbols.fitting.face import Fit, fit_face
from boardwright.symbols.fitting.remedies import Enlarge, lost_warning
from boardwright.symbols.fitting.similarity import alike_groups
from boardwright.symbols.model import KEYS, FittedSet, Symbol, SymbolSet, UnusableError
from boardwright.symbols.palette import look_alike


def fit_set(
    symbols: SymbolSet,
    faces: Mapping[str, float],
    nozzle: float,
    *,
    mend: bool = True,
    alike: bool = True,
    enlarge: Enlarge | None = None,
    cache: Cache = NO_CACHE,
) -> FittedSet:
    """`faces` gives each round face's diameter. `alike=False` skips the search for look-alikes."""
    fits: list[dict[str, Fit]] = [{} for _ in symbols.symbols]
    faults = []
    for symbol, own in zip(symbols.symbols, fits, strict=True):
        for face, diameter in faces.items():
            try:
                own[face] = fit_face(symbol.outline, diameter, nozzle, mend, cache, symbol.is_word)
            except UnusableError as error:
                faults.append(error.about(f"{quote(symbol.name)}, {diameter:g} mm across on the {face},", keys=KEYS))
                break
    if faults:
        raise InputError.of_all(faults)
    outlines = {face: tuple(own[face].outline for own in fits) for face in faces}
    warnings: list[str] = [
        lost_warning(symbol, lost, faces, nozzle, mend, enlarge, cache)
        for symbol, own in zip(symbols.symbols, fits, strict=True)
        if (lost := {face: fit for face, fit in own.items() if fit.verdict == "lost"})
    ]
    if alike and faces and symbols.symbols:
        smallest = min(faces, key=faces.__getitem__)
        warnings += _look_alikes(symbols.symbols, outlines[smallest], smallest, faces[smallest])
    return FittedSet(
        outlines,
        tuple(warnings),
        {face: tuple(own[face].verdict for own in fits) for face in faces},
        any(fit.has_fine_detail for own in fits for fit in own.values()),
    )


def _look_alikes(symbols: Sequence[Symbol], outlines: Sequence[BaseGeometry], face: str, diameter: float) -> list[str]:
    warnings = [
        f"{listed([quote(symbols[index].name) for index in group])} will be hard to tell apart on the {face}, "
        "which can stand at any angle. Change one, or print them in different colours."
        for group in alike_groups(outlines, diameter / 2)
    ]
    plain = [symbol for symbol in symbols if symbol.outline.is_empty]
    return warnings + [
        f"{quote(first.name)} and {quote(second.name)} have only their colours, {first.colour} and {second.colour}, "
        "which some players will not tell apart. Make one lighter or darker, or give it a picture."
        for index, first in enumerate(plain)
        for second in plain[index + 1 :]
        if look_alike(first.colour, second.colour)
    ]
