"""Board game kits, sized to your 3D printer and checked before you print them.

    import boardwright as bw

    settings = bw.load_preset("seven-stones", {"board.pitch": 28})
    plan = bw.plan(settings, bw.load_printer("prusa-mini"))
    bw.build(plan, "output/mine")

The names in `__all__` and each game's `models` are public. The rest may change.
"""

# CadQuery loads the system's libexpat. After that, a Python with a newer one of its own, as conda's, can read no XML.
import pyexpat  # noqa: F401

import lazy_loader

# The names are in __init__.pyi. Each is imported on first use, so a command pays only for the libraries that it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
