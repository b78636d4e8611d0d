"""Loading the kernel, which is the longest step of most builds."""

import importlib
import re
import sys
import types

from boardwright.errors import InputError

# Debian's and Fedora's names for the system libraries that CadQuery's wheels leave out.
_PACKAGES = {
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libX11.so.6": ("libx11-6", "libX11"),
    "libXrender.so.1": ("libxrender1", "libXrender"),
    "libexpat.so.1": ("libexpat1", "expat"),
}


_wants_vtk = True
_is_unused = False


def forgo_vtk() -> None:
    """Have the kernel load only the parts of VTK that CadQuery names, which saves a quarter of its time.

    The rest draws in a window, so this is only for a process that runs no code of the user's.
    """
    global _wants_vtk
    _wants_vtk = False


def preload_kernel() -> None:
    """Load the kernel ahead of its first use."""
    global _is_unused
    if "OCP" not in sys.modules:
        load_kernel()
        _is_unused = True


def may_have_run() -> bool:
    """Whether the kernel may have started threads of its own, which a fork would be without."""
    return "OCP" in sys.modules and not _is_unused


def load_kernel() -> None:
    """Load the kernel for use, or say what it lacks."""
    global _is_unused
    _is_unused = False
    try:
        importlib.import_module("OCP")  # first, as it may find its own libraries through the real `vtk`
        if not _wants_vtk:
            sys.modules.setdefault("vtk", types.ModuleType("vtk"))
        importlib.import_module("cadquery")
    except (ImportError, OSError) as error:
        if _was_interrupted(error):
            raise KeyboardInterrupt from None
        missing = re.search(r"lib[\w+-]+\.so[.\d]*\d", str(error))
        if missing and missing[0] in _PACKAGES:
            debian, fedora = _PACKAGES[missing[0]]
            raise InputError(
                f"CadQuery needs the system library {missing[0]}, which is not installed.",
                hint=f"Install it with `sudo apt-get install {debian}` (Debian, Ubuntu) "
                f"or `sudo dnf install {fedora}` (Fedora).",
            ) from None
        raise InputError(
            f"CadQuery cannot be loaded: {error}.", hint="Install Boardwright in a new virtual environment."
        ) from None


def _was_interrupted(error: BaseException | None) -> bool:
    """A native module that is interrupted as it starts reports that as a failure to import."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _was_interrupted(error.__cause__ or error.__context__)
    )
