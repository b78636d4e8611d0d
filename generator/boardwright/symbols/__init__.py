"""Pictures and text to outlines, sets of them, and how they will print. Never loads the CAD kernel."""

import importlib
from typing import TYPE_CHECKING, Any

from boardwright.symbols.catalogue import builtin_sets

if TYPE_CHECKING:
    from boardwright.symbols.fit import fit_set
    from boardwright.symbols.model import FittedSet, Symbol, SymbolSet
    from boardwright.symbols.sets import load_set
    from boardwright.symbols.sheet import contact_sheet
    from boardwright.symbols.text import text_outline

__all__ = ["FittedSet", "Symbol", "SymbolSet", "builtin_sets", "contact_sheet", "fit_set", "load_set", "text_outline"]

# Imported on first use, so that listing the sets needs neither numpy nor shapely.
_HOMES = {
    "FittedSet": "model",
    "Symbol": "model",
    "SymbolSet": "model",
    "contact_sheet": "sheet",
    "fit_set": "fit",
    "load_set": "sets",
    "text_outline": "text",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
